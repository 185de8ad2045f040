#include "polygon/convex.hpp"

#include "polygon/delaunay.hpp"

namespace splinebake {
namespace {

/// Cuts of a piece are tried from about this many of its vertices, and with this many sizes.
constexpr std::size_t cuts_tried = 16;

/// Cuts a convex ring down to size, each time where the thinner part is thickest.
void add_in_parts(std::vector<GridPoint> ring, std::size_t max_vertices, Rings& pieces) {
    const std::size_t count = ring.size();
    if (count <= max_vertices) {
        pieces.add_ring(ring);
        return;
    }
    // Sums from the first vertex, twice round, give any part's area and perimeter at once.
    const auto at = [&](std::size_t i) { return as_vec2(ring[i % count]) - as_vec2(ring[0]); };
    std::vector<double> swept(2 * count + 1);
    std::vector<double> walked(2 * count + 1);
    for (std::size_t i = 0; i < 2 * count; ++i) {
        swept[i + 1] = swept[i] + cross(at(i), at(i + 1));
        walked[i + 1] = walked[i] + length(at(i + 1) - at(i));
    }
    const auto thickness = [&](std::size_t from, std::size_t to) {
        return (swept[to] - swept[from] + cross(at(to), at(from))) /
               (walked[to] - walked[from] + length(at(to) - at(from)));
    };
    const auto parts_for = [&](std::size_t edges) { return (edges - 1 + max_vertices - 3) / (max_vertices - 2); };
    std::pair<std::size_t, std::size_t> best{0, max_vertices - 1};
    double thickest = 0;
    const std::size_t stride = 1 + count / cuts_tried;
    for (std::size_t from = 0; from < count; from += stride) {
        for (std::size_t near = 2; near <= count / 2; near += stride) {
            // A cut must not add to the number of parts in the end.
            std::size_t edges = near;
            while (edges + 2 <= count && parts_for(edges) + parts_for(count - edges) > parts_for(count - 1)) ++edges;
            if (edges + 2 > count) continue;
            const double thinner = std::min(thickness(from, from + edges), thickness(from + edges, from + count));
            if (thinner <= thickest) continue;
            thickest = thinner;
            best = {from, edges};
        }
    }
    std::rotate(ring.begin(), ring.begin() + static_cast<std::ptrdiff_t>(best.first), ring.end());
    const auto cut = ring.begin() + static_cast<std::ptrdiff_t>(best.second);
    add_in_parts({ring.begin(), cut + 1}, max_vertices, pieces);
    ring.erase(ring.begin() + 1, cut);
    add_in_parts(std::move(ring), max_vertices, pieces);
}

// Hertel and Mehlhorn, "Fast triangulation of simple polygons", 1983: remove each inner edge that leaves both of its
// corners convex. The longest go first, since those are the sides of slivers.
Rings merge_convex(std::span<const GridPoint> points, std::vector<Triangle> triangles, std::size_t max_vertices,
                   bool allows_straight_corners) {
    flip_to_delaunay(points, triangles);
    const std::vector<std::uint32_t> twins = find_twins(points.size(), triangles);
    const auto start = [&](std::uint32_t side) { return points[start_of_side(triangles, side)]; };
    const auto end = [&](std::uint32_t side) { return start(next_side(side)); };
    std::vector<std::uint32_t> next(twins.size());
    std::vector<std::uint32_t> previous(twins.size());
    std::vector<std::pair<double, std::uint32_t>> inner_edges;
    for (std::uint32_t side = 0; side < twins.size(); ++side) {
        previous[next[side] = next_side(side)] = side;
        if (twins[side] < side) inner_edges.emplace_back(-length(as_vec2(end(side)) - as_vec2(start(side))), side);
    }
    std::sort(inner_edges.begin(), inner_edges.end());
    std::vector<bool> is_done(twins.size());
    for (const auto& edge : inner_edges) {
        const std::array sides{edge.second, twins[edge.second]};
        const auto stays_convex = [&](std::uint32_t side) {
            return orientation(start(previous[side]), start(side), end(next[twins[side]])) >=
                   (allows_straight_corners ? 0 : 1);
        };
        if (!stays_convex(sides[0]) || !stays_convex(sides[1])) continue;
        for (const std::uint32_t side : sides) {
            next[previous[side]] = next[twins[side]];
            previous[next[twins[side]]] = previous[side];
            is_done[side] = true;
        }
    }
    Rings pieces;
    for (std::uint32_t first = 0; first < twins.size(); ++first) {
        std::vector<GridPoint> ring;
        for (std::uint32_t side = first; !is_done[side]; side = next[side]) {
            is_done[side] = true;
            if (orientation(start(previous[side]), start(side), end(side)) != 0) ring.push_back(start(side));
        }
        if (!ring.empty()) add_in_parts(std::move(ring), max_vertices, pieces);
    }
    return pieces;
}

}  // namespace

Rings convex_pieces(std::span<const GridPoint> points, std::vector<Triangle> triangles, std::size_t max_vertices) {
    return merge_convex(points, std::move(triangles), max_vertices, true);
}

Rings convex_cells(std::span<const GridPoint> points, std::vector<Triangle> triangles, std::size_t max_vertices) {
    return merge_convex(points, std::move(triangles), max_vertices, false);
}

}  // namespace splinebake
