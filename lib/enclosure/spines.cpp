#include "enclosure/spines.hpp"

#include "polygon/point_tree.hpp"

namespace splinebake {
namespace {

using Points = std::vector<Vec2>;
constexpr std::uint32_t no_end = 0xffffffff;

double length_of(const std::vector<Points>& pieces) {
    double sum = 0;
    for (const Points& piece : pieces) {
        for (std::size_t i = 1; i < piece.size(); ++i) sum += length(piece[i] - piece[i - 1]);
    }
    return sum;
}

Points shifted_left(const Points& points, double distance) {
    const bool closed = points.front() == points.back();
    const std::size_t last = points.size() - 1;
    Points shifted;
    for (std::size_t i = 0; i <= last; ++i) {
        const Vec2 in = normalized(points[i] - points[i > 0 ? i - 1 : closed ? last - 1 : i]);
        const Vec2 out = normalized(points[i < last ? i + 1 : closed ? 1 : i] - points[i]);
        shifted.push_back(points[i] + turned_left(normalized(in + out)) * distance);
    }
    return shifted;
}

/// The parts of a line that lie in a region.
std::vector<Points> parts_within(const Points& points, const EdgeTree& region) {
    std::vector<Points> parts;
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Vec2 unit = normalized(points[i] - points[i - 1]);
        for (Vec2 from = points[i - 1]; from != points[i];) {
            // The step forward gets past the edge that `from` is on.
            const auto hit = region.cast(from + unit, unit, length(points[i] - from) - 2);
            const Vec2 to = hit ? from + unit * (1 + hit->distance) : points[i];
            if (region.winding_at(Grid::nearest((from + to) / 2)) > 0) {
                if (parts.empty() || parts.back().back() != from) parts.push_back({from});
                parts.back().push_back(to);
            }
            from = to;
        }
    }
    return parts;
}

/// A clip can take the middle of a stroke and leave one side, as a mask does for an inside or outside stroke.
std::vector<Points> clipped(const Points& points, const EdgeTree& footprint, double width) {
    std::vector<Points> best;
    for (const double share : {0.0, 0.25, -0.25, 0.45, -0.45}) {
        std::vector<Points> parts = parts_within(shifted_left(points, share * width), footprint);
        if (length_of(parts) > 1.2 * length_of(best)) best = std::move(parts);
    }
    return best;
}

std::vector<ArenaSpine> pieces_of_arenas(const Footprints& footprints) {
    std::vector<ArenaSpine> pieces;
    for (std::uint32_t index = 0; index < footprints.walls.size(); ++index) {
        const Wall& wall = footprints.walls[index];
        if (wall.role != Role::arena || wall.has_area || wall.first_ring == wall.end_ring) continue;
        const bool is_clipped = wall.clip != nullptr;
        const Rings own = is_clipped ? footprints.rings_of(wall) : Rings{};
        const EdgeTree footprint(own);
        for (const CentreLine& centre : wall.centres) {
            Points points;
            for (const Vec2 point : centre.points) points.push_back(footprints.grid.steps(point));
            if (centre.closed) points.push_back(points[0]);
            points.erase(std::unique(points.begin(), points.end()), points.end());
            if (points.size() < 2) continue;
            for (Points& part : is_clipped ? clipped(points, footprint, wall.stroke_width / footprints.grid.step())
                                           : std::vector<Points>{points}) {
                const std::size_t segments = part.size() - 1;
                const bool closed = part.front() == part.back();
                pieces.push_back({std::move(part), std::vector(segments, index), closed,
                                  centre.closed && !is_clipped && wall.stroke_width > 0});
            }
        }
    }
    return pieces;
}

/// Ends are numbered twice their piece, plus one for its last point. Gives the end that each meets, or no_end.
std::vector<std::uint32_t> match_ends(const std::vector<ArenaSpine>& pieces, const Footprints& footprints) {
    std::vector<Vec2> places;
    for (const ArenaSpine& piece : pieces) places.insert(places.end(), {piece.points.front(), piece.points.back()});
    const PointTree tree(places);
    const double reach = 2 + default_tolerance / footprints.grid.step();
    std::vector<std::uint32_t> partners(places.size(), no_end);
    // Where three ends meet, a line continues itself rather than another.
    for (const bool same_wall_only : {true, false}) {
        for (std::uint32_t end = 0; end < places.size(); ++end) {
            if (partners[end] != no_end || pieces[end / 2].closed) continue;
            for (const std::uint32_t other : tree.nearest(places[end], 6, reach)) {
                if (other == end || partners[other] != no_end || pieces[other / 2].closed) continue;
                if (same_wall_only && pieces[other / 2].walls[0] != pieces[end / 2].walls[0]) continue;
                partners[end] = other;
                partners[other] = end;
                break;
            }
        }
    }
    return partners;
}

}  // namespace

std::vector<ArenaSpine> spines_of_arenas(const Footprints& footprints) {
    std::vector<ArenaSpine> pieces = pieces_of_arenas(footprints);
    const std::vector<std::uint32_t> partners = match_ends(pieces, footprints);
    std::vector<ArenaSpine> spines;
    std::vector<bool> is_taken(pieces.size());
    for (const bool from_free_ends : {true, false}) {
        for (std::uint32_t first = 0; first < partners.size(); ++first) {
            if (is_taken[first / 2] || (from_free_ends && partners[first] != no_end)) continue;
            ArenaSpine& spine = spines.emplace_back();
            for (std::uint32_t end = first; end != no_end && !is_taken[end / 2]; end = partners[end ^ 1]) {
                is_taken[end / 2] = true;
                ArenaSpine& piece = pieces[end / 2];
                if (end % 2 == 1) std::reverse(piece.points.begin(), piece.points.end());
                spine.points.insert(spine.points.end(), piece.points.begin() + (end == first ? 0 : 1),
                                    piece.points.end());
                spine.walls.insert(spine.walls.end(), piece.walls.begin(), piece.walls.end());
                spine.closed = piece.closed || !from_free_ends;
                spine.is_unbroken_loop = piece.is_unbroken_loop;
            }
        }
    }
    return spines;
}

}  // namespace splinebake
