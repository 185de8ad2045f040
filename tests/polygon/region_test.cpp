#include "polygon/region.hpp"

#include <gtest/gtest.h>

#include <map>

#include "geometry/trig.hpp"
#include "polygon/edge_tree.hpp"
#include "polygon/triangulate.hpp"
#include "polygon/window.hpp"
#include "support/geos.hpp"
#include "support/random.hpp"

namespace splinebake {
namespace {

using test::Geos;
using test::Random;

/// Rings on a lattice so small that shared points, shared edges and triple crossings are the rule.
Rings lattice_rings(Random& random, int spacing, int offset) {
    const int side = random.integer(2, 7);
    Rings rings;
    for (int ring = random.integer(1, 4); ring > 0; --ring) {
        for (int point = random.integer(3, 9); point > 0; --point) {
            rings.add({offset + spacing * random.integer(0, side), spacing * random.integer(0, side) - offset});
        }
        rings.close_ring();
    }
    return rings;
}

/// The winding number by summing angles, which shares nothing with the sweep.
bool encloses(const Rings& rings, Vec2 place, Inside inside) {
    double angle = 0;
    for (std::size_t ring = 0; ring < rings.size(); ++ring) {
        Vec2 previous = as_vec2(rings[ring].back()) - place;
        for (const GridPoint point : rings[ring]) {
            const Vec2 current = as_vec2(point) - place;
            angle += std::atan2(cross(previous, current), dot(previous, current));
            previous = current;
        }
    }
    const long winding = std::lround(angle / (2 * pi));
    if (inside == Inside::nonzero) return winding != 0;
    if (inside == Inside::odd) return winding % 2 != 0;
    return winding > (inside == Inside::twice ? 1 : 0);
}

Geos as_lines(const Rings& rings) {
    std::vector<Geos> lines;
    for (std::size_t ring = 0; ring < rings.size(); ++ring) {
        std::vector<Vec2> points{as_vec2(rings[ring].back())};
        for (const GridPoint point : rings[ring]) points.push_back(as_vec2(point));
        lines.push_back(Geos::line(points));
    }
    return Geos::collection(lines);
}

/// Positive triangles whose sides cancel down to the region's own edges tile it exactly.
::testing::AssertionResult is_tiled(const Rings& region) {
    std::map<std::pair<GridPoint, GridPoint>, int> balance;
    const auto count = [&](GridPoint from, GridPoint to) { balance[std::minmax(from, to)] += from < to ? 1 : -1; };
    for (const Triangle& triangle : triangulate(region)) {
        const GridPoint a = region.points[triangle[0]], b = region.points[triangle[1]], c = region.points[triangle[2]];
        if (orientation(a, b, c) <= 0) return ::testing::AssertionFailure() << "a flat or flipped triangle";
        count(a, b);
        count(b, c);
        count(c, a);
    }
    for (std::size_t ring = 0; ring < region.size(); ++ring) {
        GridPoint previous = region[ring].back();
        for (const GridPoint point : region[ring]) count(point, std::exchange(previous, point));
    }
    for (const auto& [edge, sum] : balance) {
        if (sum != 0) return ::testing::AssertionFailure() << "an unpaired edge";
    }
    return ::testing::AssertionSuccess();
}

::testing::AssertionResult is_valid(const Rings& region) {
    if (std::map<GridPoint, int> uses;
        std::any_of(region.points.begin(), region.points.end(), [&](GridPoint point) { return ++uses[point] > 1; })) {
        return ::testing::AssertionFailure() << "a point is used twice";
    }
    if (!is_region(region)) return ::testing::AssertionFailure() << "not a region";
    if (!Geos::region(region, {}).is_valid()) return ::testing::AssertionFailure() << "GEOS finds it invalid";
    return is_tiled(region);
}

TEST(Region, IsValidWhenRoundingIsAsLargeAsTheShape) {
    for (int seed = 0; seed < test::case_count(3000); ++seed) {
        Random random(seed);
        const Rings rings = lattice_rings(random, random.integer(1, 12), 0);
        ASSERT_TRUE(is_valid(polygon_boolean(rings, static_cast<Inside>(seed % 4), {}))) << "seed " << seed;
    }
}

TEST(Region, HasTheAreaThatGeosFinds) {
    for (int seed = 0; seed < test::case_count(1500); ++seed) {
        Random random(seed);
        const int spacing = random.integer(100'000, 1'000'000);
        const Rings rings = lattice_rings(random, spacing, random.chance(0.5) ? 0 : -8'000'000);
        const auto inside = static_cast<Inside>(seed % 4);
        const Rings region = polygon_boolean(rings, inside, {});
        ASSERT_TRUE(is_valid(region)) << "seed " << seed;

        const Geos lines = as_lines(rings);
        double expected = 0;
        for (const Geos& face : lines.faces()) {
            if (face.area() > 1 && encloses(rings, face.inner_point(), inside)) expected += face.area();
        }
        // Rounding moves an edge by less than a step.
        ASSERT_NEAR(signed_area(region), expected, lines.length()) << "seed " << seed;
    }
}

TEST(Region, BridgesSquaresThatTouchAtACorner) {
    Rings rings;
    rings.add_box({{0, 0}, {1000, 1000}});
    rings.add_box({{1000, 1000}, {2000, 2000}});
    EXPECT_FALSE(is_region(rings));
    const Rings region = polygon_boolean(rings, Inside::positive, {});
    EXPECT_EQ(region.size(), 1U);
    EXPECT_EQ(signed_area(region), 2'000'008);
}

TEST(Region, RefusesNestedOutlines) {
    Rings rings;
    rings.add_box({{0, 0}, {100, 100}});
    rings.add_box({{10, 10}, {20, 20}});
    EXPECT_FALSE(is_region(rings));
    EXPECT_EQ(polygon_boolean(rings, Inside::positive, {}).points.size(), 4U);
}

TEST(Region, KnowsWhichRingHoldsWhich) {
    Rings rings;
    for (const int inset : {0, 100, 200}) rings.add_box({{inset, inset}, {1000 - inset, 1000 - inset}});
    rings.add_box({{500, 850}, {520, 870}});
    const Rings region = polygon_boolean(rings, Inside::odd, {});
    EXPECT_EQ(ring_parents(region), (std::vector<std::uint32_t>{no_ring, 0, 1, 1}));
}

TEST(Region, AvoidsSliversAlongARibbon) {
    Rings ribbon;
    for (int i = 0; i <= 50; ++i) ribbon.add({1000 + i * i / 10, i * 1000});
    for (int i = 50; i >= 0; --i) ribbon.add({i * i / 10, i * 1000});
    ribbon.close_ring();
    for (const Triangle& triangle : triangulate(ribbon)) {
        const auto [low, high] =
            std::minmax({ribbon.points[triangle[0]].y, ribbon.points[triangle[1]].y, ribbon.points[triangle[2]].y});
        EXPECT_EQ(high - low, 1000);
    }
}

// Upright boxes would pair every tooth with every other, which the work limit refuses.
TEST(Region, ResolvesSlantedHatchingWithinTheWorkLimit) {
    Rings comb;
    constexpr int teeth = 20'000;
    for (int i = 0; i < teeth; ++i) {
        comb.add({100 * i, 0});
        comb.add({100 * i + 4'000'000, 4'000'000});
    }
    comb.add({100 * teeth, 0});
    comb.add({0, -1000});
    comb.close_ring();
    EXPECT_TRUE(is_region(polygon_boolean(comb, Inside::nonzero, {})));
}

TEST(Region, RefusesMillionsOfCrossings) {
    Random random(1);
    Rings scribble;
    for (int i = 0; i < 7000; ++i) scribble.add({random.integer(0, 4'000'000), random.integer(0, 4'000'000)});
    scribble.close_ring();
    EXPECT_THROW(polygon_boolean(scribble, Inside::nonzero, {}), TooComplex);
}

TEST(EdgeTree, FindsTheNearestEdgeAsGeosDoes) {
    for (int seed = 0; seed < 200; ++seed) {
        Random random(seed);
        Rings rings;
        for (int i = 0; i < 200; ++i) rings.add({random.integer(0, 9000), random.integer(0, seed % 2 ? 9000 : 90)});
        rings.close_ring();
        const Vec2 place = random.point(-1000, 10'000);
        const Edge edge = EdgeTree(rings).nearest(place).value();
        EXPECT_NEAR(length(nearest_on_segment(place, as_vec2(edge.from), as_vec2(edge.to)) - place),
                    as_lines(rings).distance(Geos::point(place)), 1e-6);
    }
}

TEST(Region, JoinsANeedleToWhatItTouchesWithoutALump) {
    Rings rings;
    rings.add_box({{-5000, -5000}, {0, 0}});
    for (const GridPoint point : {GridPoint{0, 0}, {97201, 589200}, {97100, 589300}}) rings.add(point);
    rings.close_ring();
    const Rings region = polygon_boolean(rings, Inside::positive, Grid{});
    EXPECT_TRUE(is_region(region));
    EXPECT_EQ(region.size(), 1U);
    EXPECT_FALSE(EdgeTree(region).nearest({-40, 60}, 30));
    EXPECT_EQ(EdgeTree(region).winding_at({-40, 60}), 0);
}

TEST(Window, MatchesTheWholeRegionWithinIt) {
    int used = 0;
    for (int seed = 0; seed < test::case_count(200); ++seed) {
        Random random(seed);
        Rings rings;
        for (int corner = 0; corner < 600; ++corner)
            rings.add(Grid::nearest(unit_at_degrees(corner * 0.6) * random.real(8e4, 1e5)));
        rings.close_ring();
        for (int hole = 0; hole < 100; ++hole) {
            const GridPoint centre = Grid::nearest(random.point(-1e5, 1e5));
            rings.add_box(GridBox{centre, centre}.grown(random.integer(100, 3000)));
        }
        const Rings region = polygon_boolean(rings, Inside::odd, Grid{});
        const GridPoint centre = Grid::nearest(random.point(-1e5, 1e5));
        const GridBox window = GridBox{centre, centre}.grown(random.integer(100, 9000));
        const std::optional<Rings> near = seen_through(region, EdgeTree(region), window, Grid{});
        if (!near) continue;
        ++used;
        const EdgeTree whole(region);
        const EdgeTree part(*near);
        for (int probe = 0; probe < 200; ++probe) {
            const GridPoint point{random.integer(window.low.x, window.high.x),
                                  random.integer(window.low.y, window.high.y)};
            // Rounding may move an edge by a step.
            if (whole.nearest(as_vec2(point), 1)) continue;
            ASSERT_EQ(part.winding_at(point), whole.winding_at(point)) << "seed " << seed;
        }
    }

    EXPECT_GT(used, 100);
}

}  // namespace
}  // namespace splinebake
