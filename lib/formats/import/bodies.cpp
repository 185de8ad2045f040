#include "formats/import/bodies.hpp"

#include <fmt/format.h>

#include "formats/settings/overrides.hpp"
#include "formats/text/spelling.hpp"
#include "level/line_names.hpp"

namespace splinebake::formats {
namespace {

bool is_stated(const Body& body) { return body.type != BodyType::fixed || !body.route.empty(); }

/// A box in plan and in z, in the level's space.
struct Extent {
    Box plan, z;

    void add(const Extent& other) {
        plan.add(other.plan);
        z.add(other.z);
    }
};

class Bodies {
public:
    Bodies(Level& level, Warnings& warnings)
        : level_(level), warnings_(warnings), routes_(route_names(level)), extents_(level.groups.size()) {}

    void run() {
        for (const PlacedLine& placed : level_.placed) {
            Line& line = level_.lines[placed.line];
            if (line.role == Role::route) line.body = {};
            check_route(line.body, placed.group, line.location);
            const bool has_bulk = line.role != Role::route && line.role != Role::cutout && !line.is_image;
            if (placed.group != no_group && has_bulk) extents_[placed.group].add(extent_of(placed));
        }
        for (Marker& marker : level_.markers) {
            check_route(marker.body, marker.group, marker.location);
            if (marker.group != no_group) extents_[marker.group].add(extent_of(marker));
        }
        for (auto index = static_cast<int>(level_.groups.size()); index-- > 0;) {
            Group& group = level_.groups[index];
            if (!group.body.route.empty() && !take_name_of_route(group.body, index)) group.body.route.clear();
            if (group.parent != no_group) extents_[group.parent].add(extents_[index]);
        }
        for (const Group& group : level_.groups) stated_.push_back(group.body);
        for (std::size_t index = 0; index < level_.groups.size(); ++index)
            settle(level_.groups[index].body, level_.groups[index].parent, static_cast<int>(index), extents_[index]);
        std::vector<bool> is_settled(level_.lines.size());
        for (const PlacedLine& placed : level_.placed) {
            Line& line = level_.lines[placed.line];
            if (!is_settled[placed.line] && line.role != Role::route)
                settle(line.body, placed.group, placed.group, extent_of(placed));
            is_settled[placed.line] = true;
        }
        for (Marker& marker : level_.markers) settle(marker.body, marker.group, marker.group, extent_of(marker));
    }

private:
    Extent extent_of(const PlacedLine& placed) const {
        const Line& line = level_.lines[placed.line];
        return {bounds(line.path, level_.placement(placed.group) * line.transform),
                Transform::translation({level_.placement_z(placed.group)}).box(z_range(line.path))};
    }

    static Extent extent_of(const Marker& marker) {
        return {{marker.position, marker.position}, {{marker.z}, {marker.z}}};
    }

    /// False if there is no such route. A JSON level has no ids, so the name is what `convert` must write.
    bool take_name_of_route(Body& body, int group) const {
        const std::optional<std::size_t> route = routes_.find_from(group, body.route);
        if (!route) return false;
        if (const std::string& name = level_.lines[level_.placed[*route].line].name;
            routes_.find_from(group, name) == route)
            body.route = name;
        return true;
    }

    void check_route(Body& body, int group, const Location& location) {
        if (body.route.empty() || take_name_of_route(body, group)) return;
        const std::vector<std::string_view> names = routes_.some_names();
        const Message fault{"names the unknown route " + excerpt(body.route),
                            suggestion(body.route, names, "give a line of that name the role route")};
        // A drawing with no route at all may have used the word for its own game.
        if (!body.may_be_property || !names.empty()) place_of(location).fail("reference", "followRoute " + fault);
        warnings_.note_unused(fault.cause, place_of(location),
                              [&] { return "followRoute stays a mere property, since it " + fault; });
        body.route.clear();
    }

    /// `space` is the group whose placement the pivot is given in.
    void settle(Body& body, int parent, int space, const Extent& extent) const {
        const Body above = parent == no_group ? Body{} : stated_[parent];
        const BodyType inherited = parent == no_group ? BodyType::fixed : level_.groups[parent].body.type;
        if (!body.route.empty() && body.type == BodyType::fixed) body.type = BodyType::moving;
        if (body.type == BodyType::fixed) body.type = inherited;
        if (body.route == above.route && body.seconds == above.seconds) body.route.clear();
        if (inherited != BodyType::fixed && above.is_pivot_given && body.pivot == above.pivot)
            body.is_pivot_given = false;
        body.is_own = body.type != BodyType::fixed && (body.type != inherited || !body.route.empty() ||
                                                       body.is_pivot_given || body.centre_offset != Vec2{});
        if (!body.is_own || body.is_pivot_given || extent.plan.empty()) return;
        body.pivot = with_z(level_.placement(space).inverse().point(extent.plan.centre() + body.centre_offset),
                            extent.z.centre().x - level_.placement_z(space));
        body.is_pivot_given = body.centre_offset != Vec2{};
    }

    Level& level_;
    Warnings& warnings_;
    LineNames routes_;
    std::vector<Extent> extents_;  ///< For each group.
    std::vector<Body> stated_;     ///< Likewise, before anything is settled.
};

}  // namespace

Body body_of(const Settings& settings) {
    return {.type = settings.body_type.value_or(BodyType::fixed),
            .pivot = settings.pivot_point.value_or(Vec3{}),
            .is_pivot_given = settings.pivot_point.has_value(),
            .route = settings.follow_route.value_or(""),
            .seconds = settings.follow_seconds,
            .may_be_property = settings.follow_route && may_be_property(settings, "followRoute")};
}

void settle_bodies(Level& level, Warnings& warnings) {
    const auto has_any = [](const auto& items) {
        return std::any_of(items.begin(), items.end(), [](const auto& item) { return is_stated(item.body); });
    };
    if (has_any(level.lines) || has_any(level.groups) || has_any(level.markers)) Bodies(level, warnings).run();
}

}  // namespace splinebake::formats
