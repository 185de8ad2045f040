#pragma once

#include <variant>

#include "mesh/geometry.hpp"

namespace splinebake {

/// A mesh that is kept as it will be written.
struct Modelled {
    TriangleMesh mesh;
    Box box;
    Sheet walls;  ///< The outline that its side walls stand on, if they are upright. It has no triangles.
    bool is_sweep = false;
};

/// One thing that is seen. A surface is kept flat, and extruded only as it is read.
struct Visual {
    std::variant<Surface, Modelled> form;
    Material material;
    Heights span;   ///< Below and above the surface. It is flat if they are equal.
    int layer = 0;  ///< Above the layer of its part.

    const Modelled* modelled() const { return std::get_if<Modelled>(&form); }
    const Sheet& sheet() const { return modelled() != nullptr ? modelled()->walls : std::get<Surface>(form).sheet; }
    const Box& box() const { return modelled() != nullptr ? modelled()->box : sheet().box; }
    bool is_thick() const { return span.size() > 0; }
    bool is_sweep() const { return modelled() != nullptr && modelled()->is_sweep; }

    /// Adds rings whose positive windings are what it covers.
    void add_silhouette(const Transform& transform, Grid grid, Rings& rings) const;

    /// Its x and y must be whole steps of the sheet's grid.
    void move_by(Vec3 shift);
    /// Raised by `z`, and further by `lift` to keep it out of other planes.
    Geometry geometry(double z, double lift) const;
    TriangleMesh mesh() const;
    /// Puts another mesh within the same box in its place.
    void remodel(TriangleMesh changed);
};

/// What is seen of one mould, in painting order.
using Look = std::vector<Visual>;

/// A look that one part has in place of its mould's.
struct Refit {
    std::uint32_t part = 0;
    Look look;
};

void drop_empty(Look& look);

/// Whether nothing shows through it.
bool is_opaque(const Material& material, std::span<const Texture> textures);

}  // namespace splinebake
