#pragma once

#include "mesh/emitter.hpp"
#include "mesh/triangle_mesh.hpp"

namespace splinebake {

/// cos(30 degrees). Walls that meet at a gentler angle are shaded as one curve.
inline constexpr double smooth_wall_alignment = 0.866;

/// A sheet in space: flat, or extruded between two heights. Vertices run front, back, then walls.
/// A collider's walls use the vertices of its faces, so that it is closed by index as well as by position.
class Extrusion {
public:
    /// `faces`, if there are any, are all its triangles in an order of the caller's own.
    static Extrusion solid(const Sheet& sheet, double back, double front, std::span<const Triangle> faces = {});
    /// Flat if `back` is not below `front`. The surface's own heights are added to both.
    static Extrusion seen(const Surface& surface, double back, double front);

    bool is_seen() const { return surface_ != nullptr; }
    const Sheet& footprint() const { return *sheet_; }
    /// True if every normal points straight out of the level's plane.
    bool is_level() const { return !is_thick() && is_seen() && surface_->heights.empty(); }
    bool has_tangents() const { return is_seen() && surface_->tangent; }
    std::size_t vertex_count() const;
    std::size_t triangle_count() const;
    /// Widens `low` and `high` to hold the positions exactly as they are written.
    void extend_bounds(Plane plane, Float3& low, Float3& high) const;

    void write_positions(Plane plane, Emitter& out) const;
    void write_normals(Plane plane, Emitter& out) const;
    void write_uvs(Emitter& out) const;
    void write_tangents(Plane plane, Emitter& out) const;
    void write_indices(std::uint32_t first_vertex, bool wide, Emitter& out) const;

private:
    Extrusion(const Sheet& sheet, const Surface* surface, float back, float front)
        : sheet_(&sheet), surface_(surface), back_(back), front_(front) {}

    bool is_thick() const { return back_ < front_; }
    bool has_walls() const { return is_thick() && (!is_seen() || surface_->has_walls); }
    std::size_t face_vertex_count() const;
    float z_at(float height, bool front) const;
    Float3 position(Plane plane, std::uint32_t point, bool front) const;
    std::vector<Float3> face_normals() const;
    template <class Index>
    void write_indices_as(std::uint32_t first_vertex, Emitter& out) const;

    const Sheet* sheet_;
    const Surface* surface_;
    float back_, front_;
    std::span<const Triangle> faces_;
};

}  // namespace splinebake
