#include "splinebake/navigator.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <thread>

#include "query/answer.hpp"

namespace splinebake::runtime {
namespace {

/// Two rooms of 4 by 4 m, joined by a door that is 1 m wide and 2 m long.
World two_rooms() {
    const Loop rim{{0, 0},  {0, 4},  {4, 4}, {4, 2.5}, {6, 2.5}, {6, 4},
                   {10, 4}, {10, 0}, {6, 0}, {6, 1.5}, {4, 1.5}, {4, 0}};
    return World({}, std::vector<Loop>{rim});
}

TEST(Navigator, GetsThroughADoorOfJustItsWidth) {
    Navigator navigator(two_rooms());
    EXPECT_DOUBLE_EQ(navigator.path({1, 3.5}, {9, 3.5}).value.length, 2 + 2 * std::sqrt(10.0));
    EXPECT_TRUE(navigator.path({1, 3}, {9, 3}, 0.5).value.found);
    EXPECT_FALSE(navigator.path({1, 3}, {9, 3}, 0.500001).value.found);
    EXPECT_FALSE(navigator.steer({1, 3}, {9, 3}, 0.500001).value.found);
}

TEST(Navigator, CutsNoCornerForATightGapElsewhere) {
    const double top = 9 + 0x1p-14;
    const World world({}, std::vector<Loop>{{{0, 0}, {0, 10}, {10, 10}, {10, 0}},
                                            {{4, 3}, {6, 3}, {6, 5}, {4, 5}},
                                            {{4, 8}, {6, 8}, {6, top}, {4, top}}});
    Navigator navigator(world);
    const sb_path path = navigator.path({2, 4}, {8, 3.5}, 0.5).value;
    ASSERT_GT(path.point_count, 2U);
    for (std::size_t i = 1; i < path.point_count; ++i)
        EXPECT_FALSE(world.sweep(path.points[i - 1], path.points[i], 0.5).value.hit);
    EXPECT_LT(navigator.path({2, 9.5}, {8, 9.5}, 0.5).value.length, 6.01);
}

TEST(Navigator, AnswersQueriesWithTheEndsThatItMoved) {
    QuerySession session(two_rooms());
    const auto ask = [&](const char* request) { return answer_query(session, request).json; };
    EXPECT_EQ(ask(R"({"op":"path","from":[0.25,2],"to":[9,2],"radius":0.5})"),
              R"({"found":true,"length":8.5,"cost":8.5,"points":[[0.5,2],[9,2]],"movedFrom":true})");
    EXPECT_EQ(ask(R"({"op":"steer","point":[1,2],"to":[9.75,2],"radius":0.5})"),
              R"({"found":true,"direction":[1,0],"distance":8.5,"movedTo":true})");
    EXPECT_EQ(ask(R"({"op":"path","from":[1,2],"to":[9,2],"radius":0.6})"), R"({"found":false})");
    for (const char* bad : {R"({"op":"random"})", R"({"op":"random","seed":0.5})", R"({"op":"random","seed":1e30})",
                            R"({"op":"random","seed":1,"radius":3})"})
        EXPECT_FALSE(answer_query(session, bad).error.empty()) << bad;
}

TEST(Navigator, PicksPlacesUniformly) {
    // At the greater distance, plain throws at the level's box nearly always miss both rooms.
    for (const double far : {5.0, 5000.0}) {
        const Loop near_room{{0, 0}, {0, 2}, {2, 2}, {2, 0}};
        const Loop far_room{{far, far}, {far, far + 2}, {far + 4, far + 2}, {far + 4, far}};
        const World world({}, std::vector<Loop>{near_room, far_room});
        Navigator navigator(world);
        std::array<int, 4> square_metres{};
        for (std::uint64_t seed = 0; seed < 1600; ++seed) {
            const Point place = navigator.random(seed, 0.5).value;
            ASSERT_TRUE(world.inside(place, 0.5).value);
            ++square_metres.at(place.x < far ? 0 : std::lround(place.x - far));
        }
        for (const int count : square_metres) EXPECT_NEAR(count, 400, 60);
    }
}

TEST(Navigator, GivesASeedTheSamePlaceEverywhere) {
    QuerySession session(two_rooms());
    EXPECT_EQ(answer_query(session, R"({"op":"random","seed":7,"radius":0.5})").json,
              R"({"position":[6.636875270670158,1.378426986145513]})");
}

TEST(Navigator, ThreadsShareAWorld) {
    const World world = two_rooms();
    std::array<double, 4> lengths{};
    std::vector<std::thread> threads;
    threads.reserve(lengths.size());
    for (double& length : lengths)
        threads.emplace_back([&] { length = Navigator(world).path({1, 3}, {9, 1}, 0.3).value.length; });
    for (std::thread& thread : threads) thread.join();
    EXPECT_GT(lengths[0], 8);
    for (const double length : lengths) EXPECT_EQ(length, lengths[0]);
}

TEST(Navigator, RefusesBadNumbersAndLoopsThatCross) {
    Navigator navigator(two_rooms());
    EXPECT_EQ(navigator.path({NAN, 0}, {1, 1}).status, SB_INVALID_ARGUMENT);
    EXPECT_EQ(navigator.steer({1, 1}, {2, 2}, -1).status, SB_INVALID_ARGUMENT);
    const World bow_tie({}, std::vector<Loop>{{{0, 0}, {0, 4}, {9, 0}, {9, 5}}});
    EXPECT_EQ(Navigator(bow_tie).path({1, 2}, {1, 2.1}).status, SB_BAD_INPUT);
}

}  // namespace
}  // namespace splinebake::runtime
