#pragma once

#include "flat/art.hpp"
#include "text/json_writer.hpp"

namespace splinebake {

/// The members that a .level2d has beyond those of an outline file.
void write_art(const Plan& plan, const flat::Art& art, JsonWriter& json);

}  // namespace splinebake
