#pragma once

#include "output/gltf/layout.hpp"

namespace splinebake {

inline constexpr const char* meshopt_extension = "EXT_meshopt_compression";

/// Rounds what is seen, so that it compresses well. Solids stay just as they are.
void ready_for_compression(scene::Scene& scene, unsigned threads);

/// Whether a view is stored as whole numbers with exponents, whose differences are smaller than those of floats.
inline bool has_exponents(const BufferLayout::View& view) {
    return view.content == BufferLayout::Content::positions || view.content == BufferLayout::Content::uvs;
}

/// The buffer of a layout, with its meshes' views encoded.
struct CompressedBuffer {
    CompressedBuffer(const BufferLayout& layout, Plane plane, unsigned threads);

    std::string bytes;
    std::vector<BufferLayout::View> views;  ///< Where each of the layout's is now.
};

}  // namespace splinebake
