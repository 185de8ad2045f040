#include "mesh.hpp"

#include "../exact.hpp"

namespace splinebake::runtime::navigation {

Mesh::Mesh(const Triangulation& triangulation, std::vector<bool> is_pointed, const Bounds& box, bool has_doors)
    : is_pointed_(std::move(is_pointed)) {
    copy_triangles(triangulation, has_doors);
    for (Index triangle = 0; 3 * triangle < side_count(); ++triangle) {
        mark_walls(triangulation, triangle);
        if (is_free(triangle)) measure_corners(triangle);
    }
    for (Index side = 0; side < side_count(); ++side) {
        if (is_wall(side) || twin(side) < side) continue;
        share_clearance(side);
        if (is_gap(side)) gaps_.push_back(clearance(side));
    }
    std::sort(gaps_.begin(), gaps_.end());
    build_grid(box);
    if (has_doors) return;
    side_of_edge_ = std::vector<Index>();
    edge_of_side_ = std::vector<Index>();
}

bool Mesh::is_gap(Index side) const {
    return 2 * clearance(side) <= length(start(next_side(side)) - start(side)) * (1 + 1e-9);
}

/// Numbers the triangles by a flood, so that neighbours lie close in memory.
void Mesh::copy_triangles(const Triangulation& triangulation, bool has_doors) {
    const auto count = static_cast<Index>(triangulation.edges.size());
    // So that the first door to move need not copy everything.
    const std::size_t room = count + (has_doors ? spare_sides : 0);
    side_of_edge_.reserve(room);
    side_of_edge_.assign(count, none);
    edge_of_side_.reserve(room);
    sides_.reserve(room);
    std::vector<Index> pending;
    for (const bool free : {true, false}) {
        for (Index seed = 0; seed < count; ++seed) {
            if (side_of_edge_[seed] != none || triangulation.has(seed, Triangulation::is_outside) ||
                triangulation.has(seed, Triangulation::is_free) != free)
                continue;
            for (pending.push_back(seed); !pending.empty();) {
                const Index first = pending.back();
                pending.pop_back();
                if (side_of_edge_[first] != none) continue;
                for (const Index h : {first, triangulation.next(first), triangulation.previous(first)}) {
                    side_of_edge_[h] = static_cast<Index>(edge_of_side_.size());
                    edge_of_side_.push_back(h);
                    const bool is_wall = triangulation.has(h, Triangulation::is_wall);
                    if (!is_wall && side_of_edge_[h ^ 1] == none) pending.push_back(h ^ 1);
                }
            }
        }
        if (has_doors) corners_.reserve(room);
        if (free || has_doors) corners_.resize(edge_of_side_.size());
        if (has_doors) slots_.resize(edge_of_side_.size() / 3, {free ? Slot::free : Slot::solid});
    }
    for (const Index h : edge_of_side_) sides_.push_back({triangulation.origin(h), side_of_edge_[h ^ 1]});
    points_ = triangulation.points;
}

void Mesh::mark_walls(const Triangulation& triangulation, Index triangle) {
    for (Index side = 3 * triangle; side < 3 * triangle + 3; ++side)
        corners_[side].clearance =
            !is_free(triangle) || triangulation.has(edge_of_side_[side], Triangulation::is_wall) ? -1 : 0;
}

double Mesh::circumradius(Index triangle) const {
    const Point a = start(3 * triangle), b = start(3 * triangle + 1), c = start(3 * triangle + 2);
    const double ab = dot(b - a, b - a), bc = dot(c - b, c - b), ca = dot(a - c, a - c);
    // The two shorter sides lose the fewest digits.
    const double area = ab >= std::max(bc, ca) ? cross(c - b, a - c) : cross(b - a, bc >= ca ? c - a : c - b);
    return area > 0 ? std::sqrt(ab * bc * ca) / (2 * area) : EdgeIndex::endless;
}

/// Gives each side that is no wall its clearance as this triangle alone has it.
void Mesh::measure_corners(Index triangle) {
    const Index first = 3 * triangle;
    std::array<Point, 3> along{};
    std::array<double, 3> lengths{};
    for (Index i = 0; i < 3; ++i) {
        const Point side = start(first + (i + 1) % 3) - start(first + i);
        lengths[i] = length(side);
        along[i] = side * (1 / lengths[i]);
    }
    const double radius = circumradius(first / 3);
    for (Index i = 0; i < 3; ++i) {
        // The centre itself may be too far off to compute. The way to it follows from the opposite angle.
        const double cosine = -dot(along[(i + 1) % 3], along[(i + 2) % 3]);
        const double sine = cross(along[(i + 1) % 3], along[(i + 2) % 3]);
        Corner& corner = corners_[first + i];
        corner.normal = along[i] * sine + turned_left(along[i]) * cosine;
        // An obtuse angle puts the centre beyond the side, and the neck is then narrowest at that centre.
        if (corner.clearance >= 0) corner.clearance = cosine >= 0 ? lengths[i] / 2 : radius;
    }
}

/// At most one of the two opposite angles is obtuse. If neither is, the neck is narrowest on the edge itself.
void Mesh::share_clearance(Index side) {
    corners_[side].clearance = corners_[twin(side)].clearance = std::max(clearance(side), clearance(twin(side)));
}

void Mesh::build_grid(const Bounds& box) {
    const Point size = box.high - box.low;
    const double count = 4096 + static_cast<double>(points_.size());
    const double cell = std::max({std::sqrt(size.x * size.y / count), (size.x + size.y) / count, 1e-30});
    grid_origin_ = box.low;
    cells_per_metre_ = 1 / cell;
    columns_ = static_cast<std::size_t>(size.x * cells_per_metre_) + 1;
    rows_ = static_cast<std::size_t>(size.y * cells_per_metre_) + 1;
    grid_.resize(columns_ * rows_);
    for (std::size_t row = 0; row < rows_; ++row) {
        Index triangle = row == 0 ? 0 : grid_[(row - 1) * columns_];
        for (std::size_t column = 0; column < columns_; ++column) {
            const Point centre = Point{static_cast<double>(column) + 0.5, static_cast<double>(row) + 0.5} * cell;
            grid_[row * columns_ + column] = triangle = walk(triangle, box.low + centre);
        }
    }
}

bool Mesh::holds(Index triangle, Point point) const {
    const Point a = start(3 * triangle), b = start(3 * triangle + 1), c = start(3 * triangle + 2);
    return side_of(a, b, point) >= 0 && side_of(b, c, point) >= 0 && side_of(c, a, point) >= 0;
}

/// Steps across sides that the point lies beyond. Walls can lead such a walk in a circle, so a long one chooses
/// between two sides at random.
Index Mesh::walk(Index triangle, Point point) const {
    Index entry = 3 * triangle;
    if (side_of(start(entry), start(entry + 1), point) < 0 && twin(entry) != none) entry = twin(entry);
    for (std::size_t step = 0; step < 4 * sides_.size(); ++step) {
        const Index right = next_side(entry), left = previous_side(entry);
        const bool is_beyond_right = side_of(start(right), start(left), point) < 0;
        const bool is_beyond_left = side_of(start(left), start(entry), point) < 0;
        if (!is_beyond_right && !is_beyond_left) break;
        const bool goes_left = is_beyond_left && (!is_beyond_right || (scrambled(step + triangle) & 1) != 0);
        const Index next = twin(goes_left ? left : right);
        if (next == none) break;
        entry = next;
    }
    return entry / 3;
}

Index Mesh::free_triangle_at(Point point) const {
    const auto cell = [&](double metres, std::size_t count) {
        return static_cast<std::size_t>(std::clamp(metres * cells_per_metre_, 0.0, static_cast<double>(count - 1)));
    };
    const Point offset = point - grid_origin_;
    Index near = grid_[cell(offset.y, rows_) * columns_ + cell(offset.x, columns_)];
    while (!slots_.empty() && slots_[near].use == Slot::unused) near = twin(3 * near) / 3;
    const Index found = walk(near, point);
    if (is_free(found)) return found;
    // The point is on a wall, and so in a triangle round one of this one's corners.
    for (Index corner = 3 * found; corner < 3 * found + 3; ++corner) {
        for (Index side = corner; twin(side) != none && (side = next_side(twin(side))) != corner;) {
            if (is_free(side / 3) && holds(side / 3, point)) return side / 3;
        }
    }
    for (Index triangle = 0; 3 * triangle < side_count(); ++triangle) {
        if (is_free(triangle) && holds(triangle, point)) return triangle;
    }
    return none;
}

// A triangle shrinks away from its narrow sides, so a point ends up in it, or beyond those towards narrower ones.
Place Mesh::locate(Point point, Radius radius) const {
    const Index found = free_triangle_at(flushed(point));
    if (found == none) return {};
    if (radius.of_arcs == 0) return {3 * found};
    const auto is_beyond = [&](Index side) {
        return cross(start(next_side(side)) - start(side), point - start(side) - normal(side) * radius.of_arcs) < 0;
    };
    Index entry = none;
    for (Index first = 3 * found, steps = 0; steps < side_count(); first = entry - entry % 3, ++steps) {
        Index exit = none;
        for (Index side = first; side < first + 3; ++side) {
            if (side == entry || is_wall(side) || !is_beyond(side)) continue;
            // Beyond two sides, the way from their corner to the centre tells them apart.
            const Index shared = exit != none && next_side(side) == exit ? exit : side;
            const bool is_before = cross(normal(shared), point - start(shared)) > 0;
            exit = exit == none ? side : is_before ? previous_side(shared) : shared;
        }
        if (exit == none) return {first};
        entry = twin(exit);
        if (clearance(exit) < radius.of_gaps || is_beyond(entry)) return {exit, true};
    }
    return {entry};
}

}  // namespace splinebake::runtime::navigation
