#include "formats/svg/scene.hpp"
