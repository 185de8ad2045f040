#include "bake/baked_level.hpp"
