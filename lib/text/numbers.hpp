#pragma once

#include <optional>
#include <string_view>

namespace splinebake {

/// The decimal number that the text starts with, correctly rounded. One out of range is infinity or zero.
std::optional<double> leading_number(std::string_view text);

}  // namespace splinebake
