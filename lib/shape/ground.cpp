#include "shape/ground.hpp"

#include <map>

#include "polygon/delaunay.hpp"
#include "polygon/edge_tree.hpp"
#include "polygon/region.hpp"
#include "ribbon/fill.hpp"
#include "ribbon/strip_outline.hpp"

namespace splinebake {
namespace {

/// In steps. With the ground moved by this, no wall stands just on one of its creases, where both sides would take it.
constexpr Vec2 crease_shift{0.0137, 0.0291};

Vec3 point_of(const Surface& surface, std::uint32_t point) {
    return with_z(surface.sheet.grid.metres(surface.sheet.outline.points[point]), surface.heights[point]);
}

Vec3 area_normal_of(const Surface& surface, const Triangle& triangle) {
    const Vec3 first = point_of(surface, triangle[0]);
    return cross(point_of(surface, triangle[1]) - first, point_of(surface, triangle[2]) - first);
}

Float3 leant(const Float3& normal, Vec2 slope) {
    const Vec3 own = as_vec3(normal);
    return as_float3(normalized(with_z(own.xy() - slope * own.z, own.z)));
}

}  // namespace

void span_as_drawn(Surface& fill, const Transform& distortion) {
    if (fill.heights.empty()) return;
    const Transform to_drawn = distortion.inverse();
    std::vector<Vec3> points;
    for (std::uint32_t point = 0; point < fill.heights.size(); ++point)
        points.push_back(with_z(to_drawn.point(point_of(fill, point).xy()), fill.heights[point]));
    const auto [lowest, highest] = std::ranges::minmax(fill.heights);
    if (lowest == highest) return;
    // Delaunay triangles are the underside of the points lifted to a bowl, which heights dent here a little.
    const double dent = signed_area(fill.sheet.outline) * fill.sheet.grid.step() * fill.sheet.grid.step() *
                        std::abs(to_drawn.determinant()) / (highest - lowest) / 100;
    const double hand = distortion.determinant() < 0 ? -1 : 1;
    std::vector<Triangle> triangles = fill.sheet.triangles.list();
    flip_where(fill.sheet.outline.points, triangles, [&](std::array<std::uint32_t, 4> quad) {
        const auto lifted = [&](std::size_t corner) {
            const Vec3 away = points[quad[corner]] - points[quad[3]];
            return with_z(away.xy(), dot(away.xy(), away.xy()) - dent * away.z);
        };
        return hand * dot(cross(lifted(0), lifted(1)), lifted(2)) >
               1e-9 * length(lifted(0)) * length(lifted(1)) * length(lifted(2));
    });
    fill.sheet.triangles = triangles;
}

Ground::Ground(const Surface& fill, double margin, double tolerance) {
    if (fill.sheet.empty() || fill.heights.empty()) return;
    Vec3 normal;
    for (const Triangle& triangle : fill.sheet.triangles) normal = normal + area_normal_of(fill, triangle);
    base_ = point_of(fill, 0);
    slope_ = normal.xy() / -normal.z;
    Box strays;
    for (std::uint32_t point = 0; point < fill.heights.size(); ++point)
        strays.add(Vec2{fill.heights[point] - plane_at(point_of(fill, point).xy())});
    base_.z += strays.centre().x;
    if (strays.size().x <= tolerance / 2) return;

    surround(fill, margin);
    std::vector<Vec3> normals(surface_.heights.size());
    std::vector<Box> boxes;
    for (const Triangle& triangle : surface_.sheet.triangles) {
        Box& box = boxes.emplace_back();
        for (const std::uint32_t point : triangle) {
            box.add(
                Box{point_of(surface_, point).xy(), point_of(surface_, point).xy()}.grown(surface_.sheet.grid.step()));
            // The fill's own points are shaded as the fill alone is.
            if (point >= fill.heights.size() || boxes.size() <= fill.sheet.triangles.size())
                normals[point] = normals[point] + area_normal_of(surface_, triangle);
        }
    }
    for (const Vec3 sum : normals) slopes_.push_back(sum.xy() / -sum.z);
    facets_ = surface_.sheet.triangles.list();
    tree_.emplace(boxes);
}

void Ground::surround(const Surface& fill, double margin) {
    const Grid grid = fill.sheet.grid;
    const Rings& edge = fill.sheet.outline;
    margin = std::max(margin, 16 * grid.step());
    Rings skirt = edge;
    for (const Polyline& line : sample(path_of(edge, grid), {.tolerance = margin / 8, .half_width = margin}))
        add_outline(stroke(line, {margin, Join::miter, Cap::butt, 4, margin / 8}, {}), grid, skirt);
    skirt = polygon_boolean(skirt, Inside::positive, grid);
    Rings frame;
    const Box far = bounds(skirt, grid).grown(32 * margin);
    frame.add_box({grid.snap(far.low), grid.snap(far.high)});

    surface_ = {.sheet = {grid, frame, fill.sheet.triangles, far}, .heights = fill.heights};
    std::vector<GridPoint>& points = surface_.sheet.outline.points = edge.points;
    std::map<GridPoint, std::uint32_t> numbers;
    for (const GridPoint point : points) numbers.emplace(point, numbers.size());
    const EdgeTree tree(edge);
    for (const auto& [outer, inner] : {std::pair<const Rings*, const Rings*>{&skirt, &edge}, {&frame, &skirt}}) {
        Rings band = *outer;
        band.append(*inner, true);
        // Only at the very end of the grid.
        if (!is_region(band)) break;
        for (const GridPoint point : outer->points) {
            const Edge near = tree.nearest(as_vec2(point)).value_or(Edge{});
            numbers.emplace(point, points.size());
            points.push_back(point);
            surface_.heights.push_back(
                static_cast<float>(lerp(fill.heights[near.from_index], fill.heights[near.to_index],
                                        nearest_share(as_vec2(point), as_vec2(near.from), as_vec2(near.to)))));
        }
        for (const auto& [a, b, c] : triangulate(band))
            surface_.sheet.triangles.push_back(
                {numbers[band.points[a]], numbers[band.points[b]], numbers[band.points[c]]});
    }
    // It has no one outline among its points.
    surface_.sheet.outline.ends.clear();
}

std::vector<float> Ground::heights_of(const Sheet& sheet) const {
    std::vector<float> heights;
    for (const GridPoint point : sheet.outline.points)
        heights.push_back(static_cast<float>(plane_at(sheet.grid.metres(point))));
    return heights;
}

TriangleMesh Ground::under(const TriangleMesh& level) const {
    TriangleMesh upright = level;
    if (upright.normals.empty()) upright.normals.assign(level.uvs.size(), {0, 0, 1});
    if (is_plane()) {
        for (Float3& position : upright.positions) position[2] += static_cast<float>(plane_at(as_vec3(position).xy()));
        for (Float3& normal : upright.normals) normal = leant(normal, slope_);
        return upright;
    }
    TriangleMesh result;
    for (const Triangle& triangle : level.triangles) {
        Box box;
        for (const std::uint32_t vertex : triangle) box.add(as_vec3(level.positions[vertex]).xy());
        tree_->for_each_in(box, [&](std::size_t facet) {
            add_raised(upright, triangle, facet, result);
            return true;
        });
        if (result.positions.size() > 32'000'000)
            throw TooComplex({"a sloping fill passes the limit of 32 million vertices", "use a larger tolerance"});
    }
    return result;
}

void Ground::add_raised(const TriangleMesh& level, const Triangle& triangle, std::size_t facet,
                        TriangleMesh& into) const {
    const Grid grid = surface_.sheet.grid;
    const Triangle& below = facets_[facet];
    const auto corner = [&](std::size_t which) {
        return point_of(surface_, below[which % 3]).xy() + crease_shift * grid.step();
    };
    std::vector<Vec3> polygon;
    for (const std::uint32_t vertex : triangle) polygon.push_back(as_vec3(level.positions[vertex]));
    const Vec3 facing = cross(polygon[1] - polygon[0], polygon[2] - polygon[0]);
    for (std::size_t side = 0; side < 3; ++side) keep_left_of(corner(side), corner(side + 1), polygon);

    const auto rounded = [&](std::size_t at) {
        return with_z(grid.metres(grid.snap(polygon[at].xy())), polygon[at].z);
    };
    std::vector<std::uint32_t> numbers(polygon.size());
    const auto vertex = [&](std::size_t at) {
        if (numbers[at] > 0) return numbers[at] - 1;
        double z = 0;
        Vec2 slope;
        for (std::size_t which = 0; which < 3; ++which) {
            const double weight = cross(corner(which + 1) - polygon[at].xy(), corner(which + 2) - polygon[at].xy()) /
                                  cross(corner(1) - corner(0), corner(2) - corner(0));
            z += surface_.heights[below[which]] * weight;
            slope = slope + slopes_[below[which]] * weight;
        }
        into.positions.push_back(as_float3(rounded(at) + Vec3{0, 0, z}));
        add_blend(level, triangle, polygon[at], into);
        into.normals.back() = leant(into.normals.back(), slope);
        return (numbers[at] = static_cast<std::uint32_t>(into.positions.size())) - 1;
    };
    for (std::size_t at = 2; at < polygon.size(); ++at) {
        if (dot(cross(rounded(at - 1) - rounded(0), rounded(at) - rounded(0)), facing) > 0)
            into.triangles.push_back({vertex(0), vertex(at - 1), vertex(at)});
    }
}

}  // namespace splinebake
