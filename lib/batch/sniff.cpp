#include "batch/sniff.hpp"

#include "formats/json_parser/document.hpp"
#include "formats/text/decode.hpp"
#include "load/levels.hpp"
#include "output/preview.hpp"
#include "platform/files.hpp"
#include "text/strings.hpp"

namespace splinebake {

Sniffed sniff(const std::filesystem::path& path) {
    using namespace formats;
    const std::string name = to_utf8(path);
    try {
        if (lower_case_suffix(path) != ".json") return {!contains(read_start(path, 128), preview_attribute)};
        const std::string text = decode(read_bytes(path), {&name});
        Budget budget;
        const json::Document document(text, &name, budget);
        Sniffed sniffed{.may_be_level = false, .is_certain = true};
        if (document.root().type() != json::Type::object) return sniffed;
        bool is_ours = false;
        document.root().for_each_member([&](std::string_view key, json::Value value) {
            const std::string word = lowered(key);
            if (word == "lines" || word == "instances")
                sniffed.may_be_level = sniffed.may_be_level || value.type() == json::Type::array;
            if (word == "source" && value.type() == json::Type::string) sniffed.source = value.string();
            if (word == "format" && value.type() == json::Type::string)
                is_ours = value.string().starts_with("splinebake-");
        });
        return is_ours ? Sniffed{false} : sniffed;
    } catch (const InputError&) {
        return {};
    } catch (const FileError&) {
        return {};
    }
}

void refuse_to_overwrite(std::span<const std::filesystem::path> sources, const std::filesystem::path& output) {
    for (const std::filesystem::path& source : sources) {
        if (!output.empty() && is_same_file(source, output))
            throw FileError(output, Message{"the output would overwrite an input", "choose another name"});
    }
}
void refuse_to_replace_level(const std::filesystem::path& path) {
    std::error_code missing;
    if (path.empty() || !std::filesystem::is_regular_file(path, missing)) return;
    const std::string suffix = lower_case_suffix(path);
    // Our own files say so at once, and can be large.
    if (suffix == ".json" && !contains(read_start(path, 32), "\"splinebake-")) {
        if (const Sniffed sniffed = sniff(path); !sniffed.is_certain || !sniffed.may_be_level) return;
    } else if (suffix != ".svg" && suffix != ".svgz") {
        return;
    }
    throw FileError(path, Message{"the output would overwrite a level", "choose another name"});
}

}  // namespace splinebake
