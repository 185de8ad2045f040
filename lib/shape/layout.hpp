#pragma once

#include "shape/carving.hpp"
#include "shape/clips.hpp"

namespace splinebake {

/// The circumstances in which an item is meshed.
struct ShapeFrame {
    Transform distortion;      ///< The part of an instance's placement that goes into the vertices.
    double magnification = 1;  ///< The most that any node scales the meshes.
    Grid finest_grid;
    const ClipRegion* clip = nullptr;
    Transform upright;  ///< The turn and scale that nodes give a skinned line.
};

/// An item as it is meshed once, however many parts show it.
struct Mould {
    const Item* item = nullptr;
    Cuts cuts;
    ShapeFrame frame;
    std::uint32_t uses = 0;
    /// If its placement goes into its vertices, the mould that instances would otherwise share, and the way from there.
    std::shared_ptr<Mould> shared;
    Transform from_shared;
    Vec3 origin;  ///< The place that has been taken from all points, so that a body turns about its pivot.

    /// What its strokes follow.
    const Path& path() const { return cuts.rim ? cuts.rim->path : item->course.path; }
};

/// A mould in its place. `to_level` is the rigid frame of its group, after `scale`.
struct Part {
    const Item* item = nullptr;  ///< That of its mould, or a twin of that.
    std::uint32_t mould = 0;
    std::uint32_t placed = 0;  ///< Among the plan's.
    int group = no_group;
    int body = no_body;
    Vec2 scale{1, 1};
    Transform to_level;
};

/// What is meshed, and where it goes. It points into its plan.
struct Layout {
    std::vector<Mould> moulds;
    std::vector<Part> parts;  ///< In painting order.
    Clips clips{Grid{}};
    std::vector<bool> is_cutout_used;  ///< For each of the plan's.

    static const Item& item_of(const Part& part) { return *part.item; }
};

/// What a part's node scales z by. Only a model grows that way.
inline double depth_scale_of(const Layout& layout, const Part& part) {
    return layout.item_of(part).model ? std::sqrt(part.scale.x * part.scale.y) : 1;
}

/// How much of an instance's placement its node may carry. The rest goes into the vertices.
enum class NodeFreedom { scale, rigid };

/// Throws InputError past a limit.
Layout lay_out(const Plan& plan, NodeFreedom freedom);

}  // namespace splinebake
