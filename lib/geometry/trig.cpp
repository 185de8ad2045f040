#include "geometry/trig.hpp"

namespace splinebake {
namespace {

/// Taylor series for the remainder, which is at most an eighth of a turn.
Vec2 unit_at(double quarter_turns, double remainder) {
    const double squared = remainder * remainder;
    double cosine = 1;
    double sine = 1;
    for (int n = 18; n > 0; n -= 2) {
        cosine = 1 - cosine * squared / (n * (n - 1));
        sine = 1 - sine * squared / (n * (n + 1));
    }
    Vec2 unit{cosine, sine * remainder};
    const double quadrant = quarter_turns - 4 * std::floor(quarter_turns / 4);
    if (quadrant == 1 || quadrant == 3) unit = turned_left(unit);
    return (quadrant >= 2 ? -unit : unit) + Vec2{};  // Adding zero turns -0 into 0.
}

/// For a slope from 0 to 1. Halving the angle twice makes the series converge quickly.
double arc_tangent(double slope) {
    for (int halving = 0; halving < 2; ++halving) slope /= 1 + std::sqrt(1 + slope * slope);
    double sum = 0;
    for (int n = 23; n > 0; n -= 2) sum = 1.0 / n - slope * slope * sum;
    return 4 * slope * sum;
}

}  // namespace

Vec2 unit_at_radians(double angle) {
    const double quarter_turns = std::round(angle / (pi / 2));
    return unit_at(quarter_turns, angle - quarter_turns * (pi / 2));
}

Vec2 unit_at_degrees(double angle) {
    angle = std::fmod(angle, 360);
    const double quarter_turns = std::round(angle / 90);
    return unit_at(quarter_turns, (angle - quarter_turns * 90) * (pi / 180));
}

double angle_of(Vec2 vector) {
    const double x = std::abs(vector.x);
    const double y = std::abs(vector.y);
    if (x == 0 && y == 0) return 0;
    double angle = y <= x ? arc_tangent(y / x) : pi / 2 - arc_tangent(x / y);
    if (vector.x < 0) angle = pi - angle;
    return vector.y < 0 ? -angle : angle;
}

}  // namespace splinebake
