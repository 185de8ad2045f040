#include <gtest/gtest.h>

#include <set>

#include "navigation/random_levels.hpp"
#include "support/baking.hpp"
#include "support/geos.hpp"

namespace splinebake {
namespace {

BakedLevel with_navmesh(const std::string& svg, double radius) {
    return bake(parse_level(svg, "level.svg", {}),
                {.check = false, .wants_paint = false, .agent_radius = radius, .navmesh = true});
}

/// Each edge of a polygon must be an edge of the mesh's outline, or the whole edge of another.
void expect_edge_to_edge(const Navmesh& navmesh) {
    std::set<std::pair<GridPoint, GridPoint>> edges;
    Rings rings = navmesh.polygons;
    rings.append(navmesh.surface.sheet.outline, true);
    for (std::size_t index = 0; index < rings.size(); ++index) {
        const std::span<const GridPoint> ring = rings[index];
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const GridPoint next = ring[(i + 1) % ring.size()];
            ASSERT_TRUE(index >= navmesh.polygons.size() ||
                        orientation(ring[i], next, ring[(i + 2) % ring.size()]) > 0);
            ASSERT_TRUE(edges.emplace(ring[i], next).second);
        }
    }
    for (const auto& [from, to] : edges) ASSERT_TRUE(edges.contains({to, from}));
}

TEST(NavmeshProperty, IsWhatGeosLeavesOfThePlayArea) {
    int meshes = 0;
    for (int seed = 0; seed < test::case_count(10); ++seed) {
        test::Random random(seed);
        const double radius = seed % 5 == 0 ? 0 : random.real(0, 1) * random.real(0, 2);
        const BakedLevel baked = with_navmesh(test::curved_arena_svg(random, 0.005), radius);
        if (!baked.navmesh || !baked.play_area || baked.play_area->regions == 0) continue;
        Rings free;
        free.append(baked.play_area->loops(), true);
        const test::Geos area = test::Geos::region(free, baked.play_area->grid);
        const Sheet& sheet = baked.navmesh->surface.sheet;
        const test::Geos mesh = test::Geos::region(sheet.outline, sheet.grid);
        // GEOS first simplifies by up to 1% of the distance, and our corners bulge by as much.
        ASSERT_LT(area.buffer(-1.025 * radius - 1e-5).minus(mesh).area(), 1e-9) << seed;
        if (sheet.empty()) continue;
        ++meshes;
        ASSERT_LT(mesh.minus(area).area(), 1e-9) << seed;
        ASSERT_GE(area.boundary().distance(mesh.boundary()), radius) << seed;
        ASSERT_NO_FATAL_FAILURE(expect_edge_to_edge(*baked.navmesh)) << seed;
    }
    EXPECT_GT(meshes, test::case_count(10) / 2);
}

TEST(Navmesh, SurroundsTheWallsOfAnOpenLevel) {
    const Navmesh navmesh =
        with_navmesh(test::svg_of(R"(<rect width="200" height="100"/>)"), 0.5).navmesh.value_or(Navmesh{});
    const Sheet& sheet = navmesh.surface.sheet;
    const double rounded_block = 3 * 2 - (4 - 3.1416) * 0.25;
    EXPECT_NEAR(test::Geos::region(sheet.outline, sheet.grid).area(), 5 * 4 - rounded_block, 0.01);
    expect_edge_to_edge(navmesh);
}

TEST(Navmesh, WarnsIfTheAgentFitsNowhere) {
    const BakedLevel baked = with_navmesh(
        test::svg_of(R"(<circle data-role="arena" cx="200" cy="200" r="100" fill="none" stroke="red"/>)"), 1.2);
    ASSERT_EQ(baked.diagnostics.size(), 1U);
    EXPECT_EQ(baked.diagnostics[0].code, "empty-navmesh");
}

}  // namespace
}  // namespace splinebake
