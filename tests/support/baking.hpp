#pragma once

#include "bake/bake.hpp"
#include "load/levels.hpp"
#include "output/gltf/write.hpp"
#include "support/glb.hpp"

namespace splinebake::test {

Subpath polyline(const std::vector<Vec2>& points, bool closed = false);
Subpath curve(const Cubic& cubic);
/// A wall with a stroke and no fill.
Line stroked(Subpath subpath, double width, Join join = Join::round, Cap cap = Cap::butt);
Level level_of(std::vector<Line> lines);

std::string glb_bytes(const BakedLevel& baked, const GltfOptions& options = {});
Glb bake_to_glb(Level level, const BakeOptions& bake_options = {}, const GltfOptions& options = {});

/// A drawing of 400 x 400 px.
std::string svg_of(const std::string& shapes);
/// Bakes SVG or JSON text.
Glb bake_text(const std::string& text, const BakeOptions& bake_options = {}, const GltfOptions& options = {});
inline Glb bake_svg(const std::string& shapes) { return bake_text(svg_of(shapes)); }

}  // namespace splinebake::test
