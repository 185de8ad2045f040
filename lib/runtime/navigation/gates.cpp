// A gate is a narrowest place between walls: the diameter of a circle that holds no wall. One between two vertices is
// a Delaunay edge already. One from a corner to the middle of a wall becomes one when its foot is a vertex.
#include <utility>

#include "../exact.hpp"
#include "triangulation.hpp"

namespace splinebake::runtime::navigation {
namespace {

/// A foot that is no gate's does no harm, so every test leans this far towards adding one.
constexpr double lean = 1e-9;

struct Corner {
    Index vertex, before, after;
};

/// The vertices that point into free space, in a scrambled order: feet added in a row would each flip a whole fan.
std::vector<Corner> pointed_corners(const Triangulation& mesh) {
    std::vector<Corner> corners;
    for (Index in = 0; in < mesh.edges.size(); ++in) {
        if (!mesh.has(in, Triangulation::is_wall) || !mesh.has(in, Triangulation::is_free)) continue;
        Index out = mesh.next(in);
        while (!mesh.has(out, Triangulation::is_wall)) out = mesh.turned(out);
        if (out == (in ^ 1) || side_of(mesh.start(in), mesh.start(out), mesh.end(out)) < 0)
            corners.push_back({mesh.origin(out), mesh.origin(in), mesh.origin(out ^ 1)});
    }
    // Vertices are numbered in random rounds.
    std::vector<Corner> by_vertex(mesh.points.size(), {none});
    for (const Corner& corner : corners) by_vertex[corner.vertex] = corner;
    std::erase_if(by_vertex, [](const Corner& corner) { return corner.vertex == none; });
    return by_vertex;
}

class GateFinder {
public:
    GateFinder(Triangulation& mesh, double tolerance) : mesh_(mesh), tolerance_(tolerance) {}

    void add_gates_of(const Corner& corner) {
        corner_ = mesh_.points[corner.vertex];
        walls_ = {mesh_.points[corner.before] - corner_, mesh_.points[corner.after] - corner_};
        feet_.clear();
        Index h = mesh_.outgoing[corner.vertex];
        do {
            if (mesh_.has(h, Triangulation::is_free)) search_beyond(mesh_.next(h));
        } while ((h = mesh_.turned(h)) != mesh_.outgoing[corner.vertex]);
        for (const auto& [wall, foot] : feet_) {
            if (mesh_.has(wall, Triangulation::is_wall)) add_foot(wall, foot);
        }
    }

private:
    /// A gate's circle passes through the corner and holds no vertex, so beyond the first edge it lies within the
    /// first triangle's circle. By Thales, so does the corner's foot on every edge that the gate crosses.
    void search_beyond(Index first) {
        const Point a = mesh_.start(first) - corner_, b = mesh_.end(first) - corner_;
        for (const Point wall : walls_) {
            if (dot(a, wall) > 0 && dot(b, wall) > 0 && !is_square(a, wall) && !is_square(b, wall)) return;
        }
        const Point to_centre = turned_right(b) * dot(a, a) + turned_left(a) * dot(b, b);
        const double slack = lean * (size_of(b) * dot(a, a) + size_of(a) * dot(b, b));
        seen_.resize(mesh_.edges.size());
        ++search_;
        for (pending_.assign(1, first); !pending_.empty();) {
            const Index h = pending_.back();
            pending_.pop_back();
            const Edge edge{mesh_.start(h), mesh_.end(h)};
            const Point along = edge.to - edge.from;
            if (dot(corner_ - edge.from, along) <= 0 || dot(corner_ - edge.to, along) >= 0) continue;
            if (std::exchange(seen_[h], search_) == search_ || side_of(edge.from, edge.to, corner_) <= 0) continue;
            const Point outwards = turned_right(along);
            const Point gate = outwards * (cross(along, corner_ - edge.from) / dot(along, along));
            if (h != first && dot(gate, gate) * cross(a, b) > dot(gate, to_centre) + slack * size_of(gate)) continue;
            if (!mesh_.has(h, Triangulation::is_wall)) {
                pending_.insert(pending_.end(), {mesh_.next(h ^ 1), mesh_.previous(h ^ 1)});
            } else if (!mesh_.has(h ^ 1, Triangulation::is_outside) && is_clear_of_walls(outwards)) {
                feet_.emplace_back(h, edge.nearest_to(corner_));
            }
        }
    }

    static double size_of(Point a) { return std::abs(a.x) + std::abs(a.y); }
    static bool is_square(Point a, Point b) { return dot(a, b) <= lean * size_of(a) * size_of(b); }
    bool is_clear_of_walls(Point gate) const { return is_square(gate, walls_[0]) && is_square(gate, walls_[1]); }

    void add_foot(Index wall, Point foot) {
        const Edge edge{mesh_.start(wall), mesh_.end(wall)};
        const double width = length(foot - corner_);
        if (std::min(length(edge.from - corner_), length(edge.to - corner_)) < width + tolerance_ / 64) return;
        // In front of the wall it would be a corner, and in the way of a point that follows the wall.
        for (double step = 1e-16 * (size_of(foot) + tolerance_); side_of(edge.from, edge.to, flushed(foot)) > 0;
             step *= 2)
            foot = foot + edge.normal() * step;
        mesh_.split_wall(wall, flushed(foot));
    }

    Triangulation& mesh_;
    double tolerance_;
    Point corner_{};
    std::array<Point, 2> walls_{};  ///< From the corner to its neighbours.
    std::vector<std::pair<Index, Point>> feet_;
    std::vector<Index> pending_, seen_;
    Index search_ = 0;
};

}  // namespace

std::vector<bool> add_gates(Triangulation& mesh, double tolerance) {
    const std::vector<Corner> corners = pointed_corners(mesh);
    GateFinder finder(mesh, tolerance);
    for (const Corner& corner : corners) finder.add_gates_of(corner);
    std::vector<bool> is_pointed(mesh.points.size());
    for (const Corner& corner : corners) is_pointed[corner.vertex] = true;
    return is_pointed;
}

}  // namespace splinebake::runtime::navigation
