// Routes and surfaces, from a level's text to the runtime's answers.
#include <gtest/gtest.h>

#include <fmt/format.h>

#include "output/world_data.hpp"
#include "query/answer.hpp"
#include "query/baked_file.hpp"
#include "support/baking.hpp"
#include "support/random.hpp"

namespace splinebake {
namespace {

runtime::WorldData data_of(const std::string& text) {
    const BakedLevel baked = bake(parse_level(text, "level", {}), {.wants_play_area = true, .wants_paint = false});
    return world_data(baked, make_outline(baked.play_area.value_or(PlayArea{})));
}

double apart(runtime::Point3 a, runtime::Point3 b) { return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z); }

TEST(Routes, AlongFollowsTheTrueArcLength) {
    for (int seed = 0; seed < test::case_count(10); ++seed) {
        test::Random random(seed);
        const std::array<Vec2, 4> controls{Vec2{}, random.point(0, 20), random.point(0, 20), random.point(0, 20)};
        std::string path = "M0 0C";
        for (std::size_t i = 1; i < 4; ++i) path += fmt::format("{} {} ", 100 * controls[i].x, -100 * controls[i].y);
        const runtime::World world(
            data_of(test::svg_of(R"(<path id="way" data-role="route" fill="none" stroke="red" d=")" + path + "\"/>")));
        constexpr int steps = 20000;
        double walked = 0;
        Vec2 last;
        for (int step = 1; step <= steps; ++step) {
            const double t = 1.0 * step / steps, s = 1 - t;
            const Vec2 place =
                controls[1] * (3 * s * s * t) + controls[2] * (3 * s * t * t) + controls[3] * (t * t * t);
            walked += length(place - std::exchange(last, place));
            if (step % 97 > 0) continue;
            ASSERT_LT(apart(world.along("way", walked).value.position, {place.x, place.y, 0}), default_tolerance)
                << seed;
        }
        EXPECT_NEAR(world.route("way").value.length, walked, default_tolerance) << seed;
    }
}

TEST(Routes, TurnAtCornersAndWrapOnlyIfClosed) {
    QuerySession session(runtime::World(data_of(R"({"version":1,"lines":[
        {"name":"lap","role":"route","closed":true,"points":[[0,0],[4,0],[4,2],[0,2]]},
        {"name":"lift","role":"route","points":[[0,0],[0,3]]}]})")));
    const auto ask = [&](const char* request) { return answer_query(session, request).json; };
    EXPECT_EQ(ask(R"({"op":"along","route":"lap","distance":15.5})"),
              R"({"position":[3.5,0,0],"tangent":[1,0,0],"up":[0,0,1]})");
    EXPECT_EQ(ask(R"({"op":"along","route":"lap","distance":-0.5})"),
              R"({"position":[0,0.5,0],"tangent":[0,-1,0],"up":[0,0,1]})");
    EXPECT_EQ(ask(R"({"op":"along","route":"lift","distance":9})"),
              R"({"position":[0,3,0],"tangent":[0,1,0],"up":[0,0,1]})");
    EXPECT_EQ(ask(R"({"op":"nearest","route":"lap","point":[-3,-4]})"),
              R"({"distance":0,"position":[0,0,0],"away":5})");
    EXPECT_EQ(ask(R"({"op":"route","route":"lap"})"), R"({"closed":true,"length":12})");
    EXPECT_EQ(session.world.along("lip", 0).status, SB_NOT_FOUND);
    EXPECT_NE(ask(R"({"op":"along","route":"lip","distance":0})").find("names no route"), std::string::npos);
}

TEST(Routes, NearestPicksTheDeckOfAnOverpassByHeight) {
    const runtime::World world(data_of(R"({"version":1,"lines":[{"name":"lap","role":"route",
        "points":[[-5,0,0],[5,0,0],[5,5,2],[0,5,4],[0,-5,4]]}]})"));
    EXPECT_DOUBLE_EQ(world.nearest("lap", {0.1, 0.5}, 0.3).value.distance, 5.1);
    EXPECT_EQ(world.nearest("lap", {0.5, 0.1}, 4.3).value.position.z, 4);
    EXPECT_DOUBLE_EQ(world.nearest("lap", {0.1, 0.5}).value.away, 0.1);
}

TEST(Routes, NearestAgreesWithTryingEverySegment) {
    for (int seed = 0; seed < test::case_count(12); ++seed) {
        test::Random random(seed);
        runtime::Route route{"walk", false, {{}}};
        for (int step = random.integer(1, 1 << seed % 12); step > 0; --step) {
            const runtime::RoutePoint from = route.points.back();
            const runtime::Point3 to{from.position.x + random.real(-1, 1), from.position.y + random.real(-1, 1),
                                     random.real(0, 1)};
            route.points.push_back({to, {}, {}, from.distance + apart(from.position, to)});
        }
        const runtime::World world(runtime::decode_world(runtime::encode_world({.routes = {route}})).value);
        for (int query = 0; query < 20; ++query) {
            const Vec2 point = random.point(-15, 15);
            double least = HUGE_VAL;
            for (std::size_t i = 1; i < route.points.size(); ++i) {
                const runtime::Point3 a = route.points[i - 1].position, b = route.points[i].position;
                least = std::min(least, length(nearest_on_segment(point, {a.x, a.y}, {b.x, b.y}) - point));
            }
            const sb_nearest nearest = world.nearest("walk", {point.x, point.y}).value;
            ASSERT_NEAR(nearest.away, least, 1e-12) << seed;
            ASSERT_LT(apart(world.along("walk", nearest.distance).value.position, nearest.position), 1e-9) << seed;
        }
    }
}

/// The world of a level, of its world file, and of its glTF with each way of storing colliders.
std::vector<runtime::World> every_form_of(const std::string& text) {
    std::vector<runtime::World> worlds;
    worlds.emplace_back(data_of(text));
    worlds.emplace_back(runtime::decode_world(runtime::encode_world(data_of(text))).value);
    for (const Colliders mode : {Colliders::per_line, Colliders::convex, Colliders::merged, Colliders::seamless}) {
        const BakedLevel baked = bake(parse_level(text, "level", {}), {.colliders = mode});
        worlds.emplace_back(world_of_baked_file(test::glb_bytes(baked), "level.glb", {}));
    }
    return worlds;
}

std::string line_at(const runtime::World& world, runtime::Point point, double radius) {
    const runtime::Answer<sb_surface> surface = world.surface(point, radius);
    return !surface.ok() ? "a fault" : surface.value.line == nullptr ? "none" : surface.value.line;
}

TEST(Surfaces, TheLaterLineWinsInEveryFormOfALevel) {
    const std::string level = R"({"version":1,"defaults":{"renderWidth":0.5},"lines":[
        {"name":"ground","points":[[0,0],[20,0]]},
        {"name":"ice","properties":{"friction":0.02},"points":[[4,0],[12,0]]},
        {"name":"grit","points":[[6,0],[8,0]]},
        {"name":"lift","bodyType":"moving","points":[[0,3],[2,3]]},
        {"name":"post","points":[[16,0],[16,2]]}]})";
    for (int form = 0; const runtime::World& world : every_form_of(level)) {
        SCOPED_TRACE(form++);
        for (const auto& [x, name] : {std::pair{1.0, "ground"},
                                      {3.99, "ground"},
                                      {4.01, "ice"},
                                      {7.0, "grit"},
                                      {11.0, "ice"},
                                      {15.0, "ground"}}) {
            EXPECT_EQ(line_at(world, {x, 0.751}, 0.5), name) << x;
            EXPECT_EQ(line_at(world, {x, 0.1}, 0), name) << x;
        }
        EXPECT_EQ(line_at(world, {5, 0.753}, 0.5), "none");
        EXPECT_EQ(line_at(world, {1, 3.5}, 0.5), "none");
        EXPECT_EQ(line_at(world, {15.3, 0.8}, 0.6), "post");
        EXPECT_STREQ(world.surface({5, 0.75}, 0.5).value.properties, R"({"friction":0.02})");
    }
}

TEST(Surfaces, APatchOnACurveIsWholeThoughTheTwoAreFlattenedApart) {
    const std::string level = test::svg_of(R"(<g fill="none" stroke="red" stroke-width="20">
        <path id="ground" d="M-400 0A400 400 0 0 0 400 0"/><path id="ice" d="M-240 320A400 400 0 0 0 320 240"/></g>)");
    for (int form = 0; const runtime::World& world : every_form_of(level)) {
        SCOPED_TRACE(form++);
        for (int step = -200; step <= 290; ++step) {
            const double x = step / 100.0;
            ASSERT_EQ(line_at(world, {x, -std::sqrt(3.8 * 3.8 - x * x)}, 0.1), "ice") << x;
        }
    }
}

TEST(Surfaces, AreNotGuessedForBareLoops) {
    const runtime::World world({}, std::vector<runtime::Loop>{{{0, 0}, {0, 4}, {9, 2}}});
    EXPECT_EQ(world.surface({0, 2}).status, SB_NOT_FOUND);
}

}  // namespace
}  // namespace splinebake
