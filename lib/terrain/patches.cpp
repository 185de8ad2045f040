#include "terrain/patches.hpp"

#include <bit>
#include <map>

#include "geometry/box_tree.hpp"

namespace splinebake {
namespace {

/// For one rank. More pieces than this over one place are a scribble, in which no flicker would be noticed.
constexpr int most_patch_layers = 12;
constexpr int most_neighbours = 512;

}  // namespace

void Patches::start(const SkinMaterial& material, bool clamps, int rank) {
    pieces_.push_back({&material, clamps, rank, vertices_.size(), triangles_.size()});
}

std::uint32_t Patches::add_vertex(Vec2 place, float z, Uv uv) {
    vertices_.push_back({grid_.snap(place), z, uv});
    return static_cast<std::uint32_t>(vertices_.size() - 1 - pieces_.back().first_vertex);
}

void Patches::add_quad(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
    const Vertex* own = &vertices_[pieces_.back().first_vertex];
    const auto area = [&](const Triangle& corners) {
        return orientation(own[corners[0]].point, own[corners[1]].point, own[corners[2]].point);
    };
    const bool is_folded = area({a, b, c}) < 0 || area({a, c, d}) < 0;
    for (const Triangle& half : is_folded ? std::array<Triangle, 2>{{{a, b, d}, {b, c, d}}}
                                          : std::array<Triangle, 2>{{{a, b, c}, {a, c, d}}}) {
        if (area(half) > 0) triangles_.push_back(half);
    }
}

void Patches::scale_u(std::size_t first_vertex, double factor) {
    for (Vertex& vertex : std::span(vertices_).subspan(first_vertex))
        vertex.uv.u = static_cast<float>(vertex.uv.u * factor);
}

std::span<const Patches::Vertex> Patches::vertices_of(std::size_t piece) const {
    return std::span(vertices_)
        .first(piece + 1 < pieces_.size() ? pieces_[piece + 1].first_vertex : vertices_.size())
        .subspan(pieces_[piece].first_vertex);
}

std::span<const Triangle> Patches::triangles_of(std::size_t piece) const {
    return std::span(triangles_)
        .first(piece + 1 < pieces_.size() ? pieces_[piece + 1].first_triangle : triangles_.size())
        .subspan(pieces_[piece].first_triangle);
}

/// Within a rank, each piece takes the lowest layer that none of its earlier neighbours has.
std::vector<int> Patches::layers(const std::vector<Box>& boxes) const {
    std::map<int, std::vector<std::size_t>> ranks;
    for (std::size_t piece = 0; piece < pieces_.size(); ++piece) ranks[pieces_[piece].rank].push_back(piece);
    std::vector<int> result(pieces_.size());
    int lowest = 0;
    for (const auto& rank : ranks) {
        const std::vector<std::size_t>& members = rank.second;
        std::vector<Box> own;
        own.reserve(members.size());
        for (const std::size_t piece : members) own.push_back(boxes[piece]);
        const BoxTree tree(own);
        int highest = lowest;
        for (std::size_t member = 0; member < members.size(); ++member) {
            unsigned taken = 0;
            int neighbours = 0;
            tree.for_each_in(own[member], [&](std::size_t other) {
                if (other < member) taken |= 1U << (result[members[other]] - lowest);
                return ++neighbours < most_neighbours;
            });
            const int free = std::countr_one(taken);
            result[members[member]] =
                lowest + (free < most_patch_layers ? free : static_cast<int>(member % most_patch_layers));
            highest = std::max(highest, result[members[member]]);
        }
        lowest = highest + 1;
    }
    return result;
}

std::vector<Decal> Patches::finish() const {
    std::vector<Box> boxes(pieces_.size());
    for (std::size_t piece = 0; piece < pieces_.size(); ++piece) {
        if (triangles_of(piece).empty()) continue;
        GridBox box{vertices_of(piece)[0].point, vertices_of(piece)[0].point};
        for (const Vertex& vertex : vertices_of(piece)) box = box.joined({vertex.point, vertex.point});
        boxes[piece] = grid_.metres(box);
    }
    const std::vector<int> stacked = layers(boxes);
    std::map<std::pair<int, Material>, std::vector<std::size_t>> groups;
    for (std::size_t piece = 0; piece < pieces_.size(); ++piece) {
        Material material = material_of(*pieces_[piece].material);
        material.sampler.clamps = pieces_[piece].clamps && material.texture != no_texture;
        if (!boxes[piece].empty()) groups[{stacked[piece], material}].push_back(piece);
    }
    std::vector<Decal> decals;
    const auto step = static_cast<float>(grid_.step());
    for (const auto& [key, members] : groups) {
        Decal& decal = decals.emplace_back(Decal{{}, key.second, key.first});
        TriangleMesh& mesh = decal.mesh;
        std::size_t count = 0;
        for (const std::size_t piece : members) count += vertices_of(piece).size();
        mesh.positions.reserve(count);
        mesh.uvs.reserve(count);
        mesh.triangles.reserve(count);
        for (const std::size_t piece : members) {
            const auto first = static_cast<std::uint32_t>(mesh.positions.size());
            decal.box.add(boxes[piece]);
            for (const Vertex& vertex : vertices_of(piece)) {
                mesh.positions.push_back(
                    {static_cast<float>(vertex.point.x) * step, static_cast<float>(vertex.point.y) * step, vertex.z});
                mesh.uvs.push_back(vertex.uv);
            }
            for (const auto& [a, b, c] : triangles_of(piece))
                mesh.triangles.push_back({first + a, first + b, first + c});
        }
    }
    return decals;
}

}  // namespace splinebake
