#include "ribbon/fill.hpp"

#include "polygon/region.hpp"

namespace splinebake {

Rings fill_region(std::span<const Polyline> polylines, const Transform& to_metres, FillRule rule, Grid grid) {
    Rings rings;
    for (const Polyline& polyline : polylines) {
        for (const Sample& sample : polyline.samples) rings.add(grid.snap(to_metres.point(sample.position)));
        rings.close_ring();
    }
    return polygon_boolean(rings, rule == FillRule::evenodd ? Inside::odd : Inside::nonzero, grid);
}

Path path_of(const Rings& rings, Grid grid) {
    Path path(rings.size(), Subpath{.closed = true});
    for (std::size_t ring = 0; ring < rings.size(); ++ring) {
        for (const GridPoint point : rings[ring]) path[ring].knots.push_back({grid.metres(point)});
    }
    return path;
}

Rings without_holes(const Rings& region) {
    const std::vector<std::uint32_t> parents = ring_parents(region);
    Rings outermost;
    for (std::size_t ring = 0; ring < region.size(); ++ring) {
        if (parents[ring] == no_ring) outermost.add_ring(region[ring]);
    }
    return outermost;
}

}  // namespace splinebake
