#include "zones.hpp"

#include <stdexcept>

#include "spaces.hpp"

namespace splinebake::runtime {

Zones::Zones(std::span<const Zone> zones) {
    std::vector<Loop> boxes, borders;
    areas_.reserve(zones.size());
    for (const Zone& zone : zones) {
        check_loops(zone.loops);
        if (zone.loops.empty() || !(zone.path_cost >= 1 && is_valid(zone.path_cost)))
            throw std::invalid_argument("a zone needs a loop, and a path cost from 1 to 1e15");
        areas_.push_back({zone.name, zone.properties, zone.path_cost, Space(zone.loops, true)});
        names_.emplace(areas_.back().name);
        const Space& space = areas_.back().space;
        const auto [low, high] = space.edges().bounds().grown(space.tolerance());
        boxes.push_back({low, {high.x, low.y}, high, {low.x, high.y}});
        if (zone.path_cost > 1) borders.insert(borders.end(), zone.loops.begin(), zone.loops.end());
    }

    boxes_ = EdgeIndex(boxes);
    borders_ = EdgeIndex(borders);
}

bool Zones::Area::overlaps(Point point, double radius) const {
    return space.is_free(point) || (radius > 0 && space.edges().nearest(point, radius).distance < radius);
}

double Zones::rate_at(Point point) const {
    double rate = 1;
    for_each_near(point, 0, [&](std::size_t zone) {
        if (areas_[zone].path_cost > rate && areas_[zone].space.is_free(point)) rate = areas_[zone].path_cost;
    });
    return rate;
}

double Zones::next_crossing(Point from, Point to, double after) const {
    const Point step = to - from;
    const StepCost entry(from + step * after, step, 0);
    double next = 1;
    borders_.search([&](const Bounds& box) { return after + entry(box); }, next,
                    [&](EdgeIndex::Id id) {
                        const auto [a, b] = borders_.edge(id);
                        const double before = cross(step, a - from), beyond = cross(step, b - from);
                        if (before == beyond || std::min(before, beyond) > 0 || std::max(before, beyond) < 0) return;
                        const double share = cross(a - from, b - a) / (beyond - before);
                        if (share > after && share < next) next = share;
                    });
    return next;
}

double Zones::cost(Point from, Point to) const {
    double extra = 0;
    const bool is_near = has_costs() && borders_.bounds().overlaps(Bounds::around(from, to));
    for (double start = 0; is_near && start < 1;) {
        const double end = next_crossing(from, to, start);
        extra += (end - start) * (rate_at(from + (to - from) * ((start + end) / 2)) - 1);
        start = end;
    }
    return length(to - from) * (1 + extra);
}

double Zones::cost(std::span<const Point> points) const {
    double total = 0;
    for (std::size_t i = 1; i < points.size(); ++i) total += cost(points[i - 1], points[i]);
    return total;
}

Answer<std::size_t> World::zones(Point point, double radius, std::span<sb_zone> found) const noexcept {
    if (!are_valid(point, radius)) return {SB_INVALID_ARGUMENT};
    std::size_t count = 0;
    spaces_->zones.for_each_near(point, radius, [&](std::size_t index) {
        const Zones::Area& area = spaces_->zones.areas()[index];
        if (!area.overlaps(point, radius)) return;
        sb_zone zone{area.name.c_str(), area.properties.c_str(), index, area.path_cost};
        for (sb_zone& later : found.first(std::min(count, found.size()))) {
            if (later.index > zone.index) std::swap(later, zone);
        }
        if (count < found.size()) found[count] = zone;
        ++count;
    });
    return {SB_OK, count};
}

Answer<bool> World::in_zone(std::string_view zone, Point point, double radius) const noexcept {
    if (!are_valid(point, radius)) return {SB_INVALID_ARGUMENT};
    if (!spaces_->zones.has(zone)) return {SB_NOT_FOUND};
    bool is_in = false;
    spaces_->zones.for_each_near(point, radius, [&](std::size_t index) {
        const Zones::Area& area = spaces_->zones.areas()[index];
        is_in = is_in || (area.name == zone && area.overlaps(point, radius));
    });
    return {SB_OK, is_in};
}

Answer<double> World::cost(std::span<const Point> points) const noexcept {
    if (!is_valid(points)) return {SB_INVALID_ARGUMENT};
    return {SB_OK, spaces_->zones.cost(points)};
}

}  // namespace splinebake::runtime
