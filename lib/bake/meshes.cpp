#include "bake/meshes.hpp"

namespace splinebake {

void RenderMesh::move_by(Vec3 shift) {
    splinebake::move_by(shift.xy(), surface.sheet);
    splinebake::move_by(shift, stored);
    if (is_stored()) stored_box = {stored_box.low + shift.xy(), stored_box.high + shift.xy()};
}

Box bounds_of(std::span<const Shape> shapes, std::span<const Part> parts) {
    Box box;
    const auto add = [&box](const Sheet& sheet, const Transform& to_level) {
        if (to_level.x_axis.y == 0 || to_level.x_axis.x == 0 || sheet.outline.empty()) {
            box.add(to_level.box(sheet.box));
            return;
        }
        for (const GridPoint point : sheet.outline.points) box.add(to_level.point(sheet.grid.metres(point)));
    };
    for (const Part& part : parts) {
        add(shapes[part.shape].solid, part.to_level);
        for (const RenderMesh& mesh : shapes[part.shape].meshes)
            mesh.is_stored() ? box.add(part.to_level.box(mesh.stored_box)) : add(mesh.surface.sheet, part.to_level);
    }
    return box;
}

Grid collider_grid_of(std::span<const Shape> shapes, std::span<const Part> parts) {
    Grid grid = Grid::reaching(0);
    for (const Part& part : parts) {
        if (!part.is_collider(shapes[part.shape]) || part.body != BodyType::fixed) continue;
        const Sheet& solid = shapes[part.shape].solid;
        grid = grid.coarser(part.to_level == Transform{} ? solid.grid
                                                         : Grid::reaching(part.to_level.box(solid.box).reach()));
    }
    return grid;
}

void add_placed_solid(const Shape& shape, const Part& part, Grid grid, Rings& rings) {
    add_moved(shape.solid.outline, shape.solid.grid, part.to_level, grid, rings);
}
Transform rigid_frame(const Transform& placement) {
    const Vec2 axis = normalized(placement.x_axis);
    return {axis, turned_left(axis), placement.origin};
}

}  // namespace splinebake
