#include <gtest/gtest.h>

#include "geometry/trig.hpp"
#include "support/baking.hpp"

namespace splinebake {
namespace {

using namespace test;

Glb bake_line(const std::string& members) { return bake_text(R"({"lines": [{"name": "a", )" + members + "}]}"); }

const std::string arch =
    R"("points": [{"position": [0, 0], "tangent2": [1, 1]}, {"position": [4, 0], "tangent1": [-1, 1]}, [8, -4]])";
const std::string square = R"("closed": true, "join": "miter", "points": [[0, 0], [2, 0], [2, 2], [0, 2]])";

TEST(Settings, WidthsAndDepthsAreSeparate) {
    const Glb glb = bake_line(
        R"("renderWidth": 0.2, "colliderWidth": 0.5, "depth": 3, "renderDepth": 0.4, "points": [[0, 0], [4, 0]])");
    EXPECT_NEAR(volume(glb.faces("render")), 4 * 0.2 * 0.4, 1e-5);
    EXPECT_NEAR(volume(glb.faces("collider")), 4 * 0.5 * 3, 1e-5);
    EXPECT_EQ(extent(glb.faces("collider"))[0][2], -1.5);
    EXPECT_EQ(collider_fault(glb.faces("render")), "");
    for (const Face& face : glb.faces("render")) {
        const Point3 area = face.area_vector();
        for (const Point3& n : face.normals)
            EXPECT_NEAR(n[0] * area[0] + n[1] * area[1] + n[2] * area[2], std::hypot(area[0], area[1], area[2]), 1e-6);
    }
}

TEST(Settings, ResolutionGivesTwoTrianglesASegmentAndLeavesStraightSpansWhole) {
    EXPECT_EQ(bake_line(R"("resolution": 10, )" + arch).faces("render").size(), 2U * (10 + 1));
}

TEST(Settings, ASmallerToleranceGivesMoreTriangles) {
    const auto coarse = static_cast<double>(bake_line(R"("tolerance": 0.002, )" + arch).faces("render").size());
    const auto fine = static_cast<double>(bake_line(R"("tolerance": 0.000125, )" + arch).faces("render").size());
    EXPECT_NEAR(fine / coarse, 4, 0.6);
}

TEST(Settings, AnInvisibleWallStillCollides) {
    const Glb glb = bake_line(R"("renderWidth": 0, "points": [[0, 0], [4, 0]])");
    EXPECT_TRUE(glb.of_kind("render").empty());
    EXPECT_NEAR(front_area(glb.faces("collider")), 0.4, 1e-5);
}

TEST(Settings, RolesDecideWhatIsSeenAndSolid) {
    constexpr double ring = 2.1 * 2.1 - 1.9 * 1.9;
    constexpr double slab = 2.1 * 2.1;
    const auto areas = [](const std::string& members) {
        const Glb glb = bake_line(members + ", " + square);
        const auto rounded = [&](const char* kind) { return std::round(footprint(glb.faces(kind)).area() * 100); };
        return std::array{rounded("render"), rounded("collider"), rounded("trigger")};
    };
    const auto expected = [](double seen, double solid, double sensed) {
        return std::array{std::round(seen * 100), std::round(solid * 100), std::round(sensed * 100)};
    };
    EXPECT_EQ(areas(R"("role": "wall")"), expected(ring, ring, 0));
    EXPECT_EQ(areas(R"("role": "wall", "fill": true)"), expected(slab, slab, 0));
    EXPECT_EQ(areas(R"("role": "arena", "fill": true)"), expected(slab, ring, 0));
    EXPECT_EQ(areas(R"("role": "island")"), expected(ring, slab, 0));
    EXPECT_EQ(areas(R"("role": "decor", "fill": true)"), expected(slab, 0, 0));
    EXPECT_EQ(areas(R"("role": "trigger")"), expected(0, 0, slab));
    EXPECT_EQ(areas(R"("role": "ignore")"), expected(0, 0, 0));
}

TEST(Settings, AColliderWidthGrowsAFillByHalfOfIt) {
    const Glb glb = bake_svg("<path d='M0 0 H200 V100 H0' data-collider-width='0.4'/>");
    EXPECT_NEAR(front_area(glb.faces("render")), 2, 1e-5);
    EXPECT_NEAR(front_area(glb.faces("collider")), 2.4 * 1.4, 1e-5);
}

TEST(Settings, APointsWidthScalesBothMeshes) {
    const Glb glb = bake_line(R"("colliderWidth": 0.4, "points": [[0, 0], {"position": [4, 0], "width": 3}])");
    EXPECT_NEAR(front_area(glb.faces("render")), 4 * 0.2, 1e-5);
    EXPECT_NEAR(front_area(glb.faces("collider")), 4 * 0.8, 1e-5);
}

TEST(Settings, ALineMayTurnBackWhereItHasNoWidth) {
    const Glb glb = bake_line(R"("points": [[0, 0], {"position": [4, 0], "width": 0}, [1, 0]])");
    EXPECT_EQ(collider_fault(glb.faces("collider")), "");
    EXPECT_NEAR(front_area(glb.faces("collider")), 0.0875 + 0.15, 1e-4);
}

TEST(Settings, TheRibbonFollowsZAndTheColliderSpansIt) {
    const Glb glb = bake_line(R"("points": [[0, 0, 1], [4, 0, 4]])");
    for (const Face& face : glb.faces("render")) {
        for (const Point3& corner : face.corners) EXPECT_NEAR(corner[2], 1 + 0.75 * corner[0], 1e-5);
        EXPECT_NEAR(face.normals[0][0], -0.6, 1e-5);
        EXPECT_NEAR(face.normals[0][2], 0.8, 1e-5);
    }
    EXPECT_EQ(extent(glb.faces("collider"))[0][2], 0.5);
    EXPECT_EQ(extent(glb.faces("collider"))[1][2], 4.5);
}

TEST(Settings, UvsRunInRepeatsAlongAndFromZeroToOneAcross) {
    // The clipped one goes through the polygon kernel; the other is meshed directly.
    for (const char* style :
         {"stroke='#000' stroke-width='10'", "stroke='#0008' stroke-width='10' clip-path='url(#c)'"}) {
        const Glb glb =
            bake_svg(std::string("<clipPath id='c'><rect width='400' height='303'/></clipPath>") +
                     "<circle cx='200' cy='200' r='100' fill='none' data-uv-length='1.04719755' " + style + "/>");
        double furthest = 0;
        for (const Face& face : glb.faces("render")) {
            for (std::size_t i = 0; i < 3; ++i) {
                const Vec2 spoke = Vec2{face.corners[i][0], face.corners[i][1]} - Vec2{2, -2};
                EXPECT_NEAR(face.uvs[i].y, 0.5 - (length(spoke) - 1) / 0.1, 0.03);
                EXPECT_LT(length(unit_at_radians(-face.uvs[i].x * pi / 3) - normalized(spoke)), 0.01);
                EXPECT_LT(std::abs(face.uvs[i].x - face.uvs[0].x), 0.5);
                furthest = std::max(furthest, face.uvs[i].x);
            }
        }
        EXPECT_NEAR(furthest, 6, 0.1);
    }
}

TEST(Settings, TheLaterColourLiesOnTop) {
    const Glb glb = bake_svg(
        "<rect id='a' width='100' height='100' fill='red'/><rect id='b' x='50' width='100' height='50' fill='blue' "
        "stroke='green'/><rect id='c' x='60' width='10' height='10' fill='red'/><rect id='apart' x='300' y='300' "
        "width='10' height='10' fill='blue'/>");
    const auto heights = [&](const char* name) { return extent(glb.node(name).faces); };
    EXPECT_LT(heights("a")[1][2], heights("b")[0][2]);
    EXPECT_LT(glb.node("b").faces.front().corners[0][2], glb.node("b").faces.back().corners[0][2]);
    EXPECT_LT(heights("b")[1][2], heights("c")[0][2]);
    EXPECT_LT(heights("c")[1][2], 0.01);
    EXPECT_EQ(heights("apart")[1][2], 0);
}

TEST(Settings, InstancesShareMeshesAndMirrorsStayOutwardFacing) {
    const Glb glb = bake_text(
        R"({"prefabs": {"wedge": {"lines": [{"closed": true, "fill": true, "renderWidth": 0, "points": [[0, 0], [2, 0], [0, 1]]}]},
        "pair": {"instances": [{"prefab": "wedge", "rotation": 45}]}},
      "instances": [{"prefab": "wedge", "position": [5, 0]}, {"prefab": "wedge", "position": [0, 5], "rotation": 90, "scale": 3},
        {"prefab": "wedge", "scale": [-1, 2]}, {"prefab": "pair", "position": [9, 9], "scale": [3, 1]}]})");
    const std::vector<GlbNode> colliders = glb.of_kind("collider");
    ASSERT_EQ(colliders.size(), 4U);
    EXPECT_EQ(colliders[0].mesh, colliders[1].mesh);
    const std::array<double, 4> volumes{1, 9, 2, 3};
    const std::array<Vec2, 4> inner_points{{{6.5, 0.1}, {-0.2, 10}, {-1.5, 0.2}, {12, 10.1}}};
    for (std::size_t i = 0; i < 4; ++i) {
        EXPECT_EQ(collider_fault(colliders[i].faces), "");
        EXPECT_NEAR(volume(colliders[i].faces), volumes[i], 1e-4);
        EXPECT_TRUE(footprint(colliders[i].faces).contains(inner_points[i])) << i;
    }
}

std::vector<std::string> codes_for(const std::string& shapes) {
    std::vector<std::string> codes;
    for (const Diagnostic& diagnostic : bake(parse_level(svg_of(shapes), "level.svg")).diagnostics)
        codes.push_back(diagnostic.code);
    return codes;
}

TEST(Advice, WarnsOfLikelyMistakesAlone) {
    using Codes = std::vector<std::string>;
    EXPECT_EQ(codes_for(""), Codes{"empty"});
    EXPECT_EQ(codes_for("<rect width='50' height='50'/>"), Codes{"small-level"});
    const std::string deep = "<rect width='150' height='50' data-depth='3'/>";
    EXPECT_EQ(codes_for(deep), Codes{"small-level"});
    EXPECT_EQ(codes_for(deep + "<rect width='9' height='9' data-depth='2'/>"), Codes{});
    EXPECT_EQ(codes_for("<rect width='400' height='200'/><rect y='205' width='400' height='195'/>"),
              Codes{"solid-page"});
    EXPECT_EQ(codes_for("<rect width='400' height='200'/><rect y='10' width='400' height='200'/>"), Codes{});
}

TEST(Advice, ForASolidPageFreesTheSkyAlone) {
    const std::string ground = "<rect id='ground' y='350' width='400' height='50'/>";
    for (const std::string sky : {"id='sky 1'", "", "id='ground'", "id=\"it's\" stroke='red'"}) {
        const std::string text =
            svg_of(("<rect width='380' height='400' fill='#cef' " + sky).append("/>").append(ground));
        const std::string message = bake(parse_level(text, "a.svg")).diagnostics.at(0).message.text();
        const std::size_t start = message.find("--rule '") + 8;
        const BakedLevel mended =
            bake(parse_level(text, "a.svg", {.rules = {message.substr(start, message.size() - start - 1)}}));
        EXPECT_TRUE(mended.diagnostics.empty()) << message;
        const Geos solid = footprint(Glb(glb_bytes(mended)).faces("collider"));
        EXPECT_TRUE(solid.contains({2, -3.7}) && !solid.contains({2, -2})) << message;
    }
}

TEST(Limits, TooManySamplesAreRefusedBeforeTheyAreMade) {
    try {
        bake_svg("<path d='M0 0 H1000000' stroke='#000' stroke-dasharray='0.001'/>");
        FAIL();
    } catch (const InputError& error) {
        EXPECT_EQ(error.diagnostic().code, "limit");
        EXPECT_EQ(error.diagnostic().location.line, 1);
    }
}

}  // namespace
}  // namespace splinebake
