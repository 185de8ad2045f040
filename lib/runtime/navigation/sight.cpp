#include "sight.hpp"

namespace splinebake::runtime::navigation {

void Sight::restart(const Mesh& mesh) {
    mesh_ = &mesh;
    places_.clear();
    heads_.assign(mesh.side_count() / 3 + 1, none);
}

void Sight::add(Point place) {
    const Index triangle = triangle_at(place);
    Index& head = triangle == none ? heads_.back() : heads_[triangle];
    places_.push_back({place, head});
    head = static_cast<Index>(places_.size() - 1);
}

/// None beyond the frame round open space, and at a vertex, which may be on several sides of a wall at once.
Index Sight::triangle_at(Point point) const {
    const Index first = mesh_->locate(point, {}).side;
    if (first == none || !mesh_->holds(first / 3, point)) return none;
    for (Index corner = first; corner < first + 3; ++corner) {
        if (mesh_->start(corner) == point) return none;
    }
    return first / 3;
}

/// Starts a cone through each side of the eye's triangle, and returns that triangle.
Index Sight::open_cones(Point eye) {
    cones_.clear();
    const Index home = triangle_at(eye);
    if (home == none) return none;
    for (Index side = 3 * home; side < 3 * home + 3; ++side) {
        if (!mesh_->is_wall(side)) cones_.push_back({side, mesh_->start(next_side(side)), mesh_->start(side)});
    }
    return home;
}

/// A cone of no width is dropped, or each vertex in line with the eye would double their number.
void Sight::cross_triangle(Point eye, Point first, const Cone& cone) {
    const Index entry = mesh_->twin(cone.side), left = previous_side(entry), right = next_side(entry);
    const Point corner = mesh_->start(left);
    const bool passes_left = side_of(eye, cone.left, corner)<0, passes_right = side_of(eye, cone.right, corner)> 0;
    const std::size_t before = cones_.size();
    if (passes_left && !mesh_->is_wall(left)) cones_.push_back({left, cone.left, passes_right ? corner : cone.right});
    if (passes_right && !mesh_->is_wall(right)) cones_.push_back({right, passes_left ? corner : cone.left, cone.right});
    if (cones_.size() == before + 2 && cross(corner - eye, first - eye) > 0) std::swap(cones_[before], cones_.back());
}

}  // namespace splinebake::runtime::navigation
