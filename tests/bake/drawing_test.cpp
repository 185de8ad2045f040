#include <gtest/gtest.h>

#include "geometry/trig.hpp"
#include "support/baking.hpp"

// Small drawings that other tools get wrong, each against the value that SVG defines. 100 px are a metre.
namespace splinebake {
namespace {

using namespace test;

Glb bake_stroke(const std::string& data, const std::string& style) {
    return bake_svg("<path fill='none' stroke='#000' d='" + data + "' " + style + "/>");
}

/// Checks the collider's validity too.
double solid_area(const Glb& glb) {
    for (const GlbNode& node : glb.of_kind("collider")) EXPECT_EQ(collider_fault(node.faces), "");
    for (const Face& face : glb.faces("render")) EXPECT_GT(face.area_vector()[2], 0);
    EXPECT_NEAR(footprint(glb.faces("render")).area(), footprint(glb.faces("collider")).area(), 1e-5);
    return front_area(glb.faces("collider"));
}

TEST(Drawing, AStrokeWiderThanItsBendIsOneRegion) {
    // A half circle of radius 0.2 under a stroke of half width 0.5, with round caps.
    const Glb glb = bake_stroke("M100 100 A20 20 0 0 1 140 100", "stroke-width='100' stroke-linecap='round'");
    std::vector<Vec2> arc;
    for (int degrees = 0; degrees <= 180; ++degrees) arc.push_back(Vec2{1.2, -1} + unit_at_degrees(degrees) * 0.2);
    const Geos expected = Geos::line(arc).buffer(0.5, 128);
    EXPECT_NEAR(solid_area(glb), expected.area(), default_tolerance * expected.length());
    EXPECT_EQ(footprint(glb.faces("render")).boundary().parts().size(), 1U);
}

TEST(Drawing, AFlatCapShowsTheFanOfATightBend) {
    // The stroke sweeps a half disc of radius 0.7 on one side, and one of radius 0.3 beyond the centre.
    const Glb glb = bake_stroke("M100 100 A20 20 0 0 1 140 100", "stroke-width='100'");
    EXPECT_NEAR(solid_area(glb), pi / 2 * (0.49 + 0.09), default_tolerance * pi);
}

TEST(Drawing, BevelsFaceForwardsOnBothTurns) {
    const Glb glb = bake_stroke("M0 0 H100 V100 H200", "stroke-width='20' stroke-linejoin='bevel'");
    EXPECT_NEAR(solid_area(glb), 3 * 0.2 - 2 * 0.005, 1e-5);
}

TEST(Drawing, AMitrePastItsLimitIsBevelled) {
    const std::string spike = "M0 0 L200 20 L0 40";
    EXPECT_NEAR(extent(bake_stroke(spike, "stroke-width='10'").faces("render"))[1][0], 2.005, 1e-4);
    EXPECT_NEAR(extent(bake_stroke(spike, "stroke-width='10' stroke-miterlimit='11'").faces("render"))[1][0], 2.5025,
                1e-4);
}

TEST(Drawing, SquareCapsOnOneSegmentGiveARectangle) {
    const Glb glb = bake_stroke("M50 50 H290", "stroke-width='40' stroke-linecap='square'");
    EXPECT_NEAR(solid_area(glb), 2.8 * 0.4, 1e-5);
    EXPECT_EQ(glb.faces("render").size(), 2U);
    EXPECT_EQ(glb.faces("collider").size(), 12U);
}

TEST(Drawing, ALineThatDoublesBackIsOneBarWithARoundEnd) {
    const Glb glb = bake_stroke("M0 0 H200 H50", "stroke-width='40' stroke-linejoin='round'");
    EXPECT_NEAR(solid_area(glb), 0.8 + pi * 0.02, default_tolerance * pi * 0.2);
    EXPECT_NEAR(extent(glb.faces("collider"))[1][0], 2.2, default_tolerance);
}

TEST(Drawing, ACuspIsRound) {
    const Glb glb = bake_stroke("M0 0 C200 200 0 200 200 0", "stroke-width='40'");
    EXPECT_GT(solid_area(glb), 0);
    EXPECT_NEAR(extent(glb.faces("collider"))[0][1], -1.7, default_tolerance);
}

TEST(Drawing, RepeatedPointsChangeNothing) {
    EXPECT_EQ(bake_stroke("M0 0 L0 0 L100 0 L100 0 L100 0 L100 80 L100 80", "stroke-width='9'").json,
              bake_stroke("M0 0 L100 0 L100 80", "stroke-width='9'").json);
}

TEST(Drawing, AClosedRoomStaysHollowAndIsMitredAtItsStart) {
    EXPECT_NEAR(solid_area(bake_stroke("M0 0 H300 V200 H0 Z", "stroke-width='10'")), 3.1 * 2.1 - 2.9 * 1.9, 1e-5);
}

TEST(Drawing, AWallThatCrossesItselfIsOneSolidWithAHole) {
    const Glb glb = bake_stroke("M0 100 H200 V0 H100 V200", "stroke-width='10'");
    EXPECT_NEAR(solid_area(glb), 6 * 0.1 - 0.01, 1e-5);
    EXPECT_FALSE(footprint(glb.faces("collider")).contains({1.5, -0.5}));
}

TEST(Drawing, FillsThatTouchAtACornerAreManifold) {
    EXPECT_NEAR(solid_area(bake_svg("<path d='M0 0 H100 V100 H0 Z M100 100 H200 V200 H100 Z'/>")), 2, 1e-5);
}

TEST(Drawing, TheFillRuleDecidesOnAnInnerRing) {
    const std::string rings = "d='M0 0 H200 V200 H0 Z M50 50 H150 V150 H50 Z'/>";
    EXPECT_NEAR(solid_area(bake_svg("<path " + rings)), 4, 1e-5);
    EXPECT_NEAR(solid_area(bake_svg("<path fill-rule='evenodd' " + rings)), 3, 1e-5);
}

TEST(Drawing, AStretchedStrokeStretchesButAnExplicitWidthDoesNot) {
    const std::string stretched = "stroke-width='6' transform='scale(6 1)'";
    EXPECT_NEAR(solid_area(bake_stroke("M0 0 H50 V200 H0 Z", stretched)), 3.36 * 2.06 - 2.64 * 1.94, 1e-4);
    EXPECT_NEAR(solid_area(bake_stroke("M0 0 H50 V200 H0 Z", stretched + " data-render-width='0.1'")), 1, 1e-4);
}

TEST(Drawing, StyleSheetsAndHiddenGuidesCount) {
    const Glb glb = bake_svg(
        "<style>.wall{fill:none;stroke:red;stroke-width:6} .guide{display:none}</style>"
        "<path class='wall' d='M0 0 H100 V100'/><path class='wall guide' d='M0 50 H90'/>"
        "<path class='wall' visibility='hidden' d='M0 70 H90'/>");
    EXPECT_NEAR(solid_area(glb), 2 * 0.06, 1e-5);
}

TEST(Drawing, AMillimetrePageKeepsItsSize) {
    const Glb glb = bake_text(
        "<svg width='100mm' height='70mm' viewBox='0 0 100 70'>"
        "<rect x='10' y='10' width='80' height='50' fill='none' stroke='#000' stroke-width='1.5875'/></svg>");
    const auto [low, high] = extent(glb.faces("render"));
    EXPECT_NEAR(high[0] - low[0], 3.02362 + 0.06, 1e-4);
    EXPECT_NEAR(high[1] - low[1], 1.88976 + 0.06, 1e-4);
}

TEST(Drawing, DashesAreSeenButTheirColliderIsUnbroken) {
    const Glb glb = bake_stroke("M0 0 H100 V100", "stroke-width='10' stroke-dasharray='30 20' stroke-dashoffset='10'");
    EXPECT_NEAR(front_area(glb.faces("render")), (0.2 + 0.3 * 3 + 0.1) * 0.1, 1e-5);
    EXPECT_NEAR(front_area(glb.faces("collider")), 0.2, 1e-5);
}

TEST(Drawing, AClipCutsRibbonAndColliderAlike) {
    const Glb glb = bake_svg(
        "<clipPath id='c'><rect x='50' width='100' height='100'/></clipPath><g clip-path='url(#c)' stroke='#000' "
        "stroke-width='10'><path d='M0 50 H400'/><path d='M0 300 H400'/><path d='M60 20 H80'/></g>");
    EXPECT_NEAR(solid_area(glb), 0.1 + 0.02, 1e-5);
    EXPECT_EQ(glb.of_kind("collider").size(), 2U);
}

TEST(Drawing, AHairlineFarAwayStillHasACollider) {
    const Glb glb = bake_stroke("M9000000 0 l1000 700", "stroke-width='0.01'");
    ASSERT_EQ(glb.of_kind("collider").size(), 1U);
    EXPECT_EQ(collider_fault(glb.faces("collider")), "");
}

}  // namespace
}  // namespace splinebake
