#include "output/gltf/scene.hpp"

namespace tinygltf {
class Model;
}

namespace splinebake {

/// Adds the physics extensions that an engine's importer reads. The model's nodes are the scene's.
void add_physics(const Scene& scene, Engine engine, tinygltf::Model& model);

}  // namespace splinebake
