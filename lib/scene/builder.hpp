#pragma once

#include "scene/baked_level.hpp"
#include "scene/scene.hpp"

namespace splinebake {

/// Arranges a baked level as its engine wants it. The scene points into `baked`.
scene::Scene make_scene(const BakedLevel& baked);

}  // namespace splinebake
