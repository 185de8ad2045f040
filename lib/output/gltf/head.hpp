#pragma once

#include "output/gltf/layout.hpp"
#include "output/gltf/write.hpp"

namespace splinebake {

/// The members of a glTF document that are few however large the level is, as tinygltf writes them: the asset,
/// materials, textures, buffer views and, for a .gltf, the buffer. They come with commas between them, and no braces.
std::string gltf_head(const scene::Scene& scene, const Layout& layout, const GltfOptions& options,
                      std::vector<std::string> extensions_used);

}  // namespace splinebake
