#include "sweep/solid.hpp"

#include "polygon/region.hpp"

namespace splinebake {

Sheet footprint_of(const Solid& solid) {
    const Sheet covered = silhouette_of(solid.mesh);
    Rings rings;
    add_moved(covered.outline, covered.grid, {}, solid.grid, rings);
    return mesh_region(polygon_boolean(rings, Inside::positive, solid.grid), solid.grid);
}

}  // namespace splinebake
