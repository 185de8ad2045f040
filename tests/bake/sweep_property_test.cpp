#include <fmt/format.h>
#include <gtest/gtest.h>

#include "geometry/trig.hpp"
#include "support/random.hpp"
#include "support/space.hpp"

namespace splinebake {
namespace {

using namespace test;

/// One gentle curve in space, worked out here from its control points.
struct Road {
    explicit Road(Random& random) : tilt(random.real(-30, 30)) {
        for (std::size_t index = 0; index < 4; ++index)
            controls[index] = {6.0 * static_cast<double>(index), random.real(-3, 3), random.real(-2, 2)};
    }

    Vec3 at(double t) const {
        const double s = 1 - t;
        return controls[0] * (s * s * s) + controls[1] * (3 * s * s * t) + controls[2] * (3 * s * t * t) +
               controls[3] * (t * t * t);
    }

    Vec3 tangent(double t) const { return normalized(at(t + 1e-6) - at(t - 1e-6)); }

    Vec3 left(double t) const {
        const Vec3 level = normalized(cross(Vec3{0, 0, 1}, tangent(t)));
        return level * std::cos(tilt * pi / 180) + cross(tangent(t), level) * std::sin(tilt * pi / 180);
    }

    std::string points() const {
        const auto text = [](Vec3 vector) { return fmt::format("[{}, {}, {}]", vector.x, vector.y, vector.z); };
        return fmt::format(
            R"("points": [{{"position": {}, "tangent2": {}, "tilt": {}}}, {{"position": {}, "tangent1": {}, "tilt": {}}}])",
            text(controls[0]), text(controls[1] - controls[0]), tilt, text(controls[3]),
            text(controls[2] - controls[3]), tilt);
    }

    std::array<Vec3, 4> controls;
    double tilt;
};

TEST(SweepProperty, BothMeshesKeepTheToleranceOfTheTrueSurface) {
    constexpr double tolerance = 0.004;
    for (int seed = 0; seed < case_count(6); ++seed) {
        Random random(seed);
        const Road road(random);
        const char* section = seed % 2 == 0 ? R"("renderWidth": 2)" : R"("crossSection": [[-1, 0], [1, 0], [0, -1]])";
        const Glb glb = bake_flat(fmt::format(R"({{"lines": [{{"role": "floor", "tolerance": {}, {}, {}}}]}})",
                                              tolerance, section, road.points()))
                            .glb;
        const std::vector<Face> seen = glb.faces("render");
        const std::vector<Face> solid = glb.faces("collider");
        ASSERT_EQ(solid_fault(solid), "") << seed;
        for (int ray = 0; ray < 40; ++ray) {
            const double t = random.real(0.001, 0.999);
            const Vec3 up = cross(road.tangent(t), road.left(t));
            const Vec3 start = road.at(t) + road.left(t) * random.real(-0.99, 0.99) + up;
            const double to_seen = crossings(seen, start, -up).at(0);
            const double to_solid = crossings(solid, start, -up).at(0);
            ASSERT_NEAR(to_seen, 1, tolerance) << seed;
            ASSERT_NEAR(to_solid, 1, tolerance) << seed;
            ASSERT_NEAR(to_seen, to_solid, tolerance) << seed;
        }
    }
}

TEST(SweepProperty, ScatteredMarkersAreSpacedAlongTheTrueCurve) {
    for (int seed = 0; seed < case_count(10); ++seed) {
        Random random(seed);
        const Road road(random);
        const double spacing = random.real(0.5, 4);
        const std::vector<GlbNode> coins =
            bake_flat(
                fmt::format(R"({{"lines": [{{"role": "route", "scatterItem": "coin", "scatterSpacing": {}, {}}}]}})",
                            spacing, road.points()))
                .glb.of_kind("marker");
        constexpr int steps = 20000;
        std::size_t next = 0;
        double distance = 0;
        for (int step = 0; step < steps; ++step) {
            const Vec3 from = road.at(static_cast<double>(step) / steps);
            const Vec3 to = road.at(static_cast<double>(step + 1) / steps);
            const double share = (spacing * static_cast<double>(next) - distance) / length(to - from);
            distance += length(to - from);
            if (share > 1) continue;
            ASSERT_LT(length(vec3_of(coins.at(next++).origin) - lerp(from, to, share)), default_tolerance) << seed;
        }
        ASSERT_EQ(next, coins.size()) << seed;
    }
}

}  // namespace
}  // namespace splinebake
