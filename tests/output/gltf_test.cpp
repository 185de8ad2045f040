#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "support/baking.hpp"
#include "support/random.hpp"

namespace splinebake {
namespace {

using namespace test;
using nlohmann::json;

TEST(Gltf, GroupsBecomeParentsAndNamesTellKinds) {
    const Glb glb = bake_svg(
        "<g id='Cave'><path id='rim' stroke='#000' d='M0 0 H200'/><path data-name='rim' stroke='#000' d='M0 9 H200'/>"
        "<path id='x_collider' data-role='decor' d='M0 0 H9 V9'/><circle id='start' data-role='spawn' cx='50' cy='70' "
        "r='20'/></g>");
    EXPECT_EQ(glb.node("rim").kind, "render");
    EXPECT_EQ(glb.node("rim_collider").parent, "Cave_group");
    EXPECT_EQ(json::parse(glb.node("rim_2_collider").extras)["splinebake"]["name"], "rim");
    EXPECT_EQ(glb.node("x_collider_render").kind, "render");
    const GlbNode& start = glb.node("start_marker");
    EXPECT_NEAR(start.origin[0], 0.5, 1e-12);
    EXPECT_NEAR(start.origin[1], -0.7, 1e-12);
    EXPECT_NEAR(json::parse(start.extras)["splinebake"]["radius"].get<double>(), 0.2, 1e-12);
}

TEST(Gltf, PropertiesAndNamesSurviveExactly) {
    const json properties = json::parse(
        R"({"a": null, "b": {}, "c": [], "d": 9007199254740993, "e": "\"extras\":true", "壁": [1, {"f": 0.5}]})");
    const json line{{"name", "\"extras\":true 壁\n"}, {"points", {{0, 0}, {2, 0}}}, {"properties", properties}};
    const Glb glb = bake_text(json{{"lines", {line}}}.dump());
    for (const GlbNode& node : glb.nodes) {
        json extras = json::parse(node.extras);
        EXPECT_EQ(extras["splinebake"]["name"], line["name"]);
        extras.erase("splinebake");
        EXPECT_EQ(extras, properties);
    }
    EXPECT_EQ(glb.nodes.size(), 2U);
}

TEST(Gltf, ColoursAreLinearAndCollidersInvisible) {
    const Glb glb = bake_svg("<rect width='200' height='9' fill='#ff8000' opacity='0.2'/>");
    const json materials = json::parse(glb.json)["materials"];
    const json& seen = materials[glb.faces("render")[0].material];
    EXPECT_EQ(seen["pbrMetallicRoughness"]["baseColorFactor"], json({1, 0.215861, 0, 0.2}));
    EXPECT_EQ(seen["pbrMetallicRoughness"]["metallicFactor"], 0);
    EXPECT_EQ(seen["alphaMode"], "BLEND");
    const json& unseen = materials[glb.faces("collider")[0].material];
    EXPECT_EQ(unseen["pbrMetallicRoughness"]["baseColorFactor"][3], 0);
    EXPECT_EQ(unseen["alphaMode"], "MASK");
}

TEST(Gltf, AnEmptyLevelHasASceneAndNothingEmptyInIt) {
    const json document = json::parse(bake_svg("<g id='nothing'/>").json);
    EXPECT_TRUE(document["scenes"][0].is_object());
    EXPECT_FALSE(document["scenes"][0].contains("nodes"));
    for (const char* key : {"nodes", "meshes", "buffers", "bufferViews", "accessors"})
        EXPECT_FALSE(document.contains(key)) << key;
}

TEST(Gltf, IndicesWidenOnlyPast65535Vertices) {
    const auto collider_index_type = [](int points) {
        std::vector<Vec2> zigzag(points);
        for (int i = 0; i < points; ++i) zigzag[i] = {0.05 * i, 0.001 * (i % 2)};
        const Glb glb = bake_to_glb(level_of({stroked(polyline(zigzag), 0.1, Join::miter)}));
        EXPECT_NEAR(volume(glb.faces("collider")), 0.05 * (points - 1) * 0.1, 0.1);
        return json::parse(glb.json)["accessors"].back()["componentType"];
    };
    EXPECT_EQ(collider_index_type(16383), 5123);
    EXPECT_EQ(collider_index_type(16384), 5125);
}

TEST(Gltf, BytesDoNotDependOnTheThreadCount) {
    Random random(7);
    std::vector<Line> lines;
    lines.reserve(600);
    for (int i = 0; i < 600; ++i) {
        lines.push_back(
            stroked(curve({random.point(0, 3), random.point(0, 3), random.point(0, 3), random.point(0, 3)}), 0.3));
    }
    lines[5].settings.resolution = 4096;
    const std::string alone = glb_bytes(bake(level_of(lines), {.threads = 1}));
    EXPECT_TRUE(alone == glb_bytes(bake(level_of(lines), {.threads = 5}), {.threads = 5}));
}

}  // namespace
}  // namespace splinebake
