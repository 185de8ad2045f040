#include "bake/scene_builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "bake/animations.hpp"
#include "bake/extras.hpp"
#include "bake/pivots.hpp"
#include "geometry/trig.hpp"
#include "text/strings.hpp"

namespace splinebake {
namespace {

using scene::Geometry;
using scene::Mesh;
using scene::Node;
using scene::Primitive;

class SceneBuilder {
public:
    SceneBuilder(const BakedLevel& baked, Plane plane)
        : baked_(baked),
          level_(baked.level),
          plane_(plane),
          engine_(profile_of(baked.engine)),
          line_names_(baked.engine),
          group_names_(baked.engine),
          marker_names_(baked.engine),
          route_names_(baked.engine),
          animation_names_(baked.engine),
          group_nodes_(level_.groups.size(), Node::none),
          meshes_of_shapes_(baked.shapes.size()),
          animator_(baked.level, baked.routes) {}

    scene::Scene run() {
        scene_.nodes.reserve(2 * baked_.parts.size() + level_.groups.size() + level_.markers.size());
        for (const Part& part : baked_.parts) add_part(part);
        for (const Marker& marker : level_.markers) add_marker(marker);
        for (const Route& route : baked_.routes) add_route(route);
        add_merged_render();
        if (baked_.navmesh && !baked_.navmesh->surface.sheet.empty()) add_navmesh(*baked_.navmesh);
        number_pieces();
        scene_.engine = baked_.engine;
        scene_.textures = level_.textures;
        scene_.extras = level_extras(baked_, plane_);
        scene_.file = level_.file;
        return std::move(scene_);
    }

private:
    struct ShapeMeshes {
        int render = Node::none;
        int first_solid = Node::none;  ///< The meshes of further pieces follow it.
    };

    /// Where a node is, in the level's space.
    struct Place {
        Transform frame;
        double z = 0;
    };

    /// A node that others hang under.
    struct Anchor {
        int node = Node::none;
        Place place;
    };

    Place place_of(int group) const {
        return {baked_.merges_render ? Transform{} : rigid_frame(level_.placement(group)), level_.placement_z(group)};
    }

    /// That of a group, moved to a pivot.
    Place place_of(const Body& body, int group) const {
        Place place = place_of(group);
        if (!body.is_own) return place;
        const Vec3 pivot = pivot_in_level(level_, body, group);
        place.frame.origin = pivot.xy();
        place.z = pivot.z;
        return place;
    }

    int last_node() const { return static_cast<int>(scene_.nodes.size() - 1); }

    Node& add_node(const std::string& stem, NodeKind kind, const Anchor& parent, const Place& place) {
        Node& node = scene_.nodes.emplace_back(Node{NodeNames::node_name(stem, kind), kind, parent.node});
        if (place.frame != parent.place.frame) node.frame = parent.place.frame.inverse() * place.frame;
        node.z = place.z - parent.place.z;
        return node;
    }

    /// Makes the latest node a body, if it is one of its own, and sets it on its route.
    Following set_body(const Body& body, int group, const Anchor& parent, const std::string& stem) {
        if (body.is_own) scene_.nodes.back().body = body.type;
        const Route* route = animator_.route_of(body, group);
        if (route == nullptr) return {};
        const double seconds = Animator::seconds_of(body, *route);
        scene::Animation& animation =
            scene_.animations.emplace_back(animator_.keys_along(*route, seconds, parent.place.frame, parent.place.z));
        // Godot loops an animation whose name ends like this.
        animation.name = animation_names_.stem_for(stem) + "_loop";
        animation.node = last_node();
        return {route, seconds};
    }

    /// Made on first use, so that a group with nothing in it leaves no node.
    Anchor group_node(int index) {
        if (index == no_group) return {};
        const Group& group = level_.groups[index];
        const Place place = place_of(group.body, index);
        if (group_nodes_[index] != Node::none) return {group_nodes_[index], place};
        const std::string stem = group_names_.stem_for(group.name);
        const Anchor parent = group_node(group.parent);
        Node& node = add_node(stem, NodeKind::group, parent, place);
        node.extras =
            group_extras(group.name, group.properties, group.body.type, set_body(group.body, index, parent, stem));
        node.label = group.name;
        return {group_nodes_[index] = last_node(), place};
    }

    void add_marker(const Marker& marker) {
        const std::string stem = marker_names_.stem_for(marker.name);
        const Anchor parent = group_node(marker.group);
        Place place{place_of(marker.group).frame, marker.z};
        if (const Transform turn = Transform::rotation(marker.rotation);
            length(turn.x_axis - place.frame.x_axis) > 1e-9)
            place.frame = turn;
        place.frame.origin = marker.position;
        Node& node = add_node(stem, NodeKind::marker, parent, place);
        node.extras = marker_extras(marker, level_.body_type(marker.body, marker.group),
                                    set_body(marker.body, marker.group, parent, stem));
        // It has no shape for a physics engine to move.
        node.body = BodyType::fixed;
        node.label = marker.name;
    }

    /// Its points are in the level's space, so it hangs under nothing.
    void add_route(const Route& route) {
        Node& node = add_node(route_names_.stem_for(route.name), NodeKind::route, {}, {});
        node.extras = route_extras(baked_, route);
        node.label = route.name;
    }

    /// The node that a part's own nodes hang under: its group's, or a new one at its pivot.
    Anchor add_anchor(const Part& part, const std::string& stem) {
        const Anchor parent = group_node(part.group);
        const Line& line = baked_.line_of(part);
        if (part.body == BodyType::fixed || !line.body.is_own) return parent;
        const Place place = place_of(line.body, part.group);
        Node& node = add_node(group_names_.stem_for(stem + "_body"), NodeKind::group, parent, place);
        node.extras =
            group_extras(line.name, line.settings.properties, part.body, set_body(line.body, part.group, parent, stem));
        node.label = line.name;
        return {last_node(), place};
    }

    /// A part, as it is being added.
    struct Placed {
        const Part& part;
        std::string stem;
        std::optional<Anchor> anchor;
    };

    Node& add_line_node(Placed& placed, const std::string& stem, NodeKind kind) {
        const Part& part = placed.part;
        if (!placed.anchor) placed.anchor = add_anchor(part, placed.stem);
        Place place = place_of(part.group);
        if (const Vec3 origin = baked_.shape_of(part).origin; origin != Vec3{}) {
            place.frame.origin = part.to_level.origin;
            place.z += origin.z;
        }
        if (kind == NodeKind::render && part.nudge != Vec2{}) place.frame.origin = place.frame.origin + part.nudge;
        Node& node = add_node(stem, kind, *placed.anchor, place);
        node.scale = part.scale;
        node.extras = part_extras(baked_, part, kind);
        node.label = label_of(baked_, part);
        return node;
    }

    /// An image gives way to a line of the same name, whose nodes a game looks for.
    std::string stem_of(const Part& part) {
        const std::string label(label_of(baked_, part));
        if (!baked_.line_of(part).is_image) return line_names_.stem_for(label);
        if (names_of_lines_.empty()) {
            for (const Line& line : level_.lines) names_of_lines_.insert(line.is_image ? "" : lowered(line.name));
        }
        return line_names_.stem_for(names_of_lines_.contains(lowered(label)) ? label + "_image" : label);
    }

    void add_part(const Part& part) {
        const Shape& shape = baked_.shape_of(part);
        if (shape.meshes.empty() && !baked_.has_solid(part)) return;
        Placed placed{part, stem_of(part)};
        const bool is_shared = shape.uses > 1 && !engine_.pairs_by_name();
        ShapeMeshes own;
        ShapeMeshes& meshes = is_shared ? meshes_of_shapes_[part.shape] : own;
        const bool owns_pieces = engine_.pairs_by_name() && baked_.is_collider(part);

        if (baked_.merges_render && !owns_pieces && part.body == BodyType::fixed) {
            for (Primitive& primitive : render_primitives(shape, part.layer, level_.placement_z(part.group))) {
                std::vector<Geometry>& pieces = merged_[primitive.material];
                pieces.insert(pieces.end(), primitive.pieces.begin(), primitive.pieces.end());
            }
        } else if (!shape.meshes.empty()) {
            Node& node = add_line_node(placed, placed.stem, NodeKind::render);
            // Instances lie in different layers, so the lift of a shared mesh goes on its node.
            const int mesh_layer = is_shared ? 0 : part.layer;
            if (meshes.render == Node::none)
                meshes.render = add_mesh(node.name, render_primitives(shape, mesh_layer, 0));
            node.mesh = meshes.render;
            node.z += (part.layer - mesh_layer) * baked_.layer_height;
        }
        if (owns_pieces && meshes.render == Node::none) add_owner(placed);
        if (baked_.has_solid(part)) add_solid(placed, meshes.first_solid);
    }

    /// Unreal attaches collision to a mesh, so a collider with none gets one invisible triangle.
    void add_owner(Placed& placed) {
        const Shape& shape = baked_.shape_of(placed.part);
        const Sheet& solid = shape.solid;
        Rings triangle;
        if (solid.empty()) {
            const GridPoint corner = solid.grid.snap(solid.box.low);
            for (const GridPoint point :
                 {corner, solid.grid.snap({solid.box.high.x, solid.box.low.y}), solid.grid.snap(solid.box.high)})
                triangle.add(point);
        } else {
            for (const std::uint32_t corner : solid.triangles[0]) triangle.add(solid.outline.points[corner]);
        }
        triangle.close_ring();
        const Surface& surface = *scene_.stand_ins.emplace_back(
            std::make_unique<Surface>(map_flat(mesh_region(triangle, solid.grid), {}, 1)));
        Node& node = add_line_node(placed, placed.stem, NodeKind::render);
        node.mesh = add_mesh(node.name, {{{Geometry::seen(surface, 0, 0)}, material_index(scene::invisible)}});
    }

    void add_solid(Placed& placed, int& first_mesh) {
        const Part& part = placed.part;
        const std::string& stem = placed.stem;
        const Shape& shape = baked_.shape_of(part);
        const NodeKind kind = baked_.is_collider(part) ? NodeKind::collider : NodeKind::trigger;
        const std::size_t piece_count = shape.swept.empty() ? shape.pieces.size() : shape.swept.pieces.size();
        const bool is_convex = piece_count > 0;
        // The pieces of a body's collider are shapes of that body.
        const bool has_body = part.body != BodyType::fixed && kind == NodeKind::collider;
        int holder = Node::none;
        if (piece_count > 1 && engine_.physics != PhysicsExtension::none && !has_body) {
            add_line_node(placed, group_names_.stem_for(stem + "_body"), NodeKind::group).pieces_of = kind;
            holder = last_node();
        }
        if (kind == NodeKind::trigger && engine_.pairs_by_name()) {
            Node& owner = add_line_node(placed, stem, kind);
            owner.mesh = add_mesh(owner.name, {solid_primitive(shape, std::nullopt)});
        }
        const bool has_meshes = first_mesh != Node::none;
        if (!has_meshes) first_mesh = static_cast<int>(scene_.meshes.size());
        const PhysicsMaterial physics = physics_of(baked_, part);
        for (std::size_t piece = 0; piece < std::max<std::size_t>(piece_count, 1); ++piece) {
            Node& node = add_line_node(
                placed, piece_count <= 1 ? stem : line_names_.stem_for(fmt::format("{}_piece{}", stem, piece)), kind);
            if (kind == NodeKind::collider) node.name += is_convex ? engine_.convex_suffix : engine_.concave_suffix;
            if (engine_.pairs_by_name())
                node.name = std::string(engine_.piece_prefix) +
                            NodeNames::node_name(stem, kind == NodeKind::trigger ? kind : NodeKind::render);
            if (holder != Node::none) std::tie(node.parent, node.frame, node.z) = std::tuple(holder, Transform{}, 0.0);
            if (!has_meshes)
                add_mesh(node.name, {solid_primitive(shape, is_convex ? std::optional(piece) : std::nullopt)});
            node.mesh = first_mesh + static_cast<int>(piece);
            node.is_convex = is_convex;
            node.physics = physics;
        }
    }

    /// Unreal would give UCX_wall_01 to a mesh named wall_01 rather than to wall, so such numbers are skipped.
    void number_pieces() {
        if (!engine_.pairs_by_name()) return;
        std::set<std::string> taken;
        for (const Mesh& mesh : scene_.meshes) taken.insert(lowered(std::string(engine_.piece_prefix) + mesh.name));
        std::map<std::string, int> numbers;
        for (Node& node : scene_.nodes) {
            if (!node.name.starts_with(engine_.piece_prefix)) continue;
            std::string& name = scene_.meshes[node.mesh].name;
            do {
                name = fmt::format("{}_{:02}", node.name, numbers[node.name]++);
            } while (taken.contains(lowered(name)));
            node.name = name;
        }
    }

    void add_merged_render() {
        for (auto& [material, pieces] : merged_) {
            Node& node = add_node(line_names_.stem_for("ribbons"), NodeKind::render, {}, {});
            node.extras = plain_extras(NodeKind::render, "ribbons", {});
            node.label = "ribbons";
            node.mesh = add_mesh(node.name, {{std::move(pieces), material}});
        }
    }

    void add_navmesh(const Navmesh& navmesh) {
        const std::string stem = line_names_.stem_for("navigation");
        Node& node = add_node(stem, NodeKind::navmesh, {}, {});
        node.name = stem + std::string(engine_.navmesh_suffix);
        node.extras = navmesh_extras(navmesh);
        node.label = "navigation";
        const Geometry floor = Geometry::seen(navmesh.surface, navmesh.z, navmesh.z);
        node.mesh = add_mesh(node.name, {{{floor}, material_index(scene::invisible)}});
    }

    std::vector<Primitive> render_primitives(const Shape& shape, int layer, double z) {
        std::vector<Primitive> primitives;
        for (const RenderMesh& mesh : shape.meshes) {
            const double lift = (layer + mesh.layer) * baked_.layer_height;
            const Heights span = shape.heights_for(mesh.depth, plane_);
            const double front = span.top + lift;
            // Walls that are stored are lifted whole, and the back must stay on them.
            const double back = mesh.depth > 0 ? span.bottom + (mesh.surface.has_walls ? -lift : lift) : front;
            const double base = z - shape.origin.z;
            const int material = material_index(mesh.material);
            auto primitive = std::ranges::find(primitives, material, &Primitive::material);
            if (primitive == primitives.end()) primitive = primitives.insert(primitive, {{}, material});
            primitive->pieces.push_back(mesh.is_stored() ? Geometry(scene::StoredMesh(mesh.stored, z + lift))
                                                         : Geometry::seen(mesh.surface, base + back, base + front));
        }
        return primitives;
    }

    /// One convex piece of a shape's collider, or all of it.
    Primitive solid_primitive(const Shape& shape, std::optional<std::size_t> piece) {
        const int material = material_index(scene::invisible);
        if (!shape.swept.empty())
            return {{scene::StoredMesh(piece ? shape.swept.pieces[*piece] : shape.swept.mesh)}, material};
        const double back = shape.heights_for(shape.depth, plane_).bottom;
        return {{Extrusion::solid(piece ? shape.pieces[*piece] : shape.solid, shape.lowest_z + back,
                                  shape.highest_z + shape.depth + back, shape.faces)},
                material};
    }

    int add_mesh(const std::string& name, std::vector<Primitive> primitives) {
        scene_.meshes.push_back({line_names_.mesh_name(name), std::move(primitives)});
        return static_cast<int>(scene_.meshes.size() - 1);
    }

    int material_index(const scene::Material& material) {
        const auto [entry, is_new] = materials_.try_emplace(material, static_cast<int>(materials_.size()));
        if (is_new) scene_.materials.push_back(material);
        return entry->second;
    }

    const BakedLevel& baked_;
    const Level& level_;
    Plane plane_;
    const EngineProfile& engine_;
    scene::Scene scene_;
    NodeNames line_names_, group_names_, marker_names_, route_names_, animation_names_;
    std::vector<int> group_nodes_;
    std::set<std::string> names_of_lines_;
    std::vector<ShapeMeshes> meshes_of_shapes_;
    std::map<scene::Material, int> materials_;
    std::map<int, std::vector<Geometry>> merged_;  ///< For each material.
    Animator animator_;
};

}  // namespace

scene::Scene make_scene(const BakedLevel& baked, Plane plane) { return SceneBuilder(baked, plane).run(); }

}  // namespace splinebake
