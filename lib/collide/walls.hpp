#pragma once

#include "collide/volumes.hpp"
#include "enclosure/floors.hpp"

namespace splinebake {

/// Those of a level that lies flat; none for an upright one.
Floors floors_of(const Plan& plan, const Layout& layout, const Solids& solids);

/// A level's static colliders as the checks see them, with whatever patches they have been given.
class Walls {
public:
    /// Gives each swept wall its footprint.
    Walls(const Plan& plan, const Layout& layout, Solids& solids, bool wants_pieces, bool must_be_enclosed);

    /// With no rings.
    const Footprints& described() const { return described_; }
    std::uint32_t part_of(std::uint32_t wall) const { return parts_[wall]; }

    /// The colliders as they will be stored. Throws TooComplex.
    Footprints footprints() const;

    /// `patches` are in the level's space.
    void patch(std::uint32_t wall, const Rings& patches, Grid patch_grid);
    /// Gives the patched volumes to the solids.
    void store_patches();

private:
    const Volume& volume_of(std::uint32_t wall) const;
    Solid patched_sweep(std::uint32_t wall, const Sheet& patches) const;

    const Layout& layout_;
    Solids& solids_;
    bool wants_pieces_;
    Footprints described_;
    std::vector<std::uint32_t> parts_;  ///< For each wall.
    std::map<std::uint32_t, Volume> patched_;
};

}  // namespace splinebake
