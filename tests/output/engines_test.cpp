#include <gtest/gtest.h>

#include <map>

#include <nlohmann/json.hpp>
#include <regex>
#include <set>

#include "support/baking.hpp"
#include "support/random.hpp"

namespace splinebake {
namespace {

using namespace test;
using nlohmann::json;

const std::string level = R"({"lines": [
    {"name": "stone_col", "properties": {"friction": 0.1, "restitution": 0.5}, "points": [[0, 0], [4, 0], [4, 4]]},
    {"name": "Wheel.壁_wheel_2", "renderWidth": 0, "points": [[0, 1], [2, 1]]},
    {"name": "gate", "role": "trigger", "closed": true, "colliderWidth": 0, "points": [[6, 0], [9, 0], [7, 1], [6, 3]]}]})";

json node_named(const json& document, const std::string& name) {
    for (const json& node : document["nodes"]) {
        if (node["name"] == name) return node;
    }
    throw std::runtime_error("no node is named " + name);
}

TEST(Colliders, AbuttingPiecesMergeIntoOneBoxButOnlyWithTheirLike) {
    const std::string floor =
        R"({"lines": [{"points": [[0, 0], [1, 0]]}, {"points": [[1, 0], [2, 0]]}, {"points": [[2.0005, 0], [3, 0]]},
        {"depth": 2, "points": [[3, 0], [4, 0]]}, {"properties": {"friction": 0}, "points": [[-1, 0], [0, 0]]}]})";
    const std::vector<GlbNode> colliders = bake_text(floor, {.colliders = Colliders::merged}).of_kind("collider");
    ASSERT_EQ(colliders.size(), 3U);
    // Four sides for each of the three lines, and two ends.
    EXPECT_EQ(colliders[0].faces.size(), 2U * (4 * 3 + 2));
    EXPECT_EQ(collider_fault(colliders[0].faces), "");
    EXPECT_NEAR(volume(colliders[0].faces), 0.3, 1e-5);
    EXPECT_NEAR(volume(colliders[1].faces), 0.2, 1e-5);
    EXPECT_EQ(json::parse(colliders[2].extras)["friction"], 0);
}

TEST(Colliders, NoneKeepsRibbonsAndTriggers) {
    const Glb glb = bake_text(level, {.colliders = Colliders::none});
    EXPECT_EQ(glb.nodes.size(), 2U);
    EXPECT_TRUE(glb.of_kind("collider").empty());
}

TEST(Colliders, ConvexPiecesTileTheCollider) {
    for (int seed = 0; seed < case_count(40); ++seed) {
        Random random(seed);
        Line line = stroked(curve({random.point(0, 3), random.point(0, 3), random.point(0, 3), random.point(0, 3)}),
                            random.real(0.1, 1), Join::round, Cap::round);
        line.settings.tolerance = 0.004;
        if (seed % 2 == 0) line.fill = Fill{};
        const std::size_t most = random.integer(3, 9);
        const std::vector<Face> whole = bake_to_glb(level_of({line})).faces("collider");
        const Glb cut = bake_to_glb(level_of({line}), {.colliders = Colliders::convex, .max_convex_vertices = most});
        for (const GlbNode& piece : cut.of_kind("collider")) {
            ASSERT_EQ(collider_fault(piece.faces), "") << "seed " << seed;
            ASSERT_LE(piece.faces.size(), 4 * most - 4) << "seed " << seed;
            for (const Face& face : piece.faces) {
                const Point3 normal = face.area_vector();
                const auto height = [&](const Point3& p) {
                    return (p[0] - face.corners[0][0]) * normal[0] + (p[1] - face.corners[0][1]) * normal[1];
                };
                for (const Face& other : piece.faces) ASSERT_LE(height(other.corners[1]), 0) << "seed " << seed;
            }
        }
        ASSERT_NEAR(front_area(cut.faces("collider")), front_area(whole), 1e-9) << "seed " << seed;
        ASSERT_NEAR(footprint(cut.faces("collider")).area(), front_area(whole), 1e-9) << "seed " << seed;
    }
    EXPECT_EQ(bake_svg("<path d='M0 0 H300 V100 H100 V300 H0'/>").of_kind("collider").size(), 1U);
    EXPECT_EQ(bake_text(svg_of("<path d='M0 0 H300 V100 H100 V300 H0'/>"), {.colliders = Colliders::convex})
                  .of_kind("collider")
                  .size(),
              2U);
}

TEST(Colliders, ACoarserToleranceLeavesTheRibbonAlone) {
    const std::string circle = "<circle r='300' fill='none' stroke='#000' stroke-width='20' ";
    const Glb fine = bake_svg(circle + "/>");
    const Glb coarse = bake_svg(circle + "data-collider-tolerance='0.025'/>");
    EXPECT_EQ(coarse.faces("render").size(), fine.faces("render").size());
    EXPECT_LT(4 * coarse.faces("collider").size(), fine.faces("collider").size());
}

TEST(Engines, GodotGetsOmiBodiesAndConvexTriggers) {
    const json document = json::parse(bake_text(level, {.engine = Engine::godot}).json);
    const json wall = node_named(document, "stone_col_collider");
    const json& collider = wall["extensions"]["OMI_physics_body"]["collider"];
    EXPECT_EQ(document["extensions"]["OMI_physics_shape"]["shapes"][collider["shape"].get<int>()],
              (json{{"type", "trimesh"}, {"trimesh", {{"mesh", wall["mesh"]}}}}));
    EXPECT_EQ(document["extensions"]["OMI_physics_body"]["physicsMaterials"][collider["physicsMaterial"].get<int>()],
              (json{{"staticFriction", 0.1}, {"dynamicFriction", 0.1}, {"restitution", 0.5}}));
    const json gate = node_named(document, "gate_body_group");
    EXPECT_EQ(gate["extensions"]["OMI_physics_body"]["trigger"]["nodes"], gate["children"]);
    EXPECT_EQ(gate["children"].size(), 2U);
    EXPECT_EQ(document["extensionsUsed"], (json{"OMI_physics_body", "OMI_physics_shape"}));
}

TEST(Engines, KhrNamesMeshesAndHulls) {
    const json document = json::parse(bake_text(level, {.engine = Engine::khr}).json);
    const json wall = node_named(document, "stone_col_collider");
    EXPECT_EQ(wall["extensions"]["KHR_physics_rigid_bodies"]["collider"],
              (json{{"geometry", {{"mesh", wall["mesh"]}}}, {"physicsMaterial", 0}}));
    EXPECT_EQ(node_named(
                  document,
                  "gate_piece0_trigger")["extensions"]["KHR_physics_rigid_bodies"]["trigger"]["geometry"]["convexHull"],
              true);
}

TEST(Engines, NamesAreSafeAndGiveNoOrdersByAccident) {
    const Glb godot = bake_text(level, {.engine = Engine::godot3});
    EXPECT_EQ(godot.node("stone_col_render").kind, "render");
    EXPECT_EQ(json::parse(godot.node("Wheel__wheel_2_collider-colonly").extras)["splinebake"]["name"],
              "Wheel.壁_wheel_2");

    const Glb unreal = bake_text(level, {.engine = Engine::unreal});
    std::set<std::string> names;
    for (const GlbNode& node : unreal.nodes) EXPECT_TRUE(names.insert(node.name).second) << node.name;
    for (const GlbNode& piece : unreal.of_kind("collider")) {
        ASSERT_TRUE(piece.name.starts_with("UCX_"));
        EXPECT_EQ(unreal.node(piece.name.substr(4, piece.name.rfind('_') - 4)).kind, "render");
    }
}

const std::string awkward_names = R"({"lines": [
    {"name": "col1", "role": "decor", "points": [[0, 5], [4, 5]]}, {"name": "OCC.001", "role": "decor", "points": [[0, 6], [4, 6]]},
    {"name": "a.convcol", "role": "decor", "points": [[0, 7], [4, 7]]}, {"name": "wall", "points": [[0, 0], [2, 1], [4, 0], [6, 1]]},
    {"name": "Wall_01", "points": [[0, 3], [4, 3]]}, {"name": "UCX", "role": "trigger", "points": [[0, 9], [4, 9], [4, 12]]}]})";

TEST(Engines, NoMeshIsAnOrderOnceGodotHasPrefixedIt) {
    const std::regex order(R"([-_.](col|convcol|occ)[\d_. ]*$)", std::regex::icase);
    for (const Engine engine : {Engine::generic, Engine::godot}) {
        const json document = json::parse(bake_text(awkward_names, {.engine = engine}).json);
        for (const json& mesh : document["meshes"])
            EXPECT_FALSE(std::regex_search("level_" + mesh["name"].get<std::string>(), order)) << mesh["name"];
        EXPECT_TRUE(node_named(document, "col1").contains("mesh"));
    }
}

TEST(Engines, UnrealGivesEachPieceToItsOwnLine) {
    for (const bool merges : {false, true}) {
        const Glb glb = bake_text(awkward_names, {.engine = Engine::unreal, .merge_render = merges});
        const auto mesh_named = [&](const std::string& name) {
            const std::regex same(name, std::regex::icase);
            return std::find_if(glb.nodes.begin(), glb.nodes.end(),
                                [&](const GlbNode& node) { return std::regex_match(node.name, same); });
        };
        // Unreal tries the whole name after the prefix, and then the name without its number.
        std::map<std::string, double> areas;
        for (const GlbNode& piece : glb.nodes) {
            if (!piece.name.starts_with("UCX_")) continue;
            auto owner = mesh_named(piece.name.substr(4));
            if (owner == glb.nodes.end()) owner = mesh_named(piece.name.substr(4, piece.name.rfind('_') - 4));
            ASSERT_NE(owner, glb.nodes.end()) << piece.name;
            areas[owner->name] += front_area(piece.faces);
        }
        ASSERT_EQ(areas.size(), 3U);
        for (const auto& [name, area] : areas) EXPECT_NEAR(area, footprint(glb.node(name).faces).area(), 1e-4) << name;
        EXPECT_EQ(glb.node("line_UCX_trigger").kind, "trigger");
        EXPECT_EQ(glb.of_kind("render").size(), merges ? 3U : 5U);
    }
}

const std::string instances =
    R"({"prefabs": {"bar": {"lines": [{"points": [[0, 0], [2, 0]]}, {"color": "red", "role": "decor", "points": [[0, 0], [0, 1]]}]}},
    "instances": [{"prefab": "bar", "position": [5, 1], "rotation": 90, "scale": 2}, {"prefab": "bar", "scale": [-1, 1]}], "markers": [{"name": "m", "position": [1, 2]}]})";

TEST(Engines, ScaleGoesIntoVerticesForPhysicsImporters) {
    const Glb glb = bake_text(instances, {.engine = Engine::godot});
    for (const json& node : json::parse(glb.json)["nodes"].get<std::vector<json>>())
        EXPECT_FALSE(node.contains("scale"));
    EXPECT_NEAR(volume(glb.faces("collider")), 0.8 + 0.2, 1e-5);
}

TEST(Engines, AFlatLevelStandsOnTheGround) {
    const Glb glb = bake_to_glb(parse_level(instances, "level", {.plane = Plane::xz}));
    const auto [low, high] = extent(glb.of_kind("collider")[0].faces);
    const std::array<double, 6> expected{4.9, 0, -5, 5.1, 1, -1};
    for (std::size_t i = 0; i < 6; ++i) EXPECT_NEAR((i < 3 ? low : high)[i % 3], expected[i], 1e-5);
    EXPECT_NEAR(volume(glb.faces("collider")), 1, 1e-5);
    for (const Face& face : glb.faces("render"))
        EXPECT_TRUE(face.area_vector()[1] > 0 && face.normals[0] == (Point3{0, 1, 0}));
    EXPECT_EQ(glb.node("m_marker").origin, (Point3{1, 0, -2}));
}

TEST(Engines, MergedRenderIsOneMeshForEachMaterialInTheSamePlace) {
    const Glb apart = bake_text(instances);
    const Glb merged = bake_text(instances, {.merge_render = true, .chunk_size = 1000}, {.unlit = true});
    EXPECT_EQ(merged.of_kind("render").size(), 2U);
    for (const char* kind : {"render", "collider"}) {
        EXPECT_NEAR(front_area(merged.faces(kind)), front_area(apart.faces(kind)), 1e-4);
        EXPECT_LT(footprint(merged.faces(kind)).minus(footprint(apart.faces(kind))).area(), 1e-4);
    }
    EXPECT_EQ(json::parse(merged.json)["materials"][0]["extensions"], json::parse(R"({"KHR_materials_unlit": {}})"));
}

TEST(Textures, AreEmbeddedOnceAndTileAClosedLineWithoutASeam) {
    const Level track = read_level(SPLINEBAKE_SOURCE_DIR "/fixtures/race-track.json");
    ASSERT_EQ(track.textures.size(), 1U);
    EXPECT_EQ(track.sources.back().filename(), "chevrons.png");
    const std::string bytes = glb_bytes(bake(track));
    EXPECT_NE(bytes.find(track.textures[0].bytes), std::string::npos);
    const Glb glb(bytes);
    double repeats = 0;
    for (const Face& face : glb.node("outer").faces)
        repeats = std::max({repeats, face.uvs[0].x, face.uvs[1].x, face.uvs[2].x});
    EXPECT_NEAR(repeats, std::round(front_area(glb.node("outer").faces) / 0.5), 1e-4);
    EXPECT_THROW(parse_level(R"({"lines": [{"texture": "platformer.json", "points": [[0, 0], [1, 0]]}]})",
                             SPLINEBAKE_SOURCE_DIR "/fixtures/a.json"),
                 InputError);
}

/// The faces of one line, 0.6 m wide, with a texture that repeats each metre.
std::vector<Face> textured(const std::string& members) {
    const std::string text =
        R"({"lines": [{"texture": "chevrons.png", "uvLength": 1, "renderWidth": 0.6, )" + members + "}]}";
    return Glb(glb_bytes(bake(parse_level(text, SPLINEBAKE_SOURCE_DIR "/fixtures/a.json")))).faces("render");
}

TEST(Textures, AreNotShearedAlongASpanByItsCorners) {
    int checked = 0;
    for (const Face& face :
         textured(R"("join": "miter", "closed": true, "points": [[0, 0], [4, 0], [4, 3], [0, 3]])")) {
        const auto mean = [&](int axis) {
            return (face.corners[0][axis] + face.corners[1][axis] + face.corners[2][axis]) / 3;
        };
        if (mean(1) > 0.3 || mean(0) < 0.5 || mean(0) > 3.5) continue;
        for (std::size_t i = 0; i < 3; ++i, ++checked) EXPECT_NEAR(face.uvs[i].x, face.corners[i][0], 1e-5);
    }
    EXPECT_EQ(checked, 6);
}

TEST(Textures, PassOverThemselvesWhereALineCrosses) {
    const std::vector<Face> faces = textured(R"("points": [[0, 0], [6, 0], [6, 3], [3, 3], [3, -3]])");
    std::map<double, std::vector<Face>> by_height;
    for (const Face& face : faces) {
        by_height[face.corners[0][2]].push_back(face);
        for (std::size_t i = 0; i < 3; ++i) {
            const auto& [a, b] = std::pair{face.corners[i], face.corners[(i + 1) % 3]};
            EXPECT_LT(std::abs(face.uvs[i].x - face.uvs[(i + 1) % 3].x), std::hypot(a[0] - b[0], a[1] - b[1]) + 0.31);
        }
    }
    EXPECT_GT(by_height.size(), 1U);
    for (const auto& [height, layer] : by_height) EXPECT_NEAR(front_area(layer), footprint(layer).area(), 1e-6);
}

}  // namespace
}  // namespace splinebake
