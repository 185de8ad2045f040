#pragma once

#include <map>
#include <mutex>

#include "routes.hpp"
#include "space.hpp"
#include "surfaces.hpp"
#include "zones.hpp"

namespace splinebake::runtime {

namespace navigation {
class LiveMesh;
}

/// Products of such numbers stay far within a double's range.
inline constexpr double largest_number = 1e15;

inline bool is_valid(double size) { return size >= 0 && size <= largest_number; }
inline bool is_valid(Point point) { return is_valid(std::abs(point.x)) && is_valid(std::abs(point.y)); }
inline bool is_valid(Point3 point) { return is_valid(Point{point.x, point.y}) && is_valid(std::abs(point.z)); }
inline bool is_valid(std::span<const Point> points) {
    return std::all_of(points.begin(), points.end(), [](Point point) { return is_valid(point); });
}

template <class... Values>
bool are_valid(const Values&... values) {
    return (is_valid(values) && ...);
}

/// Throws std::invalid_argument unless all coordinates are valid.
void check_loops(std::span<const Loop> loops);

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
/// There are no threads, and the messages of std::mutex would put all of printf in every player's download.
struct Mutex {
    void lock() {}
    void unlock() {}
};
#else
using Mutex = std::mutex;
#endif

/// All that a world and its copies share.
struct Spaces {
    /// `rest` gives all but the loops.
    Spaces(std::span<const Loop> wall_loops, std::span<const Loop> play_area, const WorldData& rest);

    /// What stops a circle.
    const Space& solid() const { return walls ? *walls : play; }
    /// Where a lost circle belongs.
    const Space& home() const { return play.edges().empty() ? solid() : play; }
    /// Eases a circle out of the walls. One whose centre is free stays in its own space, even if it cannot fit there.
    Point eased(Point point, double radius) const;
    /// Where a circle comes out whose centre is in a wall: in the play area, if that wall borders it there.
    const Space& way_out(Point point) const;

    /// Needs valid numbers. Nothing if the circle is in a wall that it cannot leave.
    std::optional<sb_move> move(Point from, Point to, double radius, double restitution) const;

    /// Null if there is none of that name.
    const IndexedRoute* route(std::string_view name) const;

    Space play;
    std::optional<Space> walls;
    Surfaces surfaces;
    Zones zones;
    std::multimap<std::string, std::size_t, std::less<>> doors;
    std::map<std::string, IndexedRoute, std::less<>> routes;
    /// Made by the first navigator that needs one. Open space has one for each size of frame round the level.
    mutable std::array<std::shared_ptr<navigation::LiveMesh>, 10> meshes;
    mutable Mutex meshes_mutex;
};

}  // namespace splinebake::runtime
