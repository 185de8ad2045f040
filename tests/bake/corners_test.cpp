#include <fmt/format.h>
#include <gtest/gtest.h>

#include "formats/write.hpp"
#include "resolve/resolve.hpp"
#include "support/space.hpp"

namespace splinebake {
namespace {

using namespace test;

FlatBake baked(const std::string& lines, const BakeOptions& options = {}) {
    return bake_flat(R"({"lines": [)" + lines + "]}", options);
}

double top_at(const FlatBake& level, const std::string& kind, Vec2 place) {
    return heights_at(level.glb.faces(kind), place).at(0);
}

const std::string road_with = R"({"name": "road", "role": "floor", "depth": 0.2, )";

TEST(Cuts, LeaveTheSurfaceWhereItWas) {
    const FlatBake green = baked(
        road_with + R"("fill": true, "closed": true, "strokeWidth": 0, "points": [[0,0,0],[10,0,0],[10,10,2],[0,10,2]]},
        {"role": "cutout", "closed": true, "points": [[4,4],[5,4],[5,5],[4,5]]})");
    const FlatBake overpass =
        baked(road_with + R"("renderWidth": 2, "points": [[0,0,0],[10,0,0],[10,5,2],[5,5,3],[5,-5,3]]},
        {"role": "cutout", "closed": true, "points": [[1,3],[1.4,3],[1.4,4.2],[1,4.2]]})");
    for (const char* kind : {"render", "collider"}) {
        EXPECT_NEAR(top_at(green, kind, {7, 6}), 1.2, 1e-4);
        EXPECT_NEAR(top_at(overpass, kind, {5, 0.1}), 3, 1e-4);
    }
    EXPECT_EQ(overpass.codes(), "unused-cutout");
}

TEST(Cuts, LeaveTheEndsOfASweepToBeJoined) {
    const FlatBake level = baked(road_with + R"("renderWidth": 2, "points": [[0,0,0],[10,0,1]]}, )" + road_with +
                                 R"("renderWidth": 2, "points": [[10,0,1],[20,0,2]]},
        {"role": "cutout", "closed": true, "points": [[4,0],[5,0],[5,0.5]]})");
    ASSERT_EQ(level.glb.of_kind("collider").size(), 1U);
    EXPECT_EQ(solid_fault(level.glb.faces("collider")), "");
}

TEST(Corners, ThatClimbHaveOneMitreInEveryMesh) {
    const std::string lines = road_with + R"("renderWidth": 2, "points": [[0,0,0],[10,0,2],[0,4,4]]})";
    const FlatBake whole = baked(lines), pieces = baked(lines, {.colliders = Colliders::convex});
    EXPECT_EQ(whole.codes(), "");
    EXPECT_NEAR(top_at(pieces, "collider", {4.42, -0.12}), 0.884, 1e-4);
    for (const Vec2 place : {Vec2{6, 0.7}, {8, 0.3}, {7, 1.1}, {10.5, 0.1}}) {
        EXPECT_NEAR(top_at(whole, "render", place), top_at(whole, "collider", place), 1e-4);
        EXPECT_NEAR(top_at(pieces, "collider", place), top_at(whole, "collider", place), 1e-4);
    }
}

TEST(Corners, OfAClosedRoadAreAllMitred) {
    for (const char* start : {"[0,0,0],[10,0,1]", "[5,0,0.5],[10,0,1]"}) {
        const FlatBake level =
            baked(road_with + fmt::format(R"("renderWidth": 2, "closed": true, "points": [{},[10,10,2],[0,10,1]{}]}})",
                                          start, start[1] == '5' ? ",[0,0,0]" : ""));
        EXPECT_EQ(level.codes() + solid_fault(level.glb.faces("collider")), "");
        EXPECT_NEAR(top_at(level, "collider", {5.1, 0.9}), 0.51, 1e-4);
        EXPECT_NEAR(top_at(level, "render", {0.9, 0.8}), top_at(level, "collider", {0.9, 0.8}), 1e-4);
    }
}

TEST(Corners, KeepABarrierAsThickAsItIs) {
    const FlatBake level = baked(road_with + R"("renderWidth": 6, "points": [[0,0],[20,0],[4,16]]},
        {"name": "barrier", "alongLine": "road", "sideOffset": 3, "renderWidth": 0.2, "join": "miter"})");
    EXPECT_NEAR(volume(level.glb.node("barrier_collider").faces), 5.628, 1e-3);
    EXPECT_LT(level.glb.node("barrier_collider").faces.size(), 50U);
}

TEST(Corners, OfStepsAndPipesLoseNothing) {
    double seen = 0;
    for (const Face& face :
         baked(road_with + R"("renderWidth": 2, "points": [[0,0,0],[1,0,0],[1,0,0.5],[2,0,0.5],[2,0,1],[3,0,1]]})")
             .glb.faces("render"))
        seen += length(vec3_of(face.area_vector()));
    EXPECT_NEAR(seen, 8, 1e-4);
    const auto pipe = [](const std::string& end) {
        return baked(R"({"crossSection": "round", "renderWidth": 1, "points": [[0,0,0],[5,0,0],)" + end + "]}");
    };
    EXPECT_EQ(pipe("[5,4,3]").codes(), "");
    EXPECT_NEAR(volume(pipe("[5,4,3]").glb.faces("collider")), volume(pipe("[5,5,0]").glb.faces("collider")), 1e-3);
}

TEST(Riders, PastTheMiddleOfABendBlameTheirOffset) {
    try {
        baked(
            R"({"name": "road", "closed": true, "points": [{"position": [1,0], "tangent1": [0,-1.3], "tangent2": [0,1.3]}, {"position": [-1,0], "tangent1": [0,1.3], "tangent2": [0,-1.3]}]},
            {"alongLine": "road", "sideOffset": 3})");
        FAIL();
    } catch (const InputError& error) {
        EXPECT_NE(error.message().cause.find("sideOffset"), std::string::npos);
    }
}

TEST(Instances, ThatAreScaledKeepTheirShapeWhenConverted) {
    const std::string level =
        R"({"prefabs": {"p": {"lines": [{"role": "floor", "points": [[0,0,0],[2,0,2]]}]}}, "instances": [{"prefab": "p", "scale": 2}]})";
    std::vector<Diagnostic> losses;
    const auto [low, high] =
        extent(bake_flat(write_svg(settled(parse_level(level, "a")), losses)).glb.faces("collider"));
    EXPECT_NEAR(high[0] - low[0], 5.414, 1e-3);
    EXPECT_TRUE(losses.empty());
}

TEST(Skins, OnASweepSayThatTheyLoseTheirEdges) {
    EXPECT_EQ(
        bake_flat(
            R"({"skins": {"s": {"edges": [{"color": "red"}]}}, "lines": [{"role": "floor", "terrainSkin": "s", "points": [[0,0,0],[9,0,2]]}]})")
            .codes(),
        "unsupported");
}

}  // namespace
}  // namespace splinebake
