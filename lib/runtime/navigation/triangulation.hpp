#pragma once

#include "../edge_index.hpp"

namespace splinebake::runtime::navigation {

using Index = std::uint32_t;
inline constexpr Index none = 0xffffffff;

/// Scrambles a number, the same way on every machine (SplitMix64's last step).
inline std::uint64_t scrambled(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

/// Sets a coordinate that is all but zero to zero, since the exact predicates cannot hold its fourth power.
inline Point flushed(Point p) { return {std::abs(p.x) < 1e-40 ? 0 : p.x, std::abs(p.y) < 1e-40 ? 0 : p.y}; }

/// Thrown where two walls cross, so that nothing says which side is free.
struct LoopsCross {};

/// The constrained Delaunay triangulation of some loops within a frame. Half-edge `h` has its triangle on the left,
/// and `h ^ 1` runs the other way. Loops may touch, which seals the place.
class Triangulation {
public:
    struct HalfEdge {
        Index origin = none, next = none;
    };
    /// Bits that describe a half-edge.
    enum : std::uint8_t { is_wall = 1, flips_parity = 2, is_free = 4, is_outside = 8, is_flooded = 16, is_door = 32 };

    /// With all doors open. The frame must be clear of the loops. Throws LoopsCross.
    Triangulation(const EdgeIndex& loops, const Bounds& frame, bool is_free_within);

    Index next(Index h) const { return edges[h].next; }
    Index previous(Index h) const { return next(next(h)); }
    Index origin(Index h) const { return edges[h].origin; }
    Point start(Index h) const { return points[origin(h)]; }
    Point end(Index h) const { return start(h ^ 1); }
    bool has(Index h, std::uint8_t bit) const { return (flags[h] & bit) != 0; }
    /// The next half-edge out of the same vertex, clockwise.
    Index turned(Index h) const { return next(h ^ 1); }

    /// Adds a vertex on a wall, or a rounding error behind it. Does nothing if the free triangle would turn over.
    void split_wall(Index wall, Point point);

    /// The vertex at a point, which is added if there is none. The search starts from the vertex `near`.
    Index insert(Point point, Index near);

    // door_edges.cpp
    /// Returns the half-edge that has the door on its left. Throws LoopsCross.
    Index add_door_edge(Index from, Index to);
    /// Frees what was on either side, and lists the vertices along the edge. Throws LoopsCross.
    void remove_door_edge(Index from, Index to, std::vector<Index>& vertices);
    /// Does nothing if the vertex is gone already, or is on a wall or a door. Throws LoopsCross.
    void remove_if_loose(Index vertex);
    /// Makes the triangle beside `h` free or solid, with all that no wall parts from it.
    void fill(Index h, bool free);
    /// Flips the free edges among those touched, and further ones, until all are Delaunay. Throws LoopsCross.
    void flip_touched();
    bool is_in_use(Index h) const { return origin(h) != none; }

    /// If `logs_touches`, the half-edges of each triangle that is made, removed or changed.
    std::vector<Index> touched;
    bool logs_touches = false;

    std::vector<Point> points;
    std::vector<Index> outgoing;  ///< A half-edge out of each vertex.
    std::vector<HalfEdge> edges;
    std::vector<std::uint8_t> flags;

private:
    Index add_edge(Index from, Index to);
    void link(Index a, Index b, Index c);
    void flip(Index h);
    Index split_triangle(Index h, Point point);
    void touch(Index h);
    void restore_delaunay(Point newest);
    void add_wall(Index from, Index to);
    Index cut_towards(Index h, Index to);
    void fill_cavity(Index base, const std::vector<Index>& rim);
    void flood(bool is_free_within);

    std::vector<Index> suspects_, spare_, left_rim_, right_rim_;
    std::vector<Index> unused_edges_, unused_vertices_;
};

}  // namespace splinebake::runtime::navigation
