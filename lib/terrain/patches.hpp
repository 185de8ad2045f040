#pragma once

#include "level/looks.hpp"
#include "mesh/triangle_mesh.hpp"

namespace splinebake {

/// Flat art that lies in front of a shape.
struct Decal {
    TriangleMesh mesh;
    Material material;
    int layer = 0;  ///< From 0. No two faces of one layer overlap.
    Box box;
};

/// Gathers pieces of flat art, none of which overlaps itself, and stacks those that overlap each other.
class Patches {
public:
    Patches(Grid grid, std::size_t expected_vertices) : grid_(grid) {
        vertices_.reserve(expected_vertices);
        triangles_.reserve(expected_vertices);
    }

    /// Starts a piece. Those of a higher rank lie on top.
    void start(const SkinMaterial& material, bool clamps, int rank);
    std::uint32_t add_vertex(Vec2 place, float z, Uv uv);
    /// Of the piece's vertices, anticlockwise. Two may be in one place.
    void add_quad(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d);

    std::size_t vertex_count() const { return vertices_.size(); }
    /// Multiplies the u of all vertices from one on.
    void scale_u(std::size_t first_vertex, double factor);

    /// One mesh for each material and layer, the lowest first.
    std::vector<Decal> finish() const;

private:
    struct Vertex {
        GridPoint point;
        float z = 0;
        Uv uv;
    };

    struct Piece {
        const SkinMaterial* material = nullptr;
        bool clamps = false;
        int rank = 0;
        std::size_t first_vertex = 0, first_triangle = 0;
    };

    std::span<const Vertex> vertices_of(std::size_t piece) const;
    std::span<const Triangle> triangles_of(std::size_t piece) const;
    std::vector<int> layers(const std::vector<Box>& boxes) const;

    Grid grid_;
    std::vector<Piece> pieces_;
    std::vector<Vertex> vertices_;
    std::vector<Triangle> triangles_;
};

}  // namespace splinebake
