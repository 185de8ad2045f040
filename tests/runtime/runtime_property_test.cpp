#include <gtest/gtest.h>

#include <utility>

#include "geometry/trig.hpp"
#include "load/worlds.hpp"
#include "output/world_data.hpp"
#include "polygon/region.hpp"
#include "support/geos.hpp"
#include "support/random.hpp"

namespace splinebake {
namespace {

using test::Geos;
using test::Random;

runtime::Point point_of(Vec2 v) { return {v.x, v.y}; }
Vec2 vec_of(runtime::Point p) { return {p.x, p.y}; }

/// A play area with holes, wedges and corners on a lattice, answered by the runtime, by GEOS and by brute force.
struct Arena {
    Loops loops;
    Geos shape;
    runtime::World world;
    runtime::World walls_alone;

    /// As in a baked level, the walls also hold a loop that bounds no play area: the outside of the outer wall.
    static Arena random(Random& random) {
        const Grid grid = Grid::reaching(16);
        Rings rings;
        rings.add_box({grid.snap({0, 0}), grid.snap({3, 3})});
        for (int ring = 0; ring < 3; ++ring) {
            for (int i = random.integer(3, 7); i > 0; --i)
                rings.add(grid.snap({1.0 * random.integer(0, 8), 1.0 * random.integer(0, 8)}));
            rings.close_ring();
        }
        const Rings region = polygon_boolean(rings, Inside::odd, grid);
        Loops loops(region.size());
        for (std::size_t ring = 0; ring < region.size(); ++ring) {
            for (const GridPoint point : region[ring]) loops[ring].insert(loops[ring].begin(), grid.metres(point));
        }
        Loops walls = loops;
        walls.push_back({{-3, -3}, {12, -3}, {12, 12}, {-3, 12}});
        return {loops, Geos::region(region, grid), runtime::World(world_data({walls, loops})),
                runtime::World(world_data({walls, {}}))};
    }

    Vec2 nearest(Vec2 point) const {
        Vec2 best = loops[0][0];
        for (const std::vector<Vec2>& loop : loops) {
            for (std::size_t i = 0; i < loop.size(); ++i) {
                const Vec2 candidate = nearest_on_segment(point, loop[i], loop[(i + 1) % loop.size()]);
                if (length(candidate - point) < length(best - point)) best = candidate;
            }
        }
        return best;
    }
    double clearance(Vec2 point) const { return length(nearest(point) - point); }

    bool covers(Vec2 point) const {
        return GEOSPreparedIntersects_r(Geos::context(), shape.prepared(), Geos::point(point).get()) == 1;
    }
    bool fits(Vec2 point, double radius) const { return covers(point) && clearance(point) >= radius - 1e-8; }
};

Vec2 lattice_point(Random& random) { return Vec2{1.0 * random.integer(-2, 18), 1.0 * random.integer(-2, 18)} / 2; }

TEST(RuntimeProperty, ParityAgreesWithGeosThroughVerticesAndAlongEdges) {
    for (int seed = 0; seed < test::case_count(100); ++seed) {
        Random random(seed);
        const Arena arena = Arena::random(random);
        for (int query = 0; query < 200; ++query) {
            const Vec2 point = query % 4 == 0 ? random.point(-1, 9) : lattice_point(random);
            ASSERT_EQ(arena.world.inside(point_of(point)).value, arena.covers(point)) << "seed " << seed;
            const double radius = random.real(0, 1);
            ASSERT_EQ(arena.world.inside(point_of(point), radius).value, arena.fits(point, radius)) << "seed " << seed;

            // Each crossing adds a stretch of the ray that lies within the area, or ends one.
            const Vec2 direction = random.point(-1, 1);
            if (arena.clearance(point) == 0) continue;
            const std::size_t outside_stretches =
                Geos::line({point, point + normalized(direction) * 30}).minus(arena.shape).parts().size();
            ASSERT_EQ(arena.world.crossings(point_of(point), point_of(direction)).value,
                      2 * outside_stretches - (arena.covers(point) ? 1 : 2))
                << "seed " << seed;
        }
    }
}

TEST(RuntimeProperty, SweepsAgreeWithSteppingThroughEveryEdge) {
    for (int seed = 0; seed < test::case_count(100); ++seed) {
        Random random(seed);
        const Arena arena = Arena::random(random);
        for (int query = 0; query < 60; ++query) {
            const Vec2 from = query % 2 == 0 ? random.point(0, 8) : lattice_point(random);
            const Vec2 to = query % 2 == 0 ? random.point(-4, 12) : lattice_point(random);
            const double radius = 0.25 * random.integer(0, 2);
            if (!arena.fits(from, radius)) continue;
            const sb_sweep hit = arena.world.sweep(point_of(from), point_of(to), radius).value;
            const Vec2 end = vec_of(hit.position);
            for (int step = 0; step <= 50; ++step) {
                const Vec2 on_the_way = lerp(from, end, step / 50.0);
                // A gap as wide as the circle lets it through, though its sides are rounded to the grid.
                const Vec2 away = normalized(on_the_way - arena.nearest(on_the_way));
                if (radius > 0 && arena.fits(on_the_way, radius - Grid::reaching(16).step()) &&
                    !arena.fits(on_the_way + away * 1e-4, radius))
                    continue;
                ASSERT_TRUE(arena.fits(on_the_way, radius) || (radius == 0 && arena.clearance(on_the_way) < 1e-9))
                    << "seed " << seed;
            }
            if (!hit.hit) continue;
            ASSERT_NEAR(arena.clearance(end), radius, 1e-8) << "seed " << seed;
            ASSERT_LT(dot(vec_of(hit.normal), to - from), 0) << "seed " << seed;
            ASSERT_NEAR(length(vec_of(hit.normal)), 1, 1e-12) << "seed " << seed;
        }
    }
}

struct Flight {
    Vec2 end;
    int bounces = 0;
};

/// Steps as far as the clearance allows, which cannot skip a wall, and rebounds from the nearest point. Nothing if the
/// flight grazes a wall or rattles on, where the least error would grow.
std::optional<Flight> fly(const Arena& arena, Vec2 from, Vec2 velocity, double radius, double restitution) {
    Flight flight{from};
    double time_left = 1;
    for (int step = 0; step < 400 && flight.bounces <= 3; ++step) {
        const Vec2 away = flight.end - arena.nearest(flight.end);
        const double approach = -dot(velocity, normalized(away));
        if (length(away) - radius < 1e-9 && approach > 0) {
            if (approach < 0.2 * length(velocity)) return std::nullopt;
            velocity = velocity + normalized(away) * ((1 + restitution) * approach);
            ++flight.bounces;
        }
        const double time = std::min(time_left, std::max(length(away) - radius, 1e-9) / length(velocity));
        flight.end = flight.end + velocity * time;
        if ((time_left -= time) == 0) return flight;
    }
    return std::nullopt;
}

TEST(RuntimeProperty, MovesBounceWhereSteppingDoes) {
    int bounced = 0;
    for (int seed = 0; seed < test::case_count(100); ++seed) {
        Random random(seed);
        const Arena arena = Arena::random(random);
        for (int query = 0; query < 30; ++query) {
            const double radius = random.real(0.01, 0.3);
            const double restitution = random.chance(0.5) ? 1 : 0.5;
            const Vec2 from = random.point(0, 8);
            const Vec2 to = random.point(0, 8);
            const auto flight =
                arena.fits(from, radius) ? fly(arena, from, to - from, radius, restitution) : std::nullopt;
            if (!flight) continue;
            bounced += flight->bounces > 0 ? 1 : 0;
            for (const runtime::World* world : {&arena.world, &arena.walls_alone}) {
                const sb_move moved = world->move(point_of(from), point_of(to), radius, restitution).value;
                ASSERT_EQ(static_cast<int>(moved.bounces), flight->bounces) << "seed " << seed;
                ASSERT_LT(length(vec_of(moved.position) - flight->end), 1e-3) << "seed " << seed;
            }
        }
    }
    EXPECT_GT(bounced, test::case_count(100));
}

TEST(RuntimeProperty, MovesNeverEndInOrBeyondAWall) {
    for (int seed = 0; seed < test::case_count(100); ++seed) {
        Random random(seed);
        const Arena arena = Arena::random(random);
        const double radius = 0.125 * random.integer(0, 2);
        const double restitution = 0.5 * random.integer(0, 2);
        const auto start = arena.world.rescue(point_of(lattice_point(random)), radius);
        if (!start.ok()) continue;
        Vec2 position = vec_of(start.value.position);
        for (int frame = 0; frame < 200; ++frame) {
            const Vec2 to = frame % 2 == 0 ? lattice_point(random) : position + random.point(-40, 40);
            const sb_move moved = arena.world.move(point_of(position), point_of(to), radius, restitution).value;
            const Vec2 from = std::exchange(position, vec_of(moved.position));
            ASSERT_TRUE(arena.fits(position, radius)) << "seed " << seed << ", frame " << frame;
            // To end in free space is not enough: a move with no bounce must have had a clear way.
            for (int step = 1; step < 32 && moved.bounces == 0; ++step) {
                const Vec2 on_the_way = lerp(from, position, step / 32.0);
                ASSERT_TRUE(arena.fits(on_the_way, radius)) << "seed " << seed << ", frame " << frame;
            }
        }
    }
}

TEST(RuntimeProperty, RescueAndGrowthAgreeWithGeosErosion) {
    for (int seed = 0; seed < test::case_count(100); ++seed) {
        Random random(seed);
        const Arena arena = Arena::random(random);
        const double radius = random.real(0.05, 0.9);
        const Geos room = arena.shape.buffer(-radius, 256);
        for (int query = 0; query < 10 && room.area() > 1e-3; ++query) {
            const Vec2 point = random.point(-2, 10);
            const sb_rescue rescued = arena.world.rescue(point_of(point), radius).value;
            ASSERT_TRUE(arena.fits(vec_of(rescued.position), radius)) << "seed " << seed;
            // GEOS's arcs are chords, and it simplifies its input by a hundredth of the radius.
            ASSERT_NEAR(rescued.distance, room.distance(Geos::point(point)), radius / 100) << "seed " << seed;

            const sb_grow grown = arena.world.grow(rescued.position, radius, 1.2).value;
            ASSERT_GE(grown.radius, radius - 1e-8) << "seed " << seed;
            ASSERT_TRUE(arena.fits(vec_of(grown.position), grown.radius)) << "seed " << seed;
            ASSERT_TRUE(grown.radius == 1.2 || arena.world.stuck(grown.position, grown.radius).value.stuck)
                << "seed " << seed;
        }
    }
}

bool is_held_by_some_triangle_or_pair(const std::vector<runtime::Point>& contacts) {
    for (const runtime::Point a : contacts) {
        for (const runtime::Point b : contacts) {
            if (std::abs(std::atan2(cross(vec_of(a), vec_of(b)), dot(vec_of(a), vec_of(b)))) >= pi * 178 / 180)
                return true;
            for (const runtime::Point c : contacts) {
                if (cross(vec_of(a), vec_of(b)) > 0 && cross(vec_of(b), vec_of(c)) > 0 &&
                    cross(vec_of(c), vec_of(a)) > 0)
                    return true;
            }
        }
    }
    return false;
}

TEST(RuntimeProperty, StuckAgreesWithTryingEveryTriangleInAnyOrder) {
    const runtime::World nowhere({}, {});
    for (int seed = 0; seed < test::case_count(3000); ++seed) {
        Random random(seed);
        std::vector<runtime::Point> contacts(random.integer(0, 6));
        const double start = random.real(0, 360);
        for (runtime::Point& contact : contacts)
            contact =
                point_of(unit_at_degrees(start + (seed % 2 == 0 ? random.real(0, 220) : 15 * random.integer(0, 23))));
        const bool expected = is_held_by_some_triangle_or_pair(contacts);
        for (int order = 0; order < 4; ++order) {
            ASSERT_EQ(nowhere.stuck({0, 0}, 1, contacts).value.stuck, expected) << "seed " << seed;
            for (std::size_t i = 1; i < contacts.size(); ++i)
                std::swap(contacts[i], contacts[random.integer(0, static_cast<int>(i))]);
        }
    }
}

}  // namespace
}  // namespace splinebake
