#include "support/looks.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <nlohmann/json.hpp>

#include "geometry/trig.hpp"
#include "support/space.hpp"

namespace splinebake::test {
namespace {

/// Metres. Faces that are nearer to each other are in one plane.
constexpr double plane_thickness = 1e-5;

double shared_area(const Face& one, const Face& other) {
    const Vec3 normal = normalized(vec3_of(one.area_vector()));
    if (dot(normal, normalized(vec3_of(other.area_vector()))) < 0.999) return 0;
    std::vector<Vec3> shared;
    for (const Point3& corner : other.corners) {
        if (std::abs(dot(shared.emplace_back(vec3_of(corner)) - vec3_of(one.corners[0]), normal)) > plane_thickness)
            return 0;
    }
    for (std::size_t edge = 0; edge < 3; ++edge) {
        const Vec3 from = vec3_of(one.corners[edge]);
        const Vec3 inwards = cross(normal, vec3_of(one.corners[(edge + 1) % 3]) - from);
        std::vector<Vec3> kept;
        for (std::size_t point = 0; point < shared.size(); ++point) {
            const Vec3 next = shared[(point + 1) % shared.size()];
            const double here = dot(shared[point] - from, inwards);
            const double there = dot(next - from, inwards);
            if (here >= 0) kept.push_back(shared[point]);
            if (here * there < 0) kept.push_back(lerp(shared[point], next, here / (here - there)));
        }
        shared = std::move(kept);
    }
    double area = 0;
    for (std::size_t point = 2; point < shared.size(); ++point)
        area += length(cross(shared[point - 1] - shared[0], shared[point] - shared[0])) / 2;
    return area;
}

}  // namespace

std::vector<Face> faces_of_color(const Glb& glb, const std::string& color) {
    const nlohmann::json materials = nlohmann::json::parse(glb.json)["materials"];
    std::vector<Face> faces = glb.faces("render");
    std::erase_if(faces, [&](const Face& face) {
        return !materials[face.material]["name"].get<std::string>().starts_with("color_" + color);
    });
    return faces;
}

double coplanar_overlap(const std::vector<Face>& faces) {
    std::vector<std::pair<Box, const Face*>> boxed;
    for (const Face& face : faces) {
        Box box;
        for (const Point3& corner : face.corners) box.add(vec3_of(corner).xy());
        boxed.emplace_back(box.grown(plane_thickness), &face);
    }
    std::sort(boxed.begin(), boxed.end(), [](const auto& a, const auto& b) { return a.first.low.x < b.first.low.x; });
    double area = 0;
    for (auto one = boxed.begin(); one != boxed.end(); ++one) {
        for (auto other = one + 1; other != boxed.end() && other->first.low.x <= one->first.high.x; ++other) {
            if (one->first.overlaps(other->first)) area += shared_area(*one->second, *other->second);
        }
    }
    return area;
}

std::string random_outline(Random& random, Vec2 centre) {
    const int kind = random.integer(0, 2);
    const int count = kind == 2 ? random.integer(60, 200) : random.integer(3, 14);
    const double size = random.real(0.6, 3);
    const double way = random.chance(0.5) ? 360 : -360;
    std::string points;
    for (int index = 0; index < count; ++index) {
        const Vec2 outwards = unit_at_degrees(way * (index + random.real(0, 0.8)) / count);
        const Vec2 place = centre + outwards * (kind == 2 ? size + random.real(0, 0.04) : size * random.real(0.2, 1));
        const Vec2 handle = kind == 0 && random.chance(0.8)
                                ? turned_left(outwards) * (way / 360 * size * random.real(0.1, 3) / count)
                                : Vec2{};
        points += fmt::format(R"({}{{"position": [{}, {}], "tangent1": [{}, {}], "tangent2": [{}, {}]}})",
                              index == 0 ? "" : ", ", place.x, place.y, -handle.x, -handle.y, handle.x, handle.y);
    }
    return '[' + points + ']';
}

}  // namespace splinebake::test
