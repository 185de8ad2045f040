#pragma once

#include "shape/shaper.hpp"
#include "shape/sweeping.hpp"

namespace splinebake {

/// A flat figure as it is seen, with its cuts made.
struct Region {
    Surface surface;
    std::function<Surface(Sheet)> map;     ///< Gives a part of the sheet its UVs and heights, as the surface got them.
    std::shared_ptr<const Ground> ground;  ///< If there is one, the surface is level and has yet to be laid on it.
};

using Form = std::variant<Region, Sweep>;

/// There are several where a textured stroke crosses itself. They point into the shaper. Throws TooComplex.
std::vector<Form> forms_of(Shaper& shaper, const Coating& coating);

}  // namespace splinebake
