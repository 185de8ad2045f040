#include "formats/svg/style.hpp"

#include "formats/css/color.hpp"
#include "formats/css/syntax.hpp"
#include "formats/settings/overrides.hpp"

namespace splinebake::formats::svg {
namespace {

using Text = std::string_view;

std::optional<Paint> parse_plain_paint(Text text) {
    constexpr std::array<Text, 5> keywords{"none", "?", "currentColor", "context-fill", "context-stroke"};
    if (const auto kind = find_keyword<Paint::Kind>(text, keywords); kind && kind != Paint::Kind::color)
        return Paint{*kind};
    const auto color = css::parse_color(text.substr(0, text.find("icc-color(")));
    if (!color) return std::nullopt;
    return Paint{Paint::Kind::color, *color};
}

std::optional<Paint> parse_paint(Text text) {
    const auto server = parse_url(text);
    if (!server) return parse_plain_paint(text);
    const Text fallback = css::parse_function(text)->rest;
    std::optional<Paint> paint = fallback.empty() ? Paint{} : parse_plain_paint(fallback);
    if (paint) paint->server = *server;
    return paint;
}

std::optional<Length> parse_size(Text text) {
    const auto length = parse_length(text);
    return length && length->value >= 0 ? length : std::nullopt;
}

std::optional<Length> parse_font_size(Text text) {
    constexpr std::array<Text, 7> keywords{"xx-small", "x-small", "small", "medium", "large", "x-large", "xx-large"};
    constexpr std::array<double, 7> pixels{9, 10, 13, 16, 18, 24, 32};
    if (const auto index = find_keyword<std::size_t>(text, keywords)) return Length{pixels[*index]};
    if (text == "larger" || text == "smaller") return Length{text == "larger" ? 1.2 : 1 / 1.2, Length::Unit::em};
    return parse_size(text);
}

std::optional<double> parse_miter_limit(Text text) {
    const auto number = parse_number(text);
    if (!number || *number < 1) return std::nullopt;
    return std::min(*number, find_setting("miterLimit")->range.high);
}

std::optional<FillRule> parse_fill_rule(Text text) { return find_keyword<FillRule>(text, fill_rule_names); }
std::optional<Cap> parse_cap(Text text) { return find_keyword<Cap>(text, cap_names); }
std::optional<Join> parse_join(Text text) { return find_keyword<Join>(text, join_names); }

std::optional<bool> parse_visibility(Text text) {
    constexpr std::array<Text, 3> keywords{"visible", "hidden", "collapse"};
    const auto index = find_keyword<int>(text, keywords);
    return index ? std::optional(*index == 0) : std::nullopt;
}

std::optional<bool> is_displayed(Text text) { return !equals_any_case(text, "none"); }
std::optional<bool> shows_overflow(Text text) {
    return equals_any_case(text, "visible") || equals_any_case(text, "auto");
}
std::optional<bool> is_non_scaling(Text text) { return starts_any_case(text, "non-scaling-stroke"); }
std::optional<bool> keeps_pixels(Text text) {
    return equals_any_case(text, "pixelated") || equals_any_case(text, "crisp-edges") ||
           equals_any_case(text, "optimizeSpeed");
}
std::optional<bool> is_not_normal(Text text) { return !equals_any_case(text, "normal"); }
std::optional<bool> is_own_box(Text text) { return !equals_any_case(text, "view-box"); }
/// Whatever a paint-order leaves out follows in the usual order.
std::optional<bool> paints_stroke_first(Text text) { return text.find("stroke") < text.find("fill"); }

std::optional<Text> unless_none(Text text) { return equals_any_case(text, "none") ? Text() : text; }
/// An effect takes a function, such as url(). A browser passes over any other value, such as mask="true".
std::optional<Text> parse_effect(Text text) { return contains(text, "(") || text.ends_with("-box") ? text : Text(); }
std::optional<bool> is_alpha(Text text) { return equals_any_case(text, "alpha"); }
std::optional<std::optional<bool>> parse_mask_mode(Text text) {
    return std::make_optional(equals_any_case(text, "match-source") ? std::nullopt : is_alpha(text));
}
std::optional<Text> check_dashes(Text text) { return parse_dashes(text, {}) ? unless_none(text) : std::nullopt; }
std::optional<Text> check_transform(Text text) { return parse_transform(text, {}) ? unless_none(text) : std::nullopt; }
std::optional<Text> check_origin(Text text) { return parse_origin(text, {}) ? unless_none(text) : std::nullopt; }

template <class Value, class Owner>
constexpr bool is_inherited(Value Owner::* /*member*/) {
    return std::is_same_v<Owner, InheritedStyle>;
}

/// A shorthand has several members.
template <auto Parse, auto... Members>
constexpr Property property(Text name) {
    return {name,
            [](Text text, Style& style) {
                const auto value = Parse(text);
                if (value) ((style.*Members = *value), ...);
                return value.has_value();
            },
            [](const Style& from, Style& to) { ((to.*Members = from.*Members), ...); }, (is_inherited(Members) && ...)};
}

constexpr std::array properties{
    property<parse_paint, &Style::fill>("fill"),
    property<parse_paint, &Style::stroke>("stroke"),
    property<parse_size, &Style::stroke_width>("stroke-width"),
    property<check_transform, &Style::transform>("transform"),
    property<parse_plain_paint, &Style::color>("color"),
    property<parse_share, &Style::opacity>("opacity"),
    property<parse_share, &Style::fill_opacity>("fill-opacity"),
    property<parse_share, &Style::stroke_opacity>("stroke-opacity"),
    property<parse_fill_rule, &Style::fill_rule>("fill-rule"),
    property<parse_fill_rule, &Style::clip_rule>("clip-rule"),
    property<parse_join, &Style::join>("stroke-linejoin"),
    property<parse_cap, &Style::cap>("stroke-linecap"),
    property<parse_miter_limit, &Style::miter_limit>("stroke-miterlimit"),
    property<check_dashes, &Style::dashes>("stroke-dasharray"),
    property<parse_length, &Style::dash_offset>("stroke-dashoffset"),
    property<parse_font_size, &Style::font_size>("font-size"),
    property<parse_visibility, &Style::visible>("visibility"),
    property<is_displayed, &Style::displayed>("display"),
    property<paints_stroke_first, &Style::fill_on_top>("paint-order"),
    property<shows_overflow, &Style::overflow_visible>("overflow"),
    property<is_non_scaling, &Style::non_scaling_stroke>("vector-effect"),
    property<check_origin, &Style::transform_origin>("transform-origin"),
    property<is_own_box, &Style::transforms_own_box>("transform-box"),
    property<parse_effect, &Style::clip_path>("clip-path"),
    property<parse_effect, &Style::mask>("mask"),
    property<parse_effect, &Style::mask>("mask-image"),
    property<is_alpha, &Style::is_alpha_mask>("mask-type"),
    property<parse_mask_mode, &Style::masks_by_alpha>("mask-mode"),
    property<parse_effect, &Style::filter>("filter"),
    property<is_not_normal, &Style::blends>("mix-blend-mode"),
    property<parse_effect, &Style::marker_start, &Style::marker_middle, &Style::marker_end>("marker"),
    property<parse_effect, &Style::marker_start>("marker-start"),
    property<parse_effect, &Style::marker_middle>("marker-mid"),
    property<parse_effect, &Style::marker_end>("marker-end"),
    property<parse_plain_paint, &Style::stop_color>("stop-color"),
    property<parse_share, &Style::stop_opacity>("stop-opacity"),
    property<keeps_pixels, &Style::is_pixelated>("image-rendering"),
};

}  // namespace

bool Property::apply(Text value, const Style& parent, Style& style) const {
    const bool unset = equals_any_case(value, "unset") || equals_any_case(value, "revert");
    if (equals_any_case(value, "inherit") || (unset && inherited)) {
        copy(parent, style);
    } else if (unset || equals_any_case(value, "initial")) {
        copy(Style{}, style);
    } else {
        return value.empty() || parse(value, style);
    }
    return true;
}

const Property* find_property(Text name) {
    for (const Property& candidate : properties) {
        if (equals_any_case(candidate.name, name)) return &candidate;
    }
    return nullptr;
}

std::optional<double> parse_share(Text text) {
    const bool is_percentage = text.ends_with('%');
    const auto number = parse_number(text.substr(0, text.size() - (is_percentage ? 1 : 0)));
    if (!number) return std::nullopt;
    return std::clamp(is_percentage ? *number / 100 : *number, 0.0, 1.0);
}

std::optional<Text> parse_url(Text text) {
    const auto function = starts_any_case(text, "url") ? css::parse_function(text) : std::nullopt;
    if (!function) return std::nullopt;
    const Text inside = function->arguments;
    const bool quoted = inside.size() >= 2 && (inside.front() == '"' || inside.front() == '\'');
    return quoted ? inside.substr(1, inside.size() - 2) : inside;
}

std::optional<std::vector<double>> parse_dashes(Text text, const Metrics& metrics) {
    constexpr std::size_t max_dash_lengths = 100'000;
    std::vector<double> dashes;
    if (equals_any_case(text, "none")) return dashes;
    for (Scanner scanner(text); !scanner.done(); scanner.skip_separator()) {
        const auto length = take_length(scanner);
        if (!length || length->value < 0 || dashes.size() == max_dash_lengths) return std::nullopt;
        dashes.push_back(metrics.resolve(*length, Axis::diagonal));
    }
    return dashes;
}

}  // namespace splinebake::formats::svg
