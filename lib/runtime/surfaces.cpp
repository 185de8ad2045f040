#include "surfaces.hpp"

#include <stdexcept>

#include "spaces.hpp"

namespace splinebake::runtime {
namespace {

/// Metres. Two lines that follow one curve are flattened apart, and each pokes through the other by less than this.
constexpr double same_surface = 0.002;

}  // namespace

Surfaces::Surfaces(std::span<const WallLine> lines) {
    std::vector<Point3> points;
    std::vector<std::uint32_t> ends;
    for (const WallLine& line : lines) {
        for (const std::vector<Point>& chain : line.outline) {
            if (chain.size() < 2 || !is_valid(chain) || points.size() + chain.size() > 0x7fffffff)
                throw std::invalid_argument("a stretch of outline needs two points, with coordinates up to 1e15");
            for (const Point point : chain) points.push_back({point.x, point.y, 0});
            ends.push_back(static_cast<std::uint32_t>(points.size()));
        }
        labels_.push_back({line.name, line.properties, static_cast<std::uint32_t>(points.size())});
    }
    tree_ = SegmentTree(std::move(points), ends);
}

sb_surface Surfaces::nearest(Point point, double reach) const {
    using Foot = SegmentTree::Foot;
    const Point3 centre{point.x, point.y, 0};
    std::optional<Foot> best;
    double limit = reach * reach;
    tree_.search(centre, 0, limit, [&](const Foot& foot) {
        if (!best || foot.squared_distance < limit || foot.segment > best->segment) best = foot;
        limit = foot.squared_distance;
    });
    if (!best) return {};
    std::uint32_t last = best->segment;
    tree_.search(tree_.at(*best), 0, same_surface * same_surface,
                 [&](const Foot& foot) { last = std::max(last, foot.segment); });
    const auto label =
        std::partition_point(labels_.begin(), labels_.end(), [&](const Label& each) { return each.end <= last; });
    return {label->name.c_str(), label->properties.c_str(), static_cast<std::size_t>(label - labels_.begin())};
}

Answer<sb_surface> World::surface(Point point, double radius, double slop) const noexcept {
    if (!are_valid(point, radius, slop)) return {SB_INVALID_ARGUMENT};
    const Space& solid = spaces_->solid();
    if (spaces_->surfaces.empty()) return {solid.edges().empty() ? SB_OK : SB_NOT_FOUND};
    if (solid.is_free(point)) return {SB_OK, spaces_->surfaces.nearest(point, radius + slop + solid.tolerance())};
    // United colliders keep no buried edges, so a buried centre goes by the nearest way out.
    return {SB_OK, spaces_->surfaces.nearest(solid.edges().nearest(point).point, 4 * same_surface)};
}

}  // namespace splinebake::runtime
