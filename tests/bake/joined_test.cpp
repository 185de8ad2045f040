#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include "support/random.hpp"
#include "support/space.hpp"

namespace splinebake {
namespace {

using namespace test;

std::string block(Vec2 low, Vec2 high, const std::string& members = "") {
    return fmt::format(
        R"({{{4} "closed": true, "fill": true, "strokeWidth": 0, "points": [[{0}, {1}], [{2}, {1}], [{2}, {3}], [{0}, {3}]]}})",
        low.x, low.y, high.x, high.y, members);
}

std::vector<GlbNode> colliders_of(const std::vector<std::string>& lines, const BakeOptions& options = {}) {
    return bake_text(fmt::format(R"({{"lines": [{}]}})", fmt::join(lines, ",")), options).of_kind("collider");
}

TEST(Joined, BlocksThatTouchAreOneFlatSolidWithTheFirstsName) {
    for (const double gap : {-0.3, 0.0, 0.0008}) {
        const std::vector<GlbNode> colliders =
            colliders_of({block({0, -1}, {2, 0}, R"("name": "ground",)"),
                          block({2 + gap, -1}, {4, 0}, R"("name": "ice", "properties": {"friction": 0},)")});
        ASSERT_EQ(colliders.size(), 1U) << gap;
        EXPECT_EQ(colliders[0].name, "ground_collider");
        EXPECT_NE(colliders[0].extras.find(R"("name":"ice")"), std::string::npos);
        EXPECT_EQ(collider_fault(colliders[0].faces), "");
        EXPECT_NEAR(volume(colliders[0].faces), 4, 1e-5) << gap;
        EXPECT_NEAR(extent(colliders[0].faces)[1][1], 0, 2e-6) << gap;
    }
}

TEST(Joined, OnlyWhatIsAlikeJoins) {
    const std::string ground = block({0, -1}, {2, 0});
    for (const char* members :
         {R"("depth": 2,)", R"("properties": {"lava": true},)", R"("bodyType": "moving",)", R"("role": "floor",)"})
        EXPECT_EQ(colliders_of({ground, block({2, -1}, {4, 0}, members)}).size(), 2U) << members;
    EXPECT_EQ(colliders_of({ground, block({2.01, -1}, {4, 0})}).size(), 2U);
    const std::vector icy{ground, block({2, -1}, {4, 0}, R"("properties": {"friction": 0},)")};
    EXPECT_EQ(colliders_of(icy, {.engine = Engine::godot}).size(), 1U);
    EXPECT_EQ(colliders_of(icy, {.engine = Engine::khr}).size(), 2U);
    EXPECT_EQ(colliders_of(icy, {.engine = Engine::godot3}).size(), 2U);
}

TEST(Joined, AnInstancesFrictionReachesItsCollider) {
    const Glb glb = bake_text(
        R"({"prefabs": {"slab": {"lines": [{"points": [[0, 0], [1, 0]]}]}}, "instances": [{"prefab": "slab", "properties": {"friction": 0}}]})");
    EXPECT_NE(glb.of_kind("collider").at(0).extras.find(R"("friction")"), std::string::npos);
}

TEST(Joined, WhatTouchesNothingIsStoredAsByPerLine) {
    const std::string level =
        R"({"prefabs": {"ring": {"lines": [{"closed": true, "points": [[-1, -1], [1, -1], [1, 1], [-1, 1]]}]}},
        "instances": [{"prefab": "ring"}, {"prefab": "ring", "scale": 2}, {"prefab": "ring", "position": [9, 0]}]})";
    EXPECT_EQ(glb_bytes(bake(parse_level(level, "a"))),
              glb_bytes(bake(parse_level(level, "a"), {.colliders = Colliders::per_line})));
}

TEST(JoinedProperty, MakesOneColliderOfEachPieceThatGeosFinds) {
    for (int seed = 0; seed < case_count(100); ++seed) {
        Random random(seed);
        std::vector<std::string> lines;
        for (int count = random.integer(2, 25); count > 0; --count) {
            const Vec2 low = random.point(0, 20);
            const Vec2 high = low + random.point(0.2, 1) * random.real(1, 9);
            lines.push_back(random.chance(0.6)
                                ? block(low, high)
                                : fmt::format(R"({{"closed": true, "points": [[{0}, {1}], [{2}, {1}], [{2}, {3}]]}})",
                                              low.x, low.y, high.x, high.y));
        }
        std::vector<Face> apart, joined;
        for (const GlbNode& node : colliders_of(lines, {.colliders = Colliders::per_line}))
            apart.insert(apart.end(), node.faces.begin(), node.faces.end());
        const std::vector<GlbNode> colliders = colliders_of(lines);
        for (const GlbNode& node : colliders) {
            EXPECT_EQ(collider_fault(node.faces), "") << "seed " << seed;
            joined.insert(joined.end(), node.faces.begin(), node.faces.end());
        }
        EXPECT_GE(colliders.size(), footprint(apart).buffer(0.0006).parts().size()) << "seed " << seed;
        EXPECT_LE(colliders.size(), footprint(apart).buffer(0.0004).parts().size()) << "seed " << seed;
        EXPECT_NEAR(front_area(joined), footprint(apart).area(), 0.01) << "seed " << seed;
    }
}

}  // namespace
}  // namespace splinebake
