#pragma once

#include <set>

#include "bake/bake.hpp"
#include "fuzz/harness.hpp"
#include "mesh/geometry.hpp"
#include "polygon/region.hpp"

namespace splinebake::fuzz {

/// A coarse tolerance keeps the runs short, so that more shapes are tried.
inline std::optional<Level> read_coarsely(const std::uint8_t* data, std::size_t size) {
    return read_checked(text_of(data, size), "level", {.flags = {{"--tolerance", "tolerance", "0.02"}}});
}

inline void check_sheet(const Sheet& sheet) {
    std::int64_t twice_area = 0;
    for (const Triangle& corners : sheet.triangles) {
        const std::vector<GridPoint>& points = sheet.outline.points;
        const std::int64_t twice = orientation(points.at(corners[0]), points.at(corners[1]), points.at(corners[2]));
        require(twice > 0, "no triangle is flat or flipped");
        twice_area += twice;
    }
    // A united floor has points that are on no ring.
    Rings outline;
    outline.append(sheet.outline);
    require(is_region(outline), "a collider's outline is a region");
    require(static_cast<double>(twice_area) == 2 * signed_area(sheet.outline), "the triangles tile it");
}

/// Welded by position, each edge has one face on either side.
inline void check_closed(const TriangleMesh& mesh) {
    std::set<std::pair<Float3, Float3>> edges;
    const auto vector = [&](std::uint32_t corner) {
        const auto [x, y, z] = mesh.positions.at(corner);
        return Vec3{x, y, z};
    };
    for (const auto& [a, b, c] : mesh.triangles) {
        require(cross(vector(b) - vector(a), vector(c) - vector(a)) != Vec3{}, "no triangle is flat");
        for (const auto& [from, to] : {std::pair{a, b}, {b, c}, {c, a}})
            require(edges.emplace(mesh.positions[from], mesh.positions[to]).second, "no edge has more than two faces");
    }
    for (const auto& [from, to] : edges) require(edges.contains({to, from}), "no edge is open");
}

inline void check_volume(const Volume& volume) {
    if (const auto* solid = std::get_if<Solid>(&volume)) {
        check_closed(solid->mesh);
        for (const TriangleMesh& piece : solid->pieces) check_closed(piece);
        return;
    }
    const auto& prism = std::get<Prism>(volume);
    check_sheet(prism.sheet);
    if (prism.faces.empty()) return;
    TriangleMesh united;
    Geometry(Extrusion::solid(prism.sheet, 0, 1, prism.faces)).append_to(united, Plane::xy);
    check_closed(united);
}

template <class Visit>
void for_each_volume(const BakedLevel& baked, Visit visit) {
    for (const Volume& volume : baked.collision.solids.volumes) visit(volume);
    for (const Union& united : baked.collision.unions) visit(united.volume);
}

}  // namespace splinebake::fuzz
