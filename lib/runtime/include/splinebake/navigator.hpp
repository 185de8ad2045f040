#pragma once

#include <cstdint>

#include "splinebake/world.hpp"

namespace splinebake::runtime {

namespace navigation {
class Pathfinder;
}

/// Finds paths in a world, which it keeps alive. It holds the scratch space of its searches, so each thread needs its
/// own. runtime.h says what each query means.
class Navigator {
public:
    explicit Navigator(const World& world);
    Navigator(Navigator&&) noexcept;
    Navigator& operator=(Navigator&&) noexcept;
    ~Navigator();

    /// The points last until this navigator's next path.
    Answer<sb_path> path(Point from, Point to, double radius = 0) noexcept;
    Answer<sb_path> closest_path(Point from, Point to, double radius = 0) noexcept;
    Answer<Point> closest(Point from, Point to, double radius = 0) noexcept;
    Answer<sb_steer> steer(Point point, Point to, double radius = 0) noexcept;
    Answer<Point> random(std::uint64_t seed, double radius = 0) noexcept;

private:
    std::unique_ptr<navigation::Pathfinder> pathfinder_;
};

}  // namespace splinebake::runtime
