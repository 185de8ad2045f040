#include "formats/import/level_builder.hpp"

#include <fmt/format.h>

#include "formats/import/measure.hpp"
#include "geometry/trig.hpp"

namespace splinebake::formats {
namespace {

bool covers_a_page(const Line& line, const Page& page, Budget& budget) {
    budget.spend_steps(8 * knot_count(line.path) * page.others.size());
    const auto is_covered = [&](const Box& box) { return is_background(line, box, budget); };
    return is_covered(page.box) || std::any_of(page.others.begin(), page.others.end(), is_covered);
}

bool is_singular(const Transform& transform) { return transform.determinant() == 0; }

std::optional<Mention> layer_in(const Settings& settings) {
    const Mention* mention = settings.layer_z ? find_mention(settings, "layerZ") : nullptr;
    return mention != nullptr ? std::optional(*mention) : std::nullopt;
}

/// A model has a shape and a look of its own.
Settings settings_for_model(const Settings& all) {
    return {.allow = all.allow,
            .properties = all.properties,
            .body_type = all.body_type,
            .pivot_point = all.pivot_point,
            .follow_route = all.follow_route,
            .follow_seconds = all.follow_seconds,
            .follow_pause = all.follow_pause,
            .hinge_to = all.hinge_to,
            .layer_z = all.layer_z,
            .layer_parallax = all.layer_parallax,
            .mentions = all.mentions};
}

}  // namespace

std::optional<double> own_layer_z(const Settings& in_force, const PendingGroup* group) {
    return group != nullptr && group->layer == layer_in(in_force) ? std::nullopt : in_force.layer_z;
}

void PendingGroup::settle(const Overrides& in_force, const Overrides& own) {
    group.motion = motion_of(in_force);
    layer = layer_in(in_force);
    group.z = group.layer_z = own_layer_z(in_force, parent).value_or(0);
    if (own.layer_parallax) group.parallax = in_force.layer_parallax;
    if (parent == nullptr) return;
    group.placement = parent->group.placement;
    group.z += parent->group.z;
}

std::optional<std::uint32_t> LevelBuilder::add_line(Line line, const Overrides& settings, std::string_view kind) {
    line.role = settings.role.value_or(line.model ? model_role : Role::wall);
    line.role_given = settings.role.has_value();
    if ((line.path.empty() && !settings.along_line) || is_singular(line.transform) || !settle_fill(line, settings))
        return std::nullopt;
    Stroke& stroke = line.stroke;
    stroke.join = settings.join.value_or(stroke.join);
    stroke.cap = settings.cap.value_or(stroke.cap);
    stroke.miter_limit = settings.miter_limit.value_or(stroke.miter_limit);
    stroke.color = settings.color.value_or(stroke.color);
    budget_.spend_memory(sizeof(Line) + line.name.size() + line.location.file.size() + settings.heap_bytes() +
                         stroke.dashes.size() * sizeof(double));
    line.settings = static_cast<const Settings&>(settings);
    if (!line.path.empty()) line.settings.along_line.reset();
    if (line.model) line.settings = settings_for_model(line.settings);
    const Vec2 centre_offset = line.motion.centre_offset;
    line.motion = motion_of(settings);
    line.motion.centre_offset = centre_offset;
    const std::size_t number = line.is_image ? ++images_ : level_.lines.size() - images_ + 1;
    if (line.name.empty()) line.name = fmt::format("{}-{}", kind, number);
    level_.lines.push_back(std::move(line));
    return static_cast<std::uint32_t>(level_.lines.size() - 1);
}

/// False if nothing is left of the line.
bool LevelBuilder::settle_fill(Line& line, const Overrides& settings) {
    is_latest_background_ = false;
    if (!line.fill) return true;
    const bool stroked = line.stroke.width > 0;
    if (!line.role_given && fills_ == Fills::ignore) {
        line.fill.reset();
        return stroked;
    }
    is_latest_background_ = !settings.fill_solid && !line.role_given && fills_ == Fills::solid && level_.page &&
                            covers_a_page(line, *level_.page, budget_);
    line.fill->solid =
        settings.fill_solid.value_or(line.role_given || (fills_ == Fills::solid && !is_latest_background_));
    // A clipped fill that is said to be solid stands for a stroke, so it is no floor, and its pieces may overlap.
    line.is_block = (line.role == Role::arena || line.role == Role::island) && !stroked && line.clip &&
                    settings.fill_solid.value_or(false);
    if (!line.fill->solid && !stroked && !line.role_given) line.role = Role::decor;
    return true;
}

void LevelBuilder::place(std::uint32_t line_index, PendingGroup* group) {
    const Transform placement = group != nullptr ? group->group.placement : Transform{};
    const Line& line = level_.lines[line_index];
    const double z = (group != nullptr ? group->group.z : 0) + line.settings.layer_z.value_or(0);
    const Transform to_level = placement * line.transform;
    if (is_singular(to_level)) return;
    const Place place = budget_.place();
    check_reach(line.path, to_level);
    check_size(z, "a z coordinate", place);
    for (const Subpath& subpath : line.path) {
        for (const KnotProfile& knot : subpath.profile) {
            for (const double handle : {0.0, knot.arriving_z, knot.leaving_z})
                check_size(z + knot.z + handle, "a z coordinate", place);
        }
    }
    const double widest = std::max(1.0, width_range(line.path).high.x);
    check_size(widest * line.stroke.width * to_level.largest_stretch(), "a stroke's width", place);
    const double given = std::max(line.settings.render_width.value_or(0), line.settings.collider_width.value_or(0));
    check_size(widest * given * placement.largest_stretch(), "a width", place);
    budget_.count_objects(1);
    const PlacedLine placed{line_index, index_of(group, line.is_image)};
    if (is_latest_background_) backgrounds_[placed.group] = {level_.placed.size(), 0};
    if (line.role == Role::cutout) see_cutout(placed);
    level_.placed.push_back(placed);
}

/// A fill that covers the page is rock after all, if a cave is drawn over it and over nothing else that is solid.
void LevelBuilder::see_cutout(const PlacedLine& cutout) {
    constexpr int most_cutouts_tried = 16;
    const auto background = backgrounds_.find(cutout.group);
    if (background == backgrounds_.end() || ++background->second.second > most_cutouts_tried) return;
    const auto box_of = [&](const PlacedLine& placed) {
        const Line& line = level_.lines[placed.line];
        return bounds(line.path, line.transform).grown(line.stroke.width * line.transform.largest_stretch());
    };
    const Box hollow = box_of(cutout);
    const std::span<const PlacedLine> since = std::span(level_.placed).subspan(background->second.first);
    budget_.spend_steps(10 * since.size());
    const auto is_its_target = [&](const PlacedLine& placed) {
        const Role role = level_.lines[placed.line].role;
        return is_solid(role) && box_of(placed).overlaps(hollow);
    };
    if (std::any_of(since.begin() + 1, since.end(), is_its_target)) return;
    Line& rock = level_.lines[since[0].line];
    rock.role = Role::wall;
    if (rock.fill) rock.fill->solid = true;
    backgrounds_.erase(background);
}

void LevelBuilder::add_marker(Marker marker, const Overrides& settings, PendingGroup* group) {
    if (group != nullptr) marker.place(group->group.placement, group->group.z);
    for (const double value : {marker.position.x, marker.position.y, marker.z})
        check_size(value, "a coordinate", budget_.place());
    check_size(marker.radius, "a marker's radius", budget_.place());
    marker.type = settings.role == Role::spawn ? "spawn" : settings.marker_type.value_or("marker");
    budget_.count_objects(1);
    budget_.spend_memory(sizeof(Marker) + marker.name.size() + marker.location.file.size() + settings.heap_bytes());
    marker.allow = settings.allow;
    marker.mentions = settings.mentions;
    if (settings.point_heights) {
        const std::vector<double>& heights = settings.point_heights->values;
        if (std::ranges::adjacent_find(heights, std::not_equal_to{}) != heights.end())
            budget_.place().fail("setting", {"pointHeights differ, and a marker is one point", "give one number"});
        marker.z = heights[0] + (group != nullptr ? group->group.z : 0);
    }
    marker.z += own_layer_z(settings, group).value_or(0);
    marker.motion = motion_of(settings);
    marker.properties = settings.properties;
    marker.group = index_of(group);
    level_.markers.push_back(std::move(marker));
}

int LevelBuilder::index_of(PendingGroup* pending, bool is_for_image) {
    if (pending == nullptr) return no_group;
    if (pending->is_numbered) return pending->index;
    const int parent = index_of(pending->parent, is_for_image);
    if (pending->index == no_group) {
        budget_.count_objects(1);
        budget_.spend_memory(sizeof(Group) + pending->group.name.size() +
                             (pending->group.instance ? pending->group.instance->file.size() : 0) +
                             heap_bytes(pending->group.properties));
        pending->index = static_cast<int>(level_.groups.size());
        level_.groups.emplace_back(pending->group).parent = parent;
    }
    pending->is_numbered = !is_for_image;
    numbered_groups_ += is_for_image ? 0 : 1;
    if (pending->group.name.empty())
        level_.groups[pending->index].name = is_for_image ? "images" : fmt::format("group-{}", numbered_groups_);
    return pending->index;
}

void LevelBuilder::scatter(std::size_t host, const std::function<void()>& place_prefab) {
    Scattering scattering{host, level_.placed.size(), level_.markers.size()};
    if (place_prefab) {
        level_.lines[level_.placed[host].line].scatters_prefab = true;
        Contents& contents = level_;
        Contents outer = std::exchange(contents, {});
        auto outer_backgrounds = std::exchange(backgrounds_, {});
        place_prefab();
        backgrounds_ = std::move(outer_backgrounds);
        scattering.prefab = std::make_shared<const Contents>(std::exchange(contents, std::move(outer)));
    }
    level_.scatterings.push_back(std::move(scattering));
}

}  // namespace splinebake::formats
