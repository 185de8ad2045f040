#pragma once

#include "mesh.hpp"

namespace splinebake::runtime::navigation {

/// Numbers the pieces of free space that a circle cannot get between.
class Rooms {
public:
    bool are_for(const Mesh& mesh, Radius radius) const {
        return mesh_ == &mesh && version_ == mesh.version() && radius_.of_gaps == radius.of_gaps;
    }
    /// Does nothing if they are for this mesh and radius already.
    void update(const Mesh& mesh, Radius radius);
    Index at(Place place) const { return place.side == none ? none : rooms_[place.side / 3]; }
    /// The place in a room that is nearest to a point.
    std::optional<Point> closest(const Space& space, Index room, Point point, double radius);

private:
    struct Closest {
        Index room;
        Point point;
        std::optional<Point> place;
    };

    const Mesh* mesh_ = nullptr;
    Index version_ = 0;
    Radius radius_;
    std::vector<Index> rooms_, pending_;
    std::vector<Closest> known_;
};

}  // namespace splinebake::runtime::navigation
