#include "scene/pivots.hpp"

namespace splinebake {
namespace {

/// As near to the pivot as whole steps of the coarsest grid get, so that float32 still holds every point exactly.
/// A pivot that is too far away for that is left to the nodes.
Vec3 origin_for(Vec3 pivot, const Volume& volume, const Look& look) {
    std::vector<std::pair<Box, Grid>> extents{{box_of(volume), grid_of(volume)}};
    for (const Visual& visual : look) extents.emplace_back(visual.sheet().box, visual.sheet().grid);
    std::erase_if(extents, [](const auto& extent) { return extent.first.empty(); });
    Grid grid = Grid::reaching(0);
    for (const auto& extent : extents) grid = grid.coarser(extent.second);
    const auto whole = [&](double metres) { return std::round(metres / grid.step()) * grid.step(); };
    const Vec3 origin{whole(pivot.x), whole(pivot.y), whole(pivot.z)};

    for (const auto& [box, own] : extents) {
        if (Box{box.low - origin.xy(), box.high - origin.xy()}.reach() >= grid_limit * own.step()) return {};
    }
    const auto* solid = std::get_if<Solid>(&volume);
    return solid == nullptr ||
                   bounds(solid->mesh).heights.reach() + std::abs(origin.z) < grid_limit * solid->grid.step()
               ? origin
               : Vec3{};
}

void move_by(Vec3 shift, Prism& prism) {
    move_by(shift.xy(), prism.sheet);
    for (Sheet& piece : prism.pieces) move_by(shift.xy(), piece);
    prism.span = prism.span.raised(shift.z);
}

void move_by(Vec3 shift, Solid& solid) {
    move_by(shift, solid.mesh);
    for (TriangleMesh& piece : solid.pieces) move_by(shift, piece);
    solid.box = {solid.box.low + shift.xy(), solid.box.high + shift.xy()};
}

}  // namespace

void centre_on_pivots(BakedLevel& baked) {
    std::vector<bool> is_moved(baked.layout.moulds.size());
    for (const Part& part : baked.layout.parts) {
        if (part.body == no_body || is_moved[part.mould]) continue;
        is_moved[part.mould] = true;
        const Vec3 pivot = baked.plan.bodies[part.body].pivot;
        Volume& volume = baked.collision.solids.volumes[part.mould];
        Look& look = baked.stack.looks[part.mould];
        const Vec3 origin = baked.layout.moulds[part.mould].origin = origin_for(
            with_z(part.to_level.inverse().point(pivot.xy()), pivot.z - baked.plan.groups.z(part.group)), volume, look);
        std::visit([&](auto& own) { move_by(Vec3{} - origin, own); }, volume);
        for (Visual& visual : look) visual.move_by(Vec3{} - origin);
    }
    for (Part& part : baked.layout.parts) {
        if (is_moved[part.mould])
            part.to_level.origin = part.to_level.point(baked.layout.moulds[part.mould].origin.xy());
    }
}

}  // namespace splinebake
