#include "output/gltf/scene.hpp"

#include <fmt/format.h>

#include "output/json_text.hpp"

namespace splinebake {
namespace {

/// `facts` are further members of extras.splinebake, each with a comma in front.
std::string extras_for(NodeKind kind, const std::string& name, std::string_view facts, const Properties& properties) {
    std::string extras =
        fmt::format(R"({{"splinebake":{{"kind":"{}","name":{}{})", name_of(kind), json_string(name), facts);
    if (const auto clash = properties.find("splinebake"); clash != properties.end())
        extras += ",\"property\":" + clash->second;
    extras += '}';
    for (const auto& [key, value] : properties) {
        if (key != "splinebake") extras += fmt::format(",{}:{}", json_string(key), value);
    }
    return extras + '}';
}

class SceneBuilder {
public:
    SceneBuilder(const BakedLevel& baked, const GltfOptions& options)
        : baked_(baked),
          level_(baked.level),
          options_(options),
          group_nodes_(level_.groups.size(), Node::none),
          meshes_of_shapes_(baked.shapes.size()) {}

    Scene run() {
        scene_.nodes.reserve(2 * baked_.parts.size() + level_.groups.size() + level_.markers.size());
        for (const Part& part : baked_.parts) add_part(part);
        for (const Marker& marker : level_.markers) add_marker(marker);
        scene_.extras = level_facts();
        return std::move(scene_);
    }

private:
    struct ShapeMeshes {
        int render = Node::none, solid = Node::none;
    };

    std::string level_facts() const {
        std::string facts = fmt::format(R"({{"splinebake":{{"version":1,"plane":"{}","grid":{})",
                                        options_.plane == Plane::xy ? "xy" : "xz", baked_.collider_grid().step());
        if (const auto& play = baked_.play_area) {
            const auto pair_of = [](Vec2 seed) { return fmt::format("{},{}", seed.x, seed.y); };
            facts += fmt::format(R"(,"regions":{},"playArea":{})", play->regions, json_array(play->seeds, pair_of));
        }
        return facts + "}}";
    }

    Node& add_node(const std::string& stem, NodeKind kind, int group) {
        const int parent = group_node(group);
        return scene_.nodes.emplace_back(Node{NodeNames::node_name(stem, kind), kind, parent});
    }

    /// Places a node, given in the level's space, relative to its group.
    void locate(Node& node, int group, const Transform& frame, double z) const {
        const Transform parent = rigid_frame(level_.placement(group));
        if (frame != parent) node.frame = parent.inverse() * frame;
        node.z = z - level_.placement_z(group);
    }

    /// Made on first use, so that a group with nothing in it leaves no node.
    int group_node(int index) {
        if (index == no_group) return Node::none;
        if (group_nodes_[index] != Node::none) return group_nodes_[index];
        const Group& group = level_.groups[index];
        Node& node = add_node(group_names_.stem_for(group.name), NodeKind::group, group.parent);
        locate(node, group.parent, rigid_frame(group.placement), group.z);
        node.extras = extras_for(NodeKind::group, group.name, "", group.properties);
        return group_nodes_[index] = static_cast<int>(scene_.nodes.size() - 1);
    }

    void add_marker(const Marker& marker) {
        Node& node = add_node(marker_names_.stem_for(marker.name), NodeKind::marker, marker.group);
        Transform frame = rigid_frame(level_.placement(marker.group));
        frame.origin = marker.position;
        locate(node, marker.group, frame, marker.z);
        const std::string facts = fmt::format(R"(,"type":{},"radius":{})", json_string(marker.type), marker.radius);
        node.extras = extras_for(NodeKind::marker, marker.name, facts, marker.properties);
    }

    void add_part(const Part& part) {
        const Shape& shape = baked_.shape_of(part);
        const Line& line = baked_.line_of(part);
        const std::string stem = line_names_.stem_for(line.name);
        const std::string facts = fmt::format(R"(,"role":"{}")", name_of(line.role));
        const auto add_mesh_node = [&](NodeKind kind) -> Node& {
            Node& node = add_node(stem, kind, part.group);
            node.scale = part.scale;
            node.extras = extras_for(kind, line.name, facts, line.settings.properties);
            return node;
        };
        ShapeMeshes& meshes = meshes_of_shapes_[part.shape];
        if (!shape.paints.empty()) {
            Node& node = add_mesh_node(NodeKind::render);
            // Instances lie in different layers, so the lift of a shared mesh goes on its node.
            const int mesh_layer = shape.uses == 1 ? part.layer : 0;
            if (meshes.render == Node::none) meshes.render = add_mesh(node.name, render_primitives(shape, mesh_layer));
            node.mesh = meshes.render;
            node.z = (part.layer - mesh_layer) * baked_.layer_height;
        }
        if (!shape.solid.empty()) {
            Node& node = add_mesh_node(line.role == Role::trigger ? NodeKind::trigger : NodeKind::collider);
            if (meshes.solid == Node::none) meshes.solid = add_mesh(node.name, {solid_primitive(shape, shape.solid)});
            node.mesh = meshes.solid;
        }
    }

    /// How far something of this depth reaches behind the level's plane. Laid flat, it stands on the ground.
    double behind(double depth) const { return options_.plane == Plane::xz ? 0 : depth / 2; }

    std::vector<Primitive> render_primitives(const Shape& shape, int layer) {
        std::vector<Primitive> primitives;
        for (const Paint& paint : shape.paints) {
            const double lift = (layer + paint.layer) * baked_.layer_height;
            const double front = paint.depth - behind(paint.depth) + lift;
            const double back = paint.depth > 0 ? -behind(paint.depth) - lift : front;
            primitives.push_back({{Slab::seen(paint.surface, back, front)}, material_index({paint.color})});
        }
        return primitives;
    }

    Primitive solid_primitive(const Shape& shape, const Sheet& sheet) {
        const double back = behind(shape.depth);
        return {{Slab::solid(sheet, shape.lowest_z - back, shape.highest_z + shape.depth - back)}, material_index({})};
    }

    int add_mesh(const std::string& name, std::vector<Primitive> primitives) {
        scene_.meshes.push_back({name, std::move(primitives)});
        return static_cast<int>(scene_.meshes.size() - 1);
    }

    int material_index(const Material& material) {
        const auto [entry, is_new] = materials_.try_emplace(material, static_cast<int>(materials_.size()));
        if (is_new) scene_.materials.push_back(material);
        return entry->second;
    }

    const BakedLevel& baked_;
    const Level& level_;
    const GltfOptions& options_;
    Scene scene_;
    NodeNames line_names_, group_names_, marker_names_;
    std::vector<int> group_nodes_;
    std::vector<ShapeMeshes> meshes_of_shapes_;
    std::map<Material, int> materials_;
};

}  // namespace

Scene build_scene(const BakedLevel& baked, const GltfOptions& options) { return SceneBuilder(baked, options).run(); }

}  // namespace splinebake
