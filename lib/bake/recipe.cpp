#include "bake/recipe.hpp"

namespace splinebake {
namespace {

SolidArea solid_area(const Line& line) {
    const auto is_closed = [](const Subpath& subpath) { return subpath.closed; };
    if (line.role == Role::island) return SolidArea::all_within;
    if (line.is_block) return SolidArea::fill;
    if (line.role == Role::wall) return line.fill && line.fill->solid ? SolidArea::fill : SolidArea::none;
    if (line.role != Role::trigger) return SolidArea::none;
    if (line.fill) return SolidArea::fill;
    return std::all_of(line.path.begin(), line.path.end(), is_closed) ? SolidArea::all_within : SolidArea::none;
}

}  // namespace

Recipe recipe_for(const Line& line) {
    const Settings& settings = line.settings;
    const bool has_stroke = line.stroke.width > 0;
    std::optional<StrokeRecipe> drawn;
    if (const double width = settings.render_width.value_or(line.stroke.width); width > 0) {
        drawn = {width, settings.render_width.has_value(), false, line.fill && !has_stroke};
    }

    Recipe recipe;
    if (line.visible && line.role != Role::trigger) {
        recipe.seen_stroke = drawn;
        if (recipe.seen_stroke) recipe.seen_stroke->dashed = !line.stroke.dashes.empty();
        // With no stroke to remove, a render width of 0 can only be meant for the fill.
        recipe.seen_fill = line.fill && (has_stroke || settings.render_width != 0.0);
    }
    if (line.role == Role::decor) return recipe;

    recipe.solid_area = solid_area(line);
    const bool has_area = recipe.solid_area != SolidArea::none;
    const bool is_bare_fill = line.fill && !has_stroke;
    // The open lines of an island are closed by each other, and not by their own chords.
    const bool is_open_island = line.role == Role::island && !line.fill;
    if (const double width = settings.collider_width.value_or(0); width > 0) {
        recipe.solid_stroke = {width, true, false, (has_area && !is_open_island) || is_bare_fill};
    } else {
        recipe.solid_stroke = drawn;
    }
    if (!recipe.solid_stroke && !has_area) {
        recipe.solid_stroke = fallback_stroke;
        recipe.solid_stroke->closes_all = is_bare_fill;
    }
    if (recipe.solid_stroke) recipe.solid_stroke->tolerance = settings.collider_tolerance;
    return recipe;
}

}  // namespace splinebake
