#pragma once

#include "plan/item.hpp"
#include "plan/route.hpp"

namespace splinebake {

/// A line, a group or a marker that is not static, or is a pickup, with all that is in it.
struct Body {
    BodyType type = BodyType::moving;
    Vec3 pivot;                        ///< In the level's space.
    std::optional<std::size_t> route;  ///< Among the plan's.
    double seconds = 0;                ///< For one lap of it, or there and back.
    double start = 0;                  ///< The distance along it at which the body is drawn.
    Vec3 offset;                       ///< From there to the pivot.
    int parent = no_body;              ///< The body that carries it. It comes earlier.
    double pause = 0;                  ///< Further seconds at each end of the route, or once a lap.
    std::string name;
    std::optional<int> hinge;  ///< The body that it is hinged to; no_body for the level.
    bool is_pickup = false;
};

/// What a line with the role `cutout` removes.
struct Cutout {
    std::uint32_t item = 0;
    std::vector<Item> shapes;  ///< Their solids together.
    Box box;                   ///< Holds them, in the metres of its level or prefab.
};

/// One appearance of an item.
struct Placement {
    std::uint32_t item = 0;
    int group = no_group;
    int body = no_body;      ///< Its own, or that of its group.
    std::uint32_t cuts = 0;  ///< Among the plan's `cut_lists`.
};

/// A level with every default, role, rider and body settled. All later stages go by this, and decide nothing anew.
struct Plan {
    std::string file;  ///< As messages name it.
    Plane plane = Plane::xy;
    std::optional<Page> page;
    std::vector<std::string> hidden_layers;
    double pixels_per_unit = 0;  ///< For an engine that counts in pixels.

    std::vector<Item> items;        ///< One for each of the level's lines.
    std::vector<Placement> placed;  ///< In painting order, and without the cut-outs.
    Groups groups;
    std::vector<Marker> markers;
    std::vector<Body> bodies;
    std::vector<Route> routes;
    std::vector<Cutout> cutouts;
    std::vector<std::vector<std::uint32_t>> cut_lists{{}};  ///< Of cut-outs. The first is empty.
    std::vector<Texture> textures;

    BodyType body_type(int body) const { return body == no_body ? BodyType::fixed : bodies[body].type; }
    /// The body of something in a group, unless it is just that of the group.
    const Body* own_body(int body, int group) const { return body == groups.body(group) ? nullptr : &bodies[body]; }
    /// 1 for all but static decor that is in a layer with another.
    double parallax_of(const Placement& each) const {
        if (items[each.item].role != Role::decor || each.body != no_body) return 1;
        std::optional<double> parallax = items[each.item].parallax;
        for (int group = each.group; group != no_group && !parallax; group = groups[group].parent)
            parallax = groups[group].parallax;
        return parallax.value_or(1);
    }
    /// Some properties, and those that the groups round them add.
    Properties with_inherited(Properties own, int group) const {
        for (; group != no_group; group = groups[group].parent)
            own.insert(groups[group].properties.begin(), groups[group].properties.end());
        return own;
    }
    /// The properties that a game may find a thing by. Things that differ in them are never made one.
    Properties identity_of(const Placement& each) const {
        Properties all = with_inherited(items[each.item].properties, each.group);
        all.erase("friction");
        all.erase("restitution");
        return all;
    }
    /// 1 for all but a static trigger that has another.
    double path_cost_of(const Placement& each) const { return each.body == no_body ? items[each.item].path_cost : 1; }
    /// Of the outputs. An older reader would take no notice of a door or a cost, so it must refuse a level with one.
    int format_version() const {
        const bool has_cost =
            std::ranges::any_of(placed, [&](const Placement& each) { return path_cost_of(each) > 1; });
        return has_cost || std::ranges::count(bodies, BodyType::door, &Body::type) > 0 ? 2 : 1;
    }
    bool has(Role role) const {
        return std::ranges::any_of(placed, [&](const Placement& each) { return items[each.item].role == role; });
    }
};

}  // namespace splinebake
