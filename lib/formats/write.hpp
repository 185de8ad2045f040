#pragma once

#include <string>
#include <vector>

#include "level/level.hpp"

// Both writers keep curves, names, roles, settings, groups, markers and properties, so that what they write bakes to
// the same shapes. Whatever cannot be kept adds a warning with the code "lossy".
namespace splinebake {

std::string write_svg(const Level& level, std::vector<Diagnostic>& warnings);
std::string write_json(const Level& level, std::vector<Diagnostic>& warnings);

}  // namespace splinebake
