#include "resolve/bodies.hpp"

#include <fmt/format.h>

#include "formats/text/spelling.hpp"
#include "resolve/hinges.hpp"
#include "resolve/line_names.hpp"
#include "text/strings.hpp"

namespace splinebake {
namespace {

using namespace formats;

/// Metres a second, where no time is given.
constexpr double default_speed = 1;

void start_where_drawn(const Plan& plan, Body& body, std::size_t& keys) {
    constexpr std::size_t max_animation_keys = 32'000'000;
    const Route& route = plan.routes[body.route.value_or(0)];
    const std::size_t count = route.points.size();
    if ((keys += count * (route.closed ? 1 : 2)) > max_animation_keys)
        throw InputError(route.location, "limit",
                         {"the animations along \"" + route.name + "\" pass the limit of 32 million keys",
                          "use a larger tolerance or fewer followers"});
    body.offset = body.pivot - route.points[0];
    for (std::size_t from = 0; from + (route.closed ? 0 : 1) < count; ++from) {
        const Vec3 along = route.points[(from + 1) % count] - route.points[from];
        const Vec3 away = body.pivot - route.points[from];
        const double share = along == Vec3{} ? 0 : std::clamp(dot(away, along) / dot(along, along), 0.0, 1.0);
        if (length(away - along * share) >= length(body.offset) - 1e-9) continue;
        body.offset = away - along * share;
        body.start = lerp(route.distances[from], from + 1 < count ? route.distances[from + 1] : route.length, share);
    }
    // One that is drawn at an end must wait there.
    for (const double end : {0.0, route.length}) {
        if (std::abs(body.start - end) < 1e-5 * route.length) body.start = end;
    }
}

/// A box in plan and in z, in the level's space.
struct Extent {
    Box plan, z;
    int rank = 0;  ///< Lines count before images, and those before markers.

    bool has_collider = false;

    void add(const Extent& other) {
        has_collider = has_collider || other.has_collider;
        if (other.rank > rank) std::tie(plan, z, rank) = std::tie(other.plan, other.z, other.rank);
        if (other.rank < rank) return;
        plan.add(other.plan);
        z.add(other.z);
    }
};

class Bodies {
public:
    explicit Bodies(Level& level)
        : level_(level), routes_(level.lines, level, Role::route), extents_(level.groups.size()) {}

    void run() {
        for (const PlacedLine& placed : level_.placed) {
            Line& line = level_.lines[placed.line];
            if (line.role == Role::route) line.motion = {};
            check_route(line.motion, placed.group, line.location);
            const bool has_bulk = line.role != Role::route && line.role != Role::cutout;
            if (placed.group != no_group && has_bulk) extents_[placed.group].add(extent_of(placed));
        }
        for (Marker& marker : level_.markers) {
            check_route(marker.motion, marker.group, marker.location);
            if (marker.group != no_group) extents_[marker.group].add(extent_of(marker));
        }
        for (auto index = static_cast<int>(level_.groups.size()); index-- > 0;) {
            Group& group = level_.groups[index];
            if (!group.motion.route.empty() && !take_name_of_route(group.motion, index)) group.motion.route.clear();
            if (group.parent != no_group) extents_[group.parent].add(extents_[index]);
        }
        for (const Group& group : level_.groups) stated_.push_back(group.motion);
        for (std::size_t index = 0; index < level_.groups.size(); ++index)
            settle(level_.groups[index].motion, level_.groups[index].parent, static_cast<int>(index), extents_[index]);
        std::vector<bool> is_settled(level_.lines.size());
        for (const PlacedLine& placed : level_.placed) {
            Line& line = level_.lines[placed.line];
            if (!is_settled[placed.line] && line.role != Role::route)
                settle(line.motion, placed.group, placed.group, extent_of(placed), line.settings.layer_z.value_or(0));
            is_settled[placed.line] = true;
        }
        for (Marker& marker : level_.markers) settle(marker.motion, marker.group, marker.group, extent_of(marker));
    }

private:
    Extent extent_of(const PlacedLine& placed) const {
        const Line& line = level_.lines[placed.line];
        return {bounds(line.path, level_.groups.placement(placed.group) * line.transform),
                Transform::translation({level_.groups.z(placed.group)}).box(z_range(line.path)), line.is_image ? 2 : 3,
                is_solid(line.role)};
    }

    static Extent extent_of(const Marker& marker) {
        return {{marker.position, marker.position}, {{marker.z}, {marker.z}}, 1};
    }

    /// False if there is no such route. A JSON level has no ids, so the name is what `convert` must write.
    bool take_name_of_route(Motion& motion, int group) const {
        const std::optional<std::size_t> route = routes_.find_from(group, motion.route);
        if (!route) return false;
        if (const std::string& name = level_.lines[level_.placed[*route].line].name;
            routes_.find_from(group, name) == route)
            motion.route = name;
        return true;
    }

    void check_route(Motion& motion, int group, const Location& location) {
        if (motion.route.empty() || take_name_of_route(motion, group)) return;
        place_of(location).fail(
            "reference",
            "followRoute " + routes_.not_found(motion.route, "route", "give a line of that name the role route"));
    }

    /// `space` is the group whose placement the pivot is given in.
    void settle(Motion& motion, int parent, int space, const Extent& extent, double layer_z = 0) const {
        const Motion above = parent == no_group ? Motion{} : stated_[parent];
        const BodyType inherited = parent == no_group ? BodyType::fixed : level_.groups[parent].motion.type;
        motion.type = implied_type(motion, inherited);
        if (motion.type == BodyType::dynamic && !extent.has_collider) {
            motion = {.type = inherited};
            return;
        }
        if (motion.hinge_mention == above.hinge_mention && motion.hinge == above.hinge) motion.hinge.clear();
        if (!can_follow(motion.type) ||
            std::tie(motion.route, motion.seconds, motion.pause) == std::tie(above.route, above.seconds, above.pause))
            motion.route.clear();
        if (inherited != BodyType::fixed && above.is_pivot_given && motion.pivot == above.pivot)
            motion.is_pivot_given = false;
        motion.is_own = motion.type != BodyType::fixed &&
                        (motion.type != inherited || !motion.route.empty() || !motion.hinge.empty() ||
                         motion.is_pivot_given || motion.centre_offset != Vec2{});
        if (!motion.is_own || motion.is_pivot_given || extent.plan.empty()) return;
        motion.pivot =
            with_z(level_.groups.placement(space).inverse().point(extent.plan.centre() + motion.centre_offset),
                   extent.z.centre().x - level_.groups.z(space) - layer_z);
        motion.is_pivot_given = motion.centre_offset != Vec2{};
    }

    Level& level_;
    LineNames routes_;
    std::vector<Extent> extents_;  ///< For each group.
    std::vector<Motion> stated_;   ///< Likewise, before anything is settled.
};

}  // namespace

bool is_stated(const Motion& motion) {
    return motion.type != BodyType::fixed || !motion.route.empty() || !motion.hinge.empty();
}

BodyType implied_type(const Motion& motion, BodyType inherited) {
    if (motion.is_dynamic()) return BodyType::dynamic;
    if (motion.type != BodyType::fixed) return motion.type;
    return motion.route.empty() ? inherited : BodyType::moving;
}

void settle_motions(Level& level) {
    const auto has_any = [](const auto& items) {
        return std::any_of(items.begin(), items.end(), [](const auto& item) { return is_stated(item.motion); });
    };
    if (!has_any(level.lines) && !has_any(level.groups) && !has_any(level.markers)) return;
    Bodies(level).run();
    name_hinges_by_label(level);
}

void add_bodies(Level& level, const RouteIndices& routes, Plan& plan) {
    std::optional<LineNames> names;
    std::size_t keys = 0;
    // `space` is the group whose placement the pivot is given in.
    std::vector<Hinge> hinges;
    const auto body_of = [&](const auto& holder, int parent, int space, double layer_z = 0) {
        const Motion& motion = holder.motion;
        if (!motion.is_own) return level.groups.body(parent);
        Body& body =
            plan.bodies.emplace_back(Body{motion.type, with_z(level.groups.placement(space).point(motion.pivot.xy()),
                                                              level.groups.z(space) + motion.pivot.z + layer_z)});
        body.name = holder.name;
        body.pause = motion.pause.value_or(0);
        // Nothing carries what physics moves.
        if (body.type != BodyType::dynamic) body.parent = level.groups.body(parent);
        if (!motion.hinge.empty()) hinges.push_back({plan.bodies.size() - 1, parent, &motion});
        if (!motion.route.empty()) {
            if (!names) names.emplace(level.lines, level, Role::route);
            const auto route = routes.find(names->find_from(space, motion.route).value_or(level.placed.size()));
            if (route != routes.end()) body.route = route->second;
        }
        if (body.route) start_where_drawn(plan, body, keys);
        const double trip = body.route ? plan.routes[*body.route].round_trip() : 0;
        body.seconds = motion.seconds.value_or(trip > 0 ? trip / default_speed : 1);
        return static_cast<int>(plan.bodies.size() - 1);
    };
    for (Group& group : level.groups)
        group.body = body_of(group, group.parent, static_cast<int>(&group - level.groups.data()));
    for (Placement& placed : plan.placed)
        placed.body = body_of(level.lines[placed.item], placed.group, placed.group,
                              level.lines[placed.item].settings.layer_z.value_or(0));
    for (Marker& marker : level.markers) marker.body = body_of(marker, marker.group, marker.group);
    add_hinges(level, hinges, plan);
}

}  // namespace splinebake
