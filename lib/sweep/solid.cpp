#include "sweep/solid.hpp"

#include <map>

#include "geometry/disjoint_sets.hpp"
#include "mesh/cutting.hpp"
#include "polygon/convex.hpp"
#include "polygon/region.hpp"
#include "polygon/window.hpp"
#include "sweep/solid_builder.hpp"

namespace splinebake {
namespace {

/// Few, so that a piece that is cut has hardly more corners than it had.
constexpr std::size_t most_cell_corners = 6;

std::vector<LatticeMesh> shells_of(const TriangleMesh& mesh, Grid grid) {
    DisjointSets sets(mesh.positions.size());
    for (const auto& [a, b, c] : mesh.triangles) {
        sets.join(a, b);
        sets.join(a, c);
    }
    std::map<std::uint32_t, std::size_t> by_root;
    std::vector<LatticeMesh> shells;
    std::vector<std::uint32_t> numbers(mesh.positions.size());
    for (std::uint32_t point = 0; point < numbers.size(); ++point) {
        if (by_root.try_emplace(sets.find(point), shells.size()).second) shells.emplace_back();
        std::vector<LatticePoint>& points = shells[by_root[sets.find(point)]].points;
        numbers[point] = static_cast<std::uint32_t>(points.size());
        points.push_back(snap_to_lattice(as_vec3(mesh.positions[point]), grid));
    }
    for (const auto& [a, b, c] : mesh.triangles)
        shells[by_root[sets.find(a)]].triangles.push_back({numbers[a], numbers[b], numbers[c]});
    return shells;
}

void add_cut_piece(const TriangleMesh& piece, const Rings& kept, const EdgeTree& tree, Grid grid,
                   SolidBuilder& builder) {
    const Box box = bounds(piece).plan;
    const GridBox window = GridBox{grid.snap(box.low), grid.snap(box.high)}.grown(2);
    Rings region = seen_through(kept, tree, window.grown(2), grid).value_or(kept);
    region.add_box(window);
    region = polygon_boolean(region, Inside::twice, grid);
    const Rings cells = convex_pieces(region.points, triangulate(region), most_cell_corners);
    for (std::size_t index = 0; index < cells.size(); ++index) {
        Rings cell;
        cell.add_ring(cells[index]);
        const TriangleMesh part = cut_mesh(piece, cell, grid);
        std::vector<LatticePoint> points;
        for (const Float3& position : part.positions) points.push_back(snap_to_lattice(as_vec3(position), grid));
        builder.add_piece(points);
    }
}

}  // namespace

namespace {

/// A cut leaves the triangles that it misses as they are, and in their order.
void keep_whole_ends(const Solid& whole, Solid& cut) {
    using Corners = std::array<Float3, 3>;
    const auto corners_of = [](const TriangleMesh& mesh, std::size_t index) {
        const auto& [a, b, c] = mesh.triangles[index];
        return Corners{mesh.positions[a], mesh.positions[b], mesh.positions[c]};
    };
    std::map<Corners, const Solid::End*> ends;
    for (const Solid::End& end : whole.ends) ends[corners_of(whole.mesh, end.first_triangle)] = &end;
    for (std::size_t first = 0; first < cut.mesh.triangles.size() && !ends.empty(); ++first) {
        const auto found = ends.find(corners_of(cut.mesh, first));
        if (found == ends.end()) continue;
        Solid::End end = *found->second;
        std::map<std::uint32_t, std::uint32_t> numbers;
        std::size_t count = 0;
        for (; count < end.triangle_count && first + count < cut.mesh.triangles.size() &&
               corners_of(whole.mesh, end.first_triangle + count) == corners_of(cut.mesh, first + count);
             ++count) {
            for (std::size_t corner = 0; corner < 3; ++corner)
                numbers[whole.mesh.triangles[end.first_triangle + count][corner]] =
                    cut.mesh.triangles[first + count][corner];
        }
        if (count < end.triangle_count) continue;
        for (std::uint32_t& point : end.ring) point = numbers[point];
        end.first_triangle = first;
        cut.ends.push_back(std::move(end));
    }
}

}  // namespace

Solid cut_solid(const Solid& solid, const Rings& kept) {
    SolidBuilder builder(solid.grid, false);
    for (const LatticeMesh& shell : shells_of(cut_mesh(solid.mesh, kept, solid.grid), solid.grid))
        builder.add_shell(shell);
    const EdgeTree tree(kept);
    for (const TriangleMesh& piece : solid.pieces) add_cut_piece(piece, kept, tree, solid.grid, builder);
    Solid cut = builder.finish();
    keep_whole_ends(solid, cut);
    return cut;
}

Sheet footprint_of(const Solid& solid) {
    const Sheet covered = silhouette_of(solid.mesh);
    Rings rings;
    add_moved(covered.outline, covered.grid, {}, solid.grid, rings);
    return mesh_region(polygon_boolean(rings, Inside::positive, solid.grid), solid.grid);
}

}  // namespace splinebake
