#pragma once

#include <array>

#include "geometry/rigid.hpp"
#include "level/looks.hpp"

namespace splinebake {

/// The meshes of a glTF file in their places, in that file's own axes.
struct Model {
    /// All that has one material.
    struct Piece {
        Material material;
        std::vector<std::array<float, 3>> positions, normals;
        std::vector<std::array<float, 2>> uvs;
        std::vector<std::array<float, 4>> colors;  ///< Linear, or none.
        std::vector<std::array<std::uint32_t, 3>> triangles;

        /// Adds the triangles of another, moved by axes that need be neither square nor of unit length. That one may
        /// lack normals, and is then shaded flat, and it may lack UVs.
        void add(const Piece& source, const Rigid& placement);
    };

    std::vector<Piece> pieces;

    Model moved(const Rigid& placement) const;
    /// Round its x and y.
    Box box() const;
};

}  // namespace splinebake
