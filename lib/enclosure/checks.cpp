#include "enclosure/checks.hpp"

#include "enclosure/heights.hpp"

namespace splinebake {

std::vector<Diagnostic> check_level(const Plan& plan, const Footprints& footprints, const Enclosure* enclosure,
                                    const Floors& floors, const CheckOptions& options) {
    Findings findings(plan);
    const bool must_be_enclosed = enclosure != nullptr && footprints.must_be_enclosed;
    const Footprints& shown = enclosure != nullptr ? enclosure->footprints() : footprints;
    // Where an arena leaks, every island in it is outside, and saying so would only bury the cause.
    if (must_be_enclosed && !check_leaks(*enclosure, findings)) {
        check_ramps(*enclosure, floors, options.agent_radius, findings);
        check_islands_are_inside(*enclosure, findings);
    }
    if (must_be_enclosed) check_levels(shown, findings);
    check_arena_fills(shown, findings);
    check_islands_are_closed(footprints, options.snap, findings);
    check_spawns(footprints, plan.markers, must_be_enclosed ? Severity::error : Severity::warning, findings,
                 options.plane);
    check_crossings(shown, findings);
    if (enclosure != nullptr && options.agent_radius > 0) check_passages(*enclosure, options.agent_radius, findings);
    if (options.max_step > 0)
        check_thickness(shown, enclosure != nullptr ? &enclosure->walls() : nullptr, options, findings);

    return findings.take();
}

}  // namespace splinebake
