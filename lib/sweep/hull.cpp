#include <optional>

#include "sweep/lattice.hpp"

namespace splinebake {
namespace {

/// Whether a point lies strictly in front of a triangle. The sum takes 77 bits, and is made in two parts.
bool is_in_front(const LatticePoint& point, const LatticePoint& a, const LatticePoint& b, const LatticePoint& c) {
    constexpr std::int64_t unit = std::int64_t{1} << 26;
    const Vec3 normal = area_normal(a, b, c);
    std::int64_t high = 0;
    std::int64_t low = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const auto factor = static_cast<std::int64_t>(std::array{normal.x, normal.y, normal.z}[axis]);
        high += factor / unit * (point[axis] - a[axis]);
        low += factor % unit * (point[axis] - a[axis]);
    }
    high += low / unit;
    return high != 0 ? high > 0 : low % unit > 0;
}

/// Four points that are far apart, the last in front of the first three; or nothing.
std::optional<std::array<std::uint32_t, 4>> first_corners(std::span<const LatticePoint> points) {
    const auto best = [&](auto measure) {
        const auto is_less = [&](const LatticePoint& a, const LatticePoint& b) { return measure(a) < measure(b); };
        return static_cast<std::uint32_t>(std::max_element(points.begin(), points.end(), is_less) - points.begin());
    };
    const std::uint32_t a = best([](const LatticePoint& point) { return point; });
    const std::uint32_t b =
        best([&](const LatticePoint& point) { return length(as_vec3(point) - as_vec3(points[a])); });
    const std::uint32_t c =
        best([&](const LatticePoint& point) { return length(area_normal(points[a], points[b], point)); });
    const Vec3 normal = normalized(area_normal(points[a], points[b], points[c]));
    const auto height = [&](const LatticePoint& point) { return dot(normal, as_vec3(point) - as_vec3(points[a])); };
    const std::uint32_t d = best([&](const LatticePoint& point) { return std::abs(height(point)); });
    if (std::abs(height(points[d])) < 2.5) return std::nullopt;
    return height(points[d]) > 0 ? std::array{a, b, c, d} : std::array{a, c, b, d};
}

}  // namespace

LatticeMesh convex_hull(std::span<const LatticePoint> points) {
    const auto corners = points.size() < 4 ? std::nullopt : first_corners(points);
    if (!corners) return {};
    const auto [a, b, c, d] = *corners;
    std::vector<Triangle> faces{{a, c, b}, {a, b, d}, {b, c, d}, {c, a, d}};
    std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
    for (std::uint32_t point = 0; point < points.size(); ++point) {
        edges.clear();
        std::erase_if(faces, [&](const Triangle& face) {
            if (!is_in_front(points[point], points[face[0]], points[face[1]], points[face[2]])) return false;
            edges.insert(edges.end(), {{face[0], face[1]}, {face[1], face[2]}, {face[2], face[0]}});
            return true;
        });
        std::sort(edges.begin(), edges.end());
        for (const auto& [from, to] : edges) {
            if (!std::binary_search(edges.begin(), edges.end(), std::pair{to, from}))
                faces.push_back({from, to, point});
        }
    }
    LatticeMesh hull{{points.begin(), points.end()}, std::move(faces)};
    drop_unused_points(hull.points, hull.triangles);

    return hull;
}

}  // namespace splinebake
