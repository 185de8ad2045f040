#include "formats/css/color.hpp"

#include <fmt/format.h>

#include <charconv>
#include <span>

#include "formats/css/syntax.hpp"
#include "geometry/trig.hpp"

// The conversions follow CSS Color Module Level 4.
namespace splinebake::formats::css {
namespace {

using Triple = std::array<double, 3>;
using Matrix = std::array<Triple, 3>;

constexpr int max_function_depth = 8;

// Each leads to linear sRGB.
constexpr Matrix from_xyz_d65{
    {{3.24097, -1.53738, -0.49861}, {-0.96924, 1.87597, 0.04156}, {0.05563, -0.20398, 1.05697}}};
constexpr Matrix from_xyz_d50{
    {{3.13414, -1.61739, -0.49066}, {-0.97880, 1.91625, 0.03344}, {0.07196, -0.22898, 1.40539}}};
constexpr Matrix from_display_p3{{{1.22494, -0.22494, 0}, {-0.04206, 1.04206, 0}, {-0.01964, -0.07864, 1.09827}}};
constexpr Matrix from_a98{{{1.39836, -0.39836, 0}, {0, 1, 0}, {0, -0.04293, 1.04293}}};
constexpr Matrix from_rec2020{
    {{1.66049, -0.58764, -0.07285}, {-0.12455, 1.13290, -0.00835}, {-0.01815, -0.10058, 1.11873}}};
constexpr Matrix from_prophoto{
    {{2.03438, -0.72764, -0.30674}, {-0.22883, 1.23174, -0.00292}, {-0.00856, -0.15327, 1.16183}}};
constexpr Matrix from_cones{
    {{4.07674, -3.30771, 0.23097}, {-1.26844, 2.60976, -0.34132}, {-0.00420, -0.70342, 1.70761}}};
constexpr Matrix identity{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

constexpr Matrix oklab_to_cone_roots{{{1, 0.39634, 0.21580}, {1, -0.10556, -0.06385}, {1, -0.08948, -1.29149}}};

Triple operator*(const Matrix& matrix, const Triple& v) {
    Triple result{};
    for (std::size_t row = 0; row < 3; ++row)
        result[row] = matrix[row][0] * v[0] + matrix[row][1] * v[1] + matrix[row][2] * v[2];
    return result;
}

template <class Change>
Triple each(const Triple& v, Change change) {
    return {change(v[0]), change(v[1]), change(v[2])};
}

Triple encoded(const Triple& linear) {
    return each(linear, [](double c) { return c <= 0.0031308 ? 12.92 * c : 1.055 * std::pow(c, 1 / 2.4) - 0.055; });
}

double srgb_light(double c) { return c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4); }
double rec2020_light(double c) { return c < 0.08124 ? c / 4.5 : std::pow((c + 0.0993) / 1.0993, 1 / 0.45); }
double a98_light(double c) { return std::pow(std::max(c, 0.0), 563.0 / 256); }
double prophoto_light(double c) { return c <= 1.0 / 32 ? c / 16 : std::pow(c, 1.8); }
double linear_light(double c) { return c; }

Triple from_rgb(const Triple& rgb) {
    return each(rgb, [](double c) { return c / 255; });
}

/// The fully saturated colour of a hue in degrees.
Triple pure_hue(double hue) {
    return each({0, 120, 240}, [&](double primary) {
        return std::clamp(2 - std::abs(std::remainder(hue - primary, 360)) / 60, 0.0, 1.0);
    });
}

double share(double percent) { return std::clamp(percent / 100, 0.0, 1.0); }

Triple from_hsl(const Triple& hsl) {
    const double lightness = share(hsl[2]);
    const double chroma = (1 - std::abs(2 * lightness - 1)) * share(hsl[1]);
    return each(pure_hue(hsl[0]), [&](double c) { return lightness + (c - 0.5) * chroma; });
}

Triple from_hwb(const Triple& hwb) {
    const double total = std::max(1.0, share(hwb[1]) + share(hwb[2]));
    return each(pure_hue(hwb[0]), [&](double c) { return lerp(share(hwb[1]) / total, 1 - share(hwb[2]) / total, c); });
}

Triple from_lab(const Triple& lab) {
    const double y = (lab[0] + 16) / 116;
    const Triple xyz = each({y + lab[1] / 500, y, y - lab[2] / 200},
                            [](double f) { return f > 6.0 / 29 ? f * f * f : (116 * f - 16) * 27 / 24389; });
    return encoded(from_xyz_d50 * Triple{xyz[0] * 0.96430, xyz[1], xyz[2] * 0.82510});
}

Triple from_oklab(const Triple& lab) {
    return encoded(from_cones * each(oklab_to_cone_roots * lab, [](double root) { return root * root * root; }));
}

Triple unrolled(const Triple& lch) {
    const Vec2 ab = unit_at_degrees(lch[2]) * lch[1];
    return {lch[0], ab.x, ab.y};
}

struct Notation {
    std::string_view name;
    Triple hundred_percent;  ///< 0 marks the hue.
    Triple (*to_srgb)(const Triple&);
};

constexpr std::array<Notation, 9> notations{{
    {"rgb", {255, 255, 255}, from_rgb},
    {"rgba", {255, 255, 255}, from_rgb},
    {"hsl", {0, 100, 100}, from_hsl},
    {"hsla", {0, 100, 100}, from_hsl},
    {"hwb", {0, 100, 100}, from_hwb},
    {"lab", {100, 125, 125}, from_lab},
    {"lch", {100, 150, 0}, [](const Triple& lch) { return from_lab(unrolled(lch)); }},
    {"oklab", {1, 0.4, 0.4}, from_oklab},
    {"oklch", {1, 0.4, 0}, [](const Triple& lch) { return from_oklab(unrolled(lch)); }},
}};

template <const Matrix& ToLinear, double (*Light)(double) = linear_light>
constexpr Notation space(std::string_view name) {
    return {name, {1, 1, 1}, [](const Triple& v) { return encoded(ToLinear * each(v, Light)); }};
}

/// The spaces of the color() function.
constexpr std::array<Notation, 9> spaces{
    Notation{"srgb", {1, 1, 1}, [](const Triple& rgb) { return rgb; }},
    space<identity>("srgb-linear"),
    space<from_display_p3, srgb_light>("display-p3"),
    space<from_a98, a98_light>("a98-rgb"),
    space<from_prophoto, prophoto_light>("prophoto-rgb"),
    space<from_rec2020, rec2020_light>("rec2020"),
    space<from_xyz_d65>("xyz"),
    space<from_xyz_d65>("xyz-d65"),
    space<from_xyz_d50>("xyz-d50"),
};

std::optional<double> take_component(Scanner& scanner, double hundred_percent) {
    scanner.take_while([](char c) { return is_space(c) || c == ',' || c == '/'; });
    if (scanner.take("none")) return 0;
    if (hundred_percent == 0) return take_degrees(scanner);
    double value = 0;
    if (!scanner.take_number(value)) return std::nullopt;
    return scanner.take('%') ? value * hundred_percent / 100 : value;
}

std::optional<Color> parse_components(std::string_view name, std::span<const Notation> known, std::string_view text) {
    const auto notation = std::find_if(known.begin(), known.end(),
                                       [&](const Notation& each) { return equals_any_case(each.name, name); });
    if (notation == known.end()) return std::nullopt;
    Scanner scanner(text);
    Triple components{};
    for (std::size_t index = 0; index < components.size(); ++index) {
        const auto component = take_component(scanner, notation->hundred_percent[index]);
        if (!component) return std::nullopt;
        components[index] = *component;
    }
    const std::optional<double> alpha = scanner.done() ? 1 : take_component(scanner, 1);
    if (!alpha || !scanner.done()) return std::nullopt;
    const Triple rgb = notation->to_srgb(components);
    return Color{to_channel(rgb[0]), to_channel(rgb[1]), to_channel(rgb[2]), to_channel(*alpha)};
}

std::optional<Color> parse_hexadecimal(std::string_view digits) {
    const std::size_t width = digits.size() <= 4 ? 1 : 2;
    if (digits.size() != 3 * width && digits.size() != 4 * width) return std::nullopt;
    std::array<std::uint8_t, 4> channels{0, 0, 0, 255};
    for (std::size_t index = 0; index * width < digits.size(); ++index) {
        const char* start = digits.data() + index * width;
        if (std::from_chars(start, start + width, channels[index], 16).ptr != start + width) return std::nullopt;
        if (width == 1) channels[index] *= 17;
    }
    return Color{channels[0], channels[1], channels[2], channels[3]};
}

std::optional<Color> parse_nested(std::string_view text, int depth);

/// Mixes in sRGB whatever space is asked for, which is near enough for a flat material.
std::optional<Color> parse_mix(std::string_view arguments, int depth) {
    take_part(arguments, ",");
    std::array<Color, 2> colors;
    std::array<std::optional<double>, 2> shares;
    for (std::size_t index = 0; index < 2; ++index) {
        std::string_view part = take_part(arguments, ",");
        std::string_view first = take_part(part, " ");
        if (first.ends_with('%')) std::swap(first, part);
        const auto color = parse_nested(first, depth + 1);
        if (!color) return std::nullopt;
        colors[index] = *color;
        if (part.ends_with('%')) shares[index] = share(parse_number(part.substr(0, part.size() - 1)).value_or(0));
    }
    const double first = shares[0].value_or(1 - shares[1].value_or(0.5));
    const double second = shares[1].value_or(1 - first);
    const double weight = first * colors[0].alpha + second * colors[1].alpha;
    if (weight == 0) return Color{0, 0, 0, 0};
    const auto mixed = [&](std::uint8_t Color::*channel) {
        return to_channel(lerp(colors[0].*channel, colors[1].*channel, second * colors[1].alpha / weight) / 255);
    };
    return Color{mixed(&Color::red), mixed(&Color::green), mixed(&Color::blue),
                 to_channel(weight / std::max(1.0, first + second) / 255)};
}

std::optional<Color> parse_nested(std::string_view text, int depth) {
    text = trimmed(text);
    if (text.starts_with('#')) return parse_hexadecimal(text.substr(1));
    std::optional<Function> function = parse_function(text);
    if (!function) return named_color(text);
    if (!function->rest.empty() || depth == max_function_depth) return std::nullopt;
    std::string_view arguments = function->arguments;
    if (equals_any_case(function->name, "light-dark")) return parse_nested(take_part(arguments, ","), depth + 1);
    if (equals_any_case(function->name, "color-mix")) return parse_mix(arguments, depth);
    if (!equals_any_case(function->name, "color")) return parse_components(function->name, notations, arguments);
    const std::string_view space_name = take_word(arguments);
    return parse_components(space_name, spaces, arguments);
}

}  // namespace

std::optional<Color> parse_color(std::string_view text) { return parse_nested(text, 0); }

std::string color_text(Color color) {
    const std::string opaque = fmt::format("#{:02x}{:02x}{:02x}", color.red, color.green, color.blue);
    return color.alpha == 255 ? opaque : fmt::format("{}{:02x}", opaque, color.alpha);
}

std::uint8_t to_channel(double share) {
    return share > 0 ? static_cast<std::uint8_t>((static_cast<int>(std::min(share, 1.0) * 510) + 1) / 2) : 0;
}

}  // namespace splinebake::formats::css
