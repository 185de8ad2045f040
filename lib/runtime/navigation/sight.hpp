#pragma once

#include "../exact.hpp"
#include "mesh.hpp"

namespace splinebake::runtime::navigation {

/// Finds which of many places a point can see, by following cones of rays from triangle to triangle. The work depends
/// on what is in view, and not on the size of the level.
class Sight {
public:
    /// The rays from the eye between two vertices, which leave a triangle by a side.
    struct Cone {
        Index side;
        Point left, right;
    };

    /// Forgets all places. The mesh must stay as it is.
    void restart(const Mesh& mesh);
    /// Places are numbered as they are added.
    void add(Point place);

    /// Calls visit(number) at least for each place in view, unless it is in a cone for which is_wanted(cone) is false.
    /// Looks towards `first` before it looks elsewhere.
    template <class IsWanted, class Visit>
    void look(Point eye, Point first, IsWanted is_wanted, Visit visit) {
        const Index home = open_cones(eye);
        if (home == none) {
            for (Index place = 0; place < places_.size(); ++place) visit(place);
            return;
        }
        for (const Index head : {heads_[home], heads_.back()}) {
            for (Index place = head; place != none; place = places_[place].next) visit(place);
        }
        while (!cones_.empty()) {
            const Cone cone = cones_.back();
            cones_.pop_back();
            if (!is_wanted(cone)) continue;
            for (Index place = heads_[mesh_->twin(cone.side) / 3]; place != none; place = places_[place].next) {
                const Point point = places_[place].point;
                if (side_of(eye, cone.right, point) >= 0 && side_of(eye, cone.left, point) <= 0) visit(place);
            }
            cross_triangle(eye, first, cone);
        }
    }

private:
    struct Listed {
        Point point;
        Index next;  ///< In the same triangle.
    };

    Index triangle_at(Point point) const;
    Index open_cones(Point eye);
    void cross_triangle(Point eye, Point first, const Cone& cone);

    const Mesh* mesh_ = nullptr;
    std::vector<Listed> places_;
    std::vector<Index> heads_;  ///< A list of places for each triangle, and a last one for those in none.
    std::vector<Cone> cones_;
};

}  // namespace splinebake::runtime::navigation
