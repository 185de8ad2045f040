#pragma once

#include <nlohmann/json.hpp>

#include "gltf/file.hpp"
#include "gltf/read_model.hpp"

namespace splinebake::gltf {

/// Whether a material keeps its meaning with this extension when it is copied to another file.
bool is_material_extension(std::string_view name);

struct ReadMaterial {
    Material material;
    int uv_set = 0;  ///< The one that its textures use.
};

/// `json` is the same material as the file's of that index. Throws Refusal.
ReadMaterial read_material(const File& file, int index, const nlohmann::json& json, const ModelSink& sink);

}  // namespace splinebake::gltf
