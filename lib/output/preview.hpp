#pragma once

#include "scene/baked_level.hpp"
#include "scene/scene.hpp"

namespace splinebake {

/// The root element of a preview has this attribute, so that it is not mistaken for a level.
inline constexpr std::string_view preview_attribute = "data-splinebake=\"preview\"";

/// A self-contained SVG of ribbons, colliders, play area, markers and diagnostics.
std::string preview_svg(const BakedLevel& baked, const scene::Scene& scene);

}  // namespace splinebake
