#include "surfaces.hpp"

#include <stdexcept>

#include "spaces.hpp"

namespace splinebake::runtime {
namespace {

/// Metres. Two lines that follow one curve are flattened apart, and each pokes through the other by less than this.
constexpr double same_surface = 0.002;

}  // namespace

Surfaces::Surfaces(std::span<const WallLine> lines, std::span<const Door> doors) : first_door_(lines.size()) {
    std::vector<Point3> points;
    std::vector<std::uint32_t> ends;
    const auto add = [&](const auto& line, const std::vector<Loop>& outline, bool is_closed) {
        for (const std::vector<Point>& chain : outline) {
            if (chain.size() < 2 || !is_valid(chain) || points.size() + chain.size() > 0x7fffffff)
                throw std::invalid_argument("a stretch of outline needs two points, with coordinates up to 1e15");
            for (const Point point : chain) points.push_back({point.x, point.y, 0});
            if (is_closed) points.push_back({chain[0].x, chain[0].y, 0});
            ends.push_back(static_cast<std::uint32_t>(points.size()));
        }
        labels_.push_back({line.name, line.properties, static_cast<std::uint32_t>(points.size())});
    };
    for (const WallLine& line : lines) add(line, line.outline, false);
    for (const Door& door : doors) add(door, door.loops, true);
    tree_ = SegmentTree(std::move(points), ends);
}

std::size_t Surfaces::label_of(std::uint32_t segment) const {
    const auto is_before = [&](const Label& label) { return label.end <= segment; };
    return static_cast<std::size_t>(std::partition_point(labels_.begin(), labels_.end(), is_before) - labels_.begin());
}

sb_surface Surfaces::nearest(Point point, double reach, const Doors& doors) const {
    using Foot = SegmentTree::Foot;
    const auto is_open = [&](const Foot& foot) {
        const std::size_t label = doors.size() > 0 ? label_of(foot.segment) : 0;
        return label >= first_door_ && !doors.is_shut(label - first_door_);
    };
    const Point3 centre{point.x, point.y, 0};
    std::optional<Foot> best;
    double limit = reach * reach;
    tree_.search(centre, 0, limit, [&](const Foot& foot) {
        if (is_open(foot)) return;
        if (!best || foot.squared_distance < limit || foot.segment > best->segment) best = foot;
        limit = foot.squared_distance;
    });
    if (!best) return {};
    std::uint32_t last = best->segment;
    tree_.search(tree_.at(*best), 0, same_surface * same_surface,
                 [&](const Foot& foot) { last = is_open(foot) ? last : std::max(last, foot.segment); });
    const std::size_t label = label_of(last);
    return {labels_[label].name.c_str(), labels_[label].properties.c_str(), label};
}

Answer<sb_surface> World::surface(Point point, double radius, double slop) const noexcept {
    if (!are_valid(point, radius, slop)) return {SB_INVALID_ARGUMENT};
    const Space& solid = spaces_->solid();
    if (!spaces_->surfaces.has_walls() && solid.edges().first_of_door(0) > 0) return {SB_NOT_FOUND};
    if (spaces_->surfaces.empty()) return {};
    if (solid.is_free(point))
        return {SB_OK, spaces_->surfaces.nearest(point, radius + slop + solid.tolerance(), solid.doors())};
    // United colliders keep no buried edges, so a buried centre goes by the nearest way out.
    return {SB_OK, spaces_->surfaces.nearest(solid.edges().nearest(point).point, 4 * same_surface, solid.doors())};
}

}  // namespace splinebake::runtime
