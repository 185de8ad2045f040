#pragma once

#include <map>
#include <memory>

#include "level/terms.hpp"
#include "polygon/edge_tree.hpp"

namespace splinebake {

/// What a clip leaves, as a region.
class ClipRegion {
public:
    enum class Effect { keeps_all, removes_all, cuts };

    ClipRegion(Rings region, Grid grid) : region_(std::move(region)), grid_(grid), tree_(region_) {}
    ClipRegion(const ClipRegion&) = delete;
    ClipRegion& operator=(const ClipRegion&) = delete;

    Grid grid() const { return grid_; }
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

/// Resolves each clip of a level once, however many lines it cuts.
class Clips {
public:
    explicit Clips(Grid finest) : finest_(finest) {}

    /// Throws TooComplex.
    const ClipRegion* region_of(const std::shared_ptr<const Clip>& clip);
    /// For the clip of a prefab's line, moved as that is.
    const ClipRegion* region_of(const std::shared_ptr<const Clip>& clip, const Transform& placement);

private:
    Grid finest_;
    std::map<const Clip*, std::unique_ptr<ClipRegion>> regions_;
    std::vector<std::shared_ptr<const Clip>> moved_;
};

}  // namespace splinebake
