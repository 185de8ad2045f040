#pragma once

#include <optional>

#include "enclosure/footprints.hpp"

namespace splinebake {

struct StrokeRecipe {
    double width = 0;
    bool in_metres = false;  ///< An explicit width. Otherwise it is in the line's own space.
    bool dashed = false;
    bool closes_all = false;          ///< Runs round a fill, so open subpaths are closed as the fill closes them.
    std::optional<double> tolerance;  ///< In place of the line's own sampling.

    friend bool operator==(const StrokeRecipe&, const StrokeRecipe&) = default;
};

enum class SolidArea { none, fill, all_within };

/// What a line's role and settings make of it.
struct Recipe {
    std::optional<StrokeRecipe> seen_stroke;
    bool seen_fill = false;
    std::optional<StrokeRecipe> solid_stroke;
    SolidArea solid_area = SolidArea::none;
};

Recipe recipe_for(const Line& line);

/// How a line's heights, tilts and sections shape its meshes.
struct Sweeping {
    bool follows_heights = false;  ///< The collider is no mere prism.
    bool sweeps_seen = false;      ///< The stroke is a sweep, and not a ribbon with heights.
    bool sweeps_solid = false;     ///< Likewise for the collider's stroke.
    bool needs_frames = false;     ///< No flat shape with heights can stand for the sweep.
};

Sweeping sweeping_for(const Line& line, Plane plane);

/// The section that the collider is swept with, if any.
inline const std::optional<Section>& solid_section(const Settings& settings) {
    return settings.collider_section ? settings.collider_section : settings.cross_section;
}

/// A floor's depth hangs below its line. Anything else stands on it if the level lies flat, and is otherwise centred.
inline Heights depth_span(double depth, bool is_floor, Plane plane) {
    const double below = is_floor ? depth : plane == Plane::xz ? 0 : depth / 2;
    return {0 - below, depth - below};
}

/// The stroke of a solid line that would otherwise have no collider.
inline constexpr StrokeRecipe fallback_stroke{.width = default_width, .in_metres = true};

}  // namespace splinebake
