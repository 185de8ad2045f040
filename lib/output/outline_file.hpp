#pragma once

#include "flat/things.hpp"
#include "text/json_writer.hpp"

namespace splinebake {

/// A level's 2D data as the members of a JSON object. `outline` is that of the level's play area.
void write_outline(const BakedLevel& baked, const Outline& outline, const flat::Things& things, JsonWriter& json);

}  // namespace splinebake
