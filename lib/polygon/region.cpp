#include "polygon/region.hpp"

#include <cassert>
#include <utility>

#include "polygon/chains.hpp"
#include "polygon/snap_round.hpp"
#include "polygon/sort.hpp"

namespace splinebake {
namespace {

/// Snap rounding moves two edges by up to this many steps in all, so a thinner hole says nothing about the drawing.
constexpr double rounding_width = 1.5;
constexpr int most_lengthwise_rounds = 16;

bool counts(std::int32_t winding, Inside inside) {
    switch (inside) {
        case Inside::nonzero: return winding != 0;
        case Inside::odd: return winding % 2 != 0;
        case Inside::positive: return winding > 0;
        case Inside::twice: return winding > 1;
    }
    return false;
}

struct Boundary {
    Rings rings;
    std::vector<GridPoint> touches;
    std::vector<GridPoint> near_misses;
};

/// Adds a point to the ring in progress, in place of a last one that it leaves in the middle of a straight edge.
void add_unless_straight(Rings& rings, GridPoint point) {
    std::vector<GridPoint>& points = rings.points;
    const std::size_t size = points.size();
    if (size >= rings.begin_of(rings.size()) + 2 && orientation(points[size - 2], points[size - 1], point) == 0) {
        points.pop_back();
    }
    points.push_back(point);
}

Boundary find_boundary(const Arrangement& arrangement, Inside inside) {
    const std::vector<Chain> chains = sweep_chains(arrangement.rings, arrangement.is_junction);
    std::vector<std::pair<std::uint64_t, std::uint32_t>> departures;
    std::vector<std::pair<std::uint64_t, std::uint32_t>> arrivals;
    for (std::uint32_t index = 0; index < chains.size(); ++index) {
        const Chain& chain = chains[index];
        const bool inside_above = counts(chain.winding, inside);
        if (inside_above == counts(chain.winding - chain.rise, inside)) continue;
        departures.emplace_back(sort_key(inside_above ? chain.start : chain.end), index);
        arrivals.emplace_back(sort_key(inside_above ? chain.end : chain.start), index);
    }
    // As many chains leave each point as arrive at it, so sorting both lists pairs them up.
    for (auto* list : {&departures, &arrivals}) sort_by_key(*list, [](const auto& entry) { return entry.first; });

    Boundary boundary{.near_misses = arrangement.near_misses};
    std::vector<std::uint32_t> next(chains.size(), Chain::none);
    for (std::size_t i = 0; i < arrivals.size(); ++i) {
        assert(arrivals[i].first == departures[i].first);
        next[arrivals[i].second] = departures[i].second;
        if (i == 0 || departures[i].first != departures[i - 1].first) continue;
        const Chain& chain = chains[departures[i].second];
        boundary.touches.push_back(counts(chain.winding, inside) ? chain.start : chain.end);
    }
    // Each ring is met first at its leftmost point, which is a true corner.
    for (const auto& departure : departures) {
        if (next[departure.second] == Chain::none) continue;
        const Chain& opening = chains[departure.second];
        boundary.rings.add(counts(opening.winding, inside) ? opening.start : opening.end);
        for (std::uint32_t at = departure.second; next[at] != Chain::none; at = std::exchange(next[at], Chain::none)) {
            const Chain& chain = chains[at];
            const bool forwards = counts(chain.winding, inside);
            for (std::uint32_t step = 1; step <= chain.edges; ++step) {
                const std::uint32_t index = chain.point_index(arrangement.rings, forwards ? step : chain.edges - step);
                add_unless_straight(boundary.rings, arrangement.rings.points[index]);
            }
        }
        boundary.rings.close_ring();
    }
    return boundary;
}

/// A needle thinner than a step touches each square that cuts it, so squares alone would grow into a lump as long as
/// the needle. This lays a bar of up to `reach` along each edge that leaves a touch.
void thicken_needles(Boundary& boundary, double reach, double half_width) {
    Rings bars;
    for (std::size_t ring = 0; ring < boundary.rings.size(); ++ring) {
        const std::span<const GridPoint> points = boundary.rings[ring];
        for (std::size_t i = 0; i < points.size(); ++i) {
            if (!std::binary_search(boundary.touches.begin(), boundary.touches.end(), points[i])) continue;
            const Vec2 touch = as_vec2(points[i]);
            const Vec2 edge = as_vec2(points[(i + 1) % points.size()]) - touch;
            const Vec2 along = normalized(edge) * std::min(reach, length(edge));
            const Vec2 across = turned_left(normalized(edge)) * half_width;
            for (const Vec2 corner : {-across, along - across, along + across, across})
                bars.add(Grid::nearest(touch + corner));
            bars.close_ring();
        }
    }
    boundary.rings.append(bars);
}
/// For rings that do not touch.
bool nest_properly(const Rings& rings) {
    if (rings.size() == 1) return signed_area(rings) > 0;
    const std::vector<Chain> chains = sweep_chains(rings);
    return std::all_of(chains.begin(), chains.end(),
                       [](const Chain& chain) { return chain.winding == (chain.forwards ? 1 : 0); });
}

bool drop_thin_holes(Rings& rings, double width) {
    std::vector<bool> thin(rings.size());
    for (std::size_t ring = 0; ring < rings.size(); ++ring) {
        const double area = signed_area(rings[ring]);
        thin[ring] = area < 0 && -2 * area < width * perimeter(rings[ring]);
    }
    if (std::find(thin.begin(), thin.end(), true) == thin.end()) return false;
    Rings kept;
    for (std::size_t ring = 0; ring < rings.size(); ++ring) {
        if (!thin[ring]) kept.add_ring(rings[ring]);
    }
    rings = std::move(kept);
    return true;
}

}  // namespace

bool is_region(const Rings& rings) { return !has_contact(rings) && nest_properly(rings); }

std::int32_t bridge_reach(Grid grid) {
    // In metres, too small to see and large enough not to be welded shut again.
    return static_cast<std::int32_t>(std::max(2.0, 0x1p-14 / grid.step()));
}

Rings polygon_boolean(const Rings& rings, Inside inside, Grid grid, std::vector<GridPoint>* seams) {
    Boundary boundary = find_boundary(snap_round(rings), inside);
    if (seams != nullptr) {
        *seams = std::move(boundary.near_misses);
        seams->insert(seams->end(), boundary.touches.begin(), boundary.touches.end());
    }
    // Rounding round a bridge can make a new touch. Bridges grow each round, so this ends: nearly always at once.
    const double least_reach = bridge_reach(grid);
    double reach = least_reach;
    for (int round = 0; !boundary.touches.empty(); ++round) {
        const bool grows_lengthwise = round < most_lengthwise_rounds;
        if (round == most_lengthwise_rounds) reach = least_reach;
        if (round > 0 && grows_lengthwise) thicken_needles(boundary, reach, least_reach);
        for (const GridPoint touch : boundary.touches) {
            boundary.rings.add_box(
                GridBox{touch, touch}.grown(static_cast<std::int32_t>(grows_lengthwise ? least_reach : reach)));
        }
        boundary = find_boundary(snap_round(boundary.rings), Inside::positive);
        reach = std::min(reach * (grows_lengthwise ? 4 : 1.5), 2.0 * grid_limit);
    }

    fill_thin_holes(boundary.rings, rounding_width, grid);
    assert(is_region(boundary.rings));
    return std::move(boundary.rings);
}

bool fill_thin_holes(Rings& region, double width, Grid grid) {
    if (!drop_thin_holes(region, width)) return false;
    // A filled hole may have had an island in it.
    if (!nest_properly(region)) region = polygon_boolean(region, Inside::positive, grid);
    return true;
}

std::vector<std::uint32_t> ring_parents(const Rings& region) {
    std::vector<std::uint32_t> parents(region.size(), no_ring);
    std::vector<bool> seen(region.size());
    std::vector<bool> is_outline(region.size());
    const std::vector<Chain> chains = sweep_chains(region);
    for (const Chain& chain : chains) {
        if (seen[chain.ring]) continue;
        seen[chain.ring] = true;
        is_outline[chain.ring] = chain.forwards;
        if (chain.below == Chain::none) continue;
        const std::uint32_t neighbour = chains[chain.below].ring;
        parents[chain.ring] = is_outline[neighbour] == is_outline[chain.ring] ? parents[neighbour] : neighbour;
    }
    return parents;
}

}  // namespace splinebake
