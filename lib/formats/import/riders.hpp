#pragma once

#include "formats/import/import.hpp"

namespace splinebake::formats {

/// Gives a path to each line that rides on another, among the placed lines from `first` on.
void settle_riders(std::size_t first, Import& reading);

}  // namespace splinebake::formats
