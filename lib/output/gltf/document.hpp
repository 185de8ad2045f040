#pragma once

#include "output/gltf/compression.hpp"
#include "output/gltf/write.hpp"

namespace splinebake {

/// The JSON of a scene, in parts that follow each other. `compressed` is null if the buffer is not.
std::vector<std::string> gltf_document(const scene::Scene& scene, const BufferLayout& layout,
                                       const CompressedBuffer* compressed, const GltfOptions& options);

}  // namespace splinebake
