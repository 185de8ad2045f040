#pragma once

#include "plan/plan.hpp"

namespace splinebake {

/// Where a body's pivot is at some time, in the level's space, while whatever carries it stands still.
struct Stop {
    float seconds = 0;
    Vec3 place;
};

/// One round of a body on its route, from where it is drawn and back. Times rise from 0, with straight steps between.
std::vector<Stop> timetable_of(const Body& body, const Route& route);

}  // namespace splinebake
