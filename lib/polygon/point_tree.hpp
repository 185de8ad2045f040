#pragma once

#include "polygon/edge_tree.hpp"

namespace splinebake {

/// Finds, among places given in steps, those near another.
class PointTree {
public:
    explicit PointTree(std::vector<Vec2> places)
        : places_(std::move(places)), lines_(as_lines(places_)), tree_(lines_, EdgeTree::Shape::open_lines) {}
    PointTree(const PointTree&) = delete;
    PointTree& operator=(const PointTree&) = delete;

    /// The indices of up to `count` places within `reach`, the nearest first.
    std::vector<std::uint32_t> nearest(Vec2 place, std::size_t count, double reach = HUGE_VAL) const {
        std::vector<std::pair<double, std::uint32_t>> found;
        auto keep = [&](const GridBox& box) { return box.squared_distance(place) <= (reach + 2) * (reach + 2); };
        auto visit = [&](const Edge& edge) {
            const std::pair entry{length(places_[edge.from_index / 2] - place), edge.from_index / 2};
            if (entry.first > reach) return;
            found.insert(std::upper_bound(found.begin(), found.end(), entry), entry);
            if (found.size() > count) found.pop_back();
            if (found.size() == count) reach = found.back().first;
        };
        tree_.search_outwards(place, keep, visit);
        std::vector<std::uint32_t> indices(found.size());
        std::transform(found.begin(), found.end(), indices.begin(), [](const auto& entry) { return entry.second; });
        return indices;
    }

private:
    /// Each place as an edge one step long, which is what an EdgeTree can hold.
    static Rings as_lines(const std::vector<Vec2>& places) {
        Rings lines;
        for (const Vec2 place : places) {
            const GridPoint point = Grid::nearest(place);
            lines.points.insert(lines.points.end(), {point, {point.x + (point.x > 0 ? -1 : 1), point.y}});
            lines.end_line();
        }
        return lines;
    }

    std::vector<Vec2> places_;
    Rings lines_;
    EdgeTree tree_;
};

}  // namespace splinebake
