#include "scene/draft.hpp"

namespace splinebake::scene {

int Draft::material_index(const Material& material) {
    const auto [entry, is_new] = materials.try_emplace(material, static_cast<int>(materials.size()));
    if (is_new) scene.materials.push_back(material);
    return entry->second;
}

Node Draft::node_beside(const Pieces& solid, std::string name, NodeKind kind) const {
    const Node& first = scene.nodes[solid.first];
    return {.name = std::move(name),
            .kind = kind,
            .parent = first.parent,
            .frame = first.frame,
            .z = first.z,
            .scale = first.scale,
            .z_scale = first.z_scale,
            .lean = first.lean,
            .extras = solid.extras(kind),
            .label = first.label};
}

void Draft::insert(std::map<int, Node> added) {
    std::vector<int> moved;
    for (Node& node : std::exchange(scene.nodes, {})) {
        if (auto more = added.extract(static_cast<int>(moved.size()))) scene.nodes.push_back(std::move(more.mapped()));
        moved.push_back(static_cast<int>(scene.nodes.size()));
        scene.nodes.push_back(std::move(node));
    }
    for (Node& node : scene.nodes) node.parent = node.parent == Node::none ? Node::none : moved[node.parent];
    for (Animation& animation : scene.animations) animation.node = moved[animation.node];
    for (Pieces& solid : solids) solid.first = moved[solid.first];
}

Geometry geometry_of(const Volume& volume, std::optional<std::size_t> piece) {
    if (const auto* solid = std::get_if<Solid>(&volume)) return StoredMesh(piece ? solid->pieces[*piece] : solid->mesh);
    const auto& prism = std::get<Prism>(volume);
    return Extrusion::solid(piece ? prism.pieces[*piece] : prism.sheet, prism.span.bottom, prism.span.top, prism.faces);
}

void hang_pieces_together(Draft& draft) {
    std::vector<Node>& nodes = draft.scene.nodes;
    // The pieces of a body's collider are shapes of that body.
    const auto needs_holder = [&](const Draft::Pieces& solid) {
        return solid.count > 1 && !(solid.is_in_body && nodes[solid.first].kind == NodeKind::collider);
    };
    std::map<int, Node> holders;
    for (const Draft::Pieces& solid : draft.solids) {
        if (!needs_holder(solid)) continue;
        const std::string name =
            NodeNames::node_name(draft.group_names.stem_for(solid.stem + "_body"), NodeKind::group);
        (holders[solid.first] = draft.node_beside(solid, name, NodeKind::group)).pieces_of = nodes[solid.first].kind;
    }
    draft.insert(std::move(holders));
    for (const Draft::Pieces& solid : draft.solids) {
        for (Node& piece : std::span(nodes).subspan(solid.first, needs_holder(solid) ? solid.count : 0))
            std::tie(piece.parent, piece.frame, piece.z, piece.lean) =
                std::tuple(solid.first - 1, Transform{}, 0.0, nullptr);
    }
}

}  // namespace splinebake::scene
