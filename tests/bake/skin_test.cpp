#include <fmt/format.h>
#include <gtest/gtest.h>
#include <set>

#include "geometry/trig.hpp"
#include "support/looks.hpp"
#include "support/space.hpp"

namespace splinebake::test {
namespace {

const std::string grass = "00ff00";
const std::string rock = "808080";
const std::string dirt = "804000";

/// Grass is from 0.1 m inside the edge to 0.3 m outside it, and rock 0.1 m to each side.
std::string with_meadow(const std::string& members, const std::string& grass_members = "",
                        const std::string& skin_members = "") {
    return R"({"defaults": {"terrainSkin": "meadow"}, "skins": {"meadow": {"fill": {"color": "#804000", "size": 2}, )" +
           skin_members + R"("edges": [{"facing": [-50, 50], "color": "lime", "width": 0.4, "offset": 0.1, )" +
           grass_members + R"("size": 1}, {"color": "gray", "width": 0.2, "size": 1}]}}, )" + members + "}";
}

std::string ground(const std::string& points, const std::string& members = "") {
    return R"({"closed": true, "fill": true, "strokeWidth": 0, )" + members + R"("points": )" + points + "}";
}

Glb bake_ground(const std::string& points, const std::string& members = "") {
    return bake_text(with_meadow(R"("lines": [)" + ground(points, members) + "]"));
}

const std::string slab_points = "[[0, 0], [4.3, 0], [4.3, 2], [0, 2]]";

Box plan_box(const std::vector<Face>& faces) {
    const auto [low, high] = extent(faces);
    return {vec3_of(low).xy(), vec3_of(high).xy()};
}

testing::AssertionResult fills_box(const std::vector<Face>& faces, Vec2 low, Vec2 high) {
    const Box box = plan_box(faces);
    if (length(box.low - low) + length(box.high - high) < 1e-4) return testing::AssertionSuccess();
    return testing::AssertionFailure() << box.low.x << ", " << box.low.y << " to " << box.high.x << ", " << box.high.y;
}

/// From metres to UVs.
Transform mapping_of(const Face& face) {
    const auto side = [&](int corner) { return (vec3_of(face.corners[corner]) - vec3_of(face.corners[0])).xy(); };
    return Transform{face.uvs[1] - face.uvs[0], face.uvs[2] - face.uvs[0]} * Transform{side(1), side(2)}.inverse();
}

double plan_area(const std::vector<Face>& faces) {
    double sum = 0;
    for (const Face& face : faces) {
        const auto side = [&](int corner) { return (vec3_of(face.corners[corner]) - vec3_of(face.corners[0])).xy(); };
        sum += std::max(0.0, cross(side(1), side(2)) / 2);
    }
    return sum;
}

TEST(Skins, GoRoundShapesThatTouchAsIfTheyWereOne) {
    const Glb whole = bake_ground("[[0, 0], [8, 0], [8, 2], [0, 2]]");
    const std::string west = ground("[[0, 0], [4, 0], [4, 2], [0, 2]]");
    const auto with_east_from = [&](double x) {
        return fmt::format(R"("lines": [{}, {}])", west,
                           ground(fmt::format("[[{0}, 0], [8, 0], [8, 2], [{0}, 2]]", x)));
    };
    const std::string tiles = R"("prefabs": {"tile": {"lines": [)" + west + R"(]}}, "instances": [
        {"prefab": "tile"}, {"prefab": "tile", "position": [8, 2], "rotation": 180}])";
    for (const std::string& members : {with_east_from(4), with_east_from(3), with_east_from(4.001), tiles}) {
        const Glb glb = bake_text(with_meadow(members));
        for (const std::string& color : {grass, rock, dirt})
            EXPECT_NEAR(plan_area(faces_of_color(glb, color)), plan_area(faces_of_color(whole, color)), 0.002)
                << members;
    }
    // A gap that can be seen keeps its two cliffs.
    EXPECT_GT(plan_area(faces_of_color(bake_text(with_meadow(with_east_from(4.5))), rock)),
              plan_area(faces_of_color(whole, rock)) + 0.6);
}

TEST(Skins, StopWhereAnotherSolidTakesTheSurface) {
    const auto grass_with = [](const std::string& points, const std::string& members) {
        const std::string other = ground(points, R"("terrainSkin": "none", )" + members);
        return faces_of_color(
            bake_text(with_meadow(R"("lines": [)" + ground("[[0, 0], [8, 0], [8, 2], [0, 2]]") + ", " + other + "]")),
            grass);
    };
    const std::string flush = "[[3, 1.5], [5, 1.5], [5, 2], [3, 2]]";
    for (const std::string& points : {flush, std::string("[[3, 2], [5, 2], [5, 3], [3, 3]]")}) {
        std::set<double> ends;
        for (const Face& face : grass_with(points, "")) {
            for (const auto& corner : face.corners) ends.insert(std::round(corner[0] * 10) / 10);
        }
        EXPECT_EQ(ends, (std::set<double>{-0.3, 0, 3, 5, 8, 8.3}));
    }
    const double all = plan_area(grass_with("[[3, 0.5], [5, 0.5], [5, 1], [3, 1]]", ""));
    EXPECT_NEAR(all, 8 * 0.4, 0.2);
    for (const char* members : {R"("role": "decor", )", R"("bodyType": "dynamic", )", R"("layerZ": -3, )"})
        EXPECT_NEAR(plan_area(grass_with(flush, members)), all, 1e-6) << members;
}

TEST(Skins, PutGrassOnTopInEitherWindingAndFitWholeRepeats) {
    for (const std::string& points : {slab_points, std::string("[[0, 0], [0, 2], [4.3, 2], [4.3, 0]]")}) {
        const Glb glb =
            bake_text(with_meadow(R"("lines": [)" + ground(points) + "]",
                                  R"("start": {"color": "red", "size": 0.25}, "end": {"color": "blue"}, )"));
        const std::vector<Face> strip = faces_of_color(glb, grass);
        EXPECT_TRUE(fills_box(strip, {0, 1.9}, {4.3, 2.3}));
        for (const Face& face : strip) {
            for (std::size_t corner = 0; corner < 3; ++corner) {
                const Vec2 wanted{face.corners[corner][0] / 4.3 * 4, (2.3 - face.corners[corner][1]) / 0.4};
                EXPECT_LT(length(face.uvs[corner] - wanted), 1e-4);
            }
        }
        EXPECT_TRUE(fills_box(faces_of_color(glb, "ff0000"), {-0.25, 1.9}, {0, 2.3}));
        EXPECT_TRUE(fills_box(faces_of_color(glb, "0000ff"), {4.3, 1.9}, {4.7, 2.3}));
        EXPECT_TRUE(fills_box(faces_of_color(glb, rock), {-0.1, -0.1}, {4.4, 2.1}));
        EXPECT_TRUE(fills_box(faces_of_color(glb, dirt), {0, 0}, {4.3, 2}));
        EXPECT_NEAR(mapping_of(faces_of_color(glb, dirt)[0]).x_axis.x, 0.5, 1e-6);
        EXPECT_GT(extent(strip)[0][2], extent(faces_of_color(glb, rock))[1][2]);
    }
}

TEST(Skins, FollowHolesCutEdgesAndOpenLines) {
    const Glb carved =
        bake_text(with_meadow(R"("lines": [)" + ground("[[0, 0], [9, 0], [9, 6], [0, 6]]") +
                              R"(, {"role": "cutout", "closed": true, "points": [[2, 2], [6, 2], [6, 4], [2, 4]]}])"));
    EXPECT_TRUE(footprint(faces_of_color(carved, grass)).contains({4, 2.25}));
    EXPECT_FALSE(footprint(faces_of_color(carved, grass)).contains({4, 3.95}));
    EXPECT_TRUE(footprint(faces_of_color(carved, rock)).contains({4, 3.95}));
    for (const char* points : {"[[0, 0], [5, 0]]", "[[5, 0], [0, 0]]"}) {
        const Box box = plan_box(faces_of_color(
            bake_text(with_meadow(fmt::format(R"("lines": [{{"renderWidth": 1, "points": {}}}])", points))), grass));
        EXPECT_NEAR(box.low.y, 0.4, 1e-4);
        EXPECT_NEAR(box.high.y, 0.8, 1e-4);
    }
}

TEST(Skins, MarkCornersEvenWhereAJoinRoundsThem) {
    for (const char* stroke : {R"("strokeWidth": 0)", R"("join": "round")"}) {
        const Glb glb = bake_text(with_meadow(
            fmt::format(
                R"("lines": [{{"closed": true, "fill": true, {}, "points": [[0, 0], [4, 0], [4, 2], [2, 2], [2, 4], [0, 4]]}}])",
                stroke),
            "", R"("corners": {"outer": {"color": "red"}, "inner": {"color": "blue"}}, )"));
        EXPECT_EQ(footprint(faces_of_color(glb, "ff0000")).parts().size(), 5U);
        EXPECT_EQ(faces_of_color(glb, "0000ff").size(), 2U);
        EXPECT_TRUE(footprint(faces_of_color(glb, "0000ff")).contains({2.05, 2.05}));
    }
}

TEST(Skins, MakeNoSliverOfAWobbleButKeepARealStep) {
    std::string points = "[[8, 0], [0, 0]";
    Vec2 place;
    for (int leg = 0; leg < 9; ++leg) {
        place = place + (leg % 2 == 0 ? unit_at_degrees(45) : unit_at_degrees(56) * 0.4);
        points += fmt::format(", [{}, {}]", place.x, place.y);
    }
    const Glb slope = bake_ground(points + "]");
    EXPECT_EQ(footprint(faces_of_color(slope, grass)).parts().size(), 1U);
    const Glb step = bake_ground("[[0, 0], [6, 0], [6, 2.6], [3, 2.6], [3, 2], [0, 2]]");
    EXPECT_TRUE(footprint(faces_of_color(step, rock)).contains({3, 2.3}));
}

TEST(Skins, ApplyAfterAnInstancesRotationAndChangeNoCollider) {
    const std::string members = R"("prefabs": {"slab": {"lines": [)" + ground("[[-2, -1], [2, -1], [2, 1], [-2, 1]]") +
                                R"(, {"role": "wall", "terrainSkin": "none", "points": [[0, 0], [1, 0]]}]}},
        "instances": [{"prefab": "slab"}, {"prefab": "slab", "position": [10, 0], "rotation": 90}, {"prefab": "slab", "position": [20, 0], "rotation": 180, "scale": [-2, 2]}])";
    for (const BakeOptions& options : {BakeOptions{}, {.merge_render = true}, {.engine = Engine::godot}}) {
        const Glb glb = bake_text(with_meadow(members), options);
        const Geos green = footprint(faces_of_color(glb, grass));
        EXPECT_EQ(green.parts().size(), 3U);
        for (const Vec2 top : {Vec2{0, 1.25}, {10, 2.25}, {20, 2.5}}) EXPECT_TRUE(green.contains(top));
        const std::vector<Face> bare = bake_text("{" + members + "}", options).faces("collider");
        EXPECT_TRUE(std::ranges::equal(glb.faces("collider"), bare, {}, &Face::corners, &Face::corners));
    }
}

TEST(Skins, CoverSideWallsInMetres) {
    const Glb glb = bake_ground(slab_points, R"("renderDepth": 3, )");
    double lawn = 0;
    for (const Face& face : faces_of_color(glb, grass)) {
        if (face.area_vector()[2] != 0) continue;
        lawn += face.area_vector()[1];
        EXPECT_NEAR(std::abs(cross(face.uvs[1] - face.uvs[0], face.uvs[2] - face.uvs[0])) / 2, face.area_vector()[1],
                    1e-4);
    }
    EXPECT_NEAR(lawn, 4.3 * 3, 1e-4);
    EXPECT_NEAR(extent(faces_of_color(glb, dirt))[1][2], 1.5, 1e-6);
    EXPECT_GT(extent(faces_of_color(glb, grass))[1][2], 1.5);
}

TEST(Skins, StayClosedAndInPlaceWhereTwoBlocksAreFlush) {
    const std::string deep = R"("renderDepth": 3, )";
    const Glb glb = bake_text(
        with_meadow(R"("lines": [)" + ground(slab_points, deep) + ", " +
                    ground("[[3, 0], [7, 0], [7, 2], [3, 2]]", deep + R"("properties": {"loose": true}, )") + "]"));
    EXPECT_LT(coplanar_overlap(glb.faces("render")), 1e-5);
    std::vector<Face> block = glb.of_kind("render").at(1).faces;
    // Strips lie in front of the block.
    const double front = extent(faces_of_color(glb, dirt))[1][2];
    std::erase_if(block, [&](const Face& face) { return face.corners[0][2] > front + 1e-4; });
    const Box box = plan_box(block);
    EXPECT_LT(length(box.low - Vec2{3, 0}) + length(box.high - Vec2{7, 2}), 0.003);
    EXPECT_NEAR(volume(block), 4 * 2 * 3, 1e-4);
}

TEST(Skins, NeitherFoldNorSmearNorLeaveGapsOnRandomOutlines) {
    for (int seed = 0; seed < case_count(60); ++seed) {
        Random random(seed);
        const std::string line =
            fmt::format(R"({{"closed": {}, "fill": {}, "strokeWidth": {}, "points": {}}})", random.chance(0.8),
                        seed % 4 != 0, seed % 2 == 0 ? random.real(0.05, 0.5) : 0, random_outline(random));
        SCOPED_TRACE(line);
        const Glb glb = bake_text(with_meadow(R"("lines": [)" + line + "]"));
        EXPECT_LT(coplanar_overlap(glb.faces("render")), 1e-5);
        std::vector<Face> strips;
        double area = 0;
        double smeared = 0;
        for (const auto& [color, width] : {std::pair{grass, 0.4}, {rock, 0.2}}) {
            for (const Face& face : faces_of_color(glb, color)) {
                ASSERT_GT(strips.emplace_back(face).area_vector()[2], 0);
                const Transform to_image = Transform::scaling(1, width) * mapping_of(face);
                area += face.area_vector()[2];
                if (to_image.determinant() >= 0 || to_image.smallest_stretch() < 0.4 || to_image.largest_stretch() > 4)
                    smeared += face.area_vector()[2];
            }
        }
        EXPECT_LT(smeared, 0.03 * area);
        const Geos solid = footprint(glb.faces("collider"));
        const Geos edge = solid.boundary();
        const Geos covered = footprint(strips);
        EXPECT_LT(edge.minus(covered.buffer(0.002)).length(), 0.005 * edge.length());
        EXPECT_EQ(covered.minus(solid.buffer(0.7)).area(), 0);
    }
}

}  // namespace
}  // namespace splinebake::test
