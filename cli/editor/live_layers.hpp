#pragma once

#include "bake/baked_level.hpp"
#include "scene/scene.hpp"

namespace splinebake::editor {

/// What the page draws. It is the x and y of every point as float32, then JSON that divides the points into rings and
/// shapes, then the count of floats as a uint32. Numbers are in the native byte order, which the page shares.
/// `revision` stands for the text that was baked.
std::string live_layers(const BakedLevel& baked, const scene::Scene& scene, std::string_view revision);

}  // namespace splinebake::editor
