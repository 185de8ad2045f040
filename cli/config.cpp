#include "config.hpp"

#include <fmt/format.h>

#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

#include "formats/text/spelling.hpp"
#include "platform/files.hpp"
#include "text/strings.hpp"

namespace splinebake::cli {
namespace {

constexpr std::size_t max_config_bytes = std::size_t{16} << 20;

class ConfigReader {
public:
    explicit ConfigReader(const std::filesystem::path& path) : path_(path) {}

    std::vector<Given> run() {
        try {
            for (const auto& [key, node] : toml::parse(read_file(path_, max_config_bytes))) add(find(key), node, false);
        } catch (const toml::parse_error& error) {
            throw InputError(locate(error.source()), "syntax", std::string(error.description()));
        }
        std::stable_sort(given_.begin(), given_.end(),
                         [](const Given& a, const Given& b) { return a.location.line < b.location.line; });
        return std::move(given_);
    }

private:
    Location locate(const toml::source_region& source) const {
        return {to_utf8(path_), static_cast<int>(source.begin.line), static_cast<int>(source.begin.column)};
    }

    const Option& find(const toml::key& key) const {
        std::vector<std::string_view> names;
        for (const Option& option : all_options()) {
            if (option.name == "config") continue;
            const std::string name = bare_name(option.name);
            if (bare_name(key) == name || (option.kind == Option::Kind::repeated && bare_name(key) == name + "s"))
                return option;
            names.push_back(option.name);
        }
        throw InputError(locate(key.source()), "setting",
                         {fmt::format("\"{}\" is no option", key.str()),
                          formats::suggestion(key, names, "keys are the long flags without their dashes")});
    }

    static std::optional<std::string> text_of(const toml::node& node) {
        if (const auto* text = node.as_string()) return text->get();
        if (const auto* whole = node.as_integer()) return std::to_string(whole->get());
        if (const auto* real = node.as_floating_point()) return fmt::format("{}", real->get());
        const toml::array* pair = node.as_array();
        if (pair == nullptr || pair->size() != 2 || !(*pair)[0].is_number() || !(*pair)[1].is_number())
            return std::nullopt;
        return text_of((*pair)[0]).value_or("") + "," + text_of((*pair)[1]).value_or("");
    }

    void add(const Option& option, const toml::node& node, bool is_item) {
        const Location location = locate(node.source());
        std::optional<std::string> text = text_of(node);
        if (option.kind == Option::Kind::flag) {
            if (!node.is_boolean()) throw InputError(location, "setting", option.name + " must be true or false");
            if (node.value_or(false)) given_.push_back({&option, "", location});
        } else if (text) {
            const bool is_path = option.type == "FILE" || option.type == "DIR" || option.type == "OUT";
            given_.push_back({&option,
                              is_path && *text != "-" ? to_utf8(path_.parent_path() / path_from_utf8(*text)) : *text,
                              location});
        } else if (option.kind == Option::Kind::repeated && node.is_array() && !is_item) {
            for (const toml::node& item : *node.as_array()) add(option, item, true);
        } else {
            throw InputError(
                location, "setting",
                fmt::format("{} must be a string or a number, as it would follow --{}", option.name, option.name));
        }
    }

    const std::filesystem::path& path_;
    std::vector<Given> given_;
};

}  // namespace

std::vector<Given> read_config(const std::filesystem::path& path) { return ConfigReader(path).run(); }

}  // namespace splinebake::cli
