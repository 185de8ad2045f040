#include "load/worlds.hpp"

#include "formats/json_parser/document.hpp"
#include "formats/text/decode.hpp"
#include "load/levels.hpp"
#include "output/world_data.hpp"
#include "platform/files.hpp"
#include "query/baked_file.hpp"
#include "query/json_members.hpp"
#include "query/stored_route.hpp"

namespace splinebake {
namespace {

namespace json = formats::json;

constexpr std::size_t largest_file = 0xffffffff;

Loops read_loops(json::Value list) {
    Loops loops;
    list.for_each_item([&](json::Value points) {
        std::vector<Vec2>& loop = loops.emplace_back();
        points.for_each_item([&](json::Value point) {
            std::vector<double> numbers;
            point.for_each_item([&](json::Value number) { numbers.push_back(number.number()); });
            if (numbers.size() != 2 || std::max(std::abs(numbers[0]), std::abs(numbers[1])) > 10 * max_coordinate)
                point.fail("type", "must be [x, y] in metres");
            const Vec2 next{numbers[0], numbers[1]};
            if (loop.empty() || length(next - loop.back()) > 0) loop.push_back(next);
        });
        if (loop.size() < (loop.empty() || length(loop.front() - loop.back()) > 0 ? 3U : 4U))
            points.fail("type", "must have at least three points");
    });
    return loops;
}

/// Those of a list whose `key` is `kind`, and that no body carries.
std::vector<WorldThing> read_things(json::Value list, std::string_view key, std::string_view kind) {
    std::vector<WorldThing> things;
    list.for_each_item([&](json::Value thing) {
        if (need_member(thing, key).string() != kind || find_member(thing, "carrier") || find_member(thing, "body"))
            return;
        const std::optional<json::Value> properties = find_member(thing, "properties");
        things.push_back({need_member(thing, "name").string(), properties ? properties->compact() : "{}",
                          read_loops(need_member(thing, "loops")), path_cost_in(thing)});
    });
    return things;
}

/// Nothing if the JSON has neither walls nor a play area.
std::optional<runtime::WorldData> read_outline_file(const std::string& bytes, const std::string& name) {
    const std::string text = formats::decode(bytes, {&name});
    const std::size_t start = text.find_first_not_of(" \t\r\n");
    // A slash starts a comment.
    if (start == std::string::npos || (text[start] != '{' && text[start] != '/')) return std::nullopt;
    formats::Budget budget;
    const json::Document document(text, &name, budget);
    if (document.root().type() != json::Type::object) return std::nullopt;
    std::optional<Outline> outline;
    std::optional<json::Value> routes, bodies, triggers;
    document.root().for_each_member([&](std::string_view key, json::Value value) {
        if (key == "version" && value.number() > 2)
            value.fail("version", {"is later than this splinebake reads", "upgrade it"});
        if (key == "routes") routes = value;
        if (key == "bodies") bodies = value;
        if (key == "triggers") triggers = value;
        if (key != "walls" && key != "playArea") return;
        if (!outline) outline.emplace();
        (key == "walls" ? outline->walls : outline->play_area) = read_loops(value);
    });
    if (!outline) return std::nullopt;
    WorldThings things;
    if (bodies) things.doors = read_things(*bodies, "bodyType", name_of(BodyType::door));
    if (triggers) things.zones = read_things(*triggers, "role", name_of(Role::trigger));
    runtime::WorldData data;
    try {
        data = world_data(std::move(*outline), std::move(things));
    } catch (const TooComplex& error) {
        throw InputError({name}, "limit", "in the doors, " + error.message());
    }
    if (routes) routes->for_each_item([&](json::Value route) { data.routes.push_back(read_stored_route(route)); });
    return data;
}

runtime::WorldData read_world_file(std::string_view bytes, const std::string& name) {
    runtime::Answer<runtime::WorldData> data = runtime::decode_world(bytes);
    if (data.status == SB_NEWER_VERSION)
        throw InputError({name}, "version", {"the world is from a later splinebake", "upgrade, or bake it again"});
    if (!data.ok())
        throw InputError({name}, "format", {"the world file is damaged or cut short", "bake the level again"});
    return std::move(data.value);
}
}  // namespace

runtime::WorldData load_world(const std::filesystem::path& path, const ReadOptions& read, BakeOptions options,
                              std::vector<Diagnostic>& warnings) {
    const std::string name = to_utf8(path);
    const std::string suffix = lower_case_suffix(path);
    // A source has its own warnings in this one's place.
    if (!read.flags.empty() || !read.rules.empty()) {
        warnings = {{Severity::warning,
                     "unused-rule",
                     {"settings and rules do nothing to a level that is already baked", "query its source"},
                     {name}}};
    }
    if (suffix == ".gltf" || suffix == ".glb" || (is_replaceable(path) && read_start(path, 4) == "glTF")) {
        return world_of_baked_file(read_file(path, largest_file), name, options);
    }
    if (suffix == ".world" || (is_replaceable(path) && read_start(path, 4) == "SBWD"))
        return read_world_file(read_file(path, largest_file), name);
    std::string bytes = read_bytes(path);
    if (suffix != ".svg" && suffix != ".svgz") {
        if (std::optional<runtime::WorldData> data = read_outline_file(bytes, name)) return std::move(*data);
    }
    options.check = options.wants_paint = false;
    options.wants_play_area = options.shows_plan = true;
    BakedLevel baked = bake(parse_level(std::move(bytes), path, read), options);
    warnings = std::move(baked.diagnostics);
    return world_data(baked, make_outline(baked.play_area.value_or(PlayArea{})));
}

}  // namespace splinebake
