#include "sampler.hpp"

namespace splinebake::runtime::navigation {
namespace {

constexpr int throws_per_cover = 32;
constexpr std::size_t most_covers = 128;

}  // namespace

std::optional<Point> Sampler::pick(const Space& space, const Mesh& mesh, const Bounds& box, double radius, Dice& dice) {
    const bool is_known = radius == radius_ && mesh.version() == version_;
    version_ = mesh.version();
    // Covers that an exception leaves half made are not used again.
    radius_ = -1;
    reach_ = std::max(radius - space.tolerance() / 2, 0.0);
    if (!is_known) add_first_cover(mesh, box);
    std::optional<Point> place;
    for (std::size_t cover = 0; !place && cover < most_covers; ++cover) {
        if (cover + 1 == cover_starts_.size()) {
            if (cells_.size() > 1'000'000 + 16 * std::size_t{mesh.side_count()}) break;
            add_tighter_cover(space);
        }
        if (cover_starts_[cover] == cover_starts_[cover + 1]) break;
        for (int attempt = 0; !place && attempt < throws_per_cover; ++attempt) {
            if (const Point point = point_in(cover, dice); space.fits(point, radius)) place = point;
        }
    }
    radius_ = radius;
    return place;
}

void Sampler::add_first_cover(const Mesh& mesh, const Bounds& box) {
    cells_.clear();
    points_.clear();
    cover_starts_.assign(1, 0);
    for (Index side = 0; side < mesh.side_count(); side += 3) {
        if (!mesh.is_free(side / 3) || mesh.circumradius(side / 3) < reach_) continue;
        polygon_ = {mesh.start(side), mesh.start(side + 1), mesh.start(side + 2)};
        for (const Point axis : {Point{1, 0}, Point{0, 1}}) {
            clip(box.high, axis, 0, false);
            clip(box.low, axis * -1, 0, false);
        }
        add_cell(polygon_);
    }
    cover_starts_.push_back(cells_.size());
}

void Sampler::add_tighter_cover(const Space& space) {
    for (std::size_t cell = cover_starts_.end()[-2]; cell < cover_starts_.back(); ++cell) {
        polygon_.assign(points_.data() + cells_[cell].begin, points_.data() + cells_[cell].end);
        Point centre{};
        for (const Point point : polygon_) centre = centre + point * (1 / static_cast<double>(polygon_.size()));
        // If the circle fits at the centre and half way to each corner, the cell is good enough.
        Point probe = centre;
        EdgeIndex::Nearest wall = space.edges().nearest(probe, reach_);
        for (std::size_t i = 0; i < polygon_.size() && wall.distance >= reach_; ++i)
            wall = space.edges().nearest(probe = (centre + polygon_[i]) * 0.5, reach_);
        if (wall.distance < reach_)
            cut_away(space.edges().edge(wall.edge), probe);
        else
            add_cell(polygon_);
    }
    cover_starts_.push_back(cells_.size());
}

/// Adds what is left of the polygon without a rectangle that holds the misfit, and is all too near the wall.
void Sampler::cut_away(const Edge& wall, Point misfit) {
    const Point nearest = wall.nearest_to(misfit);
    const double distance = length(misfit - nearest);
    const double depth = (distance + 3 * reach_) / 4, half_width = std::sqrt((reach_ - depth) * (reach_ + depth));
    const double share = wall.share(misfit), size = length(wall.to - wall.from);
    const bool is_beside = distance == 0 || (share >= 0 && share <= 1 && size > half_width);
    const Point outwards = is_beside ? wall.normal() : unit(misfit - nearest);
    const Point along = turned_left(outwards);
    for (const double way : {1.0, -1.0}) clip(nearest, outwards * way, is_beside ? reach_ : depth, true);
    clip(is_beside ? wall.to : nearest, along, is_beside ? 0 : half_width, true);
    clip(is_beside ? wall.from : nearest, along * -1, is_beside ? 0 : half_width, true);
}

/// Keeps the part of the polygon that is up to `limit` beyond the origin. The rest may become a cell.
void Sampler::clip(Point origin, Point outwards, double limit, bool keeps_rest) {
    within_.clear();
    beyond_.clear();
    for (std::size_t i = 0; i < polygon_.size(); ++i) {
        const Point a = polygon_[i], b = polygon_[(i + 1) % polygon_.size()];
        const double from = dot(a - origin, outwards) - limit, to = dot(b - origin, outwards) - limit;
        if (from <= 0) within_.push_back(a);
        if (from >= 0) beyond_.push_back(a);
        if (from == 0 || to == 0 || (from < 0) == (to < 0)) continue;
        within_.push_back(a + (b - a) * (from / (from - to)));
        beyond_.push_back(within_.back());
    }
    if (keeps_rest) add_cell(beyond_);
    polygon_ = within_;
}

void Sampler::add_cell(const std::vector<Point>& polygon) {
    double area = 0;
    for (std::size_t i = 2; i < polygon.size(); ++i)
        area += cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
    if (area <= 0) return;
    const double before = cells_.size() > cover_starts_.back() ? cells_.back().area_so_far : 0;
    points_.insert(points_.end(), polygon.begin(), polygon.end());
    cells_.push_back({points_.size() - polygon.size(), points_.size(), before + area});
}

Point Sampler::point_in(std::size_t cover, Dice& dice) const {
    const Cell* first = cells_.data() + cover_starts_[cover];
    const Cell* last = cells_.data() + cover_starts_[cover + 1] - 1;
    const double wanted = dice.share() * last->area_so_far;
    const Cell* cell = std::partition_point(first, last, [&](const Cell& each) { return each.area_so_far <= wanted; });
    const Point origin = points_[cell->begin];
    double left_over = cell->area_so_far - wanted;
    std::size_t i = cell->begin + 2;
    while (i + 1 < cell->end && (left_over -= cross(points_[i - 1] - origin, points_[i] - origin)) > 0) ++i;
    const double u = dice.share(), v = dice.share();
    const bool is_past = u + v > 1;
    return origin + (points_[i - 1] - origin) * (is_past ? 1 - u : u) + (points_[i] - origin) * (is_past ? 1 - v : v);
}

}  // namespace splinebake::runtime::navigation
