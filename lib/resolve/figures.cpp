#include "resolve/figures.hpp"

namespace splinebake {
namespace {

const std::optional<Section>& solid_section(const Settings& settings) {
    return settings.collider_section ? settings.collider_section : settings.cross_section;
}

bool is_polygon(const std::optional<Section>& section) { return section && !section->points.empty(); }

/// A floor's depth hangs below its line. Anything else stands on it if the level lies flat, and is otherwise centred.
Heights depth_span(double depth, const Line& line, Plane plane) {
    const double below = line.role == Role::floor ? depth : plane == Plane::xz ? 0 : depth / 2;
    return {0 - below, depth - below};
}

Area solid_area(const Line& line) {
    if (line.role == Role::island) return line.fill ? Area::all_within : Area::closed_within;
    if (line.is_block) return Area::fill;
    if (line.role == Role::wall || line.role == Role::floor)
        return line.fill && line.fill->solid ? Area::fill : Area::none;
    if (!is_sensor(line.role)) return Area::none;
    if (line.fill) return Area::fill;
    return std::ranges::all_of(line.path, &Subpath::closed) ? Area::all_within : Area::none;
}

std::optional<Nib> drawn_nib(const Line& line) {
    const Settings& settings = line.settings;
    const bool is_bare_fill = line.fill && line.stroke.width == 0;
    // A polygon brings its own size.
    if (is_polygon(settings.cross_section) && settings.render_width != 0.0)
        return Nib{settings.render_width.value_or(default_width), true, false, is_bare_fill};
    const double width = settings.render_width.value_or(line.stroke.width);
    return width > 0 ? std::optional(Nib{width, settings.render_width.has_value(), false, is_bare_fill}) : std::nullopt;
}

std::optional<Nib> solid_nib(const Line& line, Area area) {
    const bool is_bare_fill = line.fill && line.stroke.width == 0;
    // The open lines of an island are closed by each other, and not by their own chords.
    if (const double width = line.settings.collider_width.value_or(0); width > 0)
        return Nib{width, true, false, area == Area::fill || area == Area::all_within || is_bare_fill};
    const std::optional<Nib> drawn = drawn_nib(line);
    if (drawn || (area != Area::none && !is_polygon(solid_section(line.settings)))) return drawn;
    return Nib{fallback_nib.width, true, false, is_bare_fill};
}

Swept swept_with(const std::optional<Section>& section, const Line& line, Swept::Slab slab) {
    if (!section) return {slab, line.role != Role::floor};
    return is_polygon(section) ? Swept{section->points} : Swept{Swept::Round{}};
}

}  // namespace

double half_width_of(const Line& line) {
    const Settings& settings = line.settings;
    const double width = std::max(settings.render_width.value_or(line.stroke.width * line.transform.mean_stretch()),
                                  settings.collider_width.value_or(0));
    double reach = is_polygon(settings.cross_section) && is_polygon(solid_section(settings)) ? 0 : width / 2;
    for (const auto* section : {&settings.cross_section, &settings.collider_section}) {
        for (const Vec2 point : *section ? (*section)->points : std::vector<Vec2>{})
            reach = std::max(reach, std::abs(point.x));
    }
    return line.role == Role::route ? 0 : reach;
}

Fineness fineness_of(const Line& line) {
    return {line.settings.resolution.value_or(0), line.settings.tolerance.value_or(default_tolerance)};
}

Figures figures_of(const Line& line, Plane plane) {
    const Settings& settings = line.settings;
    Figure seen{Area::none, drawn_nib(line), fineness_of(line),
                depth_span(settings.render_depth.value_or(0), line, plane)};
    if (seen.nib) seen.nib->is_dashed = !line.stroke.dashes.empty();
    const Area area = solid_area(line);
    Figure solid{area, solid_nib(line, area),
                 settings.collider_tolerance ? Fineness{0, *settings.collider_tolerance} : seen.fineness,
                 depth_span(settings.depth.value_or(default_depth), line, plane)};

    const bool is_tilted = has_tilt(line.path);
    const bool climbs = z_range(line.path).size().x > 0;
    const bool has_frames = is_tilted || solid_section(settings);
    const bool is_usual = has_frames || line.role == Role::floor || plane == Plane::xz;
    const bool follows = (has_frames || climbs) && line.role != Role::decor &&
                         (settings.collider_shape ? settings.collider_shape == ColliderShape::sweep : is_usual);
    // A fill and the stroke round it make one solid, with the heights of its edge.
    const bool is_strip = area == Area::none;
    if (is_tilted || settings.cross_section ||
        (climbs && is_strip && (follows || line.role == Role::floor || settings.along_line))) {
        const bool is_paint = line.role == Role::decor && settings.along_line && seen.span.size() == 0;
        seen.swept = swept_with(settings.cross_section, line, {settings.render_bevel.value_or(0), is_paint});
    }
    if (solid_section(settings) || (follows && (is_tilted || is_strip)))
        solid.swept = swept_with(solid_section(settings), line, {});
    return {std::move(seen), {std::move(solid), follows, line.role_given}};
}

}  // namespace splinebake
