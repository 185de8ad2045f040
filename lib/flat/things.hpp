#pragma once

#include "flat/shape.hpp"

namespace splinebake::flat {

inline constexpr int none = -1;

/// One of the shapes, in its place.
struct PlacedShape {
    int shape = none;
    Vec2 origin;
};

struct Body {
    const splinebake::Body* motion = nullptr;
    std::string name;
    Properties properties;
    PlacedShape solid;
    int carrier = none;    ///< It comes earlier.
    int hinged_to = none;  ///< Also for a hinge to the level.
};

struct Trigger {
    std::string name;
    Properties properties;
    const Item* item = nullptr;  ///< Its first line.
    PlacedShape sensor;
    Vec2 position;
    int body = none;
    double path_cost = 1;
};

/// All that a 2D engine's physics needs of a level. It points into the BakedLevel that it was made from.
struct Things {
    Shape walls;
    std::vector<Shape> shapes;  ///< Copies of a prefab share theirs.
    std::vector<Body> bodies;
    std::vector<Trigger> triggers;  ///< Pickups too.

    std::vector<int> body_numbers;    ///< For each of the plan's bodies: which of these it is, or moves with.
    std::vector<int> pickup_numbers;  ///< For each of the plan's bodies: the trigger that it is, or is a part of.

    int body_of(int body) const { return body == no_body ? none : body_numbers[body]; }
    int pickup_of(int body) const { return body == no_body ? none : pickup_numbers[body]; }
};

/// Throws InputError past a limit.
Things things_of(const BakedLevel& baked, const Outline& outline, bool wants_convex_walls);

}  // namespace splinebake::flat
