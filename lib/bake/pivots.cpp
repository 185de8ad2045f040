#include "bake/pivots.hpp"

#include <algorithm>

namespace splinebake {
namespace {

Vec3 pivot_of(const Level& level, const Line& line, int group) {
    if (line.body.is_own) return pivot_in_level(level, line.body, group);
    while (!level.groups[group].body.is_own) group = level.groups[group].parent;
    return pivot_in_level(level, level.groups[group].body, group);
}

template <class Visit>
void for_each_sheet(const Shape& shape, Visit visit) {
    visit(shape.solid);
    for (const Sheet& piece : shape.pieces) visit(piece);
    for (const RenderMesh& mesh : shape.meshes) visit(mesh.surface.sheet);
}

/// By whole steps of its coarsest grid, so that float32 still holds every point exactly. A pivot that is too far away
/// for that is left to the nodes.
void move_origin(Shape& shape, Vec3 pivot) {
    Grid grid = Grid::reaching(0);
    for_each_sheet(shape, [&](const Sheet& sheet) { grid = sheet.box.empty() ? grid : grid.coarser(sheet.grid); });
    const auto whole = [&](double metres) { return std::round(metres / grid.step()) * grid.step(); };
    const Vec3 origin{whole(pivot.x), whole(pivot.y), whole(pivot.z)};
    const auto moved = [&](const Box& box) {
        return box.empty() ? box : Box{box.low - origin.xy(), box.high - origin.xy()};
    };
    bool fits = true;
    for_each_sheet(
        shape, [&](const Sheet& sheet) { fits = fits && moved(sheet.box).reach() < grid_limit * sheet.grid.step(); });
    if (!shape.swept.empty())
        fits = fits &&
               bounds(shape.swept.mesh).heights.reach() + std::abs(origin.z) < grid_limit * shape.swept.grid.step();
    if (!fits) return;

    shape.origin = origin;
    shape.lowest_z -= origin.z;
    shape.highest_z -= origin.z;
    const Vec3 shift = Vec3{} - origin;
    move_by(shift.xy(), shape.solid);
    for (Sheet& piece : shape.pieces) move_by(shift.xy(), piece);
    move_by(shift, shape.swept.mesh);
    for (TriangleMesh& piece : shape.swept.pieces) move_by(shift, piece);
    for (RenderMesh& mesh : shape.meshes) mesh.move_by(shift);
}

}  // namespace

Vec3 pivot_in_level(const Level& level, const Body& body, int group) {
    return with_z(level.placement(group).point(body.pivot.xy()), level.placement_z(group) + body.pivot.z);
}

LevelMeshes with_pivots(const Level& level, LevelMeshes meshes) {
    std::vector<bool> is_moved(meshes.shapes.size());
    for (const Part& part : meshes.parts) {
        if (part.body == BodyType::fixed || is_moved[part.shape]) continue;
        is_moved[part.shape] = true;
        Shape& shape = meshes.shapes[part.shape];
        const Vec3 pivot = pivot_of(level, level.lines[shape.line], part.group);
        move_origin(shape, with_z(part.to_level.inverse().point(pivot.xy()), pivot.z - level.placement_z(part.group)));
    }
    for (Part& part : meshes.parts) {
        if (is_moved[part.shape]) part.to_level.origin = part.to_level.point(meshes.shape_of(part).origin.xy());
    }
    return meshes;
}

}  // namespace splinebake
