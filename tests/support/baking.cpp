#include "support/baking.hpp"

#include "scene/builder.hpp"

namespace splinebake::test {

Subpath polyline(const std::vector<Vec2>& points, bool closed) {
    Subpath subpath{.closed = closed};
    for (const Vec2 point : points) subpath.knots.push_back({point});
    return subpath;
}

Subpath curve(const Cubic& cubic) {
    return {.knots = {{cubic.p0, {}, cubic.p1 - cubic.p0}, {cubic.p3, cubic.p2 - cubic.p3, {}}}};
}

Line stroked(Subpath subpath, double width, Join join, Cap cap) {
    return {.name = "line", .path = {std::move(subpath)}, .stroke = {.width = width, .join = join, .cap = cap}};
}

Level level_of(std::vector<Line> lines) {
    Level level{.file = "test", .lines = std::move(lines)};
    for (std::uint32_t line = 0; line < level.lines.size(); ++line) level.placed.push_back({line});
    return level;
}

std::string glb_bytes(const BakedLevel& baked, const GltfOptions& options) {
    std::string bytes;
    write_gltf(make_scene(baked), options, [&](std::string_view more) { bytes += more; });
    return bytes;
}

Glb bake_to_glb(Level level, const BakeOptions& bake_options, const GltfOptions& options) {
    return Glb(glb_bytes(bake(std::move(level), bake_options), options));
}

std::string svg_of(const std::string& shapes) {
    return "<svg xmlns='http://www.w3.org/2000/svg' width='400' height='400'>" + shapes + "</svg>";
}

Glb bake_text(const std::string& text, const BakeOptions& bake_options, const GltfOptions& options) {
    return bake_to_glb(parse_level(text, "level"), bake_options, options);
}

}  // namespace splinebake::test
