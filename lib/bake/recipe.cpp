#include "bake/recipe.hpp"

namespace splinebake {
namespace {

SolidArea solid_area(const Line& line) {
    const auto is_closed = [](const Subpath& subpath) { return subpath.closed; };
    if (line.role == Role::island) return SolidArea::all_within;
    if (line.is_block) return SolidArea::fill;
    if (line.role == Role::wall || line.role == Role::floor)
        return line.fill && line.fill->solid ? SolidArea::fill : SolidArea::none;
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

    // A polygon brings its own size.
    const auto is_polygon = [](const std::optional<Section>& section) { return section && !section->points.empty(); };
    if (is_polygon(settings.cross_section) && settings.render_width != 0.0)
        drawn = {drawn && drawn->in_metres ? drawn->width : default_width, true, false, line.fill && !has_stroke};

    Recipe recipe;
    if (line.role == Role::route || line.role == Role::cutout) return recipe;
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
    if (!recipe.solid_stroke && (!has_area || is_polygon(solid_section(settings)))) {
        recipe.solid_stroke = fallback_stroke;
        recipe.solid_stroke->closes_all = is_bare_fill;
    }
    if (recipe.solid_stroke) recipe.solid_stroke->tolerance = settings.collider_tolerance;
    return recipe;
}

Sweeping sweeping_for(const Line& line, Plane plane) {
    const Settings& settings = line.settings;
    const bool is_tilted = has_tilt(line.path);
    const bool climbs = z_range(line.path).size().x > 0;
    const bool has_frames = is_tilted || solid_section(settings);
    if (!has_frames && !climbs) return {};
    const bool is_usual = has_frames || line.role == Role::floor || plane == Plane::xz;
    const bool follows = line.role != Role::decor &&
                         (settings.collider_shape ? settings.collider_shape == ColliderShape::sweep : is_usual);
    // A fill and the stroke round it make one solid, with the heights of its edge.
    const bool is_strip = solid_area(line) == SolidArea::none;
    return {
        .follows_heights = follows,
        .sweeps_seen = is_tilted || settings.cross_section ||
                       (climbs && is_strip && (follows || line.role == Role::floor || settings.along_line)),
        .sweeps_solid = line.role != Role::decor && (solid_section(settings) || (follows && (is_tilted || is_strip))),
        .needs_frames = has_frames};
}

}  // namespace splinebake
