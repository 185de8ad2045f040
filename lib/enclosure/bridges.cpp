#include "enclosure/bridges.hpp"

#include "enclosure/loose_ends.hpp"

namespace splinebake {

Bridges find_seam_bridges(const Footprints& footprints, const WallUnion& united, double snap) {
    const Faces& faces = united.faces;
    const Grid grid = footprints.grid;
    const std::int32_t reach = bridge_reach(grid);
    Owners owners(footprints);
    Bridges bridges;
    for (const GridPoint seam : united.seams) {
        // A seam that is buried in the union separates nothing.
        if (!faces.tree().nearest(as_vec2(seam), 3.0 * reach)) continue;
        bridges[owners.at(as_vec2(seam))].add_box(GridBox{seam, seam}.grown(reach));
    }
    if (snap <= 0) return bridges;
    // Rounding can widen a gap by a step.
    for (const Gate& gate : find_narrow_gates(faces, std::max(std::min(snap, default_snap) / grid.step(), 1.0) + 1)) {
        if (is_nick(gate, faces.region(), 4 * gate.width() + 8 * reach)) continue;
        const Gap gap = gap_at(gate, slot_of(gate, faces).middle, faces, owners, grid);
        bridges[gap.walls[0]].append(gap.bridge);
    }
    return bridges;
}

}  // namespace splinebake
