#include "mesh.hpp"

namespace splinebake::runtime::navigation {

void Mesh::patch(const Triangulation& triangulation) {
    ++version_;
    has_shortcuts_ = false;
    side_of_edge_.resize(triangulation.edges.size(), none);
    points_.resize(triangulation.points.size());
    is_pointed_.resize(points_.size());
    const std::size_t unused_before = unused_.size();
    for (const Index h : triangulation.touched) {
        if (side_of_edge_[h] == none) continue;
        const Index triangle = side_of_edge_[h] / 3;
        for (Index side = 3 * triangle; side < 3 * triangle + 3; ++side) side_of_edge_[edge_of_side_[side]] = none;
        slots_[triangle] = {Slot::unused, version_};
        mark_walls(triangulation, triangle);
        unused_.push_back(triangle);
    }
    added_.clear();
    for (const Index h : triangulation.touched) {
        if (triangulation.is_in_use(h) && side_of_edge_[h] == none) added_.push_back(add_triangle(triangulation, h));
    }
    // The grid may still name a triangle that has gone, which leads on to one that is near.
    for (std::size_t i = unused_before; i < unused_.size(); ++i) sides_[3 * unused_[i]].twin = 3 * added_.back();

    const auto for_each_new_side = [&](auto visit) {
        for (const Index triangle : added_) {
            for (Index side = 3 * triangle; side < 3 * triangle + 3; ++side) visit(side);
        }
    };
    for_each_new_side([&](Index side) {
        const Index other = sides_[side].twin = side_of_edge_[edge_of_side_[side] ^ 1];
        if (other == none) return;
        sides_[other].twin = side;
        slots_[other / 3].changed = version_;
        if (!is_wall(side)) measure_corners(other / 3);
    });
    for_each_new_side([&](Index side) {
        if (is_wall(side)) return;
        for (const Index each : {twin(side), next_side(twin(side)), previous_side(twin(side))}) {
            if (!is_wall(each)) share_clearance(each);
        }
        // One that has gone is left in the list, where it only lets a circle be squeezed by a hair.
        const auto place = std::lower_bound(gaps_.begin(), gaps_.end(), clearance(side));
        if (is_gap(side) && (place == gaps_.end() || *place != clearance(side))) gaps_.insert(place, clearance(side));
    });
}

Index Mesh::add_triangle(const Triangulation& triangulation, Index first_edge) {
    if (unused_.empty()) {
        unused_.push_back(static_cast<Index>(slots_.size()));
        slots_.emplace_back();
        sides_.resize(3 * slots_.size());
        corners_.resize(sides_.size());
        edge_of_side_.resize(sides_.size());
    }
    const Index triangle = unused_.back();
    unused_.pop_back();
    slots_[triangle] = {triangulation.has(first_edge, Triangulation::is_free) ? Slot::free : Slot::solid, version_};
    for (Index side = 3 * triangle, h = first_edge; side < 3 * triangle + 3; ++side, h = triangulation.next(h)) {
        side_of_edge_[h] = side;
        edge_of_side_[side] = h;
        sides_[side].vertex = triangulation.origin(h);
        points_[vertex(side)] = triangulation.start(h);
    }
    mark_walls(triangulation, triangle);
    if (is_free(triangle)) measure_corners(triangle);
    return triangle;
}

void Mesh::set_pointed(Index vertex, bool is_pointed) {
    if (vertex >= is_pointed_.size()) is_pointed_.resize(vertex + 1);
    is_pointed_[vertex] = is_pointed;
}

}  // namespace splinebake::runtime::navigation
