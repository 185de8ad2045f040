#include "level/level.hpp"

namespace splinebake {

Transform Level::placement(int group) const { return group == no_group ? Transform{} : groups[group].placement; }

double Level::placement_z(int group) const { return group == no_group ? 0 : groups[group].z; }

}  // namespace splinebake
