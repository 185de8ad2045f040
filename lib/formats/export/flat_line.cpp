#include "formats/export/flat_line.hpp"

#include "text/strings.hpp"

namespace splinebake::formats {
namespace {

bool keeps_shapes(const Transform& transform) {
    return transform.smallest_stretch() >= transform.largest_stretch() * (1 - 1e-9);
}

/// A stretched instance stretches explicit widths too, which only a stroke's own width can say.
void scale_widths(Line& line, const Transform& placement, Warnings& warnings) {
    std::optional<double>& render = line.settings.render_width;
    std::optional<double>& collider = line.settings.collider_width;
    if (!keeps_shapes(placement)) {
        if (render > 0.0) {
            line.stroke.width = *render / line.transform.largest_stretch();
            if (collider == render) collider.reset();
            render.reset();
        }
        if (collider > 0.0) {
            warn_of_loss(
                {"the collider width of a stretched instance becomes an even one", "scale it equally in x and y"},
                line.location, warnings);
        }
    }
    for (std::optional<double>* width : {&render, &collider}) {
        if (*width) **width *= placement.mean_stretch();
    }
}

/// Heights are never scaled, and a mirror swaps left and right.
void place_sections(Line& line, const Transform& placement, Warnings& warnings) {
    const double scale = std::copysign(placement.mean_stretch(), placement.determinant());
    for (std::optional<Section>* section : {&line.settings.cross_section, &line.settings.collider_section}) {
        if (!*section) continue;
        for (Vec2& point : (*section)->points) point.x *= scale;
    }
    for (Subpath& subpath : line.path) {
        for (KnotProfile& knot : subpath.profile) knot.tilt = scale < 0 ? 0 - knot.tilt : knot.tilt;
    }
    Settings& settings = line.settings;
    const bool is_stretched = has_slope(line.path) || has_tilt(line.path) || settings.cross_section ||
                              settings.collider_section || settings.render_bevel || line.skin != no_skin;
    if (settings.uv_length) *settings.uv_length *= std::abs(scale);
    if (is_stretched && std::abs(std::abs(scale) - 1) > 1e-9)
        settings.plan_scale = settings.plan_scale.value_or(1) * std::abs(scale);
    if (is_stretched && !keeps_shapes(placement))
        warn_of_loss({"a slope, a section, a bevel or a skin in a stretched instance comes out a little differently",
                      "scale it equally in x and y"},
                     line.location, warnings);
}

void place_pivot(Motion& motion, const Transform& placement, double z) {
    motion.pivot = with_z(placement.point(motion.pivot.xy()), motion.pivot.z + z);
}

/// What is left of a group's z once its layers are written as such.
double instance_z(const Groups& groups, int group) { return groups.z(group) - groups.layer_z(group); }

/// What a group hands down is written on the group alone.
void set_body(const Motion& motion, Overrides& settings) {
    const bool follows = motion.is_own && !motion.route.empty();
    settings.body_type = motion.is_own ? std::optional(motion.type) : std::nullopt;
    settings.pivot_point = motion.is_own && motion.is_pivot_given ? std::optional(motion.pivot) : std::nullopt;
    settings.follow_route = follows ? std::optional(motion.route) : std::nullopt;
    settings.follow_seconds = follows ? motion.seconds : std::nullopt;
    settings.follow_pause = follows ? motion.pause : std::nullopt;
    settings.hinge_to = motion.is_own && !motion.hinge.empty() ? std::optional(motion.hinge) : std::nullopt;
}

}  // namespace

Line flat_line(const Level& level, const PlacedLine& placed, Warnings& warnings) {
    Line line = level.lines[placed.line];
    const Transform placement = level.groups.placement(placed.group);
    scale_widths(line, placement, warnings);
    place_sections(line, placement, warnings);
    place_pivot(line.motion, placement, instance_z(level.groups, placed.group));
    // Names and spacings count within a prefab, so what came of them there is written out.
    const bool is_in_prefab = level.groups.enclosing_instance(placed.group) != nullptr;
    Settings& settings = line.settings;
    if (is_in_prefab || line.scatters_prefab) settings.scatter_item.reset();
    if (is_in_prefab) settings.along_line.reset();
    if (!settings.scatter_item) settings.scatter_spacing.reset();
    if (!settings.scatter_item) settings.scatter_upright.reset();
    if (!settings.along_line) settings.side_from.reset();
    if (level.groups.lean(placed.group))
        warn_of_loss({"what is scattered on a slope or a bank no longer leans with it", "keep the source"},
                     line.location, warnings);
    if (!settings.along_line) settings.side_offset.reset();
    if (!settings.along_line) settings.along_range.reset();
    if (is_in_prefab && line.track)
        warn_of_loss({"a rider in a prefab becomes a line of its own, which differs a little at a corner that climbs",
                      "keep the source"},
                     line.location, warnings);
    const bool has_two_paints = line.fill && line.stroke.width > 0;
    if (line.veil && is_seen(line.role) && (has_two_paints || line.veil->first_line != placed.line))
        warn_of_loss({"an opacity goes to each fill and stroke, so they show through each other", "keep the source"},
                     line.location, warnings);
    if (line.fill_picture || line.stroke_picture)
        warn_of_loss(
            {"a gradient, a pattern or an image becomes one flat colour", "keep the source", use_flag("--flat-paint")},
            line.location, warnings);
    raise(line.path, instance_z(level.groups, placed.group) - settings.layer_z.value_or(0));
    line.transform = placement * line.transform;
    scale_own_space(line, line.transform.largest_stretch());
    const bool has_stretched_stroke = line.stroke.width > 0 && !keeps_shapes(line.transform);
    if (!has_stretched_stroke) {
        line.path = transformed(std::move(line.path), line.transform);
        line.transform = {};
    }
    return line;
}

void refer_to_skin(Line& line, const Level& level, Warnings& warnings) {
    if (line.skin == no_skin) return;
    const TerrainSkin& skin = level.skins[line.skin];
    if (lowered(skin.file).ends_with(".json")) {
        line.settings.terrain_skin = skin.file + '#' + skin.name;
        return;
    }
    line.settings.terrain_skin.reset();
    warn_of_loss({"a skin is left out, since the result must name its file", "define it in a file that ends in .json"},
                 line.location, warnings);
}

void scale_own_space(Line& line, double factor) {
    line.path = transformed(std::move(line.path), Transform::scaling(factor, factor));
    line.transform = line.transform * Transform::scaling(1 / factor, 1 / factor);
    line.stroke.width *= factor;
    line.stroke.dash_offset *= factor;
    for (double& dash : line.stroke.dashes) dash *= factor;
}

Overrides settings_of(const Line& line) {
    Overrides settings{line.settings};
    if (line.role_given || line.role != Role::wall) settings.role = line.role;
    if (line.fill && !line.fill->solid && line.role != Role::decor) settings.fill_solid = false;
    if (line.is_block) settings.fill_solid = true;
    set_body(line.motion, settings);
    // What it inherited and could not use would be a fault if it were written on the line.
    for (const SettingKey& setting : setting_keys()) {
        if ((line.idle >> setting.row() & 1) != 0) setting.clear(settings);
    }
    return settings;
}

Overrides settings_of(const Marker& marker) {
    Overrides settings;
    settings.allow = marker.allow;
    settings.properties = marker.properties;
    set_body(marker.motion, settings);
    return settings;
}

Overrides settings_of(const Group& group, const Groups& groups) {
    Overrides settings;
    if (group.layer_z != 0) settings.layer_z = group.layer_z;
    settings.layer_parallax = group.parallax;
    settings.properties = group.properties;
    Motion motion = group.motion;
    place_pivot(motion, group.placement, instance_z(groups, static_cast<int>(&group - groups.data())));
    set_body(motion, settings);
    return settings;
}

std::vector<PlacedLine> written_lines(const Level& level, Warnings& warnings) {
    std::vector<PlacedLine> lines;
    for (const PlacedLine& placed : level.placed) {
        if (level.lines[placed.line].model) {
            // A line of the level's own still scatters it.
            const Group& instance = level.groups[placed.group];
            if (!instance.scattered || level.lines[instance.scattered->line].scatters_prefab ||
                level.groups.enclosing_instance(instance.parent) != nullptr)
                warn_of_loss({"a prefab's model is left out", "keep the source"}, level.lines[placed.line].location,
                             warnings);
        } else if (level.lines[placed.line].is_image) {
            warn_of_loss({"an image is left out", "keep the source, or give it the role ignore"},
                         level.lines[placed.line].location, warnings);
        } else {
            lines.push_back(placed);
        }
    }
    return lines;
}

std::vector<Marker> flat_markers(const Level& level) {
    std::vector<Marker> markers;
    for (const Marker& marker : level.markers) {
        if (marker.scattered && level.groups.enclosing_instance(marker.group) == nullptr) continue;
        place_pivot(markers.emplace_back(marker).motion, level.groups.placement(marker.group),
                    instance_z(level.groups, marker.group));
        markers.back().z -= level.groups.layer_z(marker.group);
    }
    return markers;
}

void warn_of_shared_lines(const Level& level, Warnings& warnings) {
    const auto is_model = [&](const PlacedLine& placed) { return level.lines[placed.line].model != nullptr; };
    if (level.placed.size() - std::ranges::count_if(level.placed, is_model) <=
        level.lines.size() - std::ranges::count_if(level.lines, [](const Line& line) { return line.model != nullptr; }))
        return;
    warn_of_loss(
        {"each instance becomes a group with its own copy of the prefab", "keep the source to edit them together"},
        {level.file}, warnings);
}

void warn_of_loss(const Message& message, const Location& location, Warnings& warnings) {
    warnings.add("lossy", place_of(location), message);
}

std::string length_text(double value) {
    constexpr double steps_a_unit = 1e10;
    return number_text(std::abs(value) < 1e3 ? std::round(value * steps_a_unit) / steps_a_unit : value);
}

std::string matrix_text(const Transform& transform, std::string_view separator) {
    std::string text;
    for (const Vec2 axis : {transform.x_axis, transform.y_axis}) {
        text.append(number_text(axis.x)).append(separator).append(number_text(axis.y)).append(separator);
    }
    return text + lengths_text({transform.origin.x, transform.origin.y}, separator);
}

std::string lengths_text(const std::vector<double>& lengths, std::string_view separator) {
    std::string text;
    for (const double value : lengths) text.append(text.empty() ? "" : separator).append(length_text(value));
    return text;
}

}  // namespace splinebake::formats
