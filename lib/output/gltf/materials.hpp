#pragma once

#include <tiny_gltf.h>

#include "scene/scene.hpp"

namespace splinebake {

/// Adds a scene's materials to a model, with the textures, samplers and extension that they use.
void add_materials(const scene::Scene& scene, bool unlit, tinygltf::Model& model);

}  // namespace splinebake
