#pragma once

#include <string>

#include "formats/settings/overrides.hpp"

// Pieces of SVG markup.
namespace splinebake::formats {

/// ` name="value"`, escaped. Characters that XML cannot hold become spaces.
std::string attribute_text(std::string_view name, std::string_view value);
/// False if `text` has a character that XML cannot hold.
bool fits_xml(std::string_view text);

std::string path_data(const Path& path);
/// The fill and stroke attributes of a line whose own space is in pixels.
std::string paint_attributes(const Line& line);
/// The data-* attributes for settings and properties.
std::string setting_attributes(const Overrides& settings);

}  // namespace splinebake::formats
