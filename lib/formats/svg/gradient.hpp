#pragma once

#include <vector>

#include "image/bitmap.hpp"

namespace splinebake::formats::svg {

enum class Spread { pad, reflect, repeat };

/// The colours along a gradient, from 0 at its start to 1 at its end.
struct Ramp {
    struct Stop {
        double offset = 0;
        Color color;

        friend auto operator<=>(const Stop&, const Stop&) = default;
    };

    std::vector<Stop> stops;  ///< At least one, in order.
    Spread spread = Spread::pad;

    Color at(double place) const;
    /// The most that a channel changes over a length of 1, were it to go on so; huge at a hard edge.
    double steepness() const;

    friend auto operator<=>(const Ramp&, const Ramp&) = default;
};

/// A gradient as an image, and the way there from the gradient's own space.
struct GradientImage {
    int width = 0, height = 1;
    Transform to_uv;
    bool clamps = true;
};

/// For a linear gradient, which runs along x from 0 to 1.
GradientImage plan_linear(const Ramp& ramp);
Bitmap draw_linear(const Ramp& ramp, const GradientImage& image);

/// The first circle of a radial gradient, in the space where its last is the unit circle.
struct Focus {
    Vec2 centre;
    double radius = 0;
};

/// `covered` is the box to be painted, and `pixels_a_radius` the finest detail that is worth keeping.
GradientImage plan_radial(const Ramp& ramp, const Focus& focus, const Box& covered, double pixels_a_radius,
                          int most_pixels);
Bitmap draw_radial(const Ramp& ramp, const Focus& focus, const GradientImage& image);

/// The power of two that is no less than `pixels`, within the two bounds.
int side_for(double pixels, int least, int most);

}  // namespace splinebake::formats::svg
