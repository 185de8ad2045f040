#pragma once

#include "geometry/box_tree.hpp"
#include "look/visual.hpp"
#include "shape/layout.hpp"
#include "terrain/bare.hpp"

namespace splinebake {

/// The seen, solid parts of a level, and where they meet. Each is known by its number among the parts.
class Neighbours {
public:
    Neighbours(const Plan& plan, const Layout& layout, const std::vector<Look>& looks, Grid grid);

    /// Those that move as a part does, lie at its depth, and may come within `reach` of a box.
    std::vector<std::uint32_t> near(std::uint32_t part, const Box& box, double reach) const;
    const Box& box_of(std::uint32_t part) const { return boxes_[part]; }
    /// What a part covers, in the level's space.
    const Rings& rings_of(std::uint32_t part) { return outline_of(part).rings; }

    /// Whether two parts overlap or come within `reach`. Adds a thin bar across each gap so small.
    bool touch(std::uint32_t one, std::uint32_t other, double reach, Rings& bars);
    /// Adds the parts of a segment that lie within a part.
    void add_within(std::uint32_t part, Vec2 from, Vec2 to, std::vector<Shares>& within);

private:
    struct Indexed {
        explicit Indexed(Rings own) : rings(std::move(own)), tree(rings) {}

        Rings rings;
        EdgeTree tree;
    };

    const Indexed& outline_of(std::uint32_t part);
    Heights heights_of(std::uint32_t part) const;

    const Plan& plan_;
    const Layout& layout_;
    const std::vector<Look>& looks_;
    Grid grid_;
    std::vector<Box> boxes_;
    BoxTree tree_;
    std::vector<std::unique_ptr<Indexed>> outlines_;
};

}  // namespace splinebake
