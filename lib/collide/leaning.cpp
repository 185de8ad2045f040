#include "collide/leaning.hpp"

#include "collide/storing.hpp"

namespace splinebake {

void lean_solids(const Plan& plan, const Layout& layout, const Storage& storage, Solids& solids) {
    for (std::size_t index = 0; index < layout.parts.size(); ++index) {
        const Part& part = layout.parts[index];
        if (!solids.uses[index].is_static()) continue;
        const std::optional<Rigid> lean = plan.groups.lean(part.group);
        const double z_scale = depth_scale_of(layout, part);
        if (!lean && z_scale == 1) continue;
        const Volume& upright = solids.of_part(index);
        const Transform to_own = part.to_level.inverse();
        const double rise = plan.groups.z(part.group);
        const auto leaned = [&](TriangleMesh mesh) {
            for (Float3& place : mesh.positions) {
                const Vec3 moved = lean.value_or(Rigid{}).point(
                    with_z(part.to_level.point({place[0], place[1]}), place[2] * z_scale + rise));
                place = as_float3(with_z(to_own.point(moved.xy()), moved.z - rise));
            }
            return mesh;
        };
        Solid moved{.mesh = leaned(mesh_of(upright))};
        const MeshBounds box = bounds(moved.mesh);
        const Grid grid = grid_of(upright).coarser(Grid::reaching(std::max(box.plan.reach(), box.heights.reach())));
        SolidBuilder builder(grid, false);
        builder.add(moved);
        const auto add_piece = [&](const TriangleMesh& piece) {
            std::vector<LatticePoint> points;
            for (const Float3& place : leaned(piece).positions) points.push_back(snap_to_lattice(as_vec3(place), grid));
            builder.add_piece(points);
        };
        const PieceLimit limit = storage.pieces_of(layout.item_of(part));
        if (const auto* prism = std::get_if<Prism>(&upright); prism == nullptr) {
            for (const TriangleMesh& piece : std::get<Solid>(upright).pieces) add_piece(piece);
        } else if (limit) {
            for (Sheet& piece : convex_sheets(prism->sheet, *limit))
                add_piece(mesh_of(Prism{std::move(piece), prism->span}));
        }
        solids.uses[index].volume = static_cast<std::uint32_t>(solids.volumes.size());
        solids.volumes.emplace_back(builder.finish());
    }
}

}  // namespace splinebake
