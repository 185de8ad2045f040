#include "sweep/section.hpp"

#include <map>

#include "geometry/trig.hpp"
#include "polygon/convex.hpp"
#include "polygon/region.hpp"
#include "ribbon/fill.hpp"

namespace splinebake {
namespace {

/// The ring with a border of `margin` steps all round it.
Rings thickened(const Rings& ring, double margin, Grid grid) {
    Rings rings = ring;
    Vec2 from = as_vec2(ring.points.back());
    for (const GridPoint point : ring.points) {
        const Vec2 to = as_vec2(point);
        const Vec2 along = normalized(to - from) * margin;
        const Vec2 left = turned_left(along);
        for (const Vec2 corner : {from - along - left, to + along - left, to + along + left, from - along + left})
            rings.add(Grid::nearest(corner));
        rings.close_ring();
        from = to;
    }
    return without_holes(polygon_boolean(rings, Inside::nonzero, grid));
}

}  // namespace

Box SweptSection::box() const {
    Box result;
    for (const Vec2 point : points) result.add(point);
    return result;
}

double SweptSection::reach() const {
    double result = 0;
    for (const Vec2 point : points) result = std::max(result, length(point));
    return result;
}

Vec2 SweptSection::longest_edge() const {
    Vec2 most;
    for (std::size_t from = 0; from < points.size() - (is_ribbon() ? 1 : 0); ++from) {
        const Vec2 edge = points[(from + 1) % points.size()] - points[from];
        most = {std::max(most.x, std::abs(edge.x)), std::max(most.y, std::abs(edge.y))};
    }
    return most;
}

SweptSection with_short_edges(const SweptSection& section, double longest) {
    SweptSection result = section;
    result.points.clear();
    std::vector<std::uint32_t> numbers;
    for (std::size_t from = 0; from < section.points.size(); ++from) {
        const bool is_last = from + 1 == section.points.size();
        const Vec2 to = section.points[is_last ? 0 : from + 1];
        const auto parts = static_cast<std::uint32_t>(
            is_last && section.is_ribbon()
                ? 1
                : std::max(1.0, std::ceil(length(to - section.points[from]) / longest - 1e-6)));
        const std::uint32_t first = numbers.emplace_back(static_cast<std::uint32_t>(result.points.size()));
        for (std::uint32_t part = 0; part < parts; ++part) {
            result.points.push_back(lerp(section.points[from], to, static_cast<double>(part) / parts));
            result.corners.push_back(2 * part <= parts ? first : is_last ? 0 : first + parts);
        }
    }
    for (Triangle& triangle : result.cap) {
        for (std::uint32_t& corner : triangle) corner = numbers[corner];
    }
    for (std::vector<std::uint32_t>& part : result.convex_parts) {
        for (std::uint32_t& corner : part) corner = numbers[corner];
    }
    return result;
}

SweptSection divided_at(const SweptSection& section, double left, double lean) {
    const double slack = section.box().size().x * 1e-6;
    const auto past = [&](Vec2 point) { return point.x + lean * point.y - left; };
    const auto side_of = [&](Vec2 point) { return past(point) > slack ? 1 : past(point) < -slack ? -1 : 0; };
    SweptSection result = section;
    result.points.clear();
    result.corners.clear();
    const std::size_t count = section.points.size();
    std::vector<std::uint32_t> numbers;
    for (std::size_t from = 0; from < count; ++from) {
        const Vec2 a = section.points[from], b = section.points[(from + 1) % count];
        numbers.push_back(static_cast<std::uint32_t>(result.points.size()));
        result.points.push_back(a);
        result.corners.push_back(section.corner_of(from));
        if (side_of(a) * side_of(b) >= 0 || (from + 1 == count && section.is_ribbon())) continue;
        result.points.push_back(lerp(a, b, past(a) / (past(a) - past(b))));
        // All go to one side, so that the halves of a convex part do not cross at an end.
        result.corners.push_back(section.corner_of(past(a) > 0 ? from : (from + 1) % count));
    }
    if (result.points.size() == count) return section;
    for (std::uint32_t& corner : result.corners) corner = numbers[corner];
    for (Triangle& triangle : result.cap) triangle = {numbers[triangle[0]], numbers[triangle[1]], numbers[triangle[2]]};
    result.convex_parts.clear();
    for (const std::vector<std::uint32_t>& part : section.convex_parts) {
        std::vector<std::uint32_t> whole;
        bool is_divisible = true;
        for (std::size_t at = 0; at < part.size(); ++at) {
            const std::uint32_t from = part[at], to = part[(at + 1) % part.size()];
            whole.push_back(numbers[from]);
            if (side_of(section.points[from]) * side_of(section.points[to]) >= 0) continue;
            is_divisible = is_divisible && to == (from + 1) % count;
            whole.push_back(numbers[from] + 1);
        }
        if (!is_divisible) {
            for (std::uint32_t& point : result.convex_parts.emplace_back(part)) point = numbers[point];
            continue;
        }
        for (const int side : {1, -1}) {
            std::vector<std::uint32_t> half = whole;
            std::erase_if(half, [&](std::uint32_t point) { return side_of(result.points[point]) == -side; });
            if (half.size() >= 3) result.convex_parts.push_back(std::move(half));
        }
    }
    return result;
}

SweptSection slab_section(double width, double bottom, double top, double thinnest) {
    const double half = std::max(width, thinnest) / 2;
    SweptSection section{.points = {{half, top}, {-half, top}}, .is_slab = true, .least_width = thinnest / (2 * half)};
    if (bottom >= top) return section;
    bottom = std::min(bottom, top - thinnest);
    section.points.insert(section.points.end(), {{-half, bottom}, {half, bottom}});
    section.cap = {{0, 1, 2}, {0, 2, 3}};
    section.convex_parts = {{0, 1, 2, 3}};
    return section;
}

SweptSection rounded_slab(const SweptSection& slab, double radius, int bands, double thinnest) {
    const Box box = slab.box();
    radius = std::min(radius, std::min(box.size().x, box.size().y) / 2 - thinnest);
    if (radius < bands * thinnest) return slab;
    const Box core = box.grown(-radius);
    const std::array centres{Vec2{core.low.x, core.high.y}, core.low, Vec2{core.high.x, core.low.y}, core.high};
    std::vector<Vec2> points;
    for (int corner = 0; corner < 4; ++corner) {
        for (int band = 0; band <= bands; ++band)
            points.push_back(centres[corner] + unit_at_degrees(90 * (1 + corner + 1.0 * band / bands)) * radius);
    }
    std::rotate(points.begin(), points.end() - 1, points.end());
    SweptSection section = polygon_section(std::move(points), 0, slab.points.size());
    section.is_slab = true;
    section.least_width = slab.least_width;
    return section;
}

SweptSection round_section(double diameter, double tolerance, double thinnest, std::size_t most_convex_vertices) {
    const double radius = std::max(diameter / 2, thinnest);
    // A multiple of four puts a point at the top and at each side.
    const double quarter = std::ceil(pi / 2 / std::sqrt(8 * std::max(tolerance, thinnest / 4) / radius));
    const int count = 4 * static_cast<int>(std::clamp(quarter, 2.0, 256.0));
    std::vector<Vec2> points(static_cast<std::size_t>(count));
    for (int index = 0; index < count; ++index) points[index] = unit_at_degrees(360.0 * index / count - 90) * radius;
    SweptSection section = polygon_section(std::move(points), 0, most_convex_vertices);
    section.is_round = true;
    section.least_width = thinnest / radius;
    return section;
}

SweptSection polygon_section(std::vector<Vec2> points, double thinnest, std::size_t most_convex_vertices) {
    SweptSection section{std::move(points)};
    const Grid grid = Grid::reaching(section.reach() + thinnest);
    Rings ring;
    for (const Vec2 point : section.points) ring.add(grid.snap(point));
    ring.close_ring();
    if (signed_area(ring) < 0) {
        // The first point stays first, since v is measured from it.
        std::reverse(ring.points.begin() + 1, ring.points.end());
        std::reverse(section.points.begin() + 1, section.points.end());
    }
    const auto thickness = [&] { return 2 * signed_area(ring) / perimeter(ring[0]) * grid.step(); };
    if (ring.points.size() != section.points.size() || !is_region(ring) || thickness() < thinnest / 2) {
        if (ring.empty())
            ring.add_box(GridBox::around(grid.snap(section.box().low), grid.snap(section.box().high)).grown(1));
        ring = thickened(ring, std::max(4.0, thinnest / 2 / grid.step()), grid);
        section.points.clear();
        for (const GridPoint point : ring.points) section.points.push_back(grid.metres(point));
    }
    section.least_width = std::min(1.0, thinnest / thickness());
    section.cap = triangulate(ring);

    std::map<GridPoint, std::uint32_t> numbers;
    for (std::uint32_t index = 0; index < ring.points.size(); ++index) numbers[ring.points[index]] = index;
    const Rings parts = convex_pieces(ring.points, section.cap, most_convex_vertices);
    for (std::size_t part = 0; part < parts.size(); ++part) {
        std::vector<std::uint32_t>& corners = section.convex_parts.emplace_back();
        for (const GridPoint point : parts[part]) corners.push_back(numbers[point]);
    }
    return section;
}

}  // namespace splinebake
