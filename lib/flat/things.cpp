#include "flat/things.hpp"

namespace splinebake::flat {
namespace {

using PartList = std::vector<std::uint32_t>;

/// What stands for a floor in an upright level, where it is solid but is no part of the walls.
const splinebake::Body at_rest{.type = BodyType::fixed};

class ThingFinder {
public:
    ThingFinder(const BakedLevel& baked, Things& things)
        : baked_(baked),
          plan_(baked.plan),
          things_(things),
          solids_(plan_.bodies.size()),
          properties_(plan_.bodies.size()) {
        things.body_numbers.resize(plan_.bodies.size());
        things.pickup_numbers.resize(plan_.bodies.size(), none);
    }

    void run() {
        find_properties();
        PartList sensors;
        PartList floors;
        for (std::uint32_t part = 0; part < baked_.layout.parts.size(); ++part) {
            const Solids::Kind kind = baked_.use_of(part).kind;
            // Seen from above, a floor is what a game is played on.
            if (plan_.plane == Plane::xz && baked_.item_of(part).role == Role::floor) continue;
            if (kind == Solids::Kind::body) solids_[baked_.layout.parts[part].body].push_back(part);
            if (kind == Solids::Kind::floor) floors.push_back(part);
            if (kind == Solids::Kind::trigger) sensors.push_back(part);
        }
        add_bodies();
        if (!floors.empty()) {
            const Item& first = baked_.item_of(floors[0]);
            things_.bodies.push_back({&at_rest, first.name, first.properties, place(floors)});
        }
        add_triggers(sensors);
        things_.shapes.resize(recipes_.size());
        parallel_ranges(recipes_.size(), 8, [&](std::size_t first, std::size_t end) {
            for (std::size_t index = first; index < end; ++index)
                things_.shapes[index] = shape_of(baked_, recipes_[index], origin_of(recipes_[index]));
        });
    }

private:
    /// With no groups in 2D, a thing has their properties too.
    void find_properties() {
        const auto note = [&](int body, int group, const Properties& own) {
            if (plan_.own_body(body, group) != nullptr) properties_[body] = plan_.with_inherited(own, group);
        };
        for (const Group& group : plan_.groups) note(group.body, group.parent, group.properties);
        for (const Placement& placed : plan_.placed)
            note(placed.body, placed.group, plan_.items[placed.item].properties);
        for (const Marker& marker : plan_.markers) note(marker.body, marker.group, marker.properties);
    }

    void add_bodies() {
        for (std::size_t index = 0; index < plan_.bodies.size(); ++index) {
            const splinebake::Body& body = plan_.bodies[index];
            const int carrier = things_.body_of(body.parent);
            const bool only_marks_a_pickup = body.is_pickup && !body.route && solids_[index].empty() &&
                                             (carrier != none || body.type == BodyType::fixed);
            things_.body_numbers[index] = only_marks_a_pickup ? carrier : static_cast<int>(things_.bodies.size());
            if (only_marks_a_pickup) continue;
            things_.bodies.push_back({&body, body.name, properties_[index], place(solids_[index]),
                                      body.type == BodyType::dynamic ? none : carrier});
        }
        for (Body& body : things_.bodies) body.hinged_to = things_.body_of(body.motion->hinge.value_or(no_body));
    }

    int pickup_round(int body) const {
        while (body != no_body && !plan_.bodies[body].is_pickup) body = plan_.bodies[body].parent;
        return body;
    }

    void add_triggers(const PartList& sensors) {
        std::vector<PartList> members;
        for (const std::uint32_t index : sensors) {
            const Part& part = baked_.layout.parts[index];
            const Item& item = baked_.item_of(index);
            const int pickup = item.role == Role::pickup ? pickup_round(part.body) : no_body;
            if (const int known = things_.pickup_of(pickup); known != none) {
                members[known].push_back(index);
                things_.triggers[known].properties.insert(item.properties.begin(), item.properties.end());
                continue;
            }
            Trigger trigger{item.name, plan_.with_inherited(item.properties, part.group), &item};
            trigger.position = part.to_level.box(box_of(baked_.collision.solids.of_part(index))).centre();
            trigger.body = things_.body_of(part.body);
            trigger.path_cost = plan_.path_cost_of(plan_.placed[part.placed]);
            if (pickup != no_body) {
                things_.pickup_numbers[pickup] = static_cast<int>(members.size());
                // An instance's own properties are stronger than its prefab's.
                for (const auto& [key, value] : properties_[pickup]) trigger.properties[key] = value;
                trigger.name = plan_.bodies[pickup].name;
                trigger.position = plan_.bodies[pickup].pivot.xy();
            }
            things_.triggers.push_back(std::move(trigger));
            members.push_back({index});
        }
        for (std::size_t index = 0; index < members.size(); ++index)
            things_.triggers[index].sensor = place(members[index]);
    }

    Vec2 origin_of(const PartList& parts) const { return baked_.layout.parts[parts[0]].to_level.origin; }

    PlacedShape place(const PartList& parts) {
        if (parts.empty()) return {};
        std::vector<double> key;
        for (const std::uint32_t part : parts) {
            const Transform& frame = baked_.layout.parts[part].to_level;
            key.push_back(baked_.use_of(part).volume);
            for (const Vec2 each : {frame.x_axis, frame.y_axis, frame.origin - origin_of(parts)})
                key.insert(key.end(), {std::round(each.x * 1e9), std::round(each.y * 1e9)});
        }
        const auto [known, is_new] = numbers_.try_emplace(std::move(key), static_cast<int>(recipes_.size()));
        if (is_new) recipes_.push_back(parts);
        return {known->second, origin_of(parts)};
    }

    const BakedLevel& baked_;
    const Plan& plan_;
    Things& things_;
    std::vector<PartList> solids_;        ///< For each of the plan's bodies.
    std::vector<Properties> properties_;  ///< Likewise.
    std::vector<PartList> recipes_;       ///< For each shape.
    std::map<std::vector<double>, int> numbers_;
};

}  // namespace

Things things_of(const BakedLevel& baked, const Outline& outline, bool wants_convex_walls) {
    try {
        Things things{shape_of_walls(baked, outline, wants_convex_walls)};
        ThingFinder(baked, things).run();
        return things;
    } catch (const TooComplex& error) {
        throw InputError({baked.plan.file}, "limit", "in the shapes for 2D, " + error.message());
    }
}

}  // namespace splinebake::flat
