#include <gtest/gtest.h>

#include "geometry/path.hpp"
#include "geometry/trig.hpp"
#include "support/random.hpp"

namespace splinebake {
namespace {

TEST(Trig, AgreesWithTheCLibrary) {
    test::Random random(1);
    for (int round = 0; round < 2000; ++round) {
        const double angle = random.real(-20, 20);
        EXPECT_LT(length(unit_at_radians(angle) - Vec2{std::cos(angle), std::sin(angle)}), 1e-14);
        const Vec2 vector = random.point(-5, 5);
        EXPECT_NEAR(angle_of(vector), std::atan2(vector.y, vector.x), 1e-14);
    }
}

TEST(Trig, IsExactAtRightAngles) {
    EXPECT_EQ(unit_at_degrees(90), (Vec2{0, 1}));
    EXPECT_EQ(unit_at_degrees(-180), (Vec2{-1, 0}));
    EXPECT_EQ(unit_at_degrees(630), (Vec2{0, -1}));
}

TEST(Transform, KnowsItsStretchAndInverse) {
    const Transform transform = Transform::translation({4, 5}) * Transform::rotation(20) * Transform::scaling(-3, 0.5) *
                                Transform::rotation(75);
    EXPECT_NEAR(transform.largest_stretch(), 3, 1e-12);
    EXPECT_NEAR(transform.smallest_stretch(), 0.5, 1e-12);
    EXPECT_LT(length(transform.inverse().point(transform.point({7, -2})) - Vec2{7, -2}), 1e-12);
}

TEST(Path, BoundsFollowTheCurveAndNotItsHandles) {
    const Path arch{{.knots = {{{0, 0}, {}, {0, 4}}, {{2, 0}, {0, 4}, {}}}}};
    EXPECT_EQ(bounds(arch).low, (Vec2{0, 0}));
    EXPECT_EQ(bounds(arch).high, (Vec2{2, 3}));
}

}  // namespace
}  // namespace splinebake
