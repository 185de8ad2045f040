#pragma once

#include "formats/svg/length.hpp"
#include "level/level.hpp"

namespace splinebake::formats::svg {

struct Paint {
    enum class Kind { none, color, current_color, context_fill, context_stroke };

    Kind kind = Kind::none;  ///< With a server, this is the fallback.
    Color color;
    std::string_view server;  ///< The reference to a gradient or a pattern.
};

inline constexpr Color black{0, 0, 0};

/// A CSS custom property, in a list that leads to those of the ancestors.
struct Variable {
    std::string_view name;
    std::string_view value;
    const Variable* outer = nullptr;
};

/// The properties that children take over.
struct InheritedStyle {
    Paint fill{Paint::Kind::color, black};
    Paint stroke;
    Paint color{Paint::Kind::color, black};
    double fill_opacity = 1;
    double stroke_opacity = 1;
    FillRule fill_rule = FillRule::nonzero;
    FillRule clip_rule = FillRule::nonzero;
    Length stroke_width{1};
    Join join = Join::miter;
    Cap cap = Cap::butt;
    double miter_limit = 4;
    std::string_view dashes;
    Length dash_offset;
    Length font_size{default_font_size};
    bool visible = true;
    bool fill_on_top = false;
    std::string_view marker_start;
    std::string_view marker_middle;
    std::string_view marker_end;
    const Variable* variables = nullptr;
    bool is_pixelated = false;
};

/// The computed style of an element. Its text lives as long as the Cascade that computed it.
struct Style : InheritedStyle {
    bool displayed = true;
    double opacity = 1;
    bool overflow_visible = false;
    bool non_scaling_stroke = false;
    std::string_view transform;
    std::string_view transform_origin;
    bool transforms_own_box = false;
    std::string_view clip_path;
    std::string_view mask;
    std::string_view filter;
    bool blends = false;
    Paint stop_color{Paint::Kind::color, black};
    double stop_opacity = 1;
    const Variable* geometry = nullptr;  ///< What CSS says in place of attributes such as `width`, the strongest first.
    bool is_alpha_mask = false;          ///< The mask-type of a mask.
    std::optional<bool> masks_by_alpha;  ///< The mask-mode of what is masked, which is stronger.
};

struct Property {
    std::string_view name;
    /// Leaves the style alone and returns false if the value is invalid.
    bool (*parse)(std::string_view value, Style& style);
    void (*copy)(const Style& from, Style& to);
    bool inherited;

    /// Like `parse`, but also knows `inherit`, `initial` and `unset`.
    bool apply(std::string_view value, const Style& parent, Style& style) const;
};

/// Null for a property that has no bearing on the bake.
const Property* find_property(std::string_view name);

/// Reads a number or a percentage, such as an opacity, and keeps it from 0 to 1.
std::optional<double> parse_share(std::string_view text);

/// What `url(...)` at the start of `text` holds.
std::optional<std::string_view> parse_url(std::string_view text);
/// Reads a stroke-dasharray; nothing if it is invalid.
std::optional<std::vector<double>> parse_dashes(std::string_view text, const Metrics& metrics);

}  // namespace splinebake::formats::svg
