#include <fmt/format.h>
#include <gtest/gtest.h>

#include "scene/builder.hpp"
#include "support/space.hpp"

namespace splinebake {
namespace {

using namespace test;

std::string rect(const std::string& name, int x, int y, int side, const std::string& attributes = "") {
    return fmt::format("<rect id='{}' x='{}' y='{}' width='{}' height='{}' {}/>", name, x, y, side, side, attributes);
}

const std::string decor = "data-role='decor' fill='blue'", thick = "data-render-depth='1'";

double z_of(const Glb& glb, const std::string& name) { return extent(glb.node(name).faces)[1][2]; }

TEST(Backdrops, GoBehindWhatIsPaintedOverThemAndInFrontOfWhatTheyArePaintedOn) {
    const Glb glb = bake_svg(rect("sky", 0, 0, 60, "data-role='decor'") + rect("hill", 50, 50, 100, decor) +
                             rect("bush", 100, 200, 20, decor) + rect("far", 300, 0, 20, decor) +
                             rect("ground", 100, 100, 100, thick) + rect("sign", 180, 120, 40, decor) +
                             rect("letter", 210, 130, 5, "data-role='decor'"));
    EXPECT_LT(z_of(glb, "hill"), extent(glb.node("ground").faces)[0][2]);
    EXPECT_LT(z_of(glb, "sky"), z_of(glb, "hill"));
    EXPECT_GT(z_of(glb, "sign"), z_of(glb, "ground"));
    EXPECT_GT(z_of(glb, "letter"), z_of(glb, "sign"));
    EXPECT_NEAR(z_of(glb, "bush"), 0, 0.01);
    EXPECT_NEAR(z_of(glb, "far"), 0, 0.01);
}

TEST(Backdrops, KeepAZOfTheirOwn) {
    EXPECT_NEAR(z_of(bake_svg(rect("mist", 50, 50, 100, decor + " data-point-heights='.2 .2 .2 .2'") +
                              rect("ground", 100, 100, 100, thick)),
                     "mist"),
                0.2, 0.01);
}

TEST(Backdrops, LieBehindALiftAllAlongItsRoute) {
    const std::string scene = rect("sky", 0, 0, 100, decor) + "<path id='route' d='M50 300V50' stroke='red'/>";
    const Glb flat = bake_svg(scene + rect("lift", 40, 290, 20, "data-follow-route='route'"));
    EXPECT_GT(z_of(flat, "lift"), z_of(flat, "sky"));
    EXPECT_LT(z_of(bake_svg(scene + rect("lift", 40, 290, 20, "data-follow-route='route' " + thick)), "sky"), -0.5);
}

TEST(Opacity, OfAGroupFadesItsShapesAsOne) {
    const std::string shapes = rect("a", 0, 0, 100) + rect("b", 50, 50, 100, "fill='red'");
    EXPECT_NEAR(front_area(bake_svg("<g opacity='.5'>" + shapes + "</g>").faces("render")), 1.75, 1e-4);
    EXPECT_NEAR(front_area(bake_svg("<g opacity='.5'>" + shapes + "</g>").node("b").faces), 1, 1e-4);
    EXPECT_NEAR(front_area(bake_svg("<g fill-opacity='.5'>" + shapes + "</g>").faces("render")), 2, 1e-4);
    EXPECT_NEAR(
        front_area(bake_svg(rect("a", 50, 50, 100, "opacity='.5' stroke='red' stroke-width='20'")).faces("render")),
        1.44, 1e-4);
    EXPECT_NEAR(
        front_area(
            bake_svg(rect("under", 0, 0, 100, "opacity='.5'") + "<g opacity='.5'>" + shapes + "</g>").faces("render")),
        2.75, 1e-4);
}

TEST(Routes, ABodyStartsWhereItIsDrawnAndKeepsItsOffset) {
    const BakedLevel baked = bake(parse_level(R"({"lines": [{"name": "r", "role": "route", "points": [[0, 0], [4, 0]]},
        {"followRoute": "r", "points": [[0.5, 1], [1.5, 1]]}]})",
                                              "a"));
    const scene::Animation keys = make_scene(baked).animations.at(0);
    EXPECT_EQ(keys.seconds, (std::vector<float>{0, 3, 7, 8}));
    EXPECT_EQ(keys.places, (std::vector<Float3>{{1, 1, 0}, {4, 1, 0}, {0, 1, 0}, {1, 1, 0}}));
}

TEST(Pivots, ComeFromLinesAloneAndGoWithAClone) {
    const Glb glb = bake_svg("<g id='cart' data-body-type='moving'>" + rect("deck", 0, 0, 100) +
                             "<circle data-role='marker' cx='300' r='5'/></g>" +
                             rect("f", 0, 200, 20, "data-body-type='moving' data-pivot-point='0 -2'") +
                             "<use href='#f' transform='translate(300) rotate(90)'/>");
    EXPECT_EQ(glb.node("cart_group").origin, (Point3{0.5, -0.5, 0}));
    EXPECT_LT(length(vec3_of(glb.node("f_2_body_group").origin) - Vec3{1, 0, 0}), 1e-6);
}

TEST(Plane, IsTheLevelsOwnOrFollowsFromAFloor) {
    const auto plane_of = [](const std::string& top, const std::string& role) {
        return bake(parse_level("{" + top + R"("lines": [{"role": ")" + role + R"(", "points": [[0, 0], [4, 0]]}]})",
                                "a"))
            .plan.plane;
    };
    EXPECT_EQ(plane_of("", "wall"), Plane::xy);
    EXPECT_EQ(plane_of("", "floor"), Plane::xz);
    EXPECT_EQ(plane_of(R"("plane": "xz",)", "wall"), Plane::xz);
}

}  // namespace
}  // namespace splinebake
