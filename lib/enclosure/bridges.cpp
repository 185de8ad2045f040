#include "enclosure/bridges.hpp"

#include "enclosure/openings.hpp"

namespace splinebake {
namespace {

/// Metres. A bridge between two points is about as thick as it is long, up to this much to each side.
constexpr double thickest_point_bridge = 0.02;
/// Metres. Up to this width, few edges lie within reach of each other.
constexpr double narrow = 0.01;

/// Bridges the gaps up to `snap`. Past the default distance, those for which is_meant(gate) holds.
template <class IsMeant>
void bridge_gaps(const Footprints& footprints, const Faces& faces, double snap, IsMeant is_meant, Owners& owners,
                 Bridges& bridges) {
    const Grid grid = footprints.grid;
    const std::int32_t reach = bridge_reach(grid);
    // Rounding can widen a gap by a step.
    const auto in_steps = [&](double metres) { return std::max(metres / grid.step(), 1.0) + 1; };
    const double widest = in_steps(snap);
    for (const Gate& gate : snap <= narrow ? find_narrow_gates(faces, widest) : find_gates(faces, widest)) {
        if (is_nick(gate, faces.region(), 4 * gate.width() + 8 * reach)) continue;
        const std::uint32_t owner = owners.at(gate.from);
        // The way round an island is no gap to mend, whatever the snap distance.
        const bool passes_island =
            footprints.walls[owner].role == Role::island || footprints.walls[owners.at(gate.to)].role == Role::island;
        if (gate.width() > in_steps(default_snap) && (passes_island || !is_meant(gate))) continue;
        const Slot slot = slot_of(gate, faces);
        const double thickness =
            std::max<double>(reach, std::min(gate.width() / 2, thickest_point_bridge / grid.step()));
        const bool is_slot = slot.half_length > thickness;
        add_bar(gate, slot.middle, slot.widest / 2 + (is_slot ? reach : thickness),
                is_slot ? slot.half_length : thickness, bridges[owner]);
    }
}

}  // namespace

Bridges find_bridges(const Footprints& footprints, const WallUnion& united, double snap) {
    const Faces& faces = united.faces;
    const std::int32_t reach = bridge_reach(footprints.grid);
    Owners owners(footprints);
    Bridges bridges;
    for (const GridPoint seam : united.seams) {
        // A seam that is buried in the union separates nothing.
        if (!faces.tree().nearest(as_vec2(seam), 3.0 * reach)) continue;
        bridges[owners.at(as_vec2(seam))].add_box(GridBox{seam, seam}.grown(reach));
    }
    if (snap <= 0) return bridges;
    const LineEnds ends(snap > default_snap ? ends_of_lines(footprints) : std::vector<LineEnd>{}, faces);
    const auto is_at_an_end = [&](const Gate& gate) { return ends.at(gate) != nullptr; };
    bridge_gaps(footprints, faces, snap, is_at_an_end, owners, bridges);
    return bridges;
}

Bridges find_outer_bridges(const Footprints& footprints, const Faces& walls, double snap) {
    Bridges bridges;
    if (snap <= default_snap) return bridges;
    Owners owners(footprints);
    const auto is_outside = [&](const Gate& gate) {
        return walls.beside(walls.region().ring_of(gate.from_index)) == Faces::outside;
    };
    bridge_gaps(footprints, walls, snap, is_outside, owners, bridges);
    return bridges;
}

}  // namespace splinebake
