#include "pipeline/flags.hpp"

#include <fmt/format.h>

#include "formats/read.hpp"
#include "formats/settings/overrides.hpp"
#include "formats/text/scanner.hpp"
#include "formats/text/spelling.hpp"
#include "level/codes.hpp"
#include "text/paths.hpp"
#include "text/strings.hpp"

namespace splinebake {
namespace {

Vec2 parse_point(std::string_view text) {
    const std::size_t comma = std::min(text.find(','), text.size());
    const auto x = formats::parse_number(trimmed(text.substr(0, comma)));
    const auto y = formats::parse_number(trimmed(text.substr(std::min(comma + 1, text.size()))));
    if (!x || !y || std::max(std::abs(*x), std::abs(*y)) > max_coordinate)
        refuse_usage(fmt::format("--spawn must be X,Y in metres, such as 3,-1.5, not \"{}\"", text));
    return {*x, *y};
}

void allow_codes(JobOptions& options, std::string_view list) {
    std::vector<std::string_view> known;
    known.reserve(allowable_codes.size());
    for (const CodeInfo& info : allowable_codes) known.push_back(info.code);
    for (std::size_t start = 0, end = 0; start <= list.size(); start = end + 1) {
        end = std::min(list.find(',', start), list.size());
        const std::string_view code = list.substr(start, end - start);
        if (std::find(known.begin(), known.end(), code) == known.end()) {
            refuse_usage({fmt::format("--allow knows no code \"{}\"", code),
                          formats::suggestion(code, known, "a message ends with its code")});
        }
        options.bake.allow.emplace_back(code);
    }
}

std::string engine_names() {
    std::string names;
    for (const EngineProfile& engine : engine_profiles) names.append(names.empty() ? "" : "|").append(engine.name);
    return names;
}

void add_setting(const formats::SettingKey& setting, const std::string& text, JobOptions& options) {
    // Of resolution and tolerance, the one given last holds.
    const auto is_sampling = [](std::string_view key) { return key == "resolution" || key == "tolerance"; };
    std::erase_if(options.read.flags,
                  [&](const FlagSetting& earlier) { return is_sampling(setting.key) && is_sampling(earlier.key); });
    const FlagSetting given{fmt::format("--{}", setting.flag_name()), std::string(setting.key), text};
    validate({.flags = {given}});
    options.read.flags.push_back(given);
}

class LevelFlags : public FlagList<JobOptions> {
public:
    LevelFlags() {
        line_settings();
        reading();
        checks();
        engines();
    }

private:
    static constexpr Command bake = Command::bake, check = Command::check, query = Command::query,
                             convert = Command::convert, preview = Command::preview, edit = Command::edit;

    void line_settings() {
        section("Settings for lines that have none of their own", {bake, check, query, convert, preview, edit}, true);
        for (const formats::SettingKey& setting : formats::setting_keys()) {
            if (setting.flag.empty()) continue;
            value(setting.flag_name(), setting.flag,
                  setting.fallback.empty() ? std::string(setting.meaning)
                                           : fmt::format("{} [{}]", setting.meaning, setting.fallback),
                  [&setting](JobOptions& options, Text text) { add_setting(setting, text, options); });
        }
    }

    void reading() {
        section("Reading", commands, true);
        const auto add_rule = [](JobOptions& options, Text text) {
            validate({.rules = {text}});
            options.read.rules.push_back(text);
        };
        value("rule", "RULE", "'SELECTOR: key=value, ...'; stronger than the file", add_rule, FlagKind::repeated);
        choice<Fills>("fills", "solid|decor|ignore", "What fills with no role become [solid]",
                      [](JobOptions& options, Fills choice) { options.read.fills = choice; });
        flag("no-name-roles", "Take no roles from layer names and ids",
             [](JobOptions& options) { options.read.name_roles = false; });
        flag("flat-paint", "Bake gradients and patterns as flat colours, and leave out images",
             [](JobOptions& options) { options.read.flat_paint = true; });
        choice<Origin>("origin", "top-left|bottom-left|center", "The point of an SVG's page that is (0, 0) [top-left]",
                       [](JobOptions& options, Origin choice) { options.read.origin = choice; });
        value("page", "N|NAME", "The one page of an Inkscape drawing to read [all]",
              [](JobOptions& options, Text text) {
                  if (text.empty()) refuse_usage("--page needs a page's number or label");
                  options.read.page = text;
              });
        number("pixels-per-unit", "PIXELS", 1e-6, 1e9, "SVG pixels in a metre [100]",
               [](JobOptions& options, double n) { options.read.pixels_per_unit = n; });
        const auto add_folder = [](JobOptions& options, Text text) {
            options.read.include_folders.push_back(path_from_utf8(text));
        };
        value("include", "DIR", "A further folder that a level may refer to", add_folder, FlagKind::repeated).alias =
            "-I";
    }

    void checks() {
        section("Checks", {bake, check, query, preview, edit}, true);
        flag("require-enclosed", "Fail on a leak, even with no arena line",
             [](JobOptions& options) { options.bake.require_enclosed = true; });
        value(
            "spawn", "X,Y", "Add a spawn, in metres",
            [](JobOptions& options, Text text) { options.bake.spawns.push_back(parse_point(text)); },
            FlagKind::repeated);
        number("snap", "METRES", 0, 100, "Bridge gaps up to this wide [0.001]",
               [](JobOptions& options, double n) { options.bake.snap = n; });
        number("agent-radius", "METRES", 0, 1000, "Warn of gaps too narrow for this circle",
               [](JobOptions& options, double n) { options.bake.agent_radius = n; });
        number("max-step", "METRES", 0, max_coordinate, "Warn of walls that a move this long can jump",
               [](JobOptions& options, double n) { options.bake.max_step = n; });
        value("allow", "CODE", "Silence a diagnostic, such as pinch", allow_codes, FlagKind::repeated);
        commands = {bake, check, convert};
        flag("strict", "Fail on warnings too", [](JobOptions& options) { options.strict = true; });
        commands = {bake, check};
        number("max-triangles", "N", 1, 1e12, "Fail a level with more, render and collider together",
               [](JobOptions& options, double n) { options.max_triangles = static_cast<std::size_t>(n); });
        commands = {bake};
        flag("no-check", "Bake without checking", [](JobOptions& options) { options.bake.check = false; });
    }

    void engines() {
        section("Engines", {bake, check, edit}, true);
        choice<Colliders>("colliders", "joined|per-line|merged|convex|none|seamless",
                          "How colliders are stored [joined]",
                          [](JobOptions& options, Colliders choice) { options.bake.colliders = choice; });
        number("max-convex-vertices", "N", 3, 4096, "The most corners of a convex piece; 8 for Box2D [64]",
               [](JobOptions& options, double n) { options.bake.max_convex_vertices = static_cast<std::size_t>(n); });
        choice<Engine>("engine", engine_names(), "Add what this importer needs to make colliders [generic]",
                       [](JobOptions& options, Engine choice) { options.bake.engine = choice; });
        flag("merge-render", "Merge what no game must find, to save draw calls",
             [](JobOptions& options) { options.bake.merge_render = true; });
        number("chunk-size", "METRES", 0.1, 1e6, "The side of the squares that it merges within [16]",
               [](JobOptions& options, double n) { options.bake.chunk_size = n; });
        flag("compress", "Compress the meshes with EXT_meshopt_compression",
             [](JobOptions& options) { options.gltf.compresses = true; });
        flag("unlit", "Show colours as drawn, without lighting",
             [](JobOptions& options) { options.gltf.unlit = true; });
        commands = {bake, check, preview, edit};
        flag("navmesh", "Add the places where a circle of --agent-radius fits",
             [](JobOptions& options) { options.bake.navmesh = true; });
        commands = {bake, check, query, convert, preview, edit};
        choice<Plane>("plane", "xy|xz", "Upright, or flat for a top-down game [the level's own]",
                      [](JobOptions& options, Plane choice) { options.read.plane = choice; });
    }
};

}  // namespace

const std::vector<Flag<JobOptions>>& level_flags() {
    static const LevelFlags list;
    return list.flags;
}

void set_level_flag(std::string_view name, const std::string& value, JobOptions& options) {
    std::vector<std::string_view> names;
    for (const Flag<JobOptions>& flag : level_flags()) {
        names.push_back(flag.name);
        const std::string bare = bare_name(flag.name);
        if (bare_name(name) != bare && (flag.kind != FlagKind::repeated || bare_name(name) != bare + "s")) continue;
        if (flag.kind != FlagKind::flag || flag_choice(flag.name, "false|true", value) == 1) flag.store(options, value);
        return;
    }
    refuse_usage({excerpt(name) + " is no option",
                  formats::suggestion(name, names, "options are the flags of the command line")});
}

}  // namespace splinebake
