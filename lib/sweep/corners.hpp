#pragma once

#include <optional>
#include <span>

#include "sweep/ribs.hpp"

// Where a line turns sharply on a slope, its two legs pass over each other on the inner side. They are made to meet on
// the mitre, halfway between their heights. Each eases there from a crease that starts at the corner itself, so the
// centre line and the outer side stay as drawn. The mitre and the creases are straight lines through the corner, which
// makes the surface the same for any section.

namespace splinebake {

/// Ribs from one sharp corner to the next.
struct Leg {
    std::vector<SweepRib> ribs;
    std::optional<std::vector<SweepRib>> join;  ///< The ribs from its end to the next leg, if that corner is mitred.
};

/// Whether the corner between two ribs needs it.
bool climbs_round_corner(const SweepRib& from, const SweepRib& to, const RibStyle& style);

/// Divides the cells beside kinked ribs, which twist more than the line does, until their faces keep the tolerance.
void divide_twisted_cells(std::vector<SweepRib>& ribs, std::span<const Vec2> section, bool is_ribbon, double tolerance);

/// Mitres those corners that need it and have the room. If `closed`, the first leg follows the last.
void mitre_climbing_corners(std::vector<Leg>& legs, bool closed, const RibStyle& style);

}  // namespace splinebake
