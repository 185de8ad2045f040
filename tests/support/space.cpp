#include "support/space.hpp"

#include <algorithm>
#include <map>

namespace splinebake::test {

std::string FlatBake::codes() const {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics) text += (text.empty() ? "" : " ") + diagnostic.code;
    return text;
}

FlatBake bake_flat(const std::string& text, const BakeOptions& options) {
    const BakedLevel baked = bake(parse_level(text, "level", {.plane = Plane::xz}), options);
    FlatBake result{Glb(glb_bytes(baked)), baked.diagnostics, baked.play_area ? baked.play_area->area : 0};
    const auto turn_back = [](Point3& point) { point = {point[0], 0 - point[2], point[1]}; };
    for (GlbNode& node : result.glb.nodes) {
        turn_back(node.origin);
        for (Face& face : node.faces) {
            std::ranges::for_each(face.corners, turn_back);
            std::ranges::for_each(face.normals, turn_back);
        }
    }
    return result;
}

std::vector<double> crossings(const std::vector<Face>& faces, Vec3 start, Vec3 unit) {
    std::vector<double> distances;
    for (const Face& face : faces) {
        const auto corner = [&](std::size_t index) { return vec3_of(face.corners[index]) - start; };
        const auto side = [&](std::size_t index) { return dot(cross(corner(index), corner((index + 1) % 3)), unit); };
        const auto [least, most] = std::minmax({side(0), side(1), side(2)});
        const Vec3 normal = vec3_of(face.area_vector());
        if ((least < 0 && most > 0) || dot(normal, unit) == 0) continue;
        if (const double distance = dot(normal, corner(0)) / dot(normal, unit); distance > 0)
            distances.push_back(distance);
    }
    std::ranges::sort(distances);
    // A ray through an edge meets both of its faces.
    distances.erase(std::unique(distances.begin(), distances.end(), [](double a, double b) { return b - a < 1e-9; }),
                    distances.end());
    return distances;
}

std::vector<double> heights_at(const std::vector<Face>& faces, Vec2 place) {
    std::vector<double> heights = crossings(faces, with_z(place, 100), {0, 0, -1});
    for (double& height : heights) height = 100 - height;
    return heights;
}

std::string solid_fault(const std::vector<Face>& faces) {
    if (faces.empty()) return "there is no face";
    // For each edge, the third corner of the face to its left.
    std::map<std::pair<Point3, Point3>, Point3> edges;
    double size = 0;
    for (const Face& face : faces) {
        if (face.area_vector() == Point3{}) return "a triangle has no area";
        size += dot(vec3_of(face.area_vector()), vec3_of(face.corners[0]) - vec3_of(faces[0].corners[0]));
        for (std::size_t i = 0; i < 3; ++i) {
            if (!edges.try_emplace({face.corners[i], face.corners[(i + 1) % 3]}, face.corners[(i + 2) % 3]).second)
                return "an edge has more than two faces";
        }
    }
    for (const auto& [edge, third] : edges) {
        if (!edges.contains({edge.second, edge.first})) return "an edge is open";
    }
    while (!edges.empty()) {
        const Point3 hub = edges.begin()->first.first;
        for (auto edge = edges.extract(edges.begin()); edge;) edge = edges.extract({hub, edge.mapped()});
        if (!edges.empty() && edges.begin()->first.first == hub) return "two fans of faces share a vertex";
    }
    return size > 0 ? "" : "inside out or flat";
}

}  // namespace splinebake::test
