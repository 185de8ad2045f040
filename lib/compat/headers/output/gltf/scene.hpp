#include "bake/scene_builder.hpp"
#include "output/gltf/names.hpp"
#include "output/gltf/slab.hpp"
#include "scene/scene.hpp"

namespace splinebake {

using scene::Mesh;
using scene::Node;
using scene::Primitive;

struct Material {
    std::optional<Finish> finish;  ///< None for the invisible material of colliders.

    friend auto operator<=>(const Material&, const Material&) = default;
};

struct Scene : scene::Scene {
    std::vector<Material> materials;
};

Scene build_scene(const BakedLevel& baked, const GltfOptions& options);

}  // namespace splinebake
