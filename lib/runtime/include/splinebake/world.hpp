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

/// All that a world is made from, and that a world file holds.
struct WorldData {
    std::vector<Loop> walls;
    std::vector<Loop> play_area;
    std::vector<Route> routes;
    std::vector<WallLine> lines;  ///< In painting order.
};

/// The bytes of a world file.
std::string encode_world(const WorldData& data);
/// The status is SB_DAMAGED or SB_NEWER_VERSION for bytes that cannot be read.
Answer<WorldData> decode_world(std::string_view bytes);

/// Queries allocate nothing, and any number of threads may ask at once. Copies share one index.
class World {
public:
    /// Throws std::invalid_argument for a loop of fewer than three points or a coordinate that is out of range.
    World(std::span<const Loop> walls, std::span<const Loop> play_area);
    explicit World(const WorldData& data) : World(data.walls, data.play_area, data.routes, data.lines) {}

    Answer<bool> inside(Point point, double radius = 0) const noexcept;
    Answer<std::size_t> crossings(Point point, Point direction) const noexcept;
    Answer<sb_sweep> sweep(Point from, Point to, double radius = 0) const noexcept;
    Answer<sb_move> move(Point from, Point to, double radius = 0, double restitution = 1) const noexcept;
    Answer<sb_rescue> rescue(Point point, double radius = 0) const noexcept;
    Answer<sb_stuck> stuck(Point point, double radius, std::span<const Point> given = {},
                           std::span<Point> contacts = {}, double slop = default_slop) const noexcept;
    Answer<sb_grow> grow(Point point, double radius, double max_radius) const noexcept;
    Answer<sb_surface> surface(Point point, double radius = 0, double slop = default_slop) const noexcept;
    Answer<sb_route> route(std::string_view name) const noexcept;
    Answer<sb_along> along(std::string_view route, double distance) const noexcept;
    Answer<sb_nearest> nearest(std::string_view route, Point point, std::optional<double> z = {}) const noexcept;

private:
    friend class Navigator;
    struct Spaces;

    World(std::span<const Loop> walls, std::span<const Loop> play_area, std::span<const Route> routes,
          std::span<const WallLine> lines);

    std::shared_ptr<const Spaces> spaces_;
};

}  // namespace splinebake::runtime
