#pragma once

#include "scene/baked_level.hpp"
#include "scene/scene.hpp"

namespace splinebake::editor {

/// What the page draws. It is the x and y of every point as float32, then JSON that divides the points into rings and
/// shapes, then the count of floats as a uint32. Numbers are in the native byte order, which the page shares.
/// The play area and the diagnostics are those of `baked`, and the rest is of `shown` and its `scene`.
/// `swatches` has a colour for each of its textures. `revision` stands for the text that was baked.
std::string live_layers(const BakedLevel& baked, const BakedLevel& shown, const scene::Scene& scene,
                        std::span<const Color> swatches, std::string_view revision);

/// The navigation mesh for a circle, in the same format. Throws TooComplex.
std::string navmesh_layer(const PlayArea& play_area, double radius);

}  // namespace splinebake::editor
