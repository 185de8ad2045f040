#pragma once

#include "enclosure/gates.hpp"

namespace splinebake {

/// The rooms into which free space falls when all its gates are shut.
class Cells {
public:
    static constexpr std::uint32_t outside = 0;
    static constexpr std::uint32_t none = 0xffffffff;

    struct Door {
        Gate gate;
        std::uint32_t left, right;

        std::uint32_t beyond(std::uint32_t cell) const { return cell == left ? right : left; }
    };

    Cells(const Rings& region, std::vector<Gate> gates, Grid grid);

    /// A cell's number is one more than that of its face.
    const Faces& faces() const { return faces_; }
    /// An upper bound on cell numbers; not all are used.
    std::uint32_t count() const { return static_cast<std::uint32_t>(doors_of_.size()); }
    const std::vector<Door>& doors() const { return doors_; }
    /// Gates with the same cell on both sides, as between a wall and an island that can be passed the other way.
    const std::vector<Gate>& inner_gates() const { return inner_gates_; }
    const std::vector<std::uint32_t>& doors_of(std::uint32_t cell) const { return doors_of_[cell]; }
    /// In square steps; needs a cell other than the outside.
    double area(std::uint32_t cell) const { return faces_.area(cell - 1); }
    /// `none` in a wall.
    std::uint32_t at(Vec2 steps) const;

    /// The cells that can be reached from `start`, itself first, through the doors for which may_pass(door, next)
    /// holds.
    template <class MayPass>
    std::vector<std::uint32_t> flood(std::uint32_t start, MayPass may_pass) const {
        std::vector<std::uint32_t> reached{start};
        visits_[start] = ++flood_count_;
        for (std::size_t at = 0; at < reached.size(); ++at) {
            for (const std::uint32_t door : doors_of_[reached[at]]) {
                const std::uint32_t next = doors_[door].beyond(reached[at]);
                if (visits_[next] == flood_count_ || !may_pass(door, next)) continue;
                visits_[next] = flood_count_;
                reached.push_back(next);
            }
        }
        return reached;
    }

private:
    Faces faces_;
    std::vector<Door> doors_;
    std::vector<Gate> inner_gates_;
    std::vector<std::vector<std::uint32_t>> doors_of_;
    mutable std::vector<std::uint32_t> visits_;
    mutable std::uint32_t flood_count_ = 0;
};

}  // namespace splinebake
