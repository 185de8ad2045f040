#include "output/tscn/write.hpp"

#include <fmt/format.h>

#include "geometry/trig.hpp"
#include "output/tscn/painter.hpp"
#include "output/tscn/physics.hpp"
#include "text/json_writer.hpp"

namespace splinebake {
namespace tscn {
namespace {

/// Arranges all nodes. Godot draws them in their order, so a body stands where the last of its art belongs.
class Arranger {
public:
    Arranger(const BakedLevel& baked, const flat::Things& things, const flat::Art& art, Painter& painter,
             SceneText& scene)
        : baked_(baked),
          plan_(baked.plan),
          things_(things),
          art_(art),
          painter_(painter),
          scene_(scene),
          children_(1 + things.bodies.size() + things.triggers.size()),
          body_paths_(things.bodies.size()) {}

    void run(const std::string& name) {
        list_children();
        scene_.node(name, "Node2D", {});
        add_walls(plan_, things_.walls, scene_.node("Walls", "Node2D", "."), scene_);
        const NodePath markers = scene_.node("Markers", "Node2D", ".");
        if (!plan_.routes.empty()) {
            const NodePath routes = scene_.node("Routes", "Node2D", ".");
            for (const Route& route : plan_.routes) add_route(route, routes);
        }
        if (baked_.navmesh && !baked_.navmesh->polygons.empty()) add_navigation(*baked_.navmesh);
        add_children(root, ".", {});
        add_hinges(things_, body_paths_, scene_);
        for (const Marker& marker : plan_.markers) add_marker(marker, markers);
    }

private:
    /// The root, a body or a trigger.
    using Holder = std::size_t;
    static constexpr Holder root = 0;

    struct Child {
        std::size_t rank = 0;          ///< A sprite's own number, or else the highest of all within it.
        std::optional<Holder> holder;  ///< None for a sprite.
    };

    static Holder holder_of_body(int body) { return body == flat::none ? root : 1 + static_cast<Holder>(body); }
    Holder holder_of_trigger(std::size_t trigger) const { return 1 + things_.bodies.size() + trigger; }

    void list_children() {
        for (std::size_t rank = 0; rank < art_.sprites.size(); ++rank) {
            const flat::Sprite& sprite = art_.sprites[rank];
            children_[sprite.pickup != flat::none ? holder_of_trigger(sprite.pickup) : holder_of_body(sprite.body)]
                .push_back({rank});
        }
        // What is carried comes later, so its rank is known by the time of its carrier.
        for (Holder holder = children_.size(); --holder > root;) {
            const std::size_t bodies = things_.bodies.size();
            const int carrier =
                holder > bodies ? things_.triggers[holder - bodies - 1].body : things_.bodies[holder - 1].carrier;
            const std::vector<Child>& own = children_[holder];
            children_[holder_of_body(carrier)].push_back(
                {own.empty() ? 0 : std::ranges::max(own, {}, &Child::rank).rank, holder});
        }
        for (std::vector<Child>& children : children_)
            std::ranges::sort(children, {}, [](const Child& child) { return std::pair(child.rank, child.holder); });
    }

    void add_children(Holder holder, const NodePath& path, Vec2 origin) {
        double parallax = 1;
        NodePath layer = path;
        for (const Child& child : children_[holder]) {
            const double wanted = child.holder ? 1 : art_.sprites[child.rank].parallax;
            if (std::exchange(parallax, wanted) != wanted) layer = wanted == 1 ? path : add_layer(wanted, path);
            if (child.holder) {
                add_holder(*child.holder, path, origin);
            } else {
                painter_.add(art_.sprites[child.rank], layer, origin, scene_);
            }
        }
    }

    NodePath add_layer(double parallax, const NodePath& parent) {
        NodePath path = scene_.node("Layer", "Parallax2D", parent);
        scene_.set("scroll_scale", fmt::format("Vector2({0},{0})", number(parallax)));
        return path;
    }

    void add_holder(Holder holder, const NodePath& parent, Vec2 origin) {
        if (holder > things_.bodies.size()) {
            const flat::Trigger& trigger = things_.triggers[holder - things_.bodies.size() - 1];
            return add_children(holder, add_trigger(things_, trigger, parent, origin, scene_), trigger.position);
        }
        const flat::Body& body = things_.bodies[holder - 1];
        add_children(holder, body_paths_[holder - 1] = add_body(plan_, things_, body, parent, origin, scene_),
                     body.motion->pivot.xy());
    }

    void add_marker(const Marker& marker, const NodePath& markers) {
        const int body = things_.body_of(marker.body);
        scene_.node(marker.name, "Marker2D", body == flat::none ? markers : body_paths_[body],
                    marker.is_spawn() ? "spawn" : "marker");
        scene_.set_position(marker.position - (body == flat::none ? Vec2{} : things_.bodies[body].motion->pivot.xy()));
        scene_.set_turn(unit_at_degrees(marker.rotation));
        scene_.set_metadata(marker.name, marker.properties);
        scene_.set("metadata/type", json_string(marker.type));
        scene_.set("metadata/radius", number(scene_.pixels(marker.radius)));
    }

    void add_route(const Route& route, const NodePath& parent) {
        std::vector<Vec2> points;
        const std::vector<Knot>& knots = route.curve.knots;
        for (std::size_t index = 0; index < knots.size() + (route.closed ? 1 : 0); ++index) {
            const Knot& knot = knots[index % knots.size()];
            points.insert(points.end(), {knot.arriving, knot.leaving, knot.position});
        }
        scene_.node(route.name, "Path2D", parent, "route");
        scene_.set("curve", scene_.resource("Curve2D", fmt::format("_data = {{\"points\": {}}}\npoint_count = {}\n",
                                                                   scene_.vectors(points), points.size() / 3)));
        scene_.set_metadata(route.name, plan_.items[route.item].properties);
    }

    void add_navigation(const Navmesh& navmesh) {
        std::map<GridPoint, std::uint32_t> numbers;
        std::vector<Vec2> vertices;
        std::string polygons;
        for (std::size_t polygon = 0; polygon < navmesh.polygons.size(); ++polygon) {
            std::vector<std::uint32_t> corners;
            for (const GridPoint point : navmesh.polygons[polygon]) {
                corners.push_back(numbers.try_emplace(point, numbers.size()).first->second);
                if (corners.back() == vertices.size()) vertices.push_back(navmesh.surface.sheet.grid.metres(point));
            }
            // With y downwards, they would run the other way round.
            std::ranges::reverse(corners);
            append_indices(corners, polygons);
        }
        scene_.node("Navigation", "NavigationRegion2D", ".");
        scene_.set("navigation_polygon",
                   scene_.resource("NavigationPolygon",
                                   fmt::format("vertices = {}\npolygons = {}]\n", scene_.vectors(vertices), polygons)));
    }

    const BakedLevel& baked_;
    const Plan& plan_;
    const flat::Things& things_;
    const flat::Art& art_;
    Painter& painter_;
    SceneText& scene_;
    std::vector<std::vector<Child>> children_;  ///< For each holder.
    std::vector<NodePath> body_paths_;
};

}  // namespace
}  // namespace tscn

void write_tscn(const BakedLevel& baked, const flat::Things& things, const flat::Art& art, const std::string& name,
                const ByteSink& sink, const SideFileSink& add_file) {
    tscn::SceneText scene(baked.plan.pixels_per_unit);
    tscn::Painter painter(baked.plan, art, name + "_files", add_file);
    tscn::Arranger(baked, things, art, painter, scene).run(name);
    for (const std::string_view part : scene.text()) sink(part);
}

}  // namespace splinebake
