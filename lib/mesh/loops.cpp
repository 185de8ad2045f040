#include "mesh/loops.hpp"

#include <algorithm>

#include "polygon/region.hpp"

namespace splinebake {
namespace {

struct LoopCorner {
    std::uint32_t point;
    GridPoint place;
};
using CornerLoop = std::vector<LoopCorner>;

std::vector<CornerLoop> loops_of(std::vector<LoopFiller::Side> sides,
                                 const std::function<Vec2(std::uint32_t)>& place_of) {
    std::sort(sides.begin(), sides.end());
    Box box;
    for (const auto& side : sides) box.add(place_of(side.first));
    const double scale = grid_limit / std::max({box.size().x, box.size().y, 1e-9});
    std::vector<bool> is_used(sides.size());
    std::vector<CornerLoop> loops;
    for (std::size_t first = 0; first < sides.size(); ++first) {
        CornerLoop loop;
        for (std::size_t at = first; at < sides.size() && !is_used[at];) {
            is_used[at] = true;
            const auto [from, to] = sides[at];
            loop.push_back({from, Grid::nearest((place_of(from) - box.centre()) * scale)});
            if (to == loop[0].point && loop.size() > 2) loops.push_back(loop);
            at = static_cast<std::size_t>(std::lower_bound(sides.begin(), sides.end(), LoopFiller::Side{to, 0}) -
                                          sides.begin());
            if (at < sides.size() && sides[at].first != to) break;
        }
    }
    return loops;
}

double area_of(const CornerLoop& loop) {
    double sum = 0;
    for (std::size_t i = 2; i < loop.size(); ++i)
        sum += static_cast<double>(orientation(loop[0].place, loop[i - 1].place, loop[i].place));
    return sum;
}

/// Nothing unless the loops are a region.
std::vector<Triangle> filled_exactly(const std::vector<CornerLoop>& loops) {
    Rings rings;
    std::vector<std::uint32_t> points;
    for (const CornerLoop& loop : loops) {
        for (const LoopCorner& corner : loop) {
            rings.add(corner.place);
            points.push_back(corner.point);
        }
        rings.close_ring();
    }
    if (rings.points.size() != points.size() || !is_region(rings)) return {};
    std::vector<Triangle> triangles = triangulate(rings);
    for (Triangle& triangle : triangles) {
        for (std::uint32_t& corner : triangle) corner = points[corner];
    }
    return triangles;
}

bool surrounds(const CornerLoop& loop, GridPoint point) {
    int winding = 0;
    for (std::size_t i = 0; i < loop.size(); ++i)
        winding += winding_share(as_vec2(loop[i].place), as_vec2(loop[(i + 1) % loop.size()].place), as_vec2(point));
    return winding > 0;
}

/// Joins each hole to the loop round it, by a slit between their nearest corners.
void join_holes(std::vector<CornerLoop>& loops, LoopFiller& filler) {
    for (CornerLoop& hole : loops) {
        const auto outer = std::ranges::find_if(loops, [&](const CornerLoop& other) {
            return &other != &hole && area_of(hole) < 0 && surrounds(other, hole[0].place);
        });
        if (outer == loops.end()) continue;
        const auto furthest = std::ranges::max_element(hole, {}, &LoopCorner::place);
        std::rotate(hole.begin(), furthest, hole.end());
        const auto nearest = std::ranges::min_element(*outer, {}, [&](const LoopCorner& corner) {
            return std::pair{corner.place < hole[0].place, length(as_vec2(corner.place) - as_vec2(hole[0].place))};
        });
        filler.reserve({hole[0].point, nearest->point});
        hole.insert(hole.end(), {hole[0], *nearest});
        outer->insert(nearest + 1, hole.begin(), hole.end());
        hole.clear();
    }
}

/// The higher, the better it is to cut off a corner.
int rank_of_ear(const CornerLoop& loop, std::size_t at) {
    const GridPoint a = loop[(at + loop.size() - 1) % loop.size()].place, b = loop[at].place,
                    c = loop[(at + 1) % loop.size()].place;
    if (a == b || b == c) return 3;
    const std::int64_t turn = orientation(a, b, c);
    if (turn <= 0) return turn == 0 ? 2 : 0;
    const auto is_within = [&](const LoopCorner& other) {
        const GridPoint p = other.place;
        return p != a && p != b && p != c &&
               std::min({orientation(a, b, p), orientation(b, c, p), orientation(c, a, p)}) >= 0;
    };
    return std::ranges::any_of(loop, is_within) ? 1 : 3;
}

}  // namespace

std::vector<Triangle> LoopFiller::fill(std::vector<Side> sides, const std::function<Vec2(std::uint32_t)>& place_of,
                                       const std::function<std::uint32_t(std::span<const std::uint32_t>)>& add_middle) {
    std::vector<CornerLoop> loops = loops_of(std::move(sides), place_of);
    if (loops.size() == 1 && loops[0].size() == 3) return {{loops[0][0].point, loops[0][1].point, loops[0][2].point}};
    std::vector<Triangle> triangles = filled_exactly(loops);
    // Two faces can meet along several sides in a row, and both would span those.
    std::size_t known_sides = 0, corners = 0;
    for (const auto& [a, b, c] : triangles) {
        for (const Side& side : {Side{a, b}, Side{b, c}, Side{c, a}})
            known_sides += taken_.count(std::minmax(side.first, side.second));
    }
    for (const CornerLoop& loop : loops) corners += loop.size();
    if (known_sides == corners) {
        for (const auto& [a, b, c] : triangles) {
            for (const Side& side : {Side{a, b}, Side{b, c}, Side{c, a}}) reserve(side);
        }
        return triangles;
    }

    triangles.clear();
    join_holes(loops, *this);
    for (CornerLoop& loop : loops) {
        const auto diagonal = [&](std::size_t at) {
            return Side{loop[(at + loop.size() - 1) % loop.size()].point, loop[(at + 1) % loop.size()].point};
        };
        for (std::size_t best = 0; loop.size() > 3;) {
            int best_rank = -1;
            for (std::size_t step = 0, start = best + 1; step < loop.size() && best_rank < 3; ++step) {
                const std::size_t at = (start + step) % loop.size();
                const auto [from, to] = diagonal(at);
                const int rank = from == to || taken_.contains(std::minmax(from, to)) ? -1 : rank_of_ear(loop, at);
                if (rank > best_rank) std::tie(best, best_rank) = std::pair(at, rank);
            }
            if (best_rank < 0) break;
            reserve(diagonal(best));
            triangles.push_back({diagonal(best).first, loop[best].point, diagonal(best).second});
            loop.erase(loop.begin() + static_cast<std::ptrdiff_t>(best));
        }
        std::vector<std::uint32_t> rest;
        for (const LoopCorner& corner : loop) rest.push_back(corner.point);
        if (rest.size() == 3) triangles.push_back({rest[0], rest[1], rest[2]});
        if (rest.size() <= 3) continue;
        const std::uint32_t middle = add_middle(rest);
        for (std::size_t at = 0; at < rest.size(); ++at)
            triangles.push_back({middle, rest[at], rest[(at + 1) % rest.size()]});
    }
    return triangles;
}

}  // namespace splinebake
