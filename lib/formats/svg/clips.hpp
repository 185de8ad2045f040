#pragma once

#include <memory>

#include "formats/svg/scene.hpp"

namespace splinebake::formats::svg {

/// `outer`, which may be null, narrowed by the clip-path and the overflow of a frame.
std::shared_ptr<const Clip> narrowed_clip(Scene& scene, const Frame& frame, std::shared_ptr<const Clip> outer);

/// True if the clip has a step with no shape in it, so that nothing can remain.
bool cuts_all(const Clip* clip);

}  // namespace splinebake::formats::svg
