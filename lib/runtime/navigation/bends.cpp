#include "bends.hpp"

namespace splinebake::runtime::navigation {
namespace {

constexpr int step_sizes = 7, most_passes = 6;

}  // namespace

std::span<const Point> Bends::improve(const Roadmap& map, std::span<const Point> way) {
    map_ = &map;
    points_.assign(1, way.front());
    double size = 0;
    for (std::size_t i = 1; i < way.size(); ++i) {
        add_leg(way[i - 1], way[i]);
        size += length(way[i] - way[i - 1]);
    }
    double step = std::min(map.spacing(), size / 4);
    for (int halving = 0; halving < step_sizes; ++halving, step /= 2) {
        bool has_moved = true;
        for (int pass = 0; has_moved && pass < most_passes; ++pass) {
            has_moved = false;
            for (std::size_t i = points_.size() - 1; i > 0; --i) has_moved = try_bulging(i) || has_moved;
            for (std::size_t i = points_.size() - 2; i > 0; --i) has_moved = try_moving(i, step) || has_moved;
        }
    }
    drop_needless_points();
    return points_;
}

/// With a point at each border that it crosses.
void Bends::add_leg(Point from, Point to) {
    constexpr double near_end = 1e-4;
    const Zones& zones = map_->zones();
    for (double share = near_end; (share = zones.next_crossing(from, to, share)) < 1 - near_end;) {
        const Point crossing = from + (to - from) * share;
        if (map_->is_clear(points_.back(), crossing) && map_->is_clear(crossing, to)) points_.push_back(crossing);
    }
    points_.push_back(to);
}

/// Puts up to two other points in the place of some, if that is clear and cheaper. Fewer need only cost no more.
bool Bends::try_replacing(std::size_t first, std::size_t count, std::span<const Point> others) {
    std::array<Point, 4> stretch{points_[first - 1]};
    std::copy(others.begin(), others.end(), stretch.begin() + 1);
    stretch[others.size() + 1] = points_[first + count];
    const double before = map_->zones().cost(std::span(points_).subspan(first - 1, count + 2));
    const double limit = before * (others.size() < count ? 1 + 1e-9 : others.size() > count ? 1 - 1e-4 : 1 - 1e-6);
    if (map_->zones().cost(std::span(stretch).first(others.size() + 2)) >= limit) return false;
    for (std::size_t i = 0; i <= others.size(); ++i) {
        if (!map_->is_clear(stretch[i], stretch[i + 1])) return false;
    }
    const auto at = points_.begin() + static_cast<std::ptrdiff_t>(first);
    auto place = points_.erase(at, at + static_cast<std::ptrdiff_t>(count));
    for (const Point other : others) place = points_.insert(place, other) + 1;
    return true;
}

/// A leg that skims a zone may do better to go round its edge.
bool Bends::try_bulging(std::size_t end) {
    const Point middle = (points_[end - 1] + points_[end]) * 0.5;
    return map_->zones().rate_at(middle) > 1 && try_replacing(end, 0, std::array{map_->beside_border(middle).first});
}

bool Bends::try_moving(std::size_t index, double step) {
    const Point point = points_[index];
    const auto [border, along] = map_->beside_border(point);
    if (length(border - point) > map_->spacing() / 2) return false;
    const auto on_border = [&](Point place) { return map_->beside_border(place).first; };
    for (const Point shift : {along * step, along * -step}) {
        const Point slid = on_border(point + shift);
        if (try_replacing(index, 1, std::array{slid}) || try_replacing(index, 1, std::array{point + shift}))
            return true;
        // A way that follows a border to a corner may do better to follow it further.
        if (try_replacing(index, 0, std::array{slid}) || try_replacing(index + 1, 0, std::array{slid})) return true;
        // The two ends of a short leg across a zone hold each other in place.
        if (index + 2 < points_.size() && length(points_[index + 1] - point) < 4 * map_->spacing() &&
            try_replacing(index, 2, std::array{slid, on_border(points_[index + 1] + shift)}))
            return true;
    }
    return false;
}

void Bends::drop_needless_points() {
    for (std::size_t i = 1; i + 1 < points_.size();) {
        if (!try_replacing(i, 1, {})) ++i;
    }
}

}  // namespace splinebake::runtime::navigation
