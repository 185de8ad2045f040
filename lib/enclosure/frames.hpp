#pragma once

#include "enclosure/footprints.hpp"

namespace splinebake {

/// The union of all walls but those that only frame the arena lines, such as a border drawn round the page. Nothing if
/// there is no frame.
std::optional<Rings> union_without_frames(const Footprints& footprints);

}  // namespace splinebake
