#pragma once

#include <memory>

#include "formats/svg/painter.hpp"

namespace splinebake::formats::svg {

using SharedClip = std::shared_ptr<const Clip>;

/// Turns clip paths, overflows and masks into clips.
class Clipper {
public:
    explicit Clipper(Scene& scene) : scene_(scene), import_(scene.import()), painter_(scene) {}

    /// `outer`, which may be null, narrowed by the clip-path and the overflow of a frame.
    SharedClip narrowed(const Frame& frame, SharedClip outer);
    /// `outer` narrowed by the mask of a frame, if it has one; nothing if the mask does more than show and hide.
    std::optional<SharedClip> masked(const Frame& frame, SharedClip outer);

private:
    /// The last use of a clip path. Some programs put the same one on every shape, and those share one clip.
    struct LastUse {
        Space space;
        SharedClip clip;
    };

    struct LastMask {
        Space space;
        SharedClip clip;
        Box extent;  ///< Round all that it shows.
        bool fades = false;
    };

    SharedClip apply_clip_path(const Frame& holder, const Frame& target, SharedClip outer);
    const Element* find_definition(const Frame& holder);
    void add_child(const Frame& child, const SharedClip& outer, Clip& clip);
    void add_shape(Path path, const Frame& frame, SharedClip own_clip, Clip& clip);
    SharedClip joined(Clip clip, SharedClip outer);
    std::optional<SharedClip> mask_content(const Frame& mask, bool by_alpha, SharedClip outer);
    /// These two return false at paint that neither shows nor hides.
    bool paint_children(const Frame& parent, bool by_alpha, const SharedClip& outer, Clip& clip);
    bool paint_shape(const Frame& shape, bool by_alpha, const SharedClip& own_clip, Clip& clip);

    Scene& scene_;
    Import& import_;
    Painter painter_;
    std::map<std::pair<const Element*, bool>, LastMask> last_masks_;  ///< By the mask, and whether alpha counts.
    std::map<const Element*, LastUse> last_uses_;
    int open_definitions_ = 0;
};

/// Maps the units of "objectBoundingBox" to the user space of `box`, which may be empty.
Transform from_unit_square(const Box& box);

/// True if the clip has a step with no shape in it, so that nothing can remain.
bool cuts_all(const Clip* clip);

}  // namespace splinebake::formats::svg
