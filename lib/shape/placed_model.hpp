#pragma once

#include "level/model.hpp"
#include "shape/layout.hpp"

namespace splinebake {

/// The model of a mould's item, in the mould's space.
inline Model model_of(const Mould& mould) {
    const auto [x, y, origin] = mould.frame.distortion;
    return mould.item->model->moved({with_z(x, 0),
                                     with_z(y, 0),
                                     {0, 0, std::sqrt(std::abs(cross(x, y)))},
                                     with_z(origin, z_range(mould.item->course.path).low.x)});
}

}  // namespace splinebake
