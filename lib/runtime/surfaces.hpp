#pragma once

#include "doors.hpp"
#include "segment_tree.hpp"

namespace splinebake::runtime {

/// Says which line a wall's surface came from.
class Surfaces {
public:
    /// Throws std::invalid_argument.
    Surfaces(std::span<const WallLine> lines, std::span<const Door> doors);

    bool empty() const { return tree_.empty(); }
    bool has_walls() const { return first_door_ > 0; }
    /// Needs a line, and a point that is not deep in a wall.
    sb_surface nearest(Point point, double reach, const Doors& doors) const;

private:
    struct Label {
        std::string name, properties;
        std::uint32_t end;  ///< Of its points in the tree.
    };

    std::size_t label_of(std::uint32_t segment) const;

    std::vector<Label> labels_;  ///< The doors come last.
    std::size_t first_door_;
    SegmentTree tree_;
};

}  // namespace splinebake::runtime
