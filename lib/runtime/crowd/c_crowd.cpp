#include "../c_interface.hpp"
#include "splinebake/crowd.hpp"

struct sb_crowd : splinebake::runtime::Crowd {  // NOLINT(readability-identifier-naming): a C name.
    using Crowd::Crowd;
};

sb_status sb_crowd_create(const sb_world* world, sb_crowd** crowd) {
    return splinebake::runtime::create_for(world, crowd);
}

void sb_crowd_destroy(sb_crowd* crowd) { delete crowd; }

sb_status sb_crowd_step(sb_crowd* crowd, sb_agent* agents, size_t count, double seconds) {
    if (crowd == nullptr || (agents == nullptr && count > 0)) return SB_INVALID_ARGUMENT;
    return crowd->step({agents, count}, seconds);
}
