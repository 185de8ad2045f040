#include "output/gltf/scene.hpp"
