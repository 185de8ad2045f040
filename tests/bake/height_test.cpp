#include <gtest/gtest.h>

#include "geometry/trig.hpp"
#include "support/space.hpp"
#include "text/strings.hpp"

namespace splinebake {
namespace {

using namespace test;

FlatBake flat_lines(const std::string& lines, const BakeOptions& options = {}) {
    return bake_flat(R"({"lines": [)" + lines + "]}", options);
}

testing::AssertionResult are_near(const std::vector<double>& found, const std::vector<double>& wanted,
                                  double slack = 1e-4) {
    if (std::ranges::equal(found, wanted, [&](double a, double b) { return std::abs(a - b) <= slack; }))
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << "found " << testing::PrintToString(found);
}

std::string refusal_of(const std::string& lines) {
    try {
        flat_lines(lines);
    } catch (const InputError& error) {
        return std::to_string(error.diagnostic().location.line) + " " + error.diagnostic().code + " " + error.what();
    }
    return "";
}

const std::string ramp = R"("renderWidth": 2, "depth": 0.2, "renderDepth": 0.2, "points": [[0, 0, 3], [10, 0, 0]])";
const std::string helix = R"("renderWidth": 2, "depth": 0.2, "tolerance": 0.005, "points": [
    {"position": [3, 0, 6], "tangent2": [0, 1.657, -0.25]},
    {"position": [0, 3, 5.25], "tangent1": [1.657, 0, 0.25], "tangent2": [-1.657, 0, -0.25]},
    {"position": [-3, 0, 4.5], "tangent1": [0, 1.657, 0.25], "tangent2": [0, -1.657, -0.25]},
    {"position": [0, -3, 3.75], "tangent1": [-1.657, 0, 0.25], "tangent2": [1.657, 0, -0.25]},
    {"position": [3, 0, 3], "tangent1": [0, -1.657, 0.25], "tangent2": [0, 1.657, -0.25]},
    {"position": [0, 3, 2.25], "tangent1": [1.657, 0, 0.25], "tangent2": [-1.657, 0, -0.25]},
    {"position": [-3, 0, 1.5], "tangent1": [0, 1.657, 0.25]}])";

TEST(Height, ARampsColliderFollowsItsSlopeUnlessAPrismIsAskedFor) {
    const FlatBake wall = flat_lines("{" + ramp + "}");
    EXPECT_TRUE(are_near(heights_at(wall.glb.faces("collider"), {5, 0.3}), {1.7, 1.5}));
    EXPECT_TRUE(are_near(heights_at(wall.glb.faces("render"), {5, 0.3}), {1.7, 1.5}));
    EXPECT_EQ(wall.codes(), "sloping-wall");
    EXPECT_EQ(wall.diagnostics[0].severity, Severity::note);

    const FlatBake floor = flat_lines(R"({"role": "floor", )" + ramp + "}");
    EXPECT_TRUE(are_near(heights_at(floor.glb.faces("collider"), {5, 0.3}), {1.5, 1.5 - 0.2 * std::hypot(1, 0.3)}));
    EXPECT_EQ(floor.codes(), "");

    EXPECT_TRUE(
        are_near(heights_at(flat_lines(R"({"colliderShape": "prism", )" + ramp + "}").glb.faces("collider"), {5, 0.3}),
                 {3.2, 0}));
    EXPECT_TRUE(
        are_near(heights_at(bake_text(R"({"lines": [{)" + ramp + "}]}").faces("collider"), {5, 0.3}), {3.1, -0.1}));
}

TEST(Height, AHelixHasRoomBetweenItsTurnsInEveryMode) {
    for (const Colliders mode : {Colliders::per_line, Colliders::merged, Colliders::convex, Colliders::seamless}) {
        const Glb glb = flat_lines("{" + helix + "}", {.colliders = mode}).glb;
        EXPECT_TRUE(are_near(heights_at(glb.faces("collider"), {0.001, 3.3}), {5.45, 5.25, 2.45, 2.25}, 0.005));
        for (const GlbNode& node : glb.of_kind("collider")) EXPECT_EQ(solid_fault(node.faces), "");
    }
}

TEST(Height, ConvexPiecesAreConvexAndFillTheSweep) {
    const std::string line =
        R"({"role": "floor", "crossSection": [[-1, 1], [-0.8, 1], [0, 0], [0.8, 1], [1, 1], [0, -0.3]], )" + helix +
        "}";
    const Glb pieces = flat_lines(line, {.colliders = Colliders::convex}).glb;
    EXPECT_NEAR(volume(pieces.faces("collider")) / volume(flat_lines(line).glb.faces("collider")), 1.01, 0.02);
    for (const GlbNode& piece : pieces.of_kind("collider")) {
        for (const Face& face : piece.faces) {
            for (const Face& other : piece.faces)
                ASSERT_LE(dot(vec3_of(face.area_vector()), vec3_of(other.corners[0]) - vec3_of(face.corners[0])),
                          1e-14);
        }
    }
}

TEST(Height, AFillKeepsTheHeightOfEveryPointOnItsEdge) {
    for (const std::string more : {R"("strokeWidth": 0)", R"("strokeWidth": 0.01)"}) {
        const Glb glb =
            flat_lines(R"({"role": "floor", "closed": true, "fill": true, "depth": 0.1, )" + more +
                       R"(, "points": [[0,0,0], [4,0,0], [6,0,1], [10,0,1], [10,3,1], [6,3,1], [4,3,0], [0,3,0]]})")
                .glb;
        for (const auto& [x, z] : {std::pair{1.0, 0.0}, {3.9, 0.0}, {5.0, 0.5}, {6.1, 1.0}, {9.0, 1.0}}) {
            EXPECT_TRUE(are_near(heights_at(glb.faces("collider"), {x, 1.3}), {z, z - 0.1}));
            EXPECT_TRUE(are_near(heights_at(glb.faces("render"), {x, 1.3}), {z}));
        }
        EXPECT_EQ(solid_fault(glb.faces("collider")), "");
    }
}

TEST(Height, ATiltRaisesTheLeftEdgeInJsonAndSvgAndInAMirror) {
    const double rise = 0.5 * std::tan(20 * pi / 180);
    const std::string road =
        R"({"role": "floor", "renderWidth": 2, "points": [{"position": [0, 0], "tilt": 20}, {"position": [4, 0], "tilt": 20}]})";
    EXPECT_NEAR(heights_at(flat_lines(road).glb.faces("collider"), {2, 0.5})[0], rise, 1e-4);
    const Glb drawn = bake_flat(svg_of("<path d='M0 400H400' stroke='red' stroke-width='200' data-role='floor' "
                                       "data-point-tilts='20 20' data-point-heights='1 1'/>"))
                          .glb;
    const double y = (extent(drawn.faces("render"))[0][1] + extent(drawn.faces("render"))[1][1]) / 2;
    EXPECT_NEAR(heights_at(drawn.faces("collider"), {2, y + 0.5})[0], 1 + rise, 1e-4);
    for (const Engine engine : {Engine::generic, Engine::godot}) {
        const Glb mirrored = bake_flat(R"({"prefabs": {"p": {"lines": [)" + road + R"(]}},
            "instances": [{"prefab": "p", "scale": [1, -2], "position": [0, 0, 3]}]})",
                                       {.engine = engine})
                                 .glb;
        EXPECT_NEAR(heights_at(mirrored.faces("collider"), {2, -1})[0], 3 + rise, 1e-4);
        EXPECT_EQ(solid_fault(mirrored.faces("collider")), "");
    }
}

TEST(Height, ASectionIsSweptInEitherWindingAndScaledByWidth) {
    for (const std::string section : {"[[0, 0], [2, 0], [0, 1]]", "[[0, 1], [2, 0], [0, 0]]"}) {
        const Glb glb =
            flat_lines(R"({"crossSection": )" + section +
                       R"(, "points": [{"position": [0, 0], "width": 2}, {"position": [5, 0], "width": 2}]})")
                .glb;
        for (const char* kind : {"render", "collider"}) {
            EXPECT_TRUE(are_near(heights_at(glb.faces(kind), {1, 1}), {1.5, 0}));
            EXPECT_EQ(solid_fault(glb.faces(kind)), "");
        }
    }
    const Glb tube =
        flat_lines(
            R"({"crossSection": "round", "renderWidth": 1, "colliderSection": [[-1, -1], [1, -1], [1, 1], [-1, 1]], "points": [[0, 0], [5, 0]]})")
            .glb;
    EXPECT_TRUE(are_near(heights_at(tube.faces("render"), {1, 0.3}), {0.4, -0.4}, 0.001));
    EXPECT_NEAR(volume(tube.faces("collider")), 20, 1e-4);
    for (const Face& face : tube.faces("render")) {
        if (face.area_vector()[0] != 0) continue;
        EXPECT_NEAR(face.normals[0][1], 2 * face.corners[0][1], 1e-3);
        EXPECT_NEAR(face.uvs[0].x, face.corners[0][0], 1e-4);
    }
}

TEST(Height, ALoopTheLoopIsUpsideDownAtItsTopAndLevelAfterIt) {
    const Glb glb =
        flat_lines(R"({"role": "floor", "renderWidth": 0.5, "depth": 0.1, "tolerance": 0.005, "points": [[-4, 0, 0],
        {"position": [0, 0, 0], "tangent2": [1.1, 0, 0]}, {"position": [2, 0.2, 2], "tangent1": [0, -0.1, -1.1], "tangent2": [0, 0.1, 1.1]},
        {"position": [0, 1, 4], "tangent1": [1.1, -0.4, 0], "tangent2": [-1.1, 0.4, 0]},
        {"position": [-2, 1.8, 2], "tangent1": [0, -0.1, 1.1], "tangent2": [0, 0.1, -1.1]},
        {"position": [0, 2, 0], "tangent1": [-1.1, 0, 0]}, [4, 2, 0]]})")
            .glb;
    EXPECT_TRUE(are_near(heights_at(glb.faces("collider"), {0.001, 1}), {4.1, 4}, 0.005));
    for (const double y : {-0.2, 0.2, 1.8, 2.2})
        EXPECT_TRUE(are_near(heights_at(glb.faces("collider"), {y < 1 ? -3.0 : 3.0, y}), {0, -0.1}));
}

TEST(Height, LinesThatMeetEndToEndShareTheirPointsAndBecomeOneSolid) {
    const std::string roads =
        R"({"name": "a", "role": "floor", "color": "red", "renderWidth": 2, "renderDepth": 1, "points": [[0, 0, 0],
          {"position": [5, 2, 1], "tangent1": [-2, -1, -0.5], "tilt": 10}]},
        {"name": "b", "role": "floor", "color": "blue", "renderWidth": 2, "renderDepth": 1, "properties": {"friction": 0},
         "points": [{"position": [5, 2, 1], "tangent2": [4, 2, 1], "tilt": 10}, [40, 0, 3]]})";
    const Glb apart = flat_lines(roads, {.colliders = Colliders::per_line}).glb;
    for (const std::string kind : {"", "_collider"}) {
        std::array<std::set<Point3>, 2> points;
        for (const Face& face : apart.node("a" + kind).faces)
            points[0].insert(face.corners.begin(), face.corners.end());
        for (const Face& face : apart.node("b" + kind).faces)
            points[1].insert(face.corners.begin(), face.corners.end());
        EXPECT_EQ(std::ranges::count_if(points[0], [&](const Point3& point) { return points[1].contains(point); }), 4);
    }
    EXPECT_EQ(flat_lines(roads, {.colliders = Colliders::merged}).glb.of_kind("collider").size(), 2U);
    const std::vector<GlbNode> united = flat_lines(roads).glb.of_kind("collider");
    ASSERT_EQ(united.size(), 1U);
    EXPECT_EQ(solid_fault(united[0].faces), "");
    EXPECT_EQ(united[0].faces.size(), apart.faces("collider").size() - 4);
    EXPECT_TRUE(contains(united[0].extras, R"("name":"b")"));
}

TEST(Height, ARiderTakesItsHostsHeightAndTilt) {
    const Glb glb =
        flat_lines(
            R"({"name": "road", "role": "route", "points": [{"position": [0, 0, 1], "tilt": 30}, {"position": [10, 0, 1], "tilt": 30}]},
        {"alongLine": "road", "sideOffset": 2, "alongRange": [3, 7], "crossSection": "round", "renderWidth": 0.2})")
            .glb;
    const auto [low, high] = extent(glb.faces("collider"));
    EXPECT_TRUE(are_near((std::vector{low[0], high[0], low[1], high[2]}), {3, 7, std::sqrt(3) - 0.1, 2.1}, 0.001));
}

TEST(Height, ATightBendIsTrimmedOrReported) {
    const FlatBake corner = flat_lines(
        R"({"role": "floor", "join": "miter", "crossSection": [[-1, 0], [1, 0], [1, 1], [-1, 1]], "points": [[0, 0], [5, 0], [5, 5]]})");
    EXPECT_EQ(corner.codes(), "");
    EXPECT_NEAR(volume(corner.glb.faces("collider")), 20, 1e-3);
    const FlatBake hook = flat_lines(
        R"({"crossSection": "round", "renderWidth": 4, "tolerance": 0.02, "points": [{"position": [0, 0], "tangent2": [1, 0]}, {"position": [0, 1], "tangent1": [1, 0]}]})");
    EXPECT_EQ(hook.codes(), "tight-bend");
    EXPECT_EQ(solid_fault(hook.glb.faces("collider")), "");
}

TEST(Height, AFloorIsNoWall) {
    const std::string lines =
        R"({"role": "arena", "closed": true, "join": "miter", "points": [[0, 0], [10.1, 0], [10.1, 10.1], [0, 10.1]]},
        {"role": "floor", "renderWidth": 2, "points": [[1, 5, 0], [9, 5, 0.5]]}, {"role": "floor", "points": [[0, 2, 0.5], [10, 2, 0.5]]})";
    for (const Colliders mode : {Colliders::per_line, Colliders::merged})
        EXPECT_NEAR(flat_lines(lines, {.colliders = mode}).play_area, 100, 1e-3);
    EXPECT_EQ(bake(parse_level(R"({"plane": "xy", "lines": [)" + lines + "]}", "level")).diagnostics.at(0).code,
              "upright-floor");
}

TEST(Height, AWallThatClimbsSealsOnlyWhereItIsLow) {
    const auto codes = [](const std::string& points) {
        return flat_lines(
                   R"({"role": "arena", "points": [[4, 0], [0, 0], [0, 10], [10, 10], [10, 0], [6, 0]]}, {"points": )" +
                   points + "}")
            .codes();
    };
    EXPECT_EQ(codes("[[3, 0, 0], [7, 0, 0], [7, -20, 9]]"), "");
    EXPECT_TRUE(contains(codes("[[3, 0, 9], [7, 0, 9], [7, -20, 0]]"), "leak"));
}

TEST(Height, ASpawnUnderARampIsNotBlocked) {
    const auto codes = [](const std::string& z) {
        return bake_flat(R"({"lines": [{"allow": "sloping-wall", )" + ramp +
                         R"(}], "markers": [{"type": "spawn", "radius": 0.25, "position": [2, 0, )" + z + "]}]}")
            .codes();
    };
    EXPECT_EQ(codes("0.3"), "");
    EXPECT_EQ(codes("2.5"), "spawn-blocked");
}

TEST(Height, BadSectionsAndHostsAreRefusedWhereTheyStand) {
    const auto section = [](const std::string& points) {
        return refusal_of(
            "\n"
            R"({"points": [[0, 0], [1, 0]], "crossSection": )" +
            points + "}");
    };
    for (const char* bad : {"[[0, 0], [1, 0]]", "[[0, 0], [1, 1], [1, 0], [0, 2]]", "[[0, 0], [1, 0], [2, 0]]",
                            "[[0, 0], [1e6, 0], [0, 1]]"})
        EXPECT_TRUE(section(bad).starts_with("2 ") && contains(section(bad), "crossSection")) << section(bad);
    EXPECT_TRUE(refusal_of("\n"
                           R"({"alongLine": "nowhere"})")
                    .starts_with("2 reference"));
    EXPECT_TRUE(
        refusal_of(R"({"name": "a", "alongLine": "b"}, {"name": "b", "alongLine": "a"})").starts_with("1 cycle"));
    EXPECT_TRUE(
        refusal_of(
            R"({"role": "floor", "renderWidth": 900, "tolerance": 1e-5, "points": [[0, 0], {"position": [1, 0], "tilt": 36000}]})")
            .starts_with("1 limit"));
}

}  // namespace
}  // namespace splinebake
