#pragma once

#include "formats/import/import.hpp"

namespace splinebake::formats::svg {

/// On the root: how many CSS pixels make a metre.
inline constexpr std::string_view scale_attribute = "data-pixels-per-unit";
/// On the root: the pixel of the page that is the level's origin, as "x y".
inline constexpr std::string_view origin_attribute = "data-origin";
/// On the root: xy or xz.
inline constexpr std::string_view plane_attribute = "data-plane";
/// On the root: a JSON list of the rules that acted before the level was converted.
inline constexpr std::string_view rules_attribute = "data-applied-rules";
/// A JSON object, for the properties that a plain data-* attribute cannot hold.
inline constexpr std::string_view properties_attribute = "data-properties";

inline constexpr std::string_view sensible_scale = "a number from 0.000001 to 1000000000";
inline bool is_sensible_scale(double pixels_per_unit) { return pixels_per_unit >= 1e-6 && pixels_per_unit <= 1e9; }

/// Adds all that an SVG file draws to the level. Throws InputError.
void read(const SourceFile& file, Import& reading);

}  // namespace splinebake::formats::svg
