#pragma once

#include "look/visual.hpp"
#include "shape/layout.hpp"

// All that keeps faces out of one plane, where they would flicker. Each is lifted by a whole number of layers.

namespace splinebake {

/// Puts visuals of a mould above all that it has so far.
void add_above(Look above, Look& look);
/// Puts each in the lowest layer in which it overlaps none of the look's.
void add_clear_of(Look more, Look& look);

/// A level's looks, and how each part is moved to keep clear of the others.
struct Stack {
    struct Shift {
        int layer = 0;
        double z = 0;  ///< Of flat decor that goes behind a thick shape, or in front of one.
        Vec2 nudge;    ///< Of a shared mesh, which keeps its walls out of the planes of other walls.
    };

    std::vector<Look> looks;    ///< For each mould.
    std::vector<Shift> shifts;  ///< For each part.
    double layer_height = 0;    ///< Metres.
    int top_layer = 0;
};

/// `whole` holds the level.
Stack stack(const Plan& plan, const Layout& layout, std::vector<Look> looks, const Box& whole);

}  // namespace splinebake
