#pragma once

#include <memory>

#include "formats/svg/scene.hpp"

namespace splinebake::formats::svg {

using SharedClip = std::shared_ptr<const Clip>;

/// Turns clip paths and overflows into clips.
class Clipper {
public:
    explicit Clipper(Scene& scene) : scene_(scene), import_(scene.import()) {}

    /// `outer`, which may be null, narrowed by the clip-path and the overflow of a frame.
    SharedClip narrowed(const Frame& frame, SharedClip outer);

private:
    /// The last use of a clip path. Some programs put the same one on every shape, and those share one clip.
    struct LastUse {
        Space space;
        SharedClip clip;
    };

    SharedClip apply_clip_path(const Frame& holder, const Frame& target, SharedClip outer);
    const Element* find_definition(const Frame& holder);
    void add_child(const Frame& child, const SharedClip& outer, Clip& clip);
    void add_shape(Path path, const Frame& frame, SharedClip own_clip, Clip& clip);
    SharedClip joined(Clip clip, SharedClip outer);

    Scene& scene_;
    Import& import_;
    std::map<const Element*, LastUse> last_uses_;
    int open_definitions_ = 0;
};

/// True if the clip has a step with no shape in it, so that nothing can remain.
bool cuts_all(const Clip* clip);

}  // namespace splinebake::formats::svg
