#include "rooms.hpp"

#include "recent.hpp"

namespace splinebake::runtime::navigation {

void Rooms::update(const Mesh& mesh, Radius radius) {
    if (are_for(mesh, radius)) return;
    known_.clear();
    known_.reserve(4 * most_kept);
    rooms_.assign(mesh.side_count() / 3, none);
    for (Index room = 0; room < rooms_.size(); ++room) {
        if (rooms_[room] != none) continue;
        rooms_[room] = room;
        for (pending_.assign(1, room); !pending_.empty();) {
            const Index triangle = pending_.back();
            pending_.pop_back();
            for (Index side = 3 * triangle; side < 3 * triangle + 3; ++side) {
                if (mesh.clearance(side) < radius.of_gaps || rooms_[mesh.twin(side) / 3] != none) continue;
                rooms_[mesh.twin(side) / 3] = room;
                pending_.push_back(mesh.twin(side) / 3);
            }
        }
    }
    mesh_ = &mesh;
    version_ = mesh.version();
    radius_ = radius;
}

std::optional<Point> Rooms::closest(const Space& space, Index room, Point point, double radius) {
    for (const Closest& each : known_) {
        if (each.room == room && each.point == point) return each.place;
    }
    if (known_.size() == known_.capacity()) known_.erase(known_.begin());
    const auto is_in_room = [this, room](Point place) { return at(mesh_->locate(place, radius_)) == room; };
    known_.push_back({room, point, space.nearest_fit(point, radius, std::cref(is_in_room))});
    return known_.back().place;
}

}  // namespace splinebake::runtime::navigation
