#include "terrain/contour.hpp"

#include <algorithm>

namespace splinebake {
namespace {

/// In widths: the length within which a bend counts as a corner, and the height of a kink that counts as jitter.
constexpr double corner_reach = 0.25;
constexpr double jitter_height = 0.05;
/// In widths, and as the tangent of 9 degrees: what thinning may take out.
constexpr double thinning_height = 0.01;
constexpr double most_thinned_turn = 0.158;
/// Cosines of 45, 100 and 12 degrees.
constexpr double least_corner_turn = 0.707;
constexpr double most_corner_turn = -0.174;
constexpr double least_kink_turn = 0.978;
/// A traced line can have any number of points in one place, and each would search them all.
constexpr std::size_t most_skipped = 64;

using ContourPoints = std::vector<Contour::Point>;

Contour measured(ContourPoints points) {
    Contour contour{std::move(points)};
    contour.directions.reserve(contour.points.size());
    contour.lengths.reserve(contour.points.size());
    for (std::size_t point = 0; point < contour.points.size(); ++point) {
        const Vec2 edge = contour.points[contour.next(point)].place - contour.points[point].place;
        const double size = contour.lengths.emplace_back(length(edge));
        contour.directions.push_back(size > 0 ? edge / size : Vec2{1, 0});
    }
    return contour;
}

/// Starts after the longest edge, so that no bend is cut in two.
ContourPoints sharpened(const Contour& contour, double reach) {
    const std::size_t count = contour.points.size();
    const auto longest = static_cast<std::size_t>(std::max_element(contour.lengths.begin(), contour.lengths.end()) -
                                                  contour.lengths.begin());
    ContourPoints result;
    result.reserve(count);
    for (std::size_t done = 0, first = contour.next(longest); done < count;) {
        const Vec2 arriving = contour.directions[contour.previous(first)];
        const double way = cross(arriving, contour.directions[first]);
        std::size_t last = first;
        std::size_t taken = 1;

        for (double size = contour.lengths[first]; size < reach && done + taken < count && taken < most_skipped;
             size += contour.lengths[last]) {
            const Vec2 leaving = contour.directions[contour.next(last)];
            if (cross(contour.directions[last], leaving) * way <= 0 || cross(arriving, leaving) * way <= 0 ||
                dot(arriving, leaving) < most_corner_turn)
                break;
            last = contour.next(last);
            ++taken;
        }
        const Vec2 leaving = contour.directions[last];
        if (taken > 1 && dot(arriving, leaving) < least_corner_turn) {
            const Vec2 from = contour.points[first].place;
            result.push_back(
                {from + arriving * (cross(contour.points[last].place - from, leaving) / cross(arriving, leaving)),
                 contour.points[(first + taken / 2) % count].source});
        } else {
            result.push_back(contour.points[first]);
            last = first;
            taken = 1;
        }
        done += taken;
        first = contour.next(last);
    }
    return result;
}

ContourPoints without_jitter(const ContourPoints& points, double height) {
    std::vector<std::size_t> kept;
    kept.reserve(points.size());
    const auto ends_in_kink = [&](std::size_t next) {
        if (kept.size() < 2) return false;
        const std::size_t first = kept[kept.size() - 2];
        const Vec2 from = points[first].place;
        const Vec2 to = points[next % points.size()].place;
        const Vec2 a = points[kept.back()].place - from;
        const Vec2 b = to - points[kept.back()].place;
        const double along = dot(a, b);
        if (next - first > most_skipped ||
            (along > 0 && along * along > least_kink_turn * least_kink_turn * dot(a, a) * dot(b, b)))
            return false;
        return std::ranges::all_of(
            std::span(points).first(next).subspan(first + 1), [&](const Contour::Point& skipped) {
                return length(skipped.place - nearest_on_segment(skipped.place, from, to)) < height;
            });
    };
    for (std::size_t next = 0; next <= points.size(); ++next) {
        while (ends_in_kink(next)) kept.pop_back();
        if (next < points.size()) kept.push_back(next);
    }
    ContourPoints result;
    result.reserve(kept.size());
    for (const std::size_t point : kept) result.push_back(points[point]);
    return result;
}

/// Art hides the edge, so it can follow a gentle curve with every other point.
ContourPoints thinned(ContourPoints points, double height) {
    std::size_t kept = 1;
    for (std::size_t point = 1; point < points.size(); ++point) {
        const Vec2 a = points[point].place - points[point - 1].place;
        const Vec2 b = points[point + 1 == points.size() ? 0 : point + 1].place - points[point].place;
        const double turn = cross(a, b);
        const bool is_spare =
            std::abs(turn) < most_thinned_turn * dot(a, b) && turn * turn < height * height * dot(a + b, a + b);
        if (is_spare && ++point == points.size()) break;
        points[kept++] = points[point];
    }
    points.resize(kept);
    return points;
}

}  // namespace

Contour contour_of(const Sheet& sheet, std::size_t ring, double width) {
    ContourPoints points;
    points.reserve(sheet.outline[ring].size());
    for (std::uint32_t point = sheet.outline.ends[ring]; point-- > sheet.outline.begin_of(ring);)
        points.push_back({sheet.grid.metres(sheet.outline.points[point]), point});
    Contour exact = measured(std::move(points));
    points =
        thinned(without_jitter(sharpened(exact, corner_reach * width), jitter_height * width), thinning_height * width);
    return points.size() < 3 ? exact : measured(std::move(points));
}

}  // namespace splinebake
