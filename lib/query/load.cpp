#include "query/load.hpp"

#include "formats/import/files.hpp"
#include "formats/json/document.hpp"
#include "formats/text/decode.hpp"
#include "platform/files.hpp"
#include "query/baked_file.hpp"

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
            if (loop.empty() || loop.back() != Vec2{numbers[0], numbers[1]}) loop.push_back({numbers[0], numbers[1]});
        });
        if (loop.size() < (loop.empty() || loop.front() != loop.back() ? 3U : 4U))
            points.fail("type", "must have at least three points");
    });
    return loops;
}

/// Nothing if the JSON has neither walls nor a play area.
std::optional<Outline> read_outline_file(const std::string& bytes, const std::string& name) {
    const std::string text = formats::decode(bytes, {&name}).text;
    const std::size_t start = text.find_first_not_of(" \t\r\n");
    if (start == std::string::npos || text[start] != '{') return std::nullopt;
    formats::Budget budget;
    const json::Document document(text, &name, budget);
    std::optional<Outline> outline;
    document.root().for_each_member([&](std::string_view key, json::Value value) {
        if (key == "version" && value.number() > 1)
            value.fail("version", "is later than this splinebake reads; upgrade it");
        if (key != "walls" && key != "playArea") return;
        if (!outline) outline.emplace();
        (key == "walls" ? outline->walls : outline->play_area) = read_loops(value);
    });
    return outline;
}

std::vector<runtime::Loop> for_runtime(const Loops& loops) {
    std::vector<runtime::Loop> result(loops.size());
    for (std::size_t i = 0; i < loops.size(); ++i) {
        for (const Vec2 point : loops[i]) result[i].push_back({point.x, point.y});
    }
    return result;
}

}  // namespace

Outline load_outline(const std::filesystem::path& path, const ReadOptions& read, BakeOptions options,
                     std::vector<Diagnostic>& warnings) {
    const std::string name = to_utf8(path);
    const std::string suffix = lower_case_suffix(path);
    // A source has its own warnings in this one's place.
    if (!read.flags.empty() || !read.rules.empty()) {
        warnings = {{Severity::warning,
                     "unused-rule",
                     "settings and rules do nothing to a level that is already baked; query its source",
                     {name}}};
    }
    if (suffix == ".gltf" || suffix == ".glb" || (is_replaceable(path) && read_start(path, 4) == "glTF")) {
        return make_outline(play_area_of_baked_file(read_file(path, largest_file), name, options));
    }
    std::string bytes = formats::read_bytes(path);
    if (suffix != ".svg" && suffix != ".svgz") {
        if (std::optional<Outline> outline = read_outline_file(bytes, name)) return std::move(*outline);
    }
    options.check = options.wants_paint = false;
    options.wants_play_area = true;
    BakedLevel baked = bake(parse_level(std::move(bytes), path, read), options);
    warnings = std::move(baked.diagnostics);
    return make_outline(baked.play_area.value_or(PlayArea{}));
}

runtime::World make_world(const Outline& outline) {
    return {for_runtime(outline.walls), for_runtime(outline.play_area)};
}

}  // namespace splinebake
