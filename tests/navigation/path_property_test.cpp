#include <gtest/gtest.h>

#include "geometry/transform.hpp"
#include "geometry/trig.hpp"
#include "navigation/random_levels.hpp"
#include "navigation/tangent_graph.hpp"
#include "splinebake/navigator.hpp"
#include "support/geos.hpp"

namespace splinebake {
namespace {

using runtime::Navigator;
using runtime::World;
using runtime::WorldData;
using test::Geos;
using test::Random;
using test::TangentGraph;

Vec2 to_vec(runtime::Point p) { return {p.x, p.y}; }

/// Often against a wall or in a corner, since that is where `rescue` puts it.
std::optional<runtime::Point> some_place(const World& world, Random& random, double radius, bool on_lattice) {
    const Vec2 point =
        on_lattice ? Vec2{0.5 * random.integer(0, 24), 0.5 * random.integer(0, 24)} : random.point(0, 12);
    const auto rescued = world.rescue({point.x, point.y}, radius);
    return rescued.ok() ? std::optional(rescued.value.position) : std::nullopt;
}

std::string describe(int seed, runtime::Point from, runtime::Point to, double radius) {
    std::ostringstream text;
    text.precision(17);
    text << "seed " << seed << ": " << from.x << " " << from.y << " to " << to.x << " " << to.y << ", radius "
         << radius;
    return text.str();
}

/// Checks a path and a steer against the shortest length, which is known to within `slack`.
void check_way(const World& world, Navigator& navigator, runtime::Point from, runtime::Point to, double radius,
               double shortest, double slack = 1e-7) {
    const auto path = navigator.path(from, to, radius);
    const sb_steer steer = navigator.steer(from, to, radius).value;
    ASSERT_TRUE(path.ok());
    ASSERT_EQ(path.value.found, std::isfinite(shortest));
    ASSERT_EQ(steer.found, path.value.found);
    if (!steer.found) return;
    ASSERT_NEAR(steer.distance, shortest, slack);
    ASSERT_GT(path.value.length, shortest - slack);
    ASSERT_LT(path.value.length, shortest * (radius == 0 ? 1 : 1.009) + slack);
    const std::span points(path.value.points, path.value.point_count);
    ASSERT_EQ(to_vec(points.front()), to_vec(from));
    ASSERT_EQ(to_vec(points.back()), to_vec(to));
    for (std::size_t i = 1; i < points.size(); ++i)
        ASSERT_FALSE(world.sweep(points[i - 1], points[i], radius).value.hit) << "leg " << i;
    // A short step the way that it steers gains its own length.
    constexpr double step = 1e-4;
    if (shortest < 2 * step || length(to_vec(points[1]) - to_vec(from)) < 2 * step) return;
    const runtime::Point next{from.x + step * steer.direction.x, from.y + step * steer.direction.y};
    if (world.sweep(from, next, radius).value.hit) return;
    ASSERT_NEAR(navigator.steer(next, to, radius).value.distance, shortest - step, slack + step / 50);
}

template <class MakeLevel>
void compare_with_brute_force(int cases, bool on_lattice, MakeLevel make_level) {
    int found = 0, parted = 0;
    for (int seed = 0; seed < test::case_count(cases); ++seed) {
        Random random(seed);
        const WorldData data = make_level(random);
        const World world(data);
        Navigator navigator(world);
        const double any_radius = random.real(0, 1) * random.real(0, 1.2);
        for (const double radius : {0.0, on_lattice && seed % 4 > 0 ? 0.25 * random.integer(1, 4) : any_radius}) {
            const TangentGraph graph(world, test::loops_of(data), radius);
            for (int query = 0; query < 20; ++query) {
                const auto from = some_place(world, random, radius, on_lattice);
                const auto to = some_place(world, random, radius, on_lattice);
                if (!from || !to) break;
                const double shortest = graph.distance(*from, *to);
                ++(std::isfinite(shortest) ? found : parted);
                ASSERT_NO_FATAL_FAILURE(check_way(world, navigator, *from, *to, radius, shortest))
                    << describe(seed, *from, *to, radius);
            }
        }
    }
    EXPECT_GT(found, 10 * test::case_count(cases));
    EXPECT_TRUE(parted > 0 || !on_lattice);
}

TEST(PathProperty, IsTheShortestInCurvedArenas) {
    compare_with_brute_force(6, false, [](Random& random) { return test::curved_arena(random, 0.01); });
}

TEST(PathProperty, IsTheShortestAmongCornersOnALattice) { compare_with_brute_force(24, true, test::lattice_arena); }

TEST(PathProperty, IsTheShortestInOpenSpace) { compare_with_brute_force(12, false, test::open_field); }

TEST(Steering, SqueezesOnlyThroughAGapThatIsOnItsWay) {
    constexpr double nearly_one = 1 - 0x1p-13;
    const World world({}, std::vector<runtime::Loop>{{{0, 0}, {0, 12}, {12, 12}, {12, 0}},
                                                     {{3, 3}, {6, 3}, {6, 6}, {3, 6}},
                                                     {{8, nearly_one}, {9, nearly_one}, {9, 2}, {8, 2}}});
    Navigator navigator(world);
    check_way(world, navigator, {2.5, 4}, {6.5, 4}, 0.5, 5 + pi / 2);
    EXPECT_NEAR(navigator.steer({7, 0.5}, {10, 0.5}, 0.5).value.distance, 3, 1e-6);
}

/// Whether GEOS finds both points in one piece of what is left of the area once it is eroded by a radius.
bool are_joined(const Geos& area, double radius, runtime::Point a, runtime::Point b) {
    const std::vector<Geos> pieces = (radius > 0 ? area.buffer(-radius) : area).parts();
    return std::any_of(pieces.begin(), pieces.end(),
                       [&](const Geos& piece) { return piece.contains(to_vec(a)) && piece.contains(to_vec(b)); });
}

// A path that keeps its clearance shows that the eroded area joins its ends, so only a refusal needs an erosion.
TEST(PathProperty, KeepsItsClearanceAndFailsOnlyWhereErosionPartsTheEnds) {
    // GEOS draws arcs as chords, and so erodes by up to this share too little.
    constexpr double chord_error = 0.001;
    int paths = 0, refusals = 0;
    for (int seed = 0; seed < test::case_count(20); ++seed) {
        Random random(seed);
        const WorldData data = test::curved_arena(random, 0.005);
        std::vector<std::vector<Vec2>> rings;
        for (const runtime::Loop& loop : data.play_area)
            std::transform(loop.rbegin(), loop.rend(), std::back_inserter(rings.emplace_back()), to_vec);
        if (rings.empty()) continue;
        const Geos area = Geos::from_rings(rings), walls = area.boundary();
        Navigator navigator((World(data)));
        const auto check = [&](runtime::Point from, runtime::Point to, double radius, double rounding = 0) {
            const sb_path path = navigator.path(from, to, radius).value;
            ++(path.found ? paths : refusals);
            if (!path.found) return !are_joined(area, radius * (1 + chord_error), from, to);
            std::vector<Vec2> points(path.point_count);
            std::transform(path.points, path.points + path.point_count, points.begin(), to_vec);
            const Geos line = Geos::line(points);
            return points.front() == to_vec(from) && points.back() == to_vec(to) &&
                   GEOSPreparedCovers_r(Geos::context(), area.prepared(), line.get()) == 1 &&
                   walls.distance(line) >= radius - rounding - 1e-8;
        };
        bool has_bisected = false;
        for (int query = 0; query < 8; ++query) {
            const double radius = query == 0 ? 0 : random.real(0, 1) * random.real(0.2, 1);
            const auto from = navigator.random(random.next(), 1.01 * radius + 1e-6);
            const auto to = navigator.random(random.next(), 1.01 * radius + 1e-6);
            if (!from.ok() || !to.ok()) continue;
            ASSERT_TRUE(check(from.value, to.value, radius)) << describe(seed, from.value, to.value, radius);
            // The hardest radii are those on either side of the largest that gets through.
            const auto gets_through = [&](double size) {
                return navigator.path(from.value, to.value, size).value.found;
            };
            if (has_bisected || gets_through(radius) || !gets_through(0)) continue;
            std::array<double, 2> sizes{0, radius};
            for (int halving = 0; halving < 20; ++halving) {
                const double middle = (sizes[0] + sizes[1]) / 2;
                sizes[gets_through(middle) ? 0 : 1] = middle;
            }
            // The largest is just as wide as the gap could have been drawn, before its sides were rounded to the grid.
            for (const double size : sizes)
                ASSERT_TRUE(check(from.value, to.value, size, Grid::reaching(32).step()))
                    << describe(seed, from.value, to.value, size);
            has_bisected = true;
        }
    }
    EXPECT_GT(paths, 4 * test::case_count(20));
    EXPECT_GT(refusals, test::case_count(20) / 10);
    RecordProperty("paths", paths);
    RecordProperty("refusals", refusals);
}

/// Turned, scaled and moved, so that what lay on one line or circle now only nearly does.
struct Placement {
    Transform transform;
    double scale = 1;

    static Placement random(Random& random) {
        const double scale = std::pow(10, random.integer(-1, 0));
        const Vec2 axis = unit_at_degrees(random.real(0, 360)) * scale;
        const Vec2 origin = random.point(-1, 1) * std::pow(10, random.integer(0, 4));
        return {{axis, {-axis.y, axis.x}, origin}, scale};
    }
    runtime::Point operator()(runtime::Point p) const {
        const Vec2 moved = transform.point(to_vec(p));
        return {moved.x, moved.y};
    }
};

// A steer goes triangle by triangle from the goal, and a path by shortcuts from the start, so each checks the other.
// That is quick enough for many more cases, and for levels that brute force cannot judge.
TEST(PathProperty, AgreesWithSteeringWhereverTheLevelLies) {
    for (int seed = 0; seed < test::case_count(32); ++seed) {
        Random random(seed);
        const int kind = seed % 8;
        const bool on_lattice = kind >= 1 && kind <= 3;
        WorldData data = kind == 0    ? test::curved_arena(random, 0.002)
                         : kind == 1  ? test::tiled_arena(random)
                         : on_lattice ? test::lattice_arena(random)
                                      : test::open_field(random);
        const World as_drawn(data);
        const Placement place = random.chance(0.5) ? Placement::random(random) : Placement{};
        for (std::vector<runtime::Loop>* loops : {&data.walls, &data.play_area}) {
            for (runtime::Loop& loop : *loops) std::transform(loop.begin(), loop.end(), loop.begin(), place);
        }
        const World world(data);
        Navigator navigator(world), navigator_as_drawn(as_drawn);
        for (int goal = 0; goal < 6; ++goal) {
            const double any_radius = random.real(0, 1) * random.real(0, 1) * random.real(0, 1.5);
            const double drawn = goal < 2 ? 0 : on_lattice && goal < 4 ? 0.25 * random.integer(1, 4) : any_radius;
            // A point on a wall may be rounded into it, and on a seam between tiles it is in neither room.
            const bool is_snapped = on_lattice && (drawn > 0 || (kind != 1 && place.transform == Transform{}));
            const auto to = some_place(as_drawn, random, drawn, is_snapped);
            for (int query = 0; query < 30 && to; ++query) {
                const runtime::Point from = some_place(as_drawn, random, drawn, is_snapped).value_or(*to);
                const sb_steer steer = navigator_as_drawn.steer(from, *to, drawn).value;
                const double shortest = steer.found ? steer.distance * place.scale : HUGE_VAL;
                const double radius = drawn * place.scale;
                ASSERT_NO_FATAL_FAILURE(check_way(world, navigator, place(from), place(*to), radius, shortest, 1e-6))
                    << describe(seed, place(from), place(*to), radius);
            }
        }
    }
}

}  // namespace
}  // namespace splinebake
