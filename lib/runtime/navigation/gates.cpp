// A gate is a narrowest place between walls: the diameter of a circle that holds no wall. One between two vertices is
// a Delaunay edge already. One from a corner to the middle of a wall becomes one when its foot is a vertex.
#include "gates.hpp"

#include <utility>

#include "../exact.hpp"

namespace splinebake::runtime::navigation {
namespace {

/// A foot that is no gate's does no harm, so every test leans this far towards adding one.
constexpr double lean = 1e-9;

double size_of(Point a) { return std::abs(a.x) + std::abs(a.y); }
bool is_square(Point a, Point b) { return dot(a, b) <= lean * size_of(a) * size_of(b); }

}  // namespace

GateFinder::Corner GateFinder::corner_after(Index in) const {
    if (!mesh_.has(in, Triangulation::is_wall) || !mesh_.has(in, Triangulation::is_free)) return {};
    Index out = mesh_.next(in);
    while (!mesh_.has(out, Triangulation::is_wall)) out = mesh_.turned(out);
    if (out != (in ^ 1) && side_of(mesh_.start(in), mesh_.start(out), mesh_.end(out)) >= 0) return {};
    return {mesh_.origin(out), mesh_.origin(in), mesh_.origin(out ^ 1)};
}

std::vector<bool> GateFinder::add_all() {
    // Vertices are numbered in random rounds, which is the order to take: feet added in a row would each flip a fan.
    std::vector<Corner> corners(mesh_.points.size());
    for (Index in = 0; in < mesh_.edges.size(); ++in) {
        if (const Corner corner = corner_after(in); corner.vertex != none) corners[corner.vertex] = corner;
    }
    std::erase_if(corners, [](const Corner& corner) { return corner.vertex == none; });
    for (const Corner& corner : corners) add_gates_of(corner);
    std::vector<bool> is_pointed(mesh_.points.size());
    for (const Corner& corner : corners) is_pointed[corner.vertex] = true;
    return is_pointed;
}

bool GateFinder::add_at(Index vertex) {
    Index h = mesh_.outgoing[vertex];
    do {
        if (const Corner corner = corner_after(h ^ 1); corner.vertex != none) {
            add_gates_of(corner);
            return true;
        }
    } while ((h = mesh_.turned(h)) != mesh_.outgoing[vertex]);
    return false;
}

void GateFinder::add_gates_of(const Corner& corner) {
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

/// A gate's circle passes through the corner and holds no vertex, so beyond the first edge it lies within the
/// first triangle's circle. By Thales, so does the corner's foot on every edge that the gate crosses.
void GateFinder::search_beyond(Index first) {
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
        } else if (!mesh_.has(h ^ 1, Triangulation::is_outside) && is_square(outwards, walls_[0]) &&
                   is_square(outwards, walls_[1])) {
            feet_.emplace_back(h, edge.nearest_to(corner_));
        }
    }
}

void GateFinder::add_foot(Index wall, Point foot) {
    const Edge edge{mesh_.start(wall), mesh_.end(wall)};
    const double width = length(foot - corner_);
    if (std::min(length(edge.from - corner_), length(edge.to - corner_)) < width + tolerance_ / 64) return;
    // In front of the wall it would be a corner, and in the way of a point that follows the wall.
    for (double step = 1e-16 * (size_of(foot) + tolerance_); side_of(edge.from, edge.to, flushed(foot)) > 0; step *= 2)
        foot = foot + edge.normal() * step;
    mesh_.split_wall(wall, flushed(foot));
}

}  // namespace splinebake::runtime::navigation
