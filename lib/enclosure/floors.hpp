#pragma once

#include "enclosure/footprints.hpp"
#include "geometry/box_tree.hpp"

namespace splinebake {

/// The tops of a level's static floors, in the level's metres.
class Floors {
public:
    /// A triangle that looks upwards.
    struct Facet {
        std::array<Vec3, 3> corners;
        std::uint32_t floor = 0;

        Box box() const;
        /// Of its plane.
        double z_at(Vec2 place) const;
    };

    Floors(std::vector<Wall> lines = {}, std::vector<Facet> facets = {});

    /// With no rings.
    const std::vector<Wall>& lines() const { return lines_; }
    const std::vector<Facet>& facets() const { return facets_; }

    /// Whether a floor but `except` has its top within these heights, no further than `reach` from a place.
    bool has_top(Vec2 place, double reach, Heights heights, std::optional<std::uint32_t> except = {}) const;

    /// Calls visit(facet) for each whose box holds a place.
    template <class Visit>
    void for_each_over(Vec2 place, Visit visit) const {
        tree_.for_each_in({place, place}, [&](std::size_t index) { return visit(facets_[index]), true; });
    }

private:
    std::vector<Wall> lines_;
    std::vector<Facet> facets_;
    BoxTree tree_;
};

}  // namespace splinebake
