#include "flat/sturdy.hpp"

#include "geometry/trig.hpp"
#include "polygon/hull.hpp"

namespace splinebake::flat {
namespace {

/// Metres. Box2D 3 takes corners within 2 cm for one, and drops those within 1 cm of a line.
constexpr double welded_within = 0.0202;
constexpr double least_width = 0.0204;
/// What a piece is widened by. It leaves room for a corner to be welded.
constexpr std::array widenings{0.022, 0.045};

using Piece = std::vector<GridPoint>;

class Widener {
public:
    Widener(const EdgeTree& outline, Grid grid, std::size_t most_corners)
        : outline_(outline), per_metre_(1 / grid.step()), most_corners_(most_corners) {}

    bool is_sturdy(std::span<const GridPoint> piece) const {
        return is_wide(piece.begin(), piece.end()) && is_wide(piece.rbegin(), piece.rend());
    }

    Piece widened(std::span<const GridPoint> piece) const {
        Vec2 from;
        Vec2 to;
        for (const GridPoint one : piece) {
            for (const GridPoint other : piece) {
                if (length(as_vec2(one) - as_vec2(other)) > length(to - from))
                    std::tie(from, to) = std::pair(as_vec2(one), as_vec2(other));
            }
        }
        const Vec2 middle = (from + to) / 2;
        const Vec2 along = normalized(to - from);
        for (const double metres : widenings) {
            const double reach = metres * per_metre_;
            for (const int degrees : {90, 270, 45, 135, 225, 315, 0, 180}) {
                const Vec2 turn = unit_at_degrees(degrees);
                const Vec2 out = (along * turn.x + turned_left(along) * turn.y) * reach;
                const Vec2 side = turned_left(out) * 0.55;
                for (const auto& added :
                     {std::array{middle + out, middle + out}, std::array{middle + out + side, middle + out - side}}) {
                    Piece wider = hull_with(piece, added);
                    if (is_sturdy(wider) && stays_inside(wider, piece)) return wider;
                }
            }
        }
        // The shape itself is this thin.
        const double half = widenings[0] * per_metre_ / 2 + 1;
        const Vec2 ahead = along * std::max(length(to - from) / 2, half);
        double left = half;
        double right = half;
        for (const GridPoint point : piece) {
            left = std::max(left, cross(along, as_vec2(point) - middle));
            right = std::max(right, -cross(along, as_vec2(point) - middle));
        }
        const Vec2 across = turned_left(along);
        return hull_with({},
                         std::array{middle - ahead - across * right, middle + ahead - across * right,
                                    middle + ahead + across * left, middle - ahead + across * left},
                         4);
    }

private:
    /// Once its corners are welded in this order.
    template <class Iterator>
    bool is_wide(Iterator corner, Iterator end) const {
        std::array<Vec2, most_piece_corners> seen;
        std::array<Vec2, most_piece_corners> kept;
        std::size_t seen_count = 0;
        std::size_t count = 0;
        const double weld = welded_within * per_metre_;
        for (; corner != end; ++corner) {
            const Vec2 point = as_vec2(*corner);
            const auto is_near = [&](Vec2 other) { return dot(other - point, other - point) < weld * weld; };
            if (std::ranges::none_of(std::span(seen).first(seen_count), is_near)) kept[count++] = point;
            seen[seen_count++] = point;
        }
        for (std::size_t edge = 0; edge < count; ++edge) {
            const Vec2 along = kept[(edge + 1) % count] - kept[edge];
            double height = 0;
            for (const Vec2 point : std::span(kept).first(count))
                height = std::max(height, std::abs(cross(along, point - kept[edge])));
            if (height < least_width * per_metre_ * length(along)) return false;
        }
        return count >= 3;
    }

    /// Past the limit, the corners that matter least are dropped.
    Piece hull_with(std::span<const GridPoint> piece, std::span<const Vec2> added, std::size_t most = 0) const {
        Piece points(piece.begin(), piece.end());
        for (const Vec2 point : added) points.push_back(Grid::nearest(point));
        Piece hull;
        for (const std::uint32_t corner : convex_hull(points, 0, static_cast<std::uint32_t>(points.size())))
            hull.push_back(points[corner]);
        while (hull.size() > std::max(most, most_corners_)) {
            const auto area_at = [&](std::size_t corner) {
                return orientation(hull[(corner + hull.size() - 1) % hull.size()], hull[corner],
                                   hull[(corner + 1) % hull.size()]);
            };
            std::size_t least = 0;
            for (std::size_t corner = 1; corner < hull.size(); ++corner)
                least = area_at(corner) < area_at(least) ? corner : least;
            hull.erase(hull.begin() + static_cast<std::ptrdiff_t>(least));
        }
        return hull;
    }

    /// Whether a wider piece lies within the shape, but for a millimetre, and still holds the one that it was.
    bool stays_inside(const Piece& wider, std::span<const GridPoint> piece) const {
        const double slack = std::max(0.001 * per_metre_, 2.0);
        const auto depth_of = [&](Vec2 point) {
            double depth = HUGE_VAL;
            for (std::size_t edge = 0; edge < wider.size(); ++edge) {
                const Vec2 from = as_vec2(wider[edge]);
                depth =
                    std::min(depth, cross(normalized(as_vec2(wider[(edge + 1) % wider.size()]) - from), point - from));
            }
            return depth;
        };
        // It holds a piece of the shape, so it is all within unless the outline runs through it.
        bool is_clear = std::ranges::all_of(piece, [&](GridPoint point) { return depth_of(as_vec2(point)) >= -slack; });
        outline_.for_each_in(GridBox::around(wider), [&](const Edge& edge) {
            double enters = 0;
            double leaves = 1;
            for (std::size_t side = 0; is_clear && side < wider.size(); ++side) {
                const Vec2 from = as_vec2(wider[side]);
                const Vec2 along = normalized(as_vec2(wider[(side + 1) % wider.size()]) - from);
                const double start = cross(along, as_vec2(edge.from) - from) - slack;
                const double end = cross(along, as_vec2(edge.to) - from) - slack;
                if (start < 0 && end < 0) return;
                if (start < 0) enters = std::max(enters, start / (start - end));
                if (end < 0) leaves = std::min(leaves, start / (start - end));
            }
            is_clear = is_clear && enters >= leaves;
        });
        return is_clear;
    }

    const EdgeTree& outline_;
    double per_metre_;
    std::size_t most_corners_;
};

}  // namespace

Rings made_sturdy(const Rings& pieces, const EdgeTree& outline, Grid grid, std::size_t most_corners) {
    const Widener widener(outline, grid, most_corners);
    std::vector<Piece> wider(pieces.size());
    parallel_ranges(pieces.size(), 1024, [&](std::size_t first, std::size_t end) {
        for (std::size_t piece = first; piece < end; ++piece) {
            if (!widener.is_sturdy(pieces[piece])) wider[piece] = widener.widened(pieces[piece]);
        }
    });
    Rings result;
    for (std::size_t piece = 0; piece < pieces.size(); ++piece)
        result.add_ring(wider[piece].empty() ? pieces[piece] : wider[piece]);
    return result;
}

}  // namespace splinebake::flat
