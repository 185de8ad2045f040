#include <gtest/gtest.h>

#include <cmath>
#include <thread>

#include "splinebake/world.hpp"

namespace splinebake::runtime {
namespace {

/// A room of 10 x 6 with a diamond in it, whose corners are at (4, 3), (5, 2), (6, 3) and (5, 4).
const std::vector<Loop> room{{{0, 0}, {0, 6}, {10, 6}, {10, 0}}, {{4, 3}, {5, 2}, {6, 3}, {5, 4}}};
const std::vector<Loop> floor_and_roof{{{-50, -1}, {50, -1}, {50, 0}, {1, 0}, {-50, 0}},
                                       {{0, 1}, {9, 1}, {9, 2}, {0, 2}}};

::testing::AssertionResult is_at(Point actual, Point expected, double reach = 1e-7) {
    if (std::hypot(actual.x - expected.x, actual.y - expected.y) <= reach) return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << "it is at " << actual.x << ", " << actual.y;
}

TEST(Runtime, TouchingIsInsideAndTheLeastStepFurtherIsNot) {
    const World world({}, room);
    for (const Point point : {Point{0, 0}, {10, 3}, {4, 3}, {4.5, 2.5}, {1, 3}, {1, 2}, {5, 6}})
        EXPECT_TRUE(world.inside(point).value);
    for (const Point point :
         {Point{std::nextafter(10, 11), 3}, {std::nextafter(4, 5), 3}, {-1e-300, 3}, {-1, 0}, {5, 3}})
        EXPECT_FALSE(world.inside(point).value);
    EXPECT_TRUE(world.inside({0.5, 0.5}, 0.5).value);
    // A wall drawn at 0.1 is stored a little to one side of that.
    const std::vector<Loop> stored{{{0.1000004, 0}, {0.1000004, 6}, {10, 6}, {10, 0}}};
    EXPECT_TRUE(World({}, stored).inside({0.6, 3}, 0.5).value);
    EXPECT_FALSE(world.inside({0.5, 0.5}, 0.50001).value);
    EXPECT_FALSE(World(floor_and_roof, {}).inside({4, 0.5}).value);
}

TEST(Runtime, AVertexIsCrossedOnceAndAGrazeNotAtAll) {
    const World world({}, room);
    EXPECT_EQ(world.crossings({1, 3}, {1, 0}).value, 3U);
    EXPECT_EQ(world.crossings({1, 2}, {1e-300, 0}).value, 1U);
    EXPECT_EQ(world.crossings({3, 4}, {1, -1}).value, 1U);
    EXPECT_EQ(world.crossings({-1, 0}, {1, 0}).value, 0U);
    EXPECT_EQ(world.crossings({0, 3}, {-1, 0}).value, 1U);
    EXPECT_EQ(world.crossings({-1, 3}, {1, 0}).value, 4U);
}

TEST(Runtime, SweepsFindTheFirstContactAtAnySpeed) {
    const World world({}, room);
    const sb_sweep upright = world.sweep({1, 1}, {1, 11}, 0.5).value;
    EXPECT_DOUBLE_EQ(upright.t, 0.45);
    EXPECT_TRUE(is_at(upright.normal, {0, -1}));
    EXPECT_TRUE(is_at(world.sweep({1, 3}, {1e9, 3}, 0.5).value.position, {3.5, 3}));
    EXPECT_TRUE(is_at(world.sweep({1, 3}, {9, 3}).value.position, {4, 3}));
    EXPECT_TRUE(is_at(world.sweep({1, 2.5}, {9, 2.5}).value.normal, {-std::sqrt(0.5), -std::sqrt(0.5)}));
    EXPECT_TRUE(is_at(world.sweep({1, 0}, {20, 0}).value.position, {10, 0}));
    EXPECT_EQ(world.sweep({5, 3}, {9, 3}).value.t, 0);
}

TEST(Runtime, GrazingRollingAndLeavingAreNoHits) {
    const World world({}, room);
    EXPECT_FALSE(world.sweep({1, 2}, {9, 2}).value.hit);
    EXPECT_FALSE(world.sweep({3, 4}, {6, 1}).value.hit);
    EXPECT_FALSE(world.sweep({1, 1.5}, {9, 1.5}, 0.5).value.hit);
    EXPECT_FALSE(world.sweep({1, 0.5}, {9, 0.5}, 0.5).value.hit);
    EXPECT_FALSE(world.sweep({1, 0.5}, {1, 2}, 0.5).value.hit);
    EXPECT_TRUE(world.sweep({1, 0.5}, {9, 0.49}, 0.5).value.hit);
}

TEST(Runtime, MovesBounceAndSlide) {
    const World world({}, room);
    const sb_move bounced = world.move({8, 1}, {11, -1}, 0.5).value;
    EXPECT_TRUE(is_at(bounced.position, {8, 2}));
    EXPECT_TRUE(is_at(bounced.velocity, {-3, 2}));
    EXPECT_EQ(bounced.bounces, 2);
    EXPECT_TRUE(is_at(world.move({1, 1}, {3, -1}, 0.5, 0).value.position, {3, 0.5}));
    EXPECT_TRUE(is_at(world.move({8, 1}, {20, -1}, 0.5, 0).value.position, {9.5, 0.5}));
    EXPECT_TRUE(is_at(world.move({1, 1.5}, {1, -0.5}, 0.5, 0.5).value.position, {1, 1}));
    EXPECT_TRUE(world.inside(world.move({4.2, 3}, {5, 3}, 0.25).value.position, 0.25).value);
}

TEST(Runtime, ABallKeepsGoingInAPipeOfItsOwnWidth) {
    for (const double restitution : {0.0, 1.0}) {
        EXPECT_TRUE(
            is_at(World(floor_and_roof, {}).move({0.5, 0.5}, {6.5, -1}, 0.5, restitution).value.position, {6.5, 0.5}));
    }
}

TEST(Runtime, RescueFindsTheNearestFit) {
    const World world({}, room);
    EXPECT_TRUE(is_at(world.rescue({-3, -4}, 0.5).value.position, {0.5, 0.5}));
    EXPECT_EQ(world.rescue({1, 1}, 0.5).value.distance, 0);
    EXPECT_NEAR(world.rescue({5, 3}, 0.5).value.distance, std::sqrt(0.5) + 0.5, 1e-9);
    EXPECT_EQ(world.rescue({5, 3}, 4).status, SB_NO_ROOM);
    EXPECT_TRUE(is_at(World(floor_and_roof, {}).rescue({4, 0.6}, 0.75).value.position, {4, 2.75}));
}

TEST(Runtime, APipeOrAWheelHoldsABallButACornerDoesNot) {
    const World pipe(floor_and_roof, {});
    std::array<Point, 2> contacts{};
    EXPECT_TRUE(pipe.stuck({4, 0.5}, 0.499, {}, contacts).value.stuck);
    EXPECT_TRUE(is_at({contacts[0].x + contacts[1].x, contacts[0].y + contacts[1].y}, {8, 1}));
    EXPECT_FALSE(pipe.stuck({4, 0.5}, 0.49).value.stuck);
    EXPECT_EQ(pipe.stuck({1, 0.25}, 0.25).value.contact_count, 1U);
    EXPECT_FALSE(World({}, room).stuck({0.5, 0.5}, 0.5).value.stuck);
    const std::vector<Point> spokes{{20.4, 0.8}, {19.6, 0.8}};
    EXPECT_TRUE(pipe.stuck({20, 0.5}, 0.5, spokes).value.stuck);
    EXPECT_FALSE(pipe.stuck({20, 0.5}, 0.5, std::span(spokes).first(1)).value.stuck);
}

TEST(Runtime, ABallGrowsUntilItIsStuckOrFullSize) {
    const World pipe(floor_and_roof, {});
    const sb_grow held = pipe.grow({4, 0.2}, 0.1, 3).value;
    EXPECT_NEAR(held.radius, 0.5, 1e-6);
    EXPECT_TRUE(is_at(held.position, {4, 0.5}, 1e-6));
    const sb_grow lifted = pipe.grow({-20, 0.2}, 0.1, 3).value;
    EXPECT_EQ(lifted.radius, 3);
    EXPECT_TRUE(is_at(lifted.position, {-20, 3}));
    const sb_grow inscribed = World({}, std::vector<Loop>{{{0, 0}, {0, 3}, {4, 0}}}).grow({3.5, 0.1}, 0, 9).value;
    EXPECT_NEAR(inscribed.radius, 1, 1e-6);
    EXPECT_TRUE(is_at(inscribed.position, {1, 1}, 1e-5));
}

TEST(Runtime, TheCInterfaceAnswersNonsenseWithAStatus) {
    const std::size_t size = 4;
    const sb_loops loops{room[0].data(), &size, 1};
    sb_world* world = nullptr;
    ASSERT_EQ(sb_world_create(nullptr, &loops, &world), SB_OK);
    bool inside = false;
    sb_move moved;
    sb_grow grown;
    EXPECT_EQ(sb_world_inside(world, {1, 1}, 0, &inside), SB_OK);
    EXPECT_TRUE(inside);
    EXPECT_EQ(sb_world_inside(world, {NAN, 1}, 0, &inside), SB_INVALID_ARGUMENT);
    EXPECT_FALSE(inside);
    EXPECT_EQ(sb_world_inside(nullptr, {1, 1}, 0, &inside), SB_INVALID_ARGUMENT);
    EXPECT_EQ(sb_world_move(world, {1, 1}, {INFINITY, 1}, 0, 1, &moved), SB_INVALID_ARGUMENT);
    EXPECT_EQ(sb_world_grow(world, {1, 1}, -1, 1, &grown), SB_INVALID_ARGUMENT);
    EXPECT_EQ(sb_world_move(world, {1, 1}, {1e14, 3e13}, 0.1, 1, &moved), SB_OK);
    EXPECT_TRUE(moved.cut_short);
    sb_world_destroy(world);
    const std::size_t too_few = 2;
    const sb_loops broken{room[0].data(), &too_few, 1};
    EXPECT_EQ(sb_world_create(&broken, nullptr, &world), SB_INVALID_ARGUMENT);
    EXPECT_EQ(world, nullptr);
}

TEST(Runtime, ThreadsShareAWorld) {
    const World world({}, room);
    std::array<Point, 3> ends{};
    {
        std::vector<std::jthread> threads;
        threads.reserve(ends.size());
        for (Point& end : ends) {
            threads.emplace_back([&world, &end] {
                sb_move ball{{1, 1}, {0.7, 0.31}};
                for (int frame = 0; frame < 5000; ++frame)
                    ball = world
                               .move(ball.position,
                                     {ball.position.x + ball.velocity.x, ball.position.y + ball.velocity.y}, 0.2)
                               .value;
                end = ball.position;
            });
        }
    }
    EXPECT_TRUE(world.inside(ends[0], 0.2).value);
    for (const Point end : ends) EXPECT_TRUE(is_at(end, ends[0], 0));
}

TEST(Runtime, APointIsRescuedIntoASharpCorner) {
    const std::vector<Loop> wedge{{{0, 0}, {0, 2}, {10, 0}}};
    const World world({}, wedge);
    for (const Point lost : {Point{10.2, -0.5}, {11, 0}, {10.3, 0.5}}) {
        const Point place = world.rescue(lost, 0).value.position;
        EXPECT_TRUE(is_at(place, {10, 0}) && world.inside(place).value);
        EXPECT_TRUE(world.move(lost, {5, 0.5}, 0).ok());
    }
}

TEST(Runtime, ACircleDeepInAWedgeIsEasedOutOrSaysThatItCannotBe) {
    const std::vector<Loop> wedge{{{0, 0}, {0, 2}, {10, 0}}};
    const World world({}, wedge);
    const sb_move moved = world.move({9, 0.1}, {9.1, 0.1}, 0.5).value;
    EXPECT_TRUE(world.inside(moved.position, 0.5).value && !moved.cut_short);
    EXPECT_TRUE(world.move({9, 0.1}, {9.1, 0.1}, 1.5).value.cut_short);
}

}  // namespace
}  // namespace splinebake::runtime
