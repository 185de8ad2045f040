#pragma once

#include "collide/volumes.hpp"
#include "scene/scene.hpp"

namespace splinebake::scene {

/// A scene as any engine could take it, with what an adapter needs to know of it.
struct Draft {
    /// The nodes of one collider or trigger, which are siblings in a row.
    struct Pieces {
        int first = 0, count = 0;
        std::string stem;
        const Volume* volume = nullptr;
        bool is_seen = false;  ///< Its line has a render node too.
        bool is_in_body = false;
        std::function<std::string(NodeKind)> extras;  ///< For a further node of its line.
    };

    Scene scene;
    std::vector<Pieces> solids;
    NodeNames group_names;
    const Plan* plan = nullptr;

    int material_index(const Material& material);
    /// A node in the place of a solid's first, with no mesh.
    Node node_beside(const Pieces& solid, std::string name, NodeKind kind) const;
    /// Puts each new node before the old one of that index.
    void insert(std::map<int, Node> added);

    std::map<Material, int> materials;
};

/// One convex piece of a volume, or all of it.
Geometry geometry_of(const Volume& volume, std::optional<std::size_t> piece = {});

/// With a physics extension, a solid of several pieces needs a node above them that stands for it.
void hang_pieces_together(Draft& draft);

}  // namespace splinebake::scene
