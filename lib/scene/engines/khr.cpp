// A joint of KHR_physics_rigid_bodies ties two nodes together, one under each body.
#include "scene/draft.hpp"
#include "scene/extras.hpp"

namespace splinebake::scene {
namespace {

void add_hinges(Draft& draft) {
    std::vector<Node>& nodes = draft.scene.nodes;
    const int count = static_cast<int>(nodes.size());
    std::vector<Transform> frames;
    std::map<std::ptrdiff_t, int> nodes_of_bodies;
    for (int index = 0; index < count; ++index) {
        const Node& node = nodes[index];
        frames.push_back(node.parent == Node::none ? node.frame : frames[node.parent] * node.frame);
        if (node.body != nullptr) nodes_of_bodies[node.body - draft.plan->bodies.data()] = index;
    }
    for (int index = 0; index < count; ++index) {
        const Body* body = nodes[index].body;
        if (body == nullptr || !body->hinge) continue;
        const auto half = [&](const char* suffix, int parent) {
            return Node{.name = NodeNames::node_name(draft.group_names.stem_for(body->name + suffix), NodeKind::group),
                        .parent = parent,
                        .extras = plain_extras(NodeKind::group, body->name + suffix)};
        };
        const auto other = nodes_of_bodies.find(*body->hinge);
        const bool is_on_level = other == nodes_of_bodies.end();
        Node axle = half("_axle", is_on_level ? Node::none : other->second);
        axle.frame = is_on_level ? frames[index] : frames[axle.parent].inverse() * frames[index];
        axle.z = body->pivot.z - (is_on_level ? 0 : nodes[axle.parent].body->pivot.z);
        nodes.push_back(std::move(axle));
        nodes.push_back(half("_hinge", index));
        nodes.back().hinged_to = static_cast<int>(nodes.size() - 2);
    }
}

}  // namespace

void adapt_to_khr(Draft& draft) {
    hang_pieces_together(draft);
    add_hinges(draft);
}

}  // namespace splinebake::scene
