#pragma once

#include <optional>

#include "formats/text/scanner.hpp"
#include "geometry/transform.hpp"

namespace splinebake::formats::svg {

inline constexpr double default_font_size = 16;

/// Absolute units are already user units, which are CSS pixels until a transform scales them.
struct Length {
    enum class Unit { user, percent, em, rem, vw, vh, vmin, vmax };

    double value = 0;
    Unit unit = Unit::user;
};

enum class Axis { x, y, diagonal };

/// What relative lengths refer to.
struct Metrics {
    Vec2 viewport;
    Vec2 page;
    double font_size = default_font_size;
    double root_font_size = default_font_size;

    double resolve(Length length, Axis axis) const;
};

std::optional<Length> take_length(Scanner& scanner);
std::optional<Length> parse_length(std::string_view text);

/// Reads a transform list, as an attribute or as CSS. Percentages refer to the viewport of `metrics`.
std::optional<Transform> parse_transform(std::string_view text, const Metrics& metrics);
/// Reads a transform-origin. Percentages refer to the viewport of `metrics`.
std::optional<Vec2> parse_origin(std::string_view text, const Metrics& metrics);

/// Reads a viewBox, unless it is malformed or has a negative size.
std::optional<Box> parse_view_box(std::string_view text);
/// Maps `view` into a viewport of `size` at the origin, as a preserveAspectRatio asks.
Transform fit_view_box(const Box& view, Vec2 size, std::string_view aspect);

}  // namespace splinebake::formats::svg
