#pragma once

#include "look/visual.hpp"
#include "shape/shaper.hpp"
#include "terrain/bare.hpp"

namespace splinebake {

/// What its neighbours make of a mould's skin.
struct SkinSetting {
    std::optional<Sheet> sheet;  ///< What the skin goes round, in place of the mould's own shape.
    FindBare find_bare;
};

/// Gives each form of a mould its coat, bevel and skin. If a sweep bends too tightly, it says where. Throws TooComplex.
Look look_of(Shaper& shaper, std::optional<Vec3>& tight_bend, const SkinSetting& setting = {});

}  // namespace splinebake
