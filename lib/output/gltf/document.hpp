#pragma once

#include "output/gltf/layout.hpp"
#include "output/gltf/write.hpp"

namespace splinebake {

/// The glTF JSON of a scene. For a .gltf it holds the buffer too; a .glb's buffer is left to be streamed after it.
std::string gltf_document(const scene::Scene& scene, const BufferLayout& layout, const GltfOptions& options);

}  // namespace splinebake
