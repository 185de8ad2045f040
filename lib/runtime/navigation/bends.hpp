#pragma once

#include "roadmap.hpp"

namespace splinebake::runtime::navigation {

/// Makes a way through zones cheaper, by moving the places where it crosses their borders.
class Bends {
public:
    /// The ends stay, and each leg stays clear. The points last until the next call.
    std::span<const Point> improve(const Roadmap& map, std::span<const Point> way);

private:
    void add_leg(Point from, Point to);
    bool try_replacing(std::size_t first, std::size_t count, std::span<const Point> others);
    bool try_bulging(std::size_t end);
    bool try_moving(std::size_t index, double step);
    void drop_needless_points();

    const Roadmap* map_ = nullptr;
    std::vector<Point> points_;
};

}  // namespace splinebake::runtime::navigation
