#pragma once

#include <map>
#include <mutex>

#include "scene/scene.hpp"

namespace splinebake::editor {

/// The colours that stand for textures in the plan. An image is decoded once, and not at each step of a drag.
class Swatches {
public:
    /// The mean colour of each texture, opaque.
    std::vector<Color> of(const scene::Scene& scene);

private:
    std::mutex turn_;
    std::map<std::size_t, Color> by_hash_;
};

}  // namespace splinebake::editor
