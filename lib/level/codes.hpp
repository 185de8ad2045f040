#pragma once

#include <array>
#include <string_view>

namespace splinebake {

struct CodeInfo {
    std::string_view code;
    std::string_view meaning;
};

/// The diagnostics that a readable level can have, and so those that can be allowed.
inline constexpr std::array allowable_codes{
    CodeInfo{"leak", "The arena is not enclosed"},
    CodeInfo{"open-island", "An island is not closed"},
    CodeInfo{"spawn-blocked", "A spawn overlaps a collider"},
    CodeInfo{"island-outside", "An island lies outside every arena"},
    CodeInfo{"self-intersection", "An arena or island crosses itself"},
    CodeInfo{"loops-cross", "Two closed arena or island lines cross"},
    CodeInfo{"pinch", "A gap is too narrow for the agent"},
    CodeInfo{"unreachable", "The agent cannot get to a room from a spawn"},
    CodeInfo{"out-of-reach", "The agent cannot get to a marker, a pickup or a trigger from a spawn"},
    CodeInfo{"empty-navmesh", "The navigation mesh is empty"},
    CodeInfo{"thin-collider", "The agent can jump a collider in one frame"},
    CodeInfo{"arena-fill", "A fill in an arena looks like a wall, or like a mere floor"},
    CodeInfo{"multi-level", "Walls pass over each other, which one plan view cannot show"},
    CodeInfo{"unsupported", "Something visible in the source was not baked"},
    CodeInfo{"empty", "There is nothing to bake"},
    CodeInfo{"small-level", "The level is smaller than its depth"},
    CodeInfo{"solid-page", "Colliders cover nearly all the page"},
    CodeInfo{"several-pages", "All pages of a drawing are baked as one level"},
    CodeInfo{"bad-value", "A value is malformed, and is treated as a browser treats it"},
    CodeInfo{"unknown-key", "A key is misspelt or unknown"},
    CodeInfo{"unused-rule", "A rule matches nothing"},
    CodeInfo{"unpainted", "A line is named for a role but has no paint"},
    CodeInfo{"empty-line", "A line has no points"},
    CodeInfo{"duplicate-prefab", "Two prefabs have one name"},
    CodeInfo{"duplicate-key", "A key is given twice"},
    CodeInfo{"tight-bend", "A bend is too tight for the section that is swept round it"},
    CodeInfo{"sloping-wall", "A wall slopes, and looks like a floor"},
    CodeInfo{"upright-floor", "A floor is baked in an upright level"},
    CodeInfo{"no-effect", "A setting cannot act where it is written"},
    CodeInfo{"steep-junction", "Two roads meet too steeply to be eased into each other"},
    CodeInfo{"not-joined", "Walls or floors that touch are too intricate to unite"},
    CodeInfo{"unused-cutout", "A cut-out has nothing to cut"},
    CodeInfo{"changed-source", "A drawing has changed since it was imported"},
};

}  // namespace splinebake
