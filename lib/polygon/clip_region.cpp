#include "polygon/clip_region.hpp"

#include "polygon/region.hpp"
#include "polygon/window.hpp"

namespace splinebake {

ClipRegion::Effect ClipRegion::effect_on(const Box& box) const {
    const GridBox reach = GridBox{grid_.snap(box.low), grid_.snap(box.high)}.grown(1);
    bool meets_edge = false;
    tree_.for_each_in(reach, [&](const Edge&) { meets_edge = true; });
    if (meets_edge) return Effect::cuts;
    return tree_.winding_at(grid_.snap(box.centre())) > 0 ? Effect::keeps_all : Effect::removes_all;
}

Rings ClipRegion::cut(Rings region, Grid grid) const {
    if (region.empty()) return region;
    // Many small shapes can share one long clip, and each needs only the part of it that is near.
    const Box box = bounds(region, grid).grown(2 * grid.step());
    const std::optional<Rings> near = seen_through(region_, tree_, {grid_.snap(box.low), grid_.snap(box.high)}, grid_);
    add_moved(near ? *near : region_, grid_, {}, grid, region);
    return polygon_boolean(region, Inside::twice, grid);
}

Rings ClipRegion::kept_of(const Box& box, Grid grid) const {
    Rings frame;
    frame.add_box(GridBox{grid.snap(box.low), grid.snap(box.high)}.grown(16));
    return shrunk_by_a_hair(cut(std::move(frame), grid), grid);
}

Rings shrunk_by_a_hair(const Rings& region, Grid grid) {
    // In steps: more than two edges that were drawn flush can be apart once they are rounded.
    constexpr double hair = 2.5;
    Rings shrunk;
    for (std::size_t index = 0; index < region.size(); ++index) {
        const std::span<const GridPoint> ring = region[index];
        for (std::size_t at = 0; at < ring.size(); ++at) {
            const Vec2 corner = as_vec2(ring[at]);
            const Vec2 in = normalized(corner - as_vec2(ring[(at + ring.size() - 1) % ring.size()]));
            const Vec2 out = normalized(as_vec2(ring[(at + 1) % ring.size()]) - corner);
            if (dot(in, out) > -0.5) {
                shrunk.add(Grid::nearest(corner + turned_left(in + out) * (hair / (1 + dot(in, out)))));
                continue;
            }
            for (const Vec2 along : {in, out}) shrunk.add(Grid::nearest(corner + turned_left(along) * hair));
        }
        shrunk.close_ring();
    }
    return polygon_boolean(shrunk, Inside::positive, grid);
}

}  // namespace splinebake
