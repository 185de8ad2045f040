#include <fmt/format.h>
#include <gtest/gtest.h>

#include "geometry/trig.hpp"
#include "support/looks.hpp"
#include "support/space.hpp"

namespace splinebake::test {
namespace {

std::vector<Face> bevelled(const std::string& members, double bevel, double depth = 1) {
    return bake_text(
               fmt::format(R"({{"lines": [{{"renderDepth": {}, "renderBevel": {}, {}}}]}})", depth, bevel, members))
        .faces("render");
}

TEST(Bevels, TakeAQuarterCircleOffEachEdge) {
    const std::vector<Face> faces = bevelled(
        R"("closed": true, "fill": true, "strokeWidth": 0, "tolerance": 0.0001, "points": [[0, 0], [4, 0], [4, 3], [0, 3]])",
        0.25);
    const double along_edges = 2 * 14 * (1 - pi / 4) * 0.25 * 0.25;
    const double counted_twice = 8 * (5.0 / 3 - pi / 2) * 0.25 * 0.25 * 0.25;
    EXPECT_NEAR(volume(faces), 12 - along_edges + counted_twice, 0.003);
    for (const Face& face : faces) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            // On a cylinder, the normal's z is the height above its axis, in radii.
            const double z = face.corners[corner][2];
            EXPECT_NEAR(face.normals[corner][2], std::copysign(std::max(0.0, std::abs(z) - 0.25) / 0.25, z), 1e-4);
        }
    }
}

TEST(Bevels, NarrowOnlyWhereTheShapeIsThin) {
    const std::vector<Face> faces = bevelled(
        R"("closed": true, "fill": true, "strokeWidth": 0, "points": [[0, 0], [9, 0], [9, 0.1], [4, 0.1], [4, 3], [0, 3]])",
        0.3);
    EXPECT_NEAR(heights_at(faces, {7, 0.05}).at(0), 0.5, 1e-6);
    EXPECT_GT(heights_at(faces, {7, 0.001}).at(0), 0.45);
    EXPECT_LT(heights_at(faces, {2, 0.001}).at(0), 0.23);
}

TEST(Bevels, GoRoundAFillAndItsStrokeTogether) {
    const Glb glb = bake_svg(
        "<rect x='100' y='100' width='200' height='200' fill='red' stroke='blue' stroke-width='4' "
        "data-render-depth='1' data-render-bevel='0.3'/>");
    EXPECT_NEAR(footprint(faces_of_color(glb, "ff0000")).area(), 1.96 * 1.96, 1e-3);
    EXPECT_NEAR(footprint(faces_of_color(glb, "0000ff")).area(), 2.04 * 2.04 - 1.96 * 1.96, 1e-3);
    EXPECT_LT(heights_at(glb.faces("render"), {1.05, -2}).at(0), 0.4);
    EXPECT_LT(coplanar_overlap(glb.faces("render")), 1e-6);
}

TEST(Bevels, TileAStrokesPatternOnTheWalls) {
    const Glb glb = bake_svg(
        "<pattern id='p' width='50' height='50' patternUnits='userSpaceOnUse'><circle r='9'/></pattern>"
        "<rect width='200' height='200' fill='red' stroke='url(#p)' stroke-width='20' data-render-depth='1' "
        "data-render-bevel='0.05'/>");
    double tiles = 0;
    for (const Face& face : faces_of_color(glb, "ffffff")) {
        if (face.area_vector()[2] == 0)
            tiles += std::abs(cross(face.uvs[1] - face.uvs[0], face.uvs[2] - face.uvs[0])) / 2;
    }
    EXPECT_NEAR(tiles, 4 * 2.2 * 0.9 / 0.25, 1e-3);
}

TEST(Bevels, SurviveASliverFarFromTheOrigin) {
    for (int seed = 0; seed < case_count(100); ++seed) {
        Random random(seed);
        const std::string members = fmt::format(
            R"("renderWidth": {}, "points": [{{"position": [1000, 1000], "tangent2": [{}, {}]}}, {{"position": [{}, {}], "width": 0}}])",
            random.real(0.0005, 0.003), random.real(-2, 2), random.real(-2, 2), random.real(995, 1005),
            random.real(995, 1005));
        EXPECT_EQ(solid_fault(bevelled(members, 0.02)), "") << members;
    }
}

TEST(Bevels, RoundARampToo) {
    const std::string ramp =
        R"({"lines": [{"role": "floor", "renderWidth": 2, "renderDepth": 1, "renderBevel": 0.4, "points": [[0, 0, 0], [10, 0, 1]]}]})";
    const std::vector<Face> faces = bake_flat(ramp).glb.faces("render");
    EXPECT_NEAR(heights_at(faces, {5, 0.1}).at(0), 0.5, 1e-4);
    EXPECT_LT(heights_at(faces, {5, 0.99}).at(0), 0.25);
}

TEST(Bevels, LeaveAClosedSolidWithinRandomShapes) {
    for (int seed = 0; seed < case_count(20); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const std::string members =
            fmt::format(R"("closed": {}, "fill": {}, "strokeWidth": {}, "points": {})", random.chance(0.8),
                        seed % 4 != 0, seed % 2 == 0 ? random.real(0.05, 0.8) : 0, random_outline(random));
        const double depth = random.real(0.2, 2);
        const std::vector<Face> faces = bevelled(members, random.real(0.02, 0.6), depth);
        ASSERT_EQ(solid_fault(faces), "");
        const Geos plain = footprint(bevelled(members, 0, depth));
        double top = 0;
        for (const Face& face : faces) top += std::max(0.0, face.area_vector()[2]);
        // Any fold would cover some place twice.
        EXPECT_NEAR(top, plain.area(), 1e-3);
        EXPECT_LT(footprint(faces).minus(plain.buffer(1e-5)).area(), 1e-9);
        EXPECT_NEAR(extent(faces)[1][2], depth / 2, 1e-6);
        EXPECT_LT(volume(faces), plain.area() * depth * (1 - 1e-5));
    }
}

}  // namespace
}  // namespace splinebake::test
