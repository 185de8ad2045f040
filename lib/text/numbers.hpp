#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace splinebake {

/// The decimal number that the text starts with, correctly rounded. One out of range is infinity or zero.
std::optional<double> leading_number(std::string_view text);

/// Adds a number with at most so many decimals, up to 9, and no zeros at their end.
void append_decimal(double number, int decimals, std::string& text);

}  // namespace splinebake
