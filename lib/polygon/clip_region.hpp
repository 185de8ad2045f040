#pragma once

#include "polygon/edge_tree.hpp"

namespace splinebake {

/// A region that is indexed to cut many smaller things.
class ClipRegion {
public:
    enum class Effect { keeps_all, removes_all, cuts };

    ClipRegion(Rings region, Grid grid) : region_(std::move(region)), grid_(grid), tree_(region_) {}
    ClipRegion(const ClipRegion&) = delete;
    ClipRegion& operator=(const ClipRegion&) = delete;

    Grid grid() const { return grid_; }
    const Rings& rings() const { return region_; }
    Effect effect_on(const Box& box) const;
    /// What is left of a region. `grid` must be no finer than the clip's.
    Rings cut(Rings region, Grid grid) const;
    /// What it leaves of a box, less a hair all round, to cut a mesh with. A face that is flush with the cut then goes
    /// with it, and does not stay as a wall of no thickness.
    Rings kept_of(const Box& box, Grid grid) const;

private:
    Rings region_;
    Grid grid_;
    EdgeTree tree_;
};

/// A region less a hair all round.
Rings shrunk_by_a_hair(const Rings& region, Grid grid);

}  // namespace splinebake
