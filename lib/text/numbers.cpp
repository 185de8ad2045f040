#include "text/numbers.hpp"

// Not std::from_chars, which the standard libraries of Emscripten and macOS lack for floating point.
#include <fast_float/fast_float.h>

namespace splinebake {

std::optional<double> leading_number(std::string_view text) {
    double value = 0;
    if (fast_float::from_chars(text.data(), text.data() + text.size(), value).ec == std::errc::invalid_argument)
        return std::nullopt;
    return value;
}

}  // namespace splinebake
