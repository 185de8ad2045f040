#pragma once

#include "enclosure/faces.hpp"

namespace splinebake {

/// A bottleneck of the free space: two points of the walls that are nearer each other than any beside them, with no
/// wall in the circle that they span. The corner of a room is none, since it only gets narrower. All in steps.
struct Gate {
    Vec2 from, to;
    std::uint32_t from_index = 0;  ///< `from` is this vertex.
    std::uint32_t to_index = 0;    ///< `to` lies on the edge that starts at this one.

    double width() const { return length(to - from); }
    Vec2 middle() const { return (from + to) / 2; }
};

/// The gates no wider than `widest` steps, in a fixed order.
std::vector<Gate> find_gates(const Faces& faces, double widest);
/// The same, and faster where `widest` is no longer than a typical edge.
std::vector<Gate> find_narrow_gates(const Faces& faces, double widest);

/// The slot of which a gate is one end, when the flat end of a wall faces the other side.
struct Slot {
    Vec2 middle;
    double half_length = 0;  ///< Across the gate's direction; 0 if there is no slot, and `middle` is the gate's own.
    double widest = 0;
};

Slot slot_of(const Gate& gate, const Faces& faces);

/// Whether the outline from one side of a gate reaches the other within `distance` steps: a mere nick in a wall.
bool is_nick(const Gate& gate, const Rings& region, double distance);

/// Whether the tip of a wall `width` wide, at a vertex, sticks out less than `distance` from a wall that it crosses:
/// then its two sides end in inner corners side by side.
bool is_overshoot(const Rings& region, std::uint32_t vertex, double width, double distance);

/// Adds an anticlockwise rectangle that lies along a gate.
void add_bar(const Gate& gate, Vec2 middle, double half_length, double half_thickness, Rings& rings);

}  // namespace splinebake
