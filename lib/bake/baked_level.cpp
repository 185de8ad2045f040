#include "bake/baked_level.hpp"

namespace splinebake {

Box BakedLevel::bounds() const {
    Box box;
    const auto add = [&box](const Sheet& sheet, const Transform& to_level) {
        if (to_level.x_axis.y == 0 || to_level.x_axis.x == 0) {
            box.add(to_level.box(sheet.box));
            return;
        }
        for (const GridPoint point : sheet.outline.points) box.add(to_level.point(sheet.grid.metres(point)));
    };
    for (const Part& part : parts) {
        add(shape_of(part).solid, part.to_level);
        for (const Paint& paint : shape_of(part).paints) add(paint.surface.sheet, part.to_level);
    }
    return box;
}

Grid BakedLevel::collider_grid() const {
    Grid grid = Grid::reaching(0);
    for (const Part& part : parts) {
        if (!is_collider(part)) continue;
        const Sheet& solid = shape_of(part).solid;
        grid = grid.coarser(part.to_level == Transform{} ? solid.grid
                                                         : Grid::reaching(part.to_level.box(solid.box).reach()));
    }
    return grid;
}

Transform rigid_frame(const Transform& placement) {
    const Vec2 axis = normalized(placement.x_axis);
    return {axis, turned_left(axis), placement.origin};
}

}  // namespace splinebake
