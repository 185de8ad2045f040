#pragma once

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <ctime>

#include "enclosure/navmesh.hpp"
#include "splinebake/world.hpp"

// What the benchmarks beside Detour share.
namespace splinebake {

inline constexpr float cell_size = 0.1F;

/// Seconds of processor time, which other programs disturb less than wall time.
template <class Work>
double cpu_seconds(Work work) {
    const std::clock_t start = std::clock();
    work();
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

/// What Recast builds lasts until the program ends.
inline dtNavMesh* build_with_recast(const Sheet& floor) {
    std::vector<float> corners;
    for (const GridPoint point : floor.outline.points) {
        const Vec2 place = floor.grid.metres(point);
        corners.insert(corners.end(), {static_cast<float>(place.x), 0, static_cast<float>(-place.y)});
    }
    std::vector<int> indices;
    for (const Triangle& triangle : floor.triangles) indices.insert(indices.end(), triangle.begin(), triangle.end());
    const std::vector<unsigned char> areas(floor.triangles.size(), RC_WALKABLE_AREA);
    const auto corner_count = static_cast<int>(floor.outline.points.size());
    rcContext context(false);
    std::array<float, 3> low{}, high{};
    rcCalcBounds(corners.data(), corner_count, low.data(), high.data());
    high[1] += 2;
    int width = 0, height = 0;
    rcCalcGridSize(low.data(), high.data(), cell_size, &width, &height);
    rcHeightfield& field = *rcAllocHeightfield();
    rcCreateHeightfield(&context, field, width, height, low.data(), high.data(), cell_size, 0.1F);
    rcRasterizeTriangles(&context, corners.data(), corner_count, indices.data(), areas.data(),
                         static_cast<int>(areas.size()), field);
    rcCompactHeightfield& compact = *rcAllocCompactHeightfield();
    rcBuildCompactHeightfield(&context, 3, 1, field, compact);
    // Or thin walls are lost between cells.
    rcErodeWalkableArea(&context, 1, compact);
    rcBuildDistanceField(&context, compact);
    rcBuildRegions(&context, compact, 0, 8, 400);
    rcContourSet& contours = *rcAllocContourSet();
    rcBuildContours(&context, compact, 1.3F, static_cast<int>(12 / cell_size), contours);
    rcPolyMesh& mesh = *rcAllocPolyMesh();
    rcBuildPolyMesh(&context, contours, 6, mesh);
    std::fill_n(mesh.flags, mesh.npolys, 1);

    dtNavMeshCreateParams params{};
    params.verts = mesh.verts;
    params.vertCount = mesh.nverts;
    params.polys = mesh.polys;
    params.polyAreas = mesh.areas;
    params.polyFlags = mesh.flags;
    params.polyCount = mesh.npolys;
    params.nvp = mesh.nvp;
    std::copy_n(mesh.bmin, 3, params.bmin);
    std::copy_n(mesh.bmax, 3, params.bmax);
    params.cs = cell_size;
    params.ch = params.walkableClimb = 0.1F;
    params.walkableHeight = 0.3F;
    params.buildBvTree = true;
    unsigned char* data = nullptr;
    int size = 0;
    dtNavMesh* result = dtAllocNavMesh();
    if (!dtCreateNavMeshData(&params, &data, &size)) return nullptr;
    return dtStatusSucceed(result->init(data, size, DT_TILE_FREE_DATA)) ? result : nullptr;
}

inline std::array<float, 3> for_detour(runtime::Point point) {
    return {static_cast<float>(point.x), 0, static_cast<float>(-point.y)};
}

}  // namespace splinebake
