#pragma once

#include <optional>

#include "level/level.hpp"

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

/// The stroke of a solid line that would otherwise have no collider.
inline constexpr StrokeRecipe fallback_stroke{.width = default_width, .in_metres = true};

}  // namespace splinebake
