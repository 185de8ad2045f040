#include "level/level.hpp"
#include "load/levels.hpp"
