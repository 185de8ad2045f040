#include "bake/baked_level.hpp"
#include "scene/names.hpp"
