#pragma once

#include "scene/scene.hpp"

namespace splinebake {

struct GltfOptions {
    bool binary = true;  ///< A .glb, or else a .gltf with its buffer embedded, so that either is one file.
    bool unlit = false;
    bool compresses = false;
    unsigned threads = 1;  ///< The bytes do not depend on it.
};

struct GltfCounts {
    std::size_t render_triangles = 0;    ///< As drawn: a shared mesh counts for each node.
    std::size_t collider_triangles = 0;  ///< Likewise; triggers included.
    std::size_t bytes = 0;
    bool is_2d = false;  ///< Then its colliders are no triangles.
};

/// Streams a scene as glTF. Throws InputError, before any byte is written, if it would not fit the format.
/// With several threads, any of them may call the sink, one at a time.
GltfCounts write_gltf(const scene::Scene& scene, const GltfOptions& options, const ByteSink& sink);

}  // namespace splinebake
