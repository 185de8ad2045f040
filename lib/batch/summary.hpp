#pragma once

#include "output/gltf/write.hpp"
#include "scene/baked_level.hpp"

namespace splinebake {

struct PlayFigures {
    double area = 0;
    std::size_t regions = 0, holes = 0;
};

/// The figures of one level.
struct Summary {
    Vec2 size;                                                   ///< In metres.
    std::array<std::size_t, role_names.size()> lines_by_role{};  ///< Markers count under spawn and marker.
    std::vector<std::string> hidden_layers;
    std::optional<PlayFigures> play;
    GltfCounts written;
    std::optional<Transform> to_drawing;  ///< From metres to the user units of an SVG that has a page.
};

Summary summarise(const BakedLevel& baked);

/// Such as "12.4 x 8 m, 5 lines (4 wall, 1 arena), 1 spawn".
std::string describe_level(const Summary& summary);
/// Such as "310 render + 1264 collider triangles, 24.1 KiB".
std::string describe_output(const GltfCounts& written);
/// Such as "1 line" or "2 lines".
std::string count_of(std::size_t count, std::string_view noun);

}  // namespace splinebake
