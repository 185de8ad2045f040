#include "enclosure/relief.hpp"

#include <algorithm>

namespace splinebake {

Relief::Relief(const Wall& wall, Grid grid, Heights round_line, double reach)
    : round_line_(round_line), reach_(reach / grid.step()), tree_(collect(wall, grid), EdgeTree::Shape::open_lines) {}

const Rings& Relief::collect(const Wall& wall, Grid grid) {
    for (const Polyline& polyline : wall.centre_lines()) {
        const bool closes = polyline.closed || wall.has_area;
        for (std::size_t i = 0; i < polyline.samples.size() + (closes ? 1 : 0); ++i) {
            const Sample& sample = polyline.samples[i % polyline.samples.size()];
            const double z = wall.z + sample.z;
            lines_.add(grid.snap(sample.position));
            z_.resize(lines_.points.size(), z);
            common_ = {std::max(common_.bottom, z + round_line_.bottom), std::min(common_.top, z + round_line_.top)};
        }
        lines_.end_line();
    }
    return lines_;
}

double Relief::z_on(const Edge& edge, Vec2 steps) const {
    return lerp(z_[edge.from_index], z_[edge.to_index], nearest_share(steps, as_vec2(edge.from), as_vec2(edge.to)));
}

double Relief::line_z(Vec2 steps) const {
    const std::optional<Edge> edge = tree_.nearest(steps);
    return edge ? z_on(*edge, steps) : z_.front();
}

std::vector<Heights> Relief::near(Vec2 steps) const {
    struct Approach {
        std::uint32_t edge;
        double distance, z;
    };
    std::vector<Approach> approaches;
    const GridPoint point = Grid::nearest(steps);
    const auto margin = static_cast<std::int32_t>(std::min<double>(reach_, grid_limit)) + 2;
    tree_.for_each_in(GridBox{point, point}.grown(margin), [&](const Edge& edge) {
        if (const double distance = length(edge.nearest_to(steps) - steps); distance <= margin)
            approaches.push_back({edge.from_index, distance, z_on(edge, steps)});
    });
    if (approaches.empty()) approaches.push_back({0, 0, line_z(steps)});
    std::sort(approaches.begin(), approaches.end(),
              [](const Approach& a, const Approach& b) { return a.edge < b.edge; });
    std::vector<Heights> passes;
    for (std::size_t at = 0; at < approaches.size(); ++at) {
        const auto is_nearer = [&](std::size_t other) {
            return other < approaches.size() &&
                   approaches[other].edge - approaches[at].edge == static_cast<std::uint32_t>(other - at) &&
                   approaches[other].distance < approaches[at].distance;
        };
        if (!is_nearer(at - 1) && !is_nearer(at + 1))
            passes.push_back({approaches[at].z + round_line_.bottom, approaches[at].z + round_line_.top});
    }
    return passes;
}

Heights common_heights(const Wall& wall) { return wall.relief ? wall.relief->common() : wall.heights; }

std::vector<Heights> heights_near(const Wall& wall, Vec2 steps) {
    return wall.relief ? wall.relief->near(steps) : std::vector{wall.heights};
}

bool overlap_near(const Wall& one, const Wall& other, Vec2 steps) {
    if (!one.heights.overlaps(other.heights)) return false;
    if (common_heights(one).overlaps(common_heights(other))) return true;
    const std::vector<Heights> others = heights_near(other, steps);
    return std::ranges::any_of(heights_near(one, steps), [&](const Heights& own) {
        return std::ranges::any_of(others, [&](const Heights& each) { return own.overlaps(each); });
    });
}

}  // namespace splinebake
