#include "options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>

#include "formats/text/spelling.hpp"
#include "level/codes.hpp"
#include "platform/files.hpp"

namespace splinebake::cli {
namespace {

using Text = const std::string&;

/// Locale-free, and whole: "0,5" and "1x" are refused rather than cut short.
std::optional<double> parse_number(std::string_view text, double low, double high) {
    while (text.starts_with(' ') || text.starts_with('+')) text.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc{} && end == text.data() + text.size() && value >= low && value <= high
               ? std::optional(value)
               : std::nullopt;
}

Vec2 parse_point(std::string_view text) {
    const std::size_t comma = std::min(text.find(','), text.size());
    const auto x = parse_number(text.substr(0, comma), -max_coordinate, max_coordinate);
    const auto y = parse_number(text.substr(std::min(comma + 1, text.size())), -max_coordinate, max_coordinate);
    if (!x || !y) refuse_usage(fmt::format("--spawn must be X,Y in metres, such as 3,-1.5, not \"{}\"", text));
    return {*x, *y};
}

void allow_codes(Arguments& arguments, std::string_view list) {
    std::vector<std::string_view> known;
    known.reserve(allowable_codes.size());
    for (const CodeInfo& info : allowable_codes) known.push_back(info.code);
    for (std::size_t start = 0, end = 0; start <= list.size(); start = end + 1) {
        end = std::min(list.find(',', start), list.size());
        const std::string_view code = list.substr(start, end - start);
        if (std::find(known.begin(), known.end(), code) == known.end()) {
            refuse_usage(fmt::format("--allow knows no code \"{}\"{}", code,
                                     formats::suggestion(code, known, "a message ends with its code")));
        }
        arguments.options.bake.allow.emplace_back(code);
    }
}

class Table {
public:
    Table() {
        files();
        building();
        line_settings();
        reading();
        checks();
        engines();
        editing();
    }

    std::vector<Option> options;

private:
    using Store = std::function<void(Arguments&, Text)>;
    static constexpr Command bake = Command::bake, check = Command::check, query = Command::query,
                             convert = Command::convert, preview = Command::preview, edit = Command::edit;

    void section(const char* group, std::vector<Command> commands, bool shapes_output) {
        group_ = group;
        commands_ = std::move(commands);
        shapes_output_ = shapes_output;
    }

    Option& value(const char* name, std::string type, const char* help, Store store,
                  Option::Kind kind = Option::Kind::value) {
        return options.emplace_back(
            Option{name, "", kind, std::move(type), group_, help, commands_, shapes_output_, std::move(store)});
    }

    Option& flag(const char* name, const char* help, void (*set)(Arguments&)) {
        return value(
            name, "", help, [set](Arguments& a, Text) { set(a); }, Option::Kind::flag);
    }

    Option& path(const char* name, const char* type, const char* help, std::filesystem::path& (*field)(Arguments&)) {
        return value(name, type, help, [name, field](Arguments& a, Text text) {
            if (text.empty()) refuse_usage(fmt::format("--{} needs a path", name));
            field(a) = path_from_utf8(text);
        });
    }

    /// A `type` of "N" takes whole numbers only.
    Option& number(const char* name, std::string_view type, double low, double high, const char* help,
                   void (*set)(Arguments&, double)) {
        return value(name, std::string(type), help, [=](Arguments& a, Text text) {
            const std::optional<double> parsed = parse_number(text, low, high);
            if (!parsed || (type == "N" && *parsed != std::floor(*parsed))) {
                refuse_usage(fmt::format("--{} must be a {} from {} to {}, not \"{}\"", name,
                                         type == "N" ? "whole number" : "number with a decimal point", low, high,
                                         text));
            }
            set(a, *parsed);
        });
    }

    template <class Choice>
    Option& choice(const char* name, const std::vector<std::string_view>& names, const char* help,
                   Choice& (*field)(Arguments&)) {
        return value(name, fmt::format("{}", fmt::join(names, "|")), help, [=](Arguments& a, Text text) {
            const auto found = std::find(names.begin(), names.end(), text);
            if (found == names.end())
                refuse_usage(fmt::format("--{} must be one of {}, not \"{}\"", name, fmt::join(names, ", "), text));
            field(a) = static_cast<Choice>(found - names.begin());
        });
    }

    void setting(const char* name, const char* key, const char* type, const char* help) {
        value(name, type, help, [name, key](Arguments& a, Text text) {
            // Of resolution and tolerance, the one given last holds.
            const auto is_sampling = [](std::string_view other) {
                return other == "resolution" || other == "tolerance";
            };
            std::erase_if(a.options.read.flags,
                          [&](const FlagSetting& earlier) { return is_sampling(key) && is_sampling(earlier.key); });
            const FlagSetting given{std::string("--") + name, key, text};
            validate({.flags = {given}});
            a.options.read.flags.push_back(given);
        });
    }

    void files() {
        section("Options", {bake, convert, preview}, false);
        path(
            "output", "OUT", "Where to write; - is standard output",
            [](Arguments & a) -> auto& { return a.destinations.output; })
            .alias = "-o";
        commands_ = {bake, check};
        path(
            "outline", "FILE", "Also write walls and play area as 2D JSON",
            [](Arguments & a) -> auto& { return a.destinations.outline; });
        path(
            "preview", "DIR", "Draw each level that fails, with its faults circled",
            [](Arguments & a) -> auto& { return a.destinations.preview_folder; });
        choice<Format>(
            "format", {"text", "json", "sarif", "github"}, "The report on standard output [text]",
            [](Arguments & a) -> auto& { return a.format; });
        commands_ = {bake, check, query, convert, preview, edit};
        path(
            "config", "FILE", "Flags and rules in TOML [splinebake.toml, if there is one]",
            [](Arguments & a) -> auto& { return a.config; });
        flag("quiet", "Print errors only", [](Arguments& a) { a.verbosity = Verbosity::quiet; }).alias = "-q";
        flag("verbose", "Also print the time that each stage takes", [](Arguments& a) {
            a.verbosity = Verbosity::verbose;
        }).alias = "-v";
    }

    void building() {
        section("Building", {bake, check, query, preview}, false);
        number("jobs", "N", 0, 1024, "Threads to use [0: one for each core]", [](Arguments& a, double n) {
            a.jobs = static_cast<unsigned>(n);
        }).alias = "-j";
        commands_ = {bake, check};
        flag("watch", "Keep going, and do it again whenever a source changes", [](Arguments& a) { a.watch = true; });
        path(
            "report", "FILE", "Write counts, sizes and timings as JSON",
            [](Arguments & a) -> auto& { return a.report; });
        commands_ = {bake};
        path(
            "depfile", "FILE", "Write the files that were read, for Make or Ninja",
            [](Arguments & a) -> auto& { return a.depfile; });
        flag("force", "Bake even what is up to date", [](Arguments& a) { a.options.force = true; });
    }

    void line_settings() {
        section("Settings for lines that have none of their own", {bake, check, query, convert, preview, edit}, true);
        setting("render-width", "renderWidth", "METRES", "Width of the ribbon [the stroke's]");
        setting("collider-width", "colliderWidth", "METRES", "Width of the collider [the ribbon's]");
        setting("depth", "depth", "METRES", "Depth of the collider [1]");
        setting("render-depth", "renderDepth", "METRES", "Depth of the ribbon [0: flat]");
        setting("resolution", "resolution", "N", "Segments in each curved span, in place of a tolerance");
        setting("tolerance", "tolerance", "METRES", "How far an edge may stray from the true one [0.001]");
        setting("collider-tolerance", "colliderTolerance", "METRES", "The same for the collider alone");
        setting("texture", "texture", "IMAGE", "A PNG or JPEG beside the level, in place of the colour");
        setting("uv-length", "uvLength", "METRES", "The length of one repeat of a texture");
    }

    void reading() {
        group_ = "Reading";
        const auto add_rule = [](Arguments& a, Text text) {
            validate({.rules = {text}});
            a.options.read.rules.push_back(text);
        };
        value("rule", "RULE", "'SELECTOR: key=value, ...'; stronger than the file", add_rule, Option::Kind::repeated);
        choice<Fills>(
            "fills", {"solid", "decor", "ignore"}, "What fills with no role become [solid]",
            [](Arguments & a) -> auto& { return a.options.read.fills; });
        flag("no-name-roles", "Take no roles from layer names and ids",
             [](Arguments& a) { a.options.read.name_roles = false; });
        choice<Origin>(
            "origin", {"top-left", "bottom-left", "center"}, "The point of an SVG's page that is (0, 0) [top-left]",
            [](Arguments & a) -> auto& { return a.options.read.origin; });
        value("page", "N|NAME", "The one page of an Inkscape drawing to read [all]", [](Arguments& a, Text text) {
            if (text.empty()) refuse_usage("--page needs a page's number or label");
            a.options.read.page = text;
        });
        number("pixels-per-unit", "PIXELS", 1e-6, 1e9, "SVG pixels in a metre [100]",
               [](Arguments& a, double n) { a.options.read.pixels_per_unit = n; });
        const auto add_folder = [](Arguments& a, Text text) {
            a.options.read.include_folders.push_back(path_from_utf8(text));
        };
        value("include", "DIR", "A further folder that a level may refer to", add_folder, Option::Kind::repeated)
            .alias = "-I";
    }

    void checks() {
        section("Checks", {bake, check, query, preview, edit}, true);
        flag("require-enclosed", "Fail on a leak, even with no arena line",
             [](Arguments& a) { a.options.bake.require_enclosed = true; });
        value(
            "spawn", "X,Y", "Add a spawn, in metres",
            [](Arguments& a, Text text) { a.options.bake.spawns.push_back(parse_point(text)); },
            Option::Kind::repeated);
        number("snap", "METRES", 0, 100, "Bridge gaps up to this wide [0.001]",
               [](Arguments& a, double n) { a.options.bake.snap = n; });
        number("agent-radius", "METRES", 0, 1000, "Warn of gaps too narrow for this circle",
               [](Arguments& a, double n) { a.options.bake.agent_radius = n; });
        number("max-step", "METRES", 0, max_coordinate, "Warn of walls that a move this long can jump",
               [](Arguments& a, double n) { a.options.bake.max_step = n; });
        value("allow", "CODE", "Silence a diagnostic, such as pinch", allow_codes, Option::Kind::repeated);
        commands_ = {bake, check, convert};
        flag("strict", "Fail on warnings too", [](Arguments& a) { a.options.strict = true; });
        commands_ = {bake, check};
        number("max-triangles", "N", 1, 1e12, "Fail a level with more, render and collider together",
               [](Arguments& a, double n) { a.options.max_triangles = static_cast<std::size_t>(n); });
        commands_ = {bake};
        flag("no-check", "Bake without checking", [](Arguments& a) { a.options.bake.check = false; });
    }

    void engines() {
        section("Engines", {bake, check, edit}, true);
        choice<Colliders>(
            "colliders", {"per-line", "merged", "convex", "none"}, "How colliders are stored [per-line]",
            [](Arguments & a) -> auto& { return a.options.bake.colliders; });
        number("max-convex-vertices", "N", 3, 4096, "The most corners of a convex piece; 8 for Box2D [64]",
               [](Arguments& a, double n) { a.options.bake.max_convex_vertices = static_cast<std::size_t>(n); });
        choice<Engine>(
            "engine", {"generic", "godot", "godot3", "khr", "unreal"},
            "Add what this importer needs to make colliders [generic]",
            [](Arguments & a) -> auto& { return a.options.bake.engine; });
        flag("merge-render", "One render mesh for each material",
             [](Arguments& a) { a.options.bake.merge_render = true; });
        flag("unlit", "Show colours as drawn, without lighting", [](Arguments& a) { a.options.gltf.unlit = true; });
        commands_ = {bake, check, query, preview, edit};
        choice<Plane>(
            "plane", {"xy", "xz"}, "Upright, or flat for a top-down game [xy]",
            [](Arguments & a) -> auto& { return a.options.gltf.plane; });
    }

    void editing() {
        section("Editor", {edit}, false);
        number("port", "N", 0, 65535, "The port on 127.0.0.1 [0: any that is free]",
               [](Arguments& a, double n) { a.port = static_cast<int>(n); });
        flag("no-open", "Print the address, but open no browser", [](Arguments& a) { a.opens_browser = false; });
    }

    const char* group_ = "";
    std::vector<Command> commands_;
    bool shapes_output_ = false;
};

}  // namespace

const std::vector<Option>& all_options() {
    static const Table table;
    return table.options;
}

}  // namespace splinebake::cli
