#pragma once

#include "segment_tree.hpp"

namespace splinebake::runtime {

/// Says which line a wall's surface came from.
class Surfaces {
public:
    /// Throws std::invalid_argument.
    explicit Surfaces(std::span<const WallLine> lines);

    bool empty() const { return tree_.empty(); }
    /// Needs a line, and a point that is not deep in a wall.
    sb_surface nearest(Point point, double reach) const;

private:
    struct Label {
        std::string name, properties;
        std::uint32_t end;  ///< Of its points in the tree.
    };

    std::vector<Label> labels_;
    SegmentTree tree_;
};

}  // namespace splinebake::runtime
