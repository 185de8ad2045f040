#include "level/model.hpp"

namespace splinebake {
namespace {

Vec3 widened(const std::array<float, 3>& value) { return {value[0], value[1], value[2]}; }

std::array<float, 3> narrowed(Vec3 value) {
    return {static_cast<float>(value.x), static_cast<float>(value.y), static_cast<float>(value.z)};
}

}  // namespace

void Model::Piece::add(const Piece& source, const Rigid& placement) {
    const Rigid turn{cross(placement.y, placement.z), cross(placement.z, placement.x), cross(placement.x, placement.y)};
    const bool is_mirrored = dot(turn.x, placement.x) < 0;
    const auto add_vertex = [&](std::uint32_t vertex, Vec3 normal) {
        normal = normalized(turn.vector(normal) * (is_mirrored ? -1 : 1));
        if (!source.colors.empty()) {
            colors.resize(positions.size(), {1, 1, 1, 1});
            colors.push_back(source.colors[vertex]);
        }
        positions.push_back(narrowed(placement.point(widened(source.positions[vertex]))));
        normals.push_back(narrowed(length(normal) > 0.5 ? normal : Vec3{0, 1, 0}));
        uvs.push_back(source.uvs.empty() ? std::array<float, 2>{} : source.uvs[vertex]);
        return static_cast<std::uint32_t>(positions.size() - 1);
    };
    std::vector<std::uint32_t> numbers(source.positions.size());  // From 1.
    for (std::array<std::uint32_t, 3> triangle : source.triangles) {
        const auto corner = [&](std::size_t which) { return widened(source.positions[triangle[which]]); };
        const Vec3 facing = cross(corner(1) - corner(0), corner(2) - corner(0));
        for (std::uint32_t& vertex : triangle) {
            if (source.normals.empty() || numbers[vertex] == 0)
                numbers[vertex] =
                    1 + add_vertex(vertex, source.normals.empty() ? facing : widened(source.normals[vertex]));
            vertex = numbers[vertex] - 1;
        }
        if (is_mirrored) std::swap(triangle[1], triangle[2]);
        triangles.push_back(triangle);
    }
    if (!colors.empty()) colors.resize(positions.size(), {1, 1, 1, 1});
}

Model Model::moved(const Rigid& placement) const {
    Model result;
    for (const Piece& piece : pieces) result.pieces.emplace_back(Piece{piece.material}).add(piece, placement);
    return result;
}

Box Model::box() const {
    Box box;
    for (const Piece& piece : pieces) {
        for (const std::array<float, 3>& place : piece.positions) box.add(widened(place).xy());
    }
    return box;
}

}  // namespace splinebake
