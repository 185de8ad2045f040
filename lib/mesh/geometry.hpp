#pragma once

#include <variant>
#include "mesh/extrusion.hpp"

namespace splinebake {

/// A mesh that is in memory as it is, raised by `lift`.
class StoredMesh {
public:
    explicit StoredMesh(const TriangleMesh& mesh, double lift = 0) : mesh_(&mesh), lift_(static_cast<float>(lift)) {}

    bool is_seen() const { return !mesh_->uvs.empty(); }
    bool is_level() const { return is_seen() && mesh_->normals.empty(); }
    bool has_tangents() const { return !mesh_->tangents.empty(); }
    const TriangleMesh& mesh() const { return *mesh_; }
    std::size_t vertex_count() const { return mesh_->positions.size(); }
    std::size_t triangle_count() const { return mesh_->triangles.size(); }
    void extend_bounds(Plane plane, Float3& low, Float3& high) const;
    void write_positions(Plane plane, Emitter& out) const;
    void write_normals(Plane plane, Emitter& out) const;
    void write_uvs(Emitter& out) const;
    void write_tangents(Plane plane, Emitter& out) const;
    void write_indices(std::uint32_t first_vertex, bool wide, Emitter& out) const;

private:
    Float3 placed(Plane plane, const Float3& position) const;

    const TriangleMesh* mesh_;

    float lift_;
};

/// Triangles in space, which can be streamed without ever being in memory at full size. It points to their source.
class Geometry {
public:
    Geometry(Extrusion source) : source_(source) {}
    Geometry(StoredMesh source) : source_(source) {}
    static Geometry solid(const Sheet& sheet, double back, double front) {
        return Extrusion::solid(sheet, back, front);
    }
    static Geometry seen(const Surface& surface, double back, double front) {
        return Extrusion::seen(surface, back, front);
    }

    /// Whether it has normals and UVs.
    bool is_seen() const;
    /// True if every normal points straight out of the level's plane.
    bool is_level() const;
    bool has_tangents() const;
    /// One for each vertex, or none.
    std::span<const std::array<float, 4>> colors() const;
    /// Calls visit(sheet) with what it covers when seen from the front. The sheet may lack its triangles.
    void visit_footprint(const std::function<void(const Sheet&)>& visit) const;
    std::size_t vertex_count() const;
    std::size_t triangle_count() const;
    /// Widens `low` and `high` to hold the positions exactly as they are written.
    void extend_bounds(Plane plane, Float3& low, Float3& high) const;

    void write_positions(Plane plane, Emitter& out) const;
    void write_normals(Plane plane, Emitter& out) const;
    void write_uvs(Emitter& out) const;
    /// Only if it has them.
    void write_tangents(Plane plane, Emitter& out) const;
    /// As 32 bits each if `wide`, and else as 16.
    void write_indices(std::uint32_t first_vertex, bool wide, Emitter& out) const;
    /// Adds it to a mesh in memory.
    void append_to(TriangleMesh& mesh, Plane plane) const;

private:
    std::variant<Extrusion, StoredMesh> source_;
};

}  // namespace splinebake
