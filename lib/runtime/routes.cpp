#include "routes.hpp"

#include <stdexcept>

#include "spaces.hpp"

namespace splinebake::runtime {
namespace {

double dot3(Point3 a, Point3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

Point3 unit_or(Point3 vector, Point3 fallback) {
    const double size = std::sqrt(dot3(vector, vector));
    return size > 1e-6 ? Point3{vector.x / size, vector.y / size, vector.z / size} : fallback;
}

}  // namespace

IndexedRoute::IndexedRoute(const Route& route) : closed_(route.closed) {
    if (route.points.size() < 2 || route.points.size() > 0x7fffffff || route.points[0].distance != 0)
        throw std::invalid_argument("a route needs two points, and the first at a distance of 0");
    std::vector<Point3> positions;
    positions.reserve(route.points.size());
    distances_.reserve(route.points.size());
    frames_.reserve(route.points.size());
    for (const auto& [position, tangent, up, distance] : route.points) {
        if (!are_valid(position, tangent, up, distance) || (!distances_.empty() && distance < distances_.back()))
            throw std::invalid_argument("a route's numbers must be up to 1e15, and its distances must not fall");
        positions.push_back(position);
        distances_.push_back(distance);
        const auto narrow = [](double value) { return static_cast<float>(value); };
        frames_.push_back(
            {narrow(tangent.x), narrow(tangent.y), narrow(tangent.z), narrow(up.x), narrow(up.y), narrow(up.z)});
    }
    const std::array ends{static_cast<std::uint32_t>(positions.size())};
    tree_ = SegmentTree(std::move(positions), ends);
}

sb_along IndexedRoute::along(double distance) const {
    const double whole = distances_.back();
    if (closed_ && whole > 0) distance = std::fmod(distance, whole);
    distance = std::clamp(closed_ && distance < 0 ? distance + whole : distance, 0.0, whole);
    const auto after = std::upper_bound(distances_.begin(), distances_.end() - 1, distance);
    const auto segment = static_cast<std::uint32_t>(after - distances_.begin() - 1);
    const double share = *after > after[-1] ? (distance - after[-1]) / (*after - after[-1]) : 0;
    const auto stored = [&](std::size_t point, std::size_t first) {
        return Point3{frames_[point][first], frames_[point][first + 1], frames_[point][first + 2]};
    };
    const auto blended = [&](std::size_t first) {
        return stored(segment, first) * (1 - share) + stored(segment + 1, first) * share;
    };
    const Point3 tangent = unit_or(blended(0), stored(segment, 0));
    const Point3 up = unit_or(blended(3) - tangent * dot3(blended(3), tangent), stored(segment, 3));
    return {tree_.at({segment, share}), tangent, up};
}

sb_nearest IndexedRoute::nearest(Point point, std::optional<double> z) const {
    SegmentTree::Foot best;
    tree_.search({point.x, point.y, z.value_or(0)}, z ? 1 : 0, best.squared_distance,
                 [&](const SegmentTree::Foot& foot) {
                     if (foot.squared_distance < best.squared_distance || foot.segment < best.segment) best = foot;
                 });
    const double from = distances_[best.segment], to = distances_[best.segment + 1];
    const double distance = best.share < 1 ? from + (to - from) * best.share : to;
    return {closed_ && distance >= distances_.back() ? 0 : distance, tree_.at(best), std::sqrt(best.squared_distance)};
}

const IndexedRoute* Spaces::route(std::string_view name) const {
    const auto found = routes.find(name);
    return found != routes.end() ? &found->second : nullptr;
}

Answer<sb_route> World::route(std::string_view name) const noexcept {
    const IndexedRoute* found = spaces_->route(name);
    if (found == nullptr) return {SB_NOT_FOUND};
    return {SB_OK, found->facts()};
}

Answer<sb_along> World::along(std::string_view route, double distance) const noexcept {
    if (!is_valid(std::abs(distance))) return {SB_INVALID_ARGUMENT};
    const IndexedRoute* found = spaces_->route(route);
    if (found == nullptr) return {SB_NOT_FOUND};
    return {SB_OK, found->along(distance)};
}

Answer<sb_nearest> World::nearest(std::string_view route, Point point, std::optional<double> z) const noexcept {
    if (!is_valid(Point3{point.x, point.y, z.value_or(0)})) return {SB_INVALID_ARGUMENT};
    const IndexedRoute* found = spaces_->route(route);
    if (found == nullptr) return {SB_NOT_FOUND};
    return {SB_OK, found->nearest(point, z)};
}

}  // namespace splinebake::runtime
