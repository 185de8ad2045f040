#include <fmt/format.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "geometry/trig.hpp"
#include "support/space.hpp"

namespace splinebake {
namespace {

using namespace test;

FlatBake roads(const std::string& lines, const std::string& more = "", const BakeOptions& options = {}) {
    return bake_flat(R"({"lines": [)" + lines + "]" + more + "}", options);
}

std::string road(const std::string& name, double width, const std::string& points, const std::string& more = "") {
    return fmt::format(R"({{"name": "{}", "role": "floor", "renderWidth": {}, "depth": 0.3, "points": {} {}}})", name,
                       width, points, more);
}

/// The heights of the faces that look upwards, highest first.
std::vector<double> tops_at(std::vector<Face> faces, Vec2 place) {
    std::erase_if(faces, [](const Face& face) { return face.area_vector()[2] <= 0; });
    return heights_at(faces, place);
}

bool is_over(const GlbNode& node, Vec2 place) { return !heights_at(node.faces, place).empty(); }

const std::string flat_main = road("main", 8, "[[0, 0, 0], [60, 0, 0], [80, 0, 2]]");
const std::string flat_cross = road("side", 8, "[[30, -20, 0], [30, 20, 0]]");

TEST(Roads, ACrossroadsIsOneColliderWithOneSurface) {
    const FlatBake baked = roads(flat_main + "," + flat_cross);
    ASSERT_EQ(baked.glb.of_kind("collider").size(), 1);
    EXPECT_EQ(solid_fault(baked.glb.faces("collider")), "");
    EXPECT_EQ(baked.codes(), "");
    for (const Vec2 place : {Vec2{30.1, 0.3}, {27, 3.9}, {33, -4.1}, {25.9, 1}}) {
        for (const char* kind : {"collider", "render"})
            EXPECT_EQ(tops_at(baked.glb.faces(kind), place), std::vector{0.0}) << kind << " at " << place.x;
    }
    EXPECT_FALSE(is_over(baked.glb.node("side"), {30.1, 0.3}));
    // A wheel would trip on the upper edge of a wall between the two.
    for (const Vec3 way : {Vec3{1, 0, 0}, {0, 1, 0}}) {
        const std::vector<double> walls =
            crossings(baked.glb.faces("collider"), Vec3{30.1, 0.3, -0.01} - way * 10, way);
        EXPECT_GT(walls.at(0), 20 - 0.31);
    }
}

TEST(Roads, ASideRoadEasesToASlopeAndLeavesItAsItIs) {
    const FlatBake baked =
        roads(road("main", 6, "[[0, 0, 0], [40, 0, 4]]") + "," + road("side", 6, "[[20, 0, 2], [20, 20, 2]]"));
    for (const char* kind : {"collider", "render"}) {
        const std::vector<Face> faces = baked.glb.faces(kind);
        for (const double x : {17.1, 18.5, 20.1, 22.9}) {
            for (const double y : {-2.9, 0.1, 2.99, 3.01})
                EXPECT_NEAR(tops_at(faces, {x, y}).at(0), x / 10, 1.5e-3) << kind;
            EXPECT_NEAR(tops_at(faces, {x, 19}).at(0), 2, 1e-4) << kind;
        }
    }
}

TEST(Roads, TwoThatMeetAThirdInOnePlaceMeetEachOther) {
    const FlatBake baked = roads(flat_main + "," + road("high", 6, "[[30, 0, 0.08], [30, 30, 0.08]]") + "," +
                                 road("low", 6, "[[30, 0, -0.08], [45, 26, -0.08]]"));
    const std::vector<Face> faces = baked.glb.faces("collider");
    EXPECT_NEAR(tops_at(faces, {32.99, 8}).at(0), tops_at(faces, {33.01, 8}).at(0), 0.002);
}

TEST(Roads, ACornerThatPokesPastTheFarEdgeIsEasedToo) {
    const FlatBake baked =
        roads(road("main", 5, R"([{"position": [-75, 0], "tilt": 5}, {"position": [75, 0], "tilt": 5}])") + "," +
              road("side", 7, "[[25, 20], [3, 0]]"));
    const Vec3 corner{3 + 3.5 * 20 / std::hypot(22, 20), -3.5 * 22 / std::hypot(22, 20)};
    EXPECT_NEAR(tops_at(baked.glb.faces("collider"), {corner.x, corner.y + 0.02}).at(0), -2.5 * std::sin(5 * pi / 180),
                0.01);
}

TEST(Roads, BridgesStairsAndRampsAreLeftAlone) {
    const FlatBake baked =
        roads(flat_main + "," + road("bridge", 4, "[[10, -9, 3], [10, 9, 3]]") + "," +
              road("stair", 4, "[[20, 0, 0.2], [20, 9, 0.2]]") + "," + road("jump", 2, "[[40, 0, 0], [44, 0, 1]]"));
    const std::vector<Face> faces = baked.glb.faces("collider");
    EXPECT_EQ(tops_at(faces, {10.1, 0.3}), (std::vector{3.0, 0.0}));
    EXPECT_NEAR(tops_at(faces, {20.1, 1}).at(0), 0.2, 1e-4);
    EXPECT_NEAR(tops_at(faces, {43, 0.3}).at(0), 0.75, 1e-4);
    EXPECT_EQ(baked.codes(), "");
}

TEST(Roads, AJunctionThatIsTooSteepIsLocated) {
    const FlatBake baked = roads(flat_main + ",\n" + road("cliff", 4, "[[30, -9, -7], [30, 9, 7]]"));
    ASSERT_EQ(baked.codes(), "steep-junction");
    EXPECT_EQ(baked.diagnostics[0].location.line, 2);
    EXPECT_LT(length(baked.diagnostics[0].position.value_or(Vec2{}) - Vec2{30, 0}), 1);
}

TEST(Roads, ARoadMeetsItself) {
    const FlatBake baked =
        roads(road("loop", 4, "[[0, 0, 0], [30, 0, 3], [30, 20, 3], [15, 20, 1.5], [15, -20, 1.5]]"));
    const std::vector<Face> faces = baked.glb.faces("collider");
    EXPECT_EQ(solid_fault(faces), "");
    for (const double y : {-2.01, -1.9, 0.1, 1.9, 2.01}) {
        const std::vector<double> tops = tops_at(faces, {16.5, y});
        ASSERT_EQ(tops.size(), 1);
        EXPECT_NEAR(tops[0], 1.65, 1.5e-3);
    }
}

TEST(Roads, WhatRidesOnARoadStopsForAnotherButRoutesAndTriggersGoOn) {
    const FlatBake baked = roads(flat_main + "," + flat_cross + R"(,
        {"name": "barrier", "alongLine": "main", "sideOffset": 3.8, "renderWidth": 0.2},
        {"name": "paint", "role": "decor", "alongLine": "side", "renderWidth": 0.2},
        {"name": "zone", "role": "trigger", "alongLine": "main", "renderWidth": 1},
        {"name": "posts", "role": "route", "alongLine": "main", "sideOffset": 5, "alongRange": [20, 40], "scatterItem": "post",
         "scatterSpacing": 10})");
    for (const char* name : {"barrier", "barrier_collider"}) {
        for (const double x : {25.9, 34.1}) EXPECT_TRUE(is_over(baked.glb.node(name), {x, 3.81})) << name;
        for (const double x : {26.1, 30.0, 33.9}) EXPECT_FALSE(is_over(baked.glb.node(name), {x, 3.81})) << name;
    }
    EXPECT_TRUE(is_over(baked.glb.node("paint"), {30.01, 4.1}));
    EXPECT_FALSE(is_over(baked.glb.node("paint"), {30.01, 3.9}));
    EXPECT_TRUE(is_over(baked.glb.node("zone_trigger"), {30, 0.1}));
    std::vector<double> posts;
    for (const GlbNode& post : baked.glb.of_kind("marker")) posts.push_back(std::round(post.origin[0]));
    EXPECT_EQ(posts, (std::vector{20.0, 40.0}));
}

TEST(Roads, WhatLiesFlatOnAFloorIsCutIntoIt) {
    const FlatBake town =
        roads(R"({"name": "ground", "role": "floor", "closed": true, "fill": true, "strokeWidth": 0,
        "color": "green", "depth": 1, "properties": {"friction": 0.3}, "points": [[-200, -200], [200, -200], [200, 200], [-200, 200]]},)" +
              road("road", 8, "[[-150, 0], [150, 0]]") +
              R"(, {"name": "stripe", "role": "decor", "alongLine": "road", "renderWidth": 0.2, "color": "white"})");
    for (const auto& [name, y] : {std::pair("stripe", 0.05), {"road", 2}, {"ground", 5}}) {
        EXPECT_EQ(tops_at(town.glb.faces("render"), {1, y}).size(), 1) << name;
        EXPECT_TRUE(is_over(town.glb.node(name), {1, y})) << name;
        EXPECT_EQ(tops_at(town.glb.faces("collider"), {1, y}).at(0), 0);
    }
    ASSERT_EQ(town.glb.of_kind("collider").size(), 1);
    const GlbNode collider = town.glb.of_kind("collider")[0];
    EXPECT_EQ(solid_fault(collider.faces), "");
    EXPECT_EQ(nlohmann::json::parse(collider.extras)["splinebake"]["surfaces"].size(), 2);

    const FlatBake kerb = roads(road("road", 6.5, "[[0, 0, 0], [10, 0, 2]]") + R"(, {"name": "kerb", "role": "floor",
        "alongLine": "road", "sideOffset": -3, "alongRange": [2, 8], "renderWidth": 0.5, "color": "red"})");
    EXPECT_EQ(tops_at(kerb.glb.faces("render"), {5, -3.01}).size(), 1);
    EXPECT_TRUE(is_over(kerb.glb.node("kerb"), {5, -3.01}));
    EXPECT_EQ(kerb.glb.of_kind("collider").size(), 1);
}

TEST(Roads, WhatShowsThroughIsNotCutAway) {
    const FlatBake baked =
        roads(flat_main + R"(, {"role": "decor", "alongLine": "main", "renderWidth": 1, "color": "#ffffff80"})");
    EXPECT_EQ(tops_at(baked.glb.faces("render"), {10, 0.1}).size(), 2);
}

TEST(Roads, ARiderFollowsTheEdgeOfARoadThatWidens) {
    const std::string widening =
        road("road", 6, R"([[0, 0], [20, 0], {"position": [40, 0], "width": 2}, {"position": [60, 0], "width": 2}])");
    for (const double side : {1, -1}) {
        const FlatBake baked = roads(
            widening +
            fmt::format(
                R"(, {{"name": "barrier", "alongLine": "road", "sideFrom": "{}", "sideOffset": {}, "renderWidth": 0.2}})",
                side > 0 ? "left" : "right", side / 10));
        for (const auto& [x, edge] : {std::pair(10.0, 3.0), {30, 4.5}, {50, 6}}) {
            const std::vector<double> sides =
                crossings(baked.glb.node("barrier_collider").faces, {x, 0, 0.1}, {0, side, 0});
            ASSERT_EQ(sides.size(), 2);
            EXPECT_NEAR(sides[0], edge, 0.003);
            EXPECT_NEAR(sides[1], edge + 0.2, 0.003);
        }
    }
}

TEST(Roads, ScatteredThingsLeanWithTheRoadUnlessTheyAreToStayUpright) {
    for (const bool is_upright : {false, true}) {
        for (const std::string role : {"trigger", "wall"}) {
            const FlatBake baked = roads(
                road("road", 8, R"([{"position": [0, 0, 2], "tilt": 18}, {"position": [30, 0, 2], "tilt": 18}])") +
                    fmt::format(
                        R"(, {{"role": "route", "alongLine": "road", "scatterItem": "gate", "scatterSpacing": 15,
                                "scatterUpright": {}}})",
                        is_upright),
                R"(, "prefabs": {"gate": {"lines": [{"name": "gate", "role": ")" + role +
                    R"(", "renderWidth": 0.5, "depth": 3, "renderDepth": 3, "points": [[0, -4], [0, 4]]}]}})");
            for (const double y : {-2, 2}) {
                std::vector<Face> faces;
                for (const GlbNode& node : baked.glb.nodes) {
                    if (node.name.starts_with("gate") && node.kind != "render")
                        faces.insert(faces.end(), node.faces.begin(), node.faces.end());
                }
                const double surface = tops_at(baked.glb.node("road").faces, {15.1, y}).at(0);
                EXPECT_NEAR(heights_at(faces, {15.1, y}).at(1), is_upright ? 2 : surface, 0.002) << role;
                if (role == "trigger") continue;
                EXPECT_NEAR(heights_at(baked.glb.faces("render"), {15.1, y}).at(0), heights_at(faces, {15.1, y}).at(0),
                            0.003);
            }
        }
    }
}

TEST(Roads, TheNavigationMeshLiesOnTheFloors) {
    const FlatBake baked =
        roads(R"({"role": "arena", "closed": true, "renderWidth": 0.2, "depth": 5,
        "points": [[0, 0], [20, 0], [20, 6], [0, 6]]},)" +
                  road("ramp", 5.8, "[[0, 3, 0], [10, 3, 3], [20, 3, 3]]"),
              R"(, "markers": [{"type": "spawn", "position": [1, 3]}])", {.agent_radius = 0.25, .navmesh = true});
    for (const double x : {1.0, 5.3, 9.5, 10.5, 19.0})
        EXPECT_NEAR(heights_at(baked.glb.faces("navmesh"), {x, 2.9}).at(0), std::min(0.3 * x, 3.0), 0.03);
}

}  // namespace
}  // namespace splinebake
