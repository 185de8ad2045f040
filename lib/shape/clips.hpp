#pragma once

#include <map>
#include <memory>

#include "level/terms.hpp"
#include "polygon/clip_region.hpp"

namespace splinebake {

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
