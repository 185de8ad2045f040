#include "formats/svg/gradient.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "formats/css/color.hpp"

namespace splinebake::formats::svg {
namespace {

constexpr double hard_edge = 1e9;

double difference(Color a, Color b) {
    return std::max(
        {std::abs(a.red - b.red), std::abs(a.green - b.green), std::abs(a.blue - b.blue), std::abs(a.alpha - b.alpha)});
}

/// Circles grow from the focus at 0 to the unit circle at 1, and on. This is the last of them that passes through a
/// point. With the focus outside, they fill only a cone.
std::optional<double> place_on_circles(Vec2 point, const Focus& focus) {
    const Vec2 away = point - focus.centre;
    const double growth = 1 - focus.radius;
    const double a = dot(focus.centre, focus.centre) - growth * growth;
    const double b = focus.radius * growth - dot(away, focus.centre);
    const double c = dot(away, away) - focus.radius * focus.radius;
    const auto has_radius = [&](double place) { return focus.radius + place * growth >= 0; };
    if (std::abs(a) < 1e-9) return b != 0 && has_radius(c / (2 * b)) ? std::optional(c / (2 * b)) : std::nullopt;
    if (b * b < a * c) return std::nullopt;
    const double spread = std::sqrt(b * b - a * c) / std::abs(a);
    for (const double place : {b / a + spread, b / a - spread}) {
        if (has_radius(place)) return place;
    }
    return std::nullopt;
}

}  // namespace

Color Ramp::at(double place) const {
    if (spread == Spread::repeat) place -= std::floor(place);
    if (spread == Spread::reflect) place = 1 - std::abs(place - 2 * std::floor(place / 2) - 1);
    const auto after =
        std::partition_point(stops.begin(), stops.end(), [&](const Stop& stop) { return stop.offset <= place; });
    if (after == stops.begin()) return after->color;
    const Stop& from = *(after - 1);
    if (after == stops.end()) return from.color;
    const double share = (place - from.offset) / (after->offset - from.offset);
    const auto mix = [&](std::uint8_t Color::*channel) {
        return css::to_channel(lerp(from.color.*channel, after->color.*channel, share) / 255);
    };
    return {mix(&Color::red), mix(&Color::green), mix(&Color::blue), mix(&Color::alpha)};
}

double Ramp::steepness() const {
    double most = spread == Spread::repeat ? difference(stops.front().color, stops.back().color) * hard_edge : 0;
    for (std::size_t stop = 1; stop < stops.size(); ++stop) {
        most = std::max(most, difference(stops[stop - 1].color, stops[stop].color) /
                                  std::max(stops[stop].offset - stops[stop - 1].offset, 1 / hard_edge));
    }
    return most;
}

int side_for(double pixels, int least, int most) {
    int side = least;
    while (side < most && side < pixels) side *= 2;
    return side;
}

// Mirrored repeats are drawn out, since not every engine has them.
GradientImage plan_linear(const Ramp& ramp) {
    GradientImage image{.width = side_for(ramp.steepness(), 256, 2048), .clamps = ramp.spread == Spread::pad};
    // The first and the last pixel hold what lies beyond the ends.
    const double margin = image.clamps ? 0.51 / image.width : 0;
    image.to_uv = {{ramp.spread == Spread::reflect ? 0.5 : 1 - 2 * margin, 0}, {0, 0}, {margin, 0.5}};
    return image;
}

Bitmap draw_linear(const Ramp& ramp, const GradientImage& image) {
    Bitmap bitmap{image.width, 1};
    for (int x = 0; x < image.width; ++x)
        bitmap.pixels.push_back(ramp.at(((x + 0.5) / image.width - image.to_uv.origin.x) / image.to_uv.x_axis.x));
    return bitmap;
}

GradientImage plan_radial(const Ramp& ramp, const Focus& focus, const Box& covered, double pixels_a_radius,
                          int most_pixels) {
    const double narrowest = 1 - length(focus.centre) - focus.radius;
    // Filtering is exact between stops, and strays by about two levels at a stop.
    const double detail = std::min(pixels_a_radius, narrowest > 0 ? ramp.steepness() / narrowest / 4 : HUGE_VAL);
    Box box = covered;
    if (ramp.spread == Spread::pad && narrowest > 0) {
        // All outside the last circle is one colour. Shapes of any size can share an image of that circle.
        const auto within = [](Vec2 point) {
            return Vec2{std::clamp(point.x, -1.0, 1.0), std::clamp(point.y, -1.0, 1.0)};
        };
        box = {within(covered.low), within(covered.high)};
        if (2 * detail <= most_pixels || std::min(box.size().x, box.size().y) <= 0) box = {{-1, -1}, {1, 1}};
    }
    GradientImage image{side_for(box.size().x * detail, 32, most_pixels),
                        side_for(box.size().y * detail, 32, most_pixels)};
    const Vec2 margin{1.0 / image.width, 1.0 / image.height};
    image.to_uv = Transform::translation(margin) *
                  Transform::scaling((1 - 2 * margin.x) / box.size().x, (1 - 2 * margin.y) / box.size().y) *
                  Transform::translation(-box.low);
    return image;
}

Bitmap draw_radial(const Ramp& ramp, const Focus& focus, const GradientImage& image) {
    Bitmap bitmap{image.width, image.height};
    const Transform from_pixels = image.to_uv.inverse() * Transform::scaling(1.0 / image.width, 1.0 / image.height);
    Color clear = ramp.stops.back().color;
    clear.alpha = 0;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const std::optional<double> place = place_on_circles(from_pixels.point({x + 0.5, y + 0.5}), focus);
            bitmap.pixels.push_back(place ? ramp.at(*place) : clear);
        }
    }
    return bitmap;
}

}  // namespace splinebake::formats::svg
