#pragma once

#include "collide/options.hpp"
#include "collide/volumes.hpp"
#include "road/roads.hpp"

namespace splinebake {

/// One of each for each mould.
struct Meshes {
    std::vector<Look> looks;
    std::vector<Volume> volumes;
    std::vector<std::optional<Vec3>> tight_bends;
};

/// Shares the moulds out among the threads that are allowed. Throws InputError past a limit.
Meshes mesh_moulds(const Layout& layout, const Storage& storage, bool wants_paint);

// A part that shared its mould gets one of its own.

void apply(std::vector<Refit> refits, Layout& layout, Meshes& meshes);
void apply(road::Changes changes, Layout& layout, Meshes& meshes);
/// For when the solids have left their moulds.
void apply(std::vector<Refit> refits, Layout& layout, std::vector<Look>& looks);

/// Round all meshes, in the level's metres.
Box bounds_of(const Layout& layout, const std::vector<Look>& looks, const Solids& solids);

}  // namespace splinebake
