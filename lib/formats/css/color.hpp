#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "level/level.hpp"

namespace splinebake::formats::css {

/// Reads a name, a hexadecimal colour or a colour function. Colours outside sRGB are clamped to it.
/// `currentColor` is the caller's to resolve.
std::optional<Color> parse_color(std::string_view text);
std::optional<Color> named_color(std::string_view name);

/// "#rrggbb", or "#rrggbbaa" if it is not opaque.
std::string color_text(Color color);
/// A share from 0 to 1 as a channel's value.
std::uint8_t to_channel(double share);

}  // namespace splinebake::formats::css
