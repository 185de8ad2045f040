#pragma once

#include "scene/scene.hpp"
#include "text/json_writer.hpp"

namespace splinebake {

/// Writes a scene's materials, with their textures and samplers, and adds the extensions that they use to a list.
void write_materials(const scene::Scene& scene, bool unlit, std::vector<std::string>& extensions, JsonWriter& json);

}  // namespace splinebake
