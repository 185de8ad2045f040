#include "output/gltf/write.hpp"
#include "scene/emitter.hpp"
