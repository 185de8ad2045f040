#include "bake/scene_builder.hpp"

#include <fmt/format.h>

#include <set>

#include "bake/extras.hpp"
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
          group_nodes_(level_.groups.size(), Node::none),
          meshes_of_shapes_(baked.shapes.size()) {}

    scene::Scene run() {
        scene_.nodes.reserve(2 * baked_.parts.size() + level_.groups.size() + level_.markers.size());
        for (const Part& part : baked_.parts) add_part(part);
        for (const Marker& marker : level_.markers) add_marker(marker);
        add_merged_render();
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

    Transform frame_of(int group) const {
        return baked_.merges_render ? Transform{} : rigid_frame(level_.placement(group));
    }

    Node& add_node(const std::string& stem, NodeKind kind, int group) {
        const int parent = group_node(group);
        return scene_.nodes.emplace_back(Node{NodeNames::node_name(stem, kind), kind, parent});
    }

    /// Places a node, given in the level's space, relative to its group.
    void locate(Node& node, int group, const Transform& frame, double z) const {
        const Transform parent = frame_of(group);
        if (frame != parent) node.frame = parent.inverse() * frame;
        node.z = z - level_.placement_z(group);
    }

    /// Made on first use, so that a group with nothing in it leaves no node.
    int group_node(int index) {
        if (index == no_group) return Node::none;
        if (group_nodes_[index] != Node::none) return group_nodes_[index];
        const Group& group = level_.groups[index];
        Node& node = add_node(group_names_.stem_for(group.name), NodeKind::group, group.parent);
        locate(node, group.parent, frame_of(index), group.z);
        node.extras = plain_extras(NodeKind::group, group.name, group.properties);
        node.label = group.name;
        return group_nodes_[index] = static_cast<int>(scene_.nodes.size() - 1);
    }

    void add_marker(const Marker& marker) {
        Node& node = add_node(marker_names_.stem_for(marker.name), NodeKind::marker, marker.group);
        Transform frame = frame_of(marker.group);
        frame.origin = marker.position;
        locate(node, marker.group, frame, marker.z);
        node.extras = marker_extras(marker);
        node.label = marker.name;
    }

    Node& add_line_node(const Part& part, const std::string& stem, NodeKind kind) {
        Node& node = add_node(stem, kind, part.group);
        node.scale = part.scale;
        node.extras = part_extras(baked_, part, kind);
        node.label = label_of(baked_, part);

        return node;
    }

    void add_part(const Part& part) {
        const Shape& shape = baked_.shape_of(part);
        if (shape.meshes.empty() && !baked_.has_solid(part)) return;
        const std::string stem = line_names_.stem_for(label_of(baked_, part));
        const bool is_shared = shape.uses > 1 && !engine_.pairs_by_name();
        ShapeMeshes own;
        ShapeMeshes& meshes = is_shared ? meshes_of_shapes_[part.shape] : own;
        const bool owns_pieces = engine_.pairs_by_name() && baked_.is_collider(part);
        if (baked_.merges_render && !owns_pieces) {
            for (Primitive& primitive : render_primitives(shape, part.layer, level_.placement_z(part.group)))
                merged_[primitive.material].push_back(primitive.pieces[0]);
        } else if (!shape.meshes.empty()) {
            Node& node = add_line_node(part, stem, NodeKind::render);
            // Instances lie in different layers, so the lift of a shared mesh goes on its node.
            const int mesh_layer = is_shared ? 0 : part.layer;
            if (meshes.render == Node::none)
                meshes.render = add_mesh(node.name, render_primitives(shape, mesh_layer, 0));
            node.mesh = meshes.render;
            node.z = (part.layer - mesh_layer) * baked_.layer_height;
        }
        if (owns_pieces && meshes.render == Node::none) add_owner(part, stem);
        if (baked_.has_solid(part)) add_solid(part, stem, meshes.first_solid);
    }

    /// Unreal attaches collision to a mesh, so a collider with none gets one invisible triangle.
    void add_owner(const Part& part, const std::string& stem) {
        const Sheet& solid = baked_.shape_of(part).solid;
        Rings triangle;
        for (const std::uint32_t corner : solid.triangles[0]) triangle.add(solid.outline.points[corner]);
        triangle.close_ring();
        const Surface& surface = *scene_.stand_ins.emplace_back(
            std::make_unique<Surface>(map_flat(mesh_region(triangle, solid.grid), {}, 1)));
        Node& node = add_line_node(part, stem, NodeKind::render);
        node.mesh = add_mesh(node.name, {{{Geometry::seen(surface, 0, 0)}, material_index(scene::invisible)}});
    }

    void add_solid(const Part& part, const std::string& stem, int& first_mesh) {
        const Shape& shape = baked_.shape_of(part);
        const NodeKind kind = baked_.is_collider(part) ? NodeKind::collider : NodeKind::trigger;
        const bool is_convex = !shape.pieces.empty();
        const std::span<const Sheet> sheets = is_convex ? std::span(shape.pieces) : std::span(&shape.solid, 1);
        int body = Node::none;
        if (sheets.size() > 1 && engine_.physics != PhysicsExtension::none) {
            add_line_node(part, group_names_.stem_for(stem + "_body"), NodeKind::group).pieces_of = kind;
            body = static_cast<int>(scene_.nodes.size() - 1);
        }
        if (kind == NodeKind::trigger && engine_.pairs_by_name()) {
            Node& owner = add_line_node(part, stem, kind);
            owner.mesh = add_mesh(owner.name, {solid_primitive(shape, shape.solid)});
        }
        const bool has_meshes = first_mesh != Node::none;
        if (!has_meshes) first_mesh = static_cast<int>(scene_.meshes.size());
        for (std::size_t piece = 0; piece < sheets.size(); ++piece) {
            Node& node = add_line_node(
                part, sheets.size() == 1 ? stem : line_names_.stem_for(fmt::format("{}_piece{}", stem, piece)), kind);
            if (kind == NodeKind::collider) node.name += is_convex ? engine_.convex_suffix : engine_.concave_suffix;
            if (engine_.pairs_by_name())
                node.name = std::string(engine_.piece_prefix) +
                            NodeNames::node_name(stem, kind == NodeKind::trigger ? kind : NodeKind::render);
            if (body != Node::none) node.parent = body;
            if (!has_meshes) add_mesh(node.name, {solid_primitive(shape, sheets[piece])});
            node.mesh = first_mesh + static_cast<int>(piece);
            node.is_convex = is_convex;
            node.physics = physics_of(baked_.line_of(part).settings.properties);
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
            Node& node = add_node(line_names_.stem_for("ribbons"), NodeKind::render, no_group);
            node.extras = plain_extras(NodeKind::render, "ribbons", {});
            node.label = "ribbons";
            node.mesh = add_mesh(node.name, {{std::move(pieces), material}});
        }
    }

    /// How far something of this depth reaches behind the level's plane. Laid flat, it stands on the ground.
    double behind(double depth) const { return plane_ == Plane::xz ? 0 : depth / 2; }

    std::vector<Primitive> render_primitives(const Shape& shape, int layer, double z) {
        std::vector<Primitive> primitives;
        for (const RenderMesh& mesh : shape.meshes) {
            const double lift = (layer + mesh.layer) * baked_.layer_height;
            const double front = mesh.depth - behind(mesh.depth) + lift;
            const double back = mesh.depth > 0 ? -behind(mesh.depth) - lift : front;
            primitives.push_back({{Geometry::seen(mesh.surface, z + back, z + front)}, material_index(mesh.material)});
        }
        return primitives;
    }

    Primitive solid_primitive(const Shape& shape, const Sheet& sheet) {
        const double back = behind(shape.depth);
        return {{Geometry::solid(sheet, shape.lowest_z - back, shape.highest_z + shape.depth - back)},
                material_index(scene::invisible)};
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
    NodeNames line_names_, group_names_, marker_names_;
    std::vector<int> group_nodes_;
    std::vector<ShapeMeshes> meshes_of_shapes_;
    std::map<scene::Material, int> materials_;
    std::map<int, std::vector<Geometry>> merged_;  ///< For each material.
};

}  // namespace

scene::Scene make_scene(const BakedLevel& baked, Plane plane) { return SceneBuilder(baked, plane).run(); }

}  // namespace splinebake
