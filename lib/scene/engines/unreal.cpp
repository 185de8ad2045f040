// Unreal gives the mesh UCX_NAME_00 to the mesh NAME, as a piece of its collision.
#include <fmt/format.h>

#include <set>

#include "scene/draft.hpp"
#include "text/strings.hpp"

namespace splinebake::scene {
namespace {

constexpr const char* piece_prefix = "UCX_";

/// One triangle, for a collider that has no mesh to belong to.
Geometry stand_in_for(const Volume& volume, Scene& scene) {
    const Grid grid = grid_of(volume);
    const Box box = box_of(volume);
    Rings triangle;
    if (const Sheet* sheet = known_footprint(volume); sheet != nullptr && !sheet->empty()) {
        for (const std::uint32_t corner : *sheet->triangles.begin()) triangle.add(sheet->outline.points[corner]);
    } else {
        for (const Vec2 corner : {box.low, Vec2{box.high.x, box.low.y}, box.high}) triangle.add(grid.snap(corner));
    }
    triangle.close_ring();
    return Geometry::seen(
        *scene.stand_ins.emplace_back(std::make_unique<Surface>(map_flat(mesh_region(triangle, grid), {}, 1))), 0, 0);
}

void add_owners(Draft& draft) {
    Scene& scene = draft.scene;
    std::map<int, Node> owners;
    for (const Draft::Pieces& solid : draft.solids) {
        const bool is_trigger = scene.nodes[solid.first].kind == NodeKind::trigger;
        const NodeKind kind = is_trigger ? NodeKind::trigger : NodeKind::render;
        const std::string name = NodeNames::node_name(solid.stem, kind);
        for (Node& piece : std::span(scene.nodes).subspan(solid.first, solid.count)) piece.name = piece_prefix + name;
        if (solid.is_seen && !is_trigger) continue;
        (owners[solid.first] = draft.node_beside(solid, name, kind)).mesh = static_cast<int>(scene.meshes.size());
        scene.meshes.push_back({name,
                                {{{is_trigger ? geometry_of(*solid.volume) : stand_in_for(*solid.volume, scene)},
                                  draft.material_index(invisible)}}});
    }
    draft.insert(std::move(owners));
}

/// Unreal would give UCX_wall_01 to a mesh named wall_01 rather than to wall, so such numbers are skipped.
void number_pieces(Scene& scene) {
    std::set<std::string> taken;
    for (const Node& node : scene.nodes) {
        if (node.mesh != Node::none) taken.insert(lowered(piece_prefix + node.name));
    }
    std::map<std::string, int> numbers;
    std::vector<Mesh> meshes;
    for (Node& node : scene.nodes) {
        if (node.name.starts_with(piece_prefix)) {
            const std::string stem = node.name;
            do {
                node.name = fmt::format("{}_{:02}", stem, numbers[stem]++);
            } while (taken.contains(lowered(node.name)));
        }
        if (node.mesh == Node::none) continue;
        meshes.push_back({node.name, std::move(scene.meshes[node.mesh].primitives)});
        node.mesh = static_cast<int>(meshes.size() - 1);
    }
    scene.meshes = std::move(meshes);
}

}  // namespace

void adapt_to_unreal(Draft& draft) {
    add_owners(draft);
    number_pieces(draft.scene);
}

}  // namespace splinebake::scene
