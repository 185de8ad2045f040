#pragma once

#include "enclosure/findings.hpp"
#include "enclosure/floors.hpp"
#include "enclosure/play_area.hpp"

namespace splinebake {

struct CheckOptions {
    double snap = 0;          ///< Metres within which two ends count as joined.
    double agent_radius = 0;  ///< Metres; 0 looks for no pinch and no unreachable room.
    double max_step = 0;      ///< Metres a frame; 0 looks for no thin collider.
    Plane plane = Plane::xy;
};

/// All diagnostics of a level. `enclosure` may be null unless the level must be enclosed or has an agent radius.
std::vector<Diagnostic> check_level(const Plan& plan, const Footprints& footprints, const Enclosure* enclosure,
                                    const Floors& floors, const CheckOptions& options);

// The parts of check_level.

/// Returns whether the level leaks, also where that is allowed.
bool check_leaks(const Enclosure& enclosure, Findings& findings);
void check_ramps(const Enclosure& enclosure, const Floors& floors, double agent_radius, Findings& findings);
void check_islands_are_inside(const Enclosure& enclosure, Findings& findings);
void check_islands_are_closed(const Footprints& footprints, double snap, Findings& findings);
void check_crossings(const Footprints& footprints, Findings& findings);
/// `united` is the union of the footprints, or null if it has not been made.
void check_thickness(const Footprints& footprints, const Faces* united, const CheckOptions& options,
                     Findings& findings);
/// Warns of fills in an arena that were most likely meant as walls, or as mere floors.
void check_arena_fills(const Footprints& footprints, Findings& findings);
void check_spawns(const Footprints& footprints, std::span<const Marker> markers, Severity severity, Findings& findings,
                  Plane plane = Plane::xy);
void check_passages(const Enclosure& enclosure, double agent_radius, Findings& findings);

}  // namespace splinebake
