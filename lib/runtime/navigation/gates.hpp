#pragma once

#include "triangulation.hpp"

namespace splinebake::runtime::navigation {

/// Adds a vertex wherever a corner comes nearest to the middle of a wall. Every narrow place is then an edge, and a
/// circle gets through a row of triangles exactly if it gets past their vertices.
class GateFinder {
public:
    GateFinder(Triangulation& mesh, double tolerance) : mesh_(mesh), tolerance_(tolerance) {}

    /// Returns which vertices are corners that point into free space.
    std::vector<bool> add_all();
    /// Returns whether the vertex is such a corner.
    bool add_at(Index vertex);

private:
    struct Corner {
        Index vertex = none, before = none, after = none;
    };

    /// That at the end of a half-edge. Its vertex is none unless this is a wall, and the corner is pointed.
    Corner corner_after(Index in) const;
    void add_gates_of(const Corner& corner);
    void search_beyond(Index first);
    void add_foot(Index wall, Point foot);

    Triangulation& mesh_;
    double tolerance_;
    Point corner_{};
    std::array<Point, 2> walls_{};  ///< From the corner to its neighbours.
    std::vector<std::pair<Index, Point>> feet_;
    std::vector<Index> pending_, seen_;
    Index search_ = 0;
};

}  // namespace splinebake::runtime::navigation
