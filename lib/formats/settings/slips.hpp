#pragma once

#include "formats/settings/overrides.hpp"
#include "formats/text/warnings.hpp"

// Unknown keys become properties and unknown codes silence nothing, so a slip in either would pass unseen.
namespace splinebake::formats {

/// Warns of each entry of an `allow` that is no diagnostic code. `source` says where it was written.
void warn_of_unknown_codes(const Overrides& settings, std::string_view source, Place place, Warnings& warnings);

/// The key of a JSON line that `key` spells, in any style, if that is too particular to be a game's own property.
std::string_view meant_drawing_key(std::string_view key);

/// Warns of properties that are a slip for `friction` or `restitution`.
void warn_of_physics_slips(const Level& level, Warnings& warnings);

}  // namespace splinebake::formats
