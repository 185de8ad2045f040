#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "splinebake/runtime.h"

// splinebake's runtime for C++. runtime.h says what each query means.
namespace splinebake::runtime {

using Point = sb_point;
using Point3 = sb_point3;
using Loop = std::vector<Point>;

/// Metres from a wall within which a circle counts as touching it, unless a query says otherwise.
inline constexpr double default_slop = 0.002;

/// The value is zeroed unless the status is SB_OK.
template <class Value>
struct Answer {
    sb_status status = SB_OK;
    Value value{};

    bool ok() const { return status == SB_OK; }
};

struct RoutePoint {
    Point3 position{}, tangent{}, up{};
    double distance = 0;  ///< From the route's start, along the true curve.
};

struct Route {
    std::string name;
    bool closed = false;
    /// At least two. A corner has two in one place, and a closed route ends where it starts.
    std::vector<RoutePoint> points;
};

/// A line that is a wall.
struct WallLine {
    std::string name;
    std::string properties;                   ///< A JSON object.
    std::vector<std::vector<Point>> outline;  ///< Of its collider, as open polylines.
};

/// A wall that can be opened.
struct Door {
    std::string name;
    std::string properties;  ///< A JSON object.
    /// With the door to the left of each edge. It may overlap the walls and other doors, but their edges must either
    /// coincide with its own or meet them only at points that both have.
    std::vector<Loop> loops;
};

/// A trigger that does not move.
struct Zone {
    std::string name;
    std::string properties;   ///< A JSON object.
    std::vector<Loop> loops;  ///< With the zone to the left of each edge.
    double path_cost = 1;     ///< 1 or more.
};

/// All that a world is made from, and that a world file holds.
struct WorldData {
    std::vector<Loop> walls;
    std::vector<Loop> play_area;
    std::vector<Route> routes;
    std::vector<WallLine> lines;  ///< In painting order.
    std::vector<Door> doors;
    std::vector<Zone> zones;  ///< In painting order.
};

/// The bytes of a world file.
std::string encode_world(const WorldData& data);
/// The status is SB_DAMAGED or SB_NEWER_VERSION for bytes that cannot be read.
Answer<WorldData> decode_world(std::string_view bytes);

struct Spaces;

/// Queries allocate nothing, and any number of threads may ask at once. Copies share one index, and so their doors.
class World {
public:
    /// Throws std::invalid_argument for a loop of fewer than three points or a coordinate that is out of range.
    World(std::span<const Loop> walls, std::span<const Loop> play_area);
    /// Also for a door that breaks its rule, or a path cost below 1.
    explicit World(const WorldData& data);

    /// No other thread may use the world, a copy, a navigator or a crowd of it during this call.
    sb_status set_door(std::string_view name, bool open) noexcept;
    Answer<bool> is_open(std::string_view door) const noexcept;

    Answer<bool> inside(Point point, double radius = 0) const noexcept;
    Answer<std::size_t> crossings(Point point, Point direction) const noexcept;
    Answer<sb_sweep> sweep(Point from, Point to, double radius = 0) const noexcept;
    Answer<sb_move> move(Point from, Point to, double radius = 0, double restitution = 1) const noexcept;
    Answer<sb_rescue> rescue(Point point, double radius = 0) const noexcept;
    Answer<sb_stuck> stuck(Point point, double radius, std::span<const Point> given = {},
                           std::span<Point> contacts = {}, double slop = default_slop) const noexcept;
    Answer<sb_grow> grow(Point point, double radius, double max_radius) const noexcept;
    Answer<sb_surface> surface(Point point, double radius = 0, double slop = default_slop) const noexcept;
    /// How many there are, which may be more than `found` holds.
    Answer<std::size_t> zones(Point point, double radius, std::span<sb_zone> found) const noexcept;
    Answer<bool> in_zone(std::string_view zone, Point point, double radius = 0) const noexcept;
    Answer<double> cost(std::span<const Point> points) const noexcept;
    Answer<sb_route> route(std::string_view name) const noexcept;
    Answer<sb_along> along(std::string_view route, double distance) const noexcept;
    Answer<sb_nearest> nearest(std::string_view route, Point point, std::optional<double> z = {}) const noexcept;

private:
    friend class Navigator;
    friend class Crowd;

    std::shared_ptr<Spaces> spaces_;
};

}  // namespace splinebake::runtime
