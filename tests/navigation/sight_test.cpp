#include "runtime/navigation/sight.hpp"

#include <gtest/gtest.h>

#include "navigation/random_levels.hpp"
#include "runtime/navigation/live_mesh.hpp"

namespace splinebake {
namespace {

using runtime::Point;

/// Half are on a lattice, and so in line with corners or on the sides of triangles. Some are beyond the mesh.
std::vector<Point> places_in(const runtime::Space& space, test::Random& random) {
    std::vector<Point> places;
    for (int i = 0; i < 120; ++i) {
        const Point place = i % 2 == 0 ? Point{0.5 * random.integer(-4, 28), 0.5 * random.integer(-4, 28)}
                                       : Point{random.real(-2, 14), random.real(-2, 14)};
        if (space.fits(place, 1e-3)) places.push_back(place);
    }
    return places;
}

TEST(SightProperty, AgreesWithSweeps) {
    int clear = 0, hidden = 0;
    for (int seed = 0; seed < test::case_count(12); ++seed) {
        test::Random random(seed);
        const runtime::WorldData data = seed % 3 == 0   ? test::curved_arena(random, 0.01)
                                        : seed % 3 == 1 ? test::lattice_arena(random)
                                                        : test::open_field(random);
        const runtime::Space space(test::loops_of(data), !data.play_area.empty());
        if (space.edges().empty()) continue;
        runtime::navigation::LiveMesh mesh(space, space.edges().bounds().grown(1));
        runtime::navigation::Sight sight;
        sight.restart(mesh.updated(false));
        const std::vector<Point> places = places_in(space, random);
        for (const Point place : places) sight.add(place);
        for (const Point eye : places) {
            std::vector<bool> is_seen(places.size());
            sight.look(
                eye, places[0], [](const auto&) { return true; }, [&](std::size_t i) { is_seen[i] = true; });
            for (std::size_t i = 0; i < places.size(); ++i) {
                if (!space.sweep(eye, places[i], 1e-6).hit) {
                    ASSERT_TRUE(is_seen[i]) << "seed " << seed;
                    ++clear;
                } else if (space.is_bounded() && space.sweep(eye, places[i], 0).hit) {
                    ASSERT_FALSE(is_seen[i]) << "seed " << seed;
                    ++hidden;
                }
            }
        }
    }
    EXPECT_GT(clear, 100 * test::case_count(12));
    EXPECT_GT(hidden, 100 * test::case_count(12));
}

}  // namespace
}  // namespace splinebake
