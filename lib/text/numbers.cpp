#include "text/numbers.hpp"

// Not std::from_chars, which the standard libraries of Emscripten and macOS lack for floating point.
#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <array>
#include <cmath>

namespace splinebake {

std::optional<double> leading_number(std::string_view text) {
    double value = 0;
    if (fast_float::from_chars(text.data(), text.data() + text.size(), value).ec == std::errc::invalid_argument)
        return std::nullopt;
    return value;
}

void append_decimal(double number, int decimals, std::string& text) {
    constexpr std::array powers{1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};
    const double scaled = std::abs(number) * powers[decimals] + 0.5;
    if (!(scaled < 1e18)) {
        text += fmt::format("{:.0f}", number);
        return;
    }
    // A level's art has millions of numbers, and whole numbers print several times as fast.
    auto whole = static_cast<std::uint64_t>(scaled);
    if (number < 0 && whole > 0) text += '-';
    for (; decimals > 0 && whole % 10 == 0; --decimals) whole /= 10;
    std::array<char, 24> digits;
    std::size_t first = digits.size();
    for (int place = 0; whole > 0 || place <= decimals; ++place, whole /= 10) {
        if (place == decimals && place > 0) digits[--first] = '.';
        digits[--first] = static_cast<char>('0' + whole % 10);
    }
    text.append(digits.data() + first, digits.size() - first);
}

}  // namespace splinebake
