#include "../c_interface.hpp"
#include "splinebake/navigator.hpp"

using splinebake::runtime::answer;

struct sb_navigator : splinebake::runtime::Navigator {  // NOLINT(readability-identifier-naming): a C name.
    using Navigator::Navigator;
};

sb_status sb_navigator_create(const sb_world* world, sb_navigator** navigator) {
    return splinebake::runtime::create_for(world, navigator);
}

void sb_navigator_destroy(sb_navigator* navigator) { delete navigator; }

sb_status sb_navigator_path(sb_navigator* navigator, sb_point from, sb_point to, double radius, sb_path* result) {
    return answer(navigator, result, [&] { return navigator->path(from, to, radius); });
}

sb_status sb_navigator_closest(sb_navigator* navigator, sb_point from, sb_point to, double radius, sb_point* position) {
    return answer(navigator, position, [&] { return navigator->closest(from, to, radius); });
}

sb_status sb_navigator_closest_path(sb_navigator* navigator, sb_point from, sb_point to, double radius,
                                    sb_path* result) {
    return answer(navigator, result, [&] { return navigator->closest_path(from, to, radius); });
}

sb_status sb_navigator_steer(sb_navigator* navigator, sb_point point, sb_point to, double radius, sb_steer* result) {
    return answer(navigator, result, [&] { return navigator->steer(point, to, radius); });
}

sb_status sb_navigator_random(sb_navigator* navigator, uint64_t seed, double radius, sb_point* position) {
    return answer(navigator, position, [&] { return navigator->random(seed, radius); });
}
