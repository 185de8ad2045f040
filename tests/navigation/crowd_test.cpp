#include "splinebake/crowd.hpp"

#include <gtest/gtest.h>

#include "load/worlds.hpp"
#include "navigation/random_levels.hpp"
#include "query/answer.hpp"
#include "splinebake/navigator.hpp"

namespace splinebake::runtime {
namespace {

using Agents = std::vector<Agent>;

/// As a share of the distance at which two touch.
double deepest_overlap(const Agents& agents) {
    double deepest = 0;
    for (std::size_t i = 0; i < agents.size(); ++i) {
        for (const Agent& other : std::span(agents).first(i)) {
            const double x = agents[i].position.x - other.position.x, y = agents[i].position.y - other.position.y;
            deepest = std::max(deepest, 1 - std::sqrt(x * x + y * y) / (agents[i].radius + other.radius));
        }
    }
    return deepest;
}

int count_moving(const Agents& agents) {
    return static_cast<int>(std::ranges::count_if(
        agents, [](const Agent& agent) { return agent.velocity.x != 0 || agent.velocity.y != 0; }));
}

/// Checks that each stays in play, and never gets to the far side of a wall in one step.
void run(const World& world, Crowd& crowd, Agents& agents, int seconds) {
    for (int frame = 0; frame < 60 * seconds; ++frame) {
        const Agents before = agents;
        ASSERT_EQ(crowd.step(agents, 1.0 / 60), SB_OK);
        for (std::size_t i = 0; i < agents.size(); ++i) {
            ASSERT_TRUE(world.inside(agents[i].position, agents[i].radius).value) << "frame " << frame;
            ASSERT_FALSE(world.sweep(before[i].position, agents[i].position).value.hit) << "frame " << frame;
        }
    }
}

TEST(Crowd, WaitsAtAShutDoorAndPoursThroughWhenItOpens) {
    std::vector<Diagnostic> warnings;
    World world(load_world(SPLINEBAKE_SOURCE_DIR "/fixtures/swarm.svg", {}, {}, warnings));
    Navigator navigator(world);
    const Point player{33, -13};
    Agents agents;
    for (std::uint64_t seed = 0; agents.size() < 2000; ++seed) {
        if (const Point place = navigator.random(seed, 0.1).value; place.x < 19)
            agents.push_back({place, player, 0.1, 4});
    }
    Crowd crowd(world);
    ASSERT_NO_FATAL_FAILURE(run(world, crowd, agents, 15));
    for (const Agent& agent : agents) ASSERT_LT(std::hypot(agent.position.x - 19.7, agent.position.y + 13), 9);
    for (const Agent& agent : agents) ASSERT_LT(agent.position.x, 20);
    EXPECT_LT(deepest_overlap(agents), 0.2);

    world.set_door("door", true);
    ASSERT_NO_FATAL_FAILURE(run(world, crowd, agents, 30));
    double total = 0;
    for (const Agent& agent : agents) {
        ASSERT_GT(agent.position.x, 24);
        total += std::hypot(agent.position.x - player.x, agent.position.y - player.y);
    }
    // Packed as a disc round the player, they would be 3.1 m from it on average. Against a wall, 4.4 m.
    EXPECT_LT(total / 2000, 3.75);
    EXPECT_LT(deepest_overlap(agents), 0.2);
    EXPECT_EQ(count_moving(agents), 0);

    world.set_door("weak", true);
    ASSERT_NO_FATAL_FAILURE(run(world, crowd, agents, 1));
    EXPECT_EQ(count_moving(agents), 0);

    // The water lies on the straight way to here.
    Agents waders{{{16, -19}, {4.5, -17}, 0.1, 4}};
    double cost = 0;
    for (int frame = 0; frame < 600; ++frame) {
        const Point before = waders[0].position;
        crowd.step(waders, 1.0 / 60);
        cost += world.cost(std::array{before, waders[0].position}).value;
    }
    EXPECT_LT(cost, 0.6 * world.cost(std::array{Point{16, -19}, waders[0].goal}).value);
    EXPECT_EQ(waders[0].position.x, 4.5);
}

/// Two rooms of 6 by 6 m, and a doorway between them.
World rooms_with_doorway(double width) {
    const double low = 3 - width / 2, high = 3 + width / 2;
    return World({}, std::vector<Loop>{{{0, 0},
                                        {0, 6},
                                        {6, 6},
                                        {6, high},
                                        {6.25, high},
                                        {6.25, 6},
                                        {12.25, 6},
                                        {12.25, 0},
                                        {6.25, 0},
                                        {6.25, low},
                                        {6, low},
                                        {6, 0}}});
}

TEST(Crowd, DoesNotJamInADoorwayOfAnyWidth) {
    for (const auto& [width, speed] :
         {std::pair{0.26, 3}, {0.26, 8}, {0.375, 1}, {0.375, 8}, {0.5, 3}, {0.625, 3}, {1.0, 3}}) {
        const World world = rooms_with_doorway(width);
        Crowd crowd(world);
        // They all start in one place.
        Agents agents(120, {{2, 1}, {10, 4}, 0.125, 1.0 * speed});
        ASSERT_NO_FATAL_FAILURE(run(world, crowd, agents, 120 / speed));
        for (const Agent& agent : agents) ASSERT_GT(agent.position.x, 7) << width;
        EXPECT_LT(deepest_overlap(agents), 0.2) << width;
        EXPECT_EQ(count_moving(agents), 0) << width;
    }
}

TEST(Crowd, LetsAgentsOfAnySizeAndSpeedPassEachOther) {
    const World world = rooms_with_doorway(2);
    test::Random random(1);
    Agents agents;
    for (int i = 0; i < 60; ++i) {
        const std::div_t at = std::div(i / 2, 5);
        const Point left{1.0 + at.rem, 0.5 + at.quot}, right{left.x + 6.25, left.y};
        agents.push_back(
            {i % 2 == 0 ? left : right, i % 2 == 0 ? right : left, random.real(0.05, 0.25), random.real(1, 4)});
    }
    Crowd crowd(world);
    ASSERT_NO_FATAL_FAILURE(run(world, crowd, agents, 30));
    for (const Agent& agent : agents)
        EXPECT_LT(std::hypot(agent.position.x - agent.goal.x, agent.position.y - agent.goal.y), 1e-9);
}

TEST(CrowdProperty, GathersAtItsGoalInAnyArena) {
    for (int seed = 0; seed < test::case_count(6); ++seed) {
        SCOPED_TRACE(seed);
        test::Random random(seed);
        const World world(seed % 2 == 0 ? test::curved_arena(random, 0.01) : test::lattice_arena(random));
        Navigator navigator(world);
        const double radius = random.real(0.03, 0.15), speed = random.real(2, 6);
        const Point goal = navigator.random(1000, radius).value;
        Agents agents(100);
        for (Agent& agent : agents) agent = {navigator.random(random.next(), radius).value, goal, radius, speed};
        std::erase_if(agents,
                      [&](const Agent& agent) { return !navigator.steer(agent.position, goal, radius).value.found; });
        Crowd crowd(world);
        ASSERT_NO_FATAL_FAILURE(run(world, crowd, agents, 25));
        EXPECT_LT(deepest_overlap(agents), 0.2);
        // Each has arrived, or stands behind another that is further on.
        const auto distance = [&](const Agent& agent) {
            return navigator.steer(agent.position, goal, radius).value.distance;
        };
        for (const Agent& agent : agents) {
            EXPECT_TRUE(distance(agent) < radius || std::ranges::any_of(agents, [&](const Agent& other) {
                            return std::hypot(agent.position.x - other.position.x,
                                              agent.position.y - other.position.y) < 3 * radius &&
                                   distance(other) < distance(agent);
                        }));
        }
    }
}

TEST(Crowd, StaysInPlayWhenDoorsShutOnItAtAnyFrameRate) {
    std::vector<Diagnostic> warnings;
    World world(load_world(SPLINEBAKE_SOURCE_DIR "/fixtures/swarm.svg", {}, {}, warnings));
    Crowd crowd(world);
    test::Random random(1);
    Agents agents;
    int shut_on = 0;
    for (int frame = 0; frame < 400; ++frame) {
        agents.push_back({{18, -9.5},
                          {frame % 3 == 0 ? 10.0 : 30.0, -17},
                          frame % 7 == 0 ? 0 : random.real(0.05, 0.3),
                          random.real(0, 6)});
        if (frame % 5 == 4) agents.erase(agents.begin());
        world.set_door("door", frame % 20 < 15);
        for (const Agent& agent : agents) shut_on += world.inside(agent.position).value ? 0 : 1;
        ASSERT_EQ(crowd.step(agents, frame % 50 == 0 ? 2 : random.real(0, 0.05)), SB_OK);
        for (const Agent& agent : agents) ASSERT_TRUE(world.inside(agent.position, agent.radius).value) << frame;
    }
    EXPECT_GT(shut_on, 20);
}

TEST(Crowd, AnswersAQueryAndRefusesBadNumbers) {
    const World world = rooms_with_doorway(1);
    EXPECT_EQ(
        answer_query(world, R"({"op":"crowd","points":[[1,3]],"to":[9,3],"radius":0.25,"speed":7.5,"seconds":0.5})")
            .json,
        R"({"positions":[[4.75,3]]})");
    EXPECT_FALSE(
        answer_query(world, R"({"op":"crowd","points":[[1,3]],"to":[9,3],"speed":1,"seconds":1e12})").error.empty());
    Agents agents{{{1, 1}, {2, 2}, 0.1, 1}, {{1, 2}, {2, 2}, 0.1, -1}};
    EXPECT_EQ(Crowd(world).step(agents, 0.1), SB_INVALID_ARGUMENT);
    EXPECT_EQ(agents[0].position.x, 1);
}

}  // namespace
}  // namespace splinebake::runtime
