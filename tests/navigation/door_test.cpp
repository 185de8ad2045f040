#include <gtest/gtest.h>

#include <fmt/format.h>

#include <thread>

#include "navigation/random_levels.hpp"
#include "output/world_data.hpp"
#include "polygon/region.hpp"
#include "query/answer.hpp"
#include "splinebake/navigator.hpp"

namespace splinebake {
namespace {

using runtime::Navigator;
using runtime::World;
using runtime::WorldData;
using test::Random;

double metres_between(runtime::Point a, runtime::Point b) { return std::hypot(a.x - b.x, a.y - b.y); }

/// A world with no doors, whose walls the baker's kernel has united with those that are shut.
World with_doors_united(const WorldData& data, const World& doors) {
    const Grid grid = Grid::reaching(8);
    const auto united = [&](const std::vector<runtime::Loop>& loops, bool is_framed) {
        Rings rings;
        const auto add = [&](const std::vector<runtime::Loop>& more) {
            for (const runtime::Loop& loop : more) {
                for (const runtime::Point point : loop) rings.add(grid.snap({point.x, point.y}));
                rings.close_ring();
            }
        };
        add(loops);
        if (is_framed) rings.add_box({grid.snap({-9, -9}), grid.snap({21, 21})});
        for (const runtime::Door& door : data.doors) {
            if (!doors.is_open(door.name).value) add(door.loops);
        }
        std::vector<runtime::Loop> result =
            test::loops_in_metres(polygon_boolean(rings, Inside::positive, grid), grid, false);
        std::erase_if(result, [](const runtime::Loop& loop) { return loop[0].y == -9 || loop[0].y == 21; });
        return result;
    };
    return {data.walls.empty() ? data.walls : united(data.walls, false),
            data.play_area.empty() ? data.play_area : united(data.play_area, true)};
}

void compare_queries(const World& ours, const World& theirs, Random& random) {
    // The kernel joins what touches at a point by a square of a few steps.
    constexpr double slack = 1e-4;
    const auto place = [&] { return runtime::Point{random.real(0, 12), random.real(0, 12)}; };
    const runtime::Point from = place(), to = place();
    const double radius = random.chance(0.3) ? 0 : random.real(0, 0.6);
    ASSERT_EQ(ours.inside(from, radius).value, theirs.inside(from, radius).value);
    ASSERT_EQ(ours.crossings(from, {to.x - 6, to.y - 6}).value, theirs.crossings(from, {to.x - 6, to.y - 6}).value);
    const auto rescued = theirs.rescue(from, radius);
    ASSERT_EQ(ours.rescue(from, radius).status, rescued.status);
    ASSERT_NEAR(ours.rescue(from, radius).value.distance, rescued.value.distance, 30 * slack);
    if (!rescued.ok() || rescued.value.distance > 0) return;
    ASSERT_NEAR(ours.sweep(from, to, radius).value.t, theirs.sweep(from, to, radius).value.t, 30 * slack);
    const runtime::Point near{from.x + (to.x - 6) / 10, from.y + (to.y - 6) / 10};
    ASSERT_LT(metres_between(ours.move(from, near, radius, 0).value.position,
                             theirs.move(from, near, radius, 0).value.position),
              0.01);
    ASSERT_EQ(ours.stuck(from, radius, {}, {}, 0.5).value.stuck, theirs.stuck(from, radius, {}, {}, 0.5).value.stuck);
}

/// Opens and shuts doors at random. One navigator lives through it all, and keeps steering to the same goals.
template <class Also>
void try_doors(const WorldData& data, Random& random, int& ways_found, Also also) {
    World world(runtime::decode_world(runtime::encode_world(data)).value);
    Navigator navigator(world);
    const std::array radii{0.0, random.real(0.01, 0.5)};
    const runtime::Point goal = navigator.random(random.next(), 0.2).value;
    for (int round = 0; round < 5; ++round) {
        for (int change = round == 0 ? 0 : random.integer(1, 2); change > 0 && !data.doors.empty(); --change) {
            const std::string& name = data.doors[random.next() % data.doors.size()].name;
            ASSERT_EQ(world.set_door(name, !world.is_open(name).value), SB_OK);
        }
        const World united = with_doors_united(data, world);
        Navigator judge(united);
        for (int query = 0; query < 12; ++query) {
            SCOPED_TRACE(fmt::format("round {}, query {}", round, query));
            ASSERT_NO_FATAL_FAILURE(compare_queries(world, united, random));
            const double radius = radii[query % 2];
            const auto from = judge.random(random.next(), radius + 0.001);
            if (!from.ok() || united.rescue(goal, radius + 0.001).value.distance > 0) continue;
            const sb_steer expected = judge.steer(from.value, goal, radius).value;
            const auto steer = navigator.steer(from.value, goal, radius);
            const sb_path path = navigator.path(from.value, goal, radius).value;
            ASSERT_TRUE(steer.ok());
            ASSERT_EQ(steer.value.found, expected.found);
            ASSERT_EQ(path.found, expected.found);
            ASSERT_NEAR(steer.value.distance, expected.distance, 2e-4);
            ASSERT_NEAR(path.length, expected.distance, 2e-4 + (radius > 0 ? 0.009 * expected.distance : 0));
            for (std::size_t i = 1; i < path.point_count; ++i)
                ASSERT_FALSE(world.sweep(path.points[i - 1], path.points[i], radius).value.hit);
            ways_found += path.found ? 1 : 0;
        }
        if (round == 2) also(world, navigator);
    }
}

TEST(DoorProperty, AgreesWithABakeOfTheShutDoorsAsWalls) {
    int ways_found = 0;
    for (int seed = 0; seed < test::case_count(12); ++seed) {
        SCOPED_TRACE(fmt::format("seed {}", seed));
        Random random(seed);
        const std::string arena = test::curved_arena_svg(random, 0.01);
        std::vector<std::string> doors(random.integer(1, 5));
        for (std::string& door : doors) {
            const Vec2 from = random.point(1, 11), to = random.point(0, 12);
            door = random.chance(0.3)
                       ? fmt::format(R"(data-role="wall" data-fill-solid="true" d="{}")",
                                     test::random_blob_path(random, from, 1))
                       : fmt::format(R"(fill="none" stroke="red" stroke-width="{}" d="M{} {}L{} {}")",
                                     random.integer(2, 40), 100 * from.x, -100 * from.y, 100 * to.x, -100 * to.y);
        }
        const auto level = [&](const char* body_type, auto is_left_out) {
            std::string svg = arena;
            for (std::size_t i = 0; i < doors.size(); ++i) {
                const std::string name = fmt::format("d{}", i);
                if (is_left_out(name)) continue;
                svg.insert(svg.rfind("</"),
                           fmt::format(R"(<path id="{}" data-body-type="{}" {}/>)", name, body_type, doors[i]));
            }
            return test::world_of_text(svg);
        };
        const WorldData data = level("door", [](const std::string&) { return false; });
        ASSERT_EQ(data.doors.size(), doors.size());
        // An outline drops its short edges, so two bakes differ by up to that length wherever walls meet.
        const auto compare_with_bake = [&](const World& world, Navigator& navigator) {
            const WorldData walled =
                level("static", [&](const std::string& name) { return world.is_open(name).value; });
            Navigator judge(World(walled.walls, {}));
            for (int query = 0; query < 6; ++query) {
                const double radius = random.real(0.01, 0.4), margin = shortest_outline_edge;
                const auto from = navigator.random(random.next(), radius + 2 * margin),
                           to = navigator.random(random.next(), radius + 2 * margin);
                const auto distance = [&](Navigator& asked, double size) {
                    const sb_steer way = asked.steer(from.value, to.value, size).value;
                    return way.found ? way.distance : HUGE_VAL;
                };
                if (!from.ok() || !to.ok()) continue;
                EXPECT_LE(distance(judge, radius - margin), distance(navigator, radius) + 1e-9);
                EXPECT_GE(distance(judge, radius + margin), distance(navigator, radius) - 1e-9);
            }
        };
        ASSERT_NO_FATAL_FAILURE(try_doors(data, random, ways_found, compare_with_bake));
    }
    EXPECT_GT(ways_found, 10 * test::case_count(12));
}

TEST(DoorProperty, CopesWithDoorsThatShareEdgesAndCorners) {
    int ways_found = 0;
    for (int seed = 0; seed < test::case_count(40); ++seed) {
        SCOPED_TRACE(fmt::format("seed {}", seed));
        Random random(seed);
        Outline outline;
        for (const runtime::Loop& loop : test::lattice_arena(random).play_area) {
            std::vector<Vec2>& points = outline.walls.emplace_back();
            for (const runtime::Point point : loop) points.push_back({point.x, point.y});
        }
        if (seed % 2 == 0) outline.play_area = outline.walls;
        outline.walls.push_back({{-1, -1}, {13, -1}, {13, 13}, {-1, 13}});
        WorldThings things;
        for (int door = random.integer(1, 12); door > 0; --door) {
            const Vec2 low{1.0 * random.integer(0, 9), 1.0 * random.integer(0, 9)};
            const Vec2 high = low + Vec2{1.0 * random.integer(1, 4), 1.0 * random.integer(1, 4)};
            things.doors.push_back({std::to_string(door), "{}", {{low, {high.x, low.y}, high, {low.x, high.y}}}});
            if (random.chance(0.3)) things.doors.back().loops[0].pop_back();
        }
        ASSERT_NO_FATAL_FAILURE(try_doors(world_data(outline, things), random, ways_found, [](auto&&...) {}));
    }
    EXPECT_GT(ways_found, 10 * test::case_count(40));
}

/// A room of 10 by 6 m, with a wall across it at x = 5 that has a door from y = 2 to 4.
WorldData room_with_gate(double gap = 0) {
    return test::world_of_text(fmt::format(R"({{"lines": [
        {{"role": "arena", "closed": true, "points": [[0, 0], [10, 0], [10, 6], [0, 6]]}},
        {{"points": [[5, 0], [5, 2]], "colliderWidth": 0.2}}, {{"points": [[5, 4], [5, 6]], "colliderWidth": 0.2}},
        {{"name": "gate", "bodyType": "door", "points": [[5, 2], [5, {}]], "colliderWidth": 0.2}}]}})",
                                           4 - gap));
}

TEST(Doors, AreWallsToEveryQueryUntilTheyOpen) {
    QuerySession session((World(room_with_gate())));
    const auto ask = [&](const char* request) { return answer_query(session, request).json; };
    const char* path = R"({"op":"path","from":[1,3],"to":[9,3],"radius":0.25})";
    const char* surface = R"({"op":"surface","point":[4.65,3],"radius":0.25})";
    EXPECT_EQ(ask(path), R"({"found":false})");
    EXPECT_EQ(ask(surface), R"({"line":"gate","properties":{}})");
    EXPECT_EQ(ask(R"({"op":"inside","point":[9,3]})"), R"({"inside":true})");
    EXPECT_NE(ask(R"({"op":"door","name":"gate","open":true,"opne":1})").find("error"), std::string::npos);
    EXPECT_NE(ask(R"({"op":"door","name":"hatch","open":true})").find("names no door"), std::string::npos);
    EXPECT_EQ(ask(R"({"op":"door","name":"gate"})"), R"({"open":false})");
    EXPECT_EQ(ask(R"({"op":"door","name":"gate","open":true})"), R"({"open":true})");
    EXPECT_EQ(ask(path), R"({"found":true,"length":8,"cost":8,"points":[[1,3],[9,3]]})");
    EXPECT_EQ(ask(surface), R"({"line":null})");
}

TEST(Doors, PushACircleOutToTheNearerSide) {
    const World world(room_with_gate());
    EXPECT_NEAR(world.move({4.97, 3}, {4.97, 3}, 0.25).value.position.x, 4.65, 1e-5);
    EXPECT_NEAR(world.move({5.03, 3}, {5.03, 3}, 0.25).value.position.x, 5.35, 1e-5);
}

TEST(Doors, SealAGapThatAWallWould) {
    EXPECT_FALSE(Navigator(World(room_with_gate(0.0007))).path({1, 3}, {9, 3}).value.found);
    EXPECT_TRUE(Navigator(World(room_with_gate(0.01))).path({1, 3}, {9, 3}).value.found);
}

TEST(Doors, SealAGapThatAnotherDoorCovers) {
    Outline outline;
    outline.walls = {{{0, 0}, {0, 4}, {8, 4}, {8, 0}}, {{-1, -1}, {9, -1}, {9, 5}, {-1, 5}}};
    outline.play_area = {outline.walls[0]};
    WorldThings things;
    things.doors = {{"gate", "{}", {{{4, -0.5}, {5, -0.5}, {5, 3.9995}, {4, 3.9995}}}},
                    {"crate", "{}", {{{3, 3}, {6, 3}, {6, 4.5}, {3, 4.5}}}}};
    World world(world_data(outline, things));
    world.set_door("crate", true);
    EXPECT_FALSE(Navigator(world).path({1, 1}, {7, 1}).value.found);
}

TEST(Doors, ThatTouchAtACornerSealItButLetAPointGraze) {
    WorldData data{{}, {{{0, 0}, {0, 9}, {9, 9}, {9, 0}}}};
    data.doors = {{"a", "{}", {{{4, 4}, {3, 6}, {2, 4}}}}, {"b", "{}", {{{4, 4}, {6, 4}, {5, 6}}}}};
    const World world(data);
    EXPECT_FALSE(world.sweep({1, 4}, {8, 4}).value.hit);
    EXPECT_FALSE(world.sweep({4, 4}, {8, 4}).value.hit);
    EXPECT_TRUE(world.sweep({4, 4}, {8, 5}).value.hit);
    EXPECT_TRUE(world.sweep({4, 1}, {4, 8}).value.hit);
    EXPECT_TRUE(world.sweep({4, 8}, {4, 1}).value.hit);
}

TEST(Doors, ThreadsShareTheWorldBetweenChanges) {
    World world(room_with_gate());
    std::array navigators{Navigator(world), Navigator(world), Navigator(world)};
    for (const bool is_open : {false, true, false}) {
        world.set_door("gate", is_open);
        std::vector<std::thread> threads;
        threads.reserve(navigators.size());
        for (Navigator& navigator : navigators) {
            threads.emplace_back([&] {
                EXPECT_EQ(navigator.steer({1, 1}, {9, 1}, 0.3).value.found, is_open);
                EXPECT_EQ(navigator.path({1, 1}, {9, 1}, 0.3).value.found, is_open);
            });
        }
        for (std::thread& thread : threads) thread.join();
    }
}

TEST(Doors, ThatCrossAWallWithNoSharedPointAreRefused) {
    WorldData data{{}, {{{0, 0}, {0, 4}, {4, 4}, {4, 0}}}};
    data.doors = {{"gate", "{}", {{{1, -1}, {2, -1}, {2, 5}, {1, 5}}}}};
    EXPECT_THROW(World{data}, std::invalid_argument);
}

TEST(Closest, IsTheNearestOfAllPlacesThatAPathLeadsTo) {
    Navigator in_room((World(room_with_gate())));
    EXPECT_NEAR(in_room.closest_path({1, 3}, {9, 3}, 0.25).value.length, 3.65, 1e-5);
    int cut_off = 0;
    for (int seed = 0; seed < test::case_count(30); ++seed) {
        Random random(seed);
        const World world(seed % 2 == 0 ? test::curved_arena(random, 0.01) : test::lattice_arena(random));
        Navigator navigator(world);
        const double radius = seed % 5 == 0 ? 0 : random.real(0.1, 0.9);
        const auto from = navigator.random(1, radius);
        const runtime::Point to{random.real(-1, 13), random.real(-1, 13)};
        const sb_path path = navigator.closest_path(from.value, to, radius).value;
        if (!from.ok() || path.found) continue;
        ++cut_off;
        ASSERT_GE(path.point_count, 2U) << seed;
        const double least = metres_between(path.points[path.point_count - 1], to);
        for (std::size_t i = 1; i < path.point_count; ++i)
            ASSERT_FALSE(world.sweep(path.points[i - 1], path.points[i], radius).value.hit) << seed;
        for (int sample = 0; sample < 1500; ++sample) {
            const runtime::Point place =
                world.rescue({to.x + random.real(-least, least), to.y + random.real(-least, least)}, radius)
                    .value.position;
            if (metres_between(place, to) > least - 1e-4) continue;
            ASSERT_FALSE(navigator.steer(place, from.value, radius).value.found) << seed;
        }
    }
    EXPECT_GT(cut_off, test::case_count(30) / 6);
}

}  // namespace
}  // namespace splinebake
