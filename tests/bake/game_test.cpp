#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "support/random.hpp"
#include "support/space.hpp"

namespace splinebake {
namespace {

using namespace test;
using Json = nlohmann::json;

Json facts_of(const GlbNode& node) { return Json::parse(node.extras)["splinebake"]; }

Json raw_node(const Glb& glb, const std::string& name) {
    const Json nodes = Json::parse(glb.json)["nodes"];
    return *std::find_if(nodes.begin(), nodes.end(), [&](const Json& node) { return node["name"] == name; });
}

void expect_at(const Point3& place, Vec3 wanted) {
    EXPECT_LT(length(vec3_of(place) - wanted), 1e-4) << place[0] << ' ' << place[1] << ' ' << place[2];
}

TEST(Game, ARouteIsNeitherSeenNorSolid) {
    const Glb glb = bake_text(
        R"({"lines": [{"name": "lap", "role": "route", "closed": true, "points": [[0, 0], [3, 0], [3, 4, 0]]}]})");
    ASSERT_EQ(glb.nodes.size(), 1U);
    const Json facts = facts_of(glb.of_kind("route").at(0));
    EXPECT_EQ(facts["length"], 12);
    EXPECT_EQ(facts["closed"], true);
    EXPECT_EQ(facts["points"], Json::parse("[[0, 0, 0], [3, 0, 0], [3, 4, 0]]"));
    EXPECT_EQ(facts["corners"].size(), 3U);
}

TEST(Game, AClosedLineIsFittedWithPrefabsThatTurnAlongIt) {
    const Glb glb = bake_text(R"({"prefabs": {"post": {"lines": [{"points": [[0, 0], [0, 1]]}]}},
        "lines": [{"role": "route", "closed": true, "scatterItem": "post", "scatterSpacing": 2.1, "points": [[0, 0], [4, 0], [4, 4], [0, 4]]}]})");
    const std::vector<GlbNode> posts = glb.of_kind("collider");
    ASSERT_EQ(posts.size(), 8U);
    expect_at(posts[3].origin, {4, 2, 0});
    EXPECT_NEAR(extent(posts[3].faces)[0][0], 3, 1e-4);
    EXPECT_THROW(
        bake_text(R"({"lines": [{"scatterItem": "coin", "scatterSpacing": 1e-6, "points": [[0, 0], [9, 0]]}]})"),
        InputError);
}

TEST(Game, AMarkerKeepsItsRotationInJsonAndSvg) {
    for (const Glb& glb :
         {bake_text(R"({"lines": [], "markers": [{"name": "m", "position": [1, 2], "rotation": 60}]})"),
          bake_svg("<rect id='m' data-role='marker' width='9' height='9' transform='rotate(-60)'/>")})
        EXPECT_NEAR(raw_node(glb, "m_marker")["rotation"][2].get<double>(), 0.5, 1e-9);
}

TEST(Game, BodiesKeepTheirNodesAndPivotsInEveryMode) {
    const std::string level = R"({"lines": [{"name": "ground", "points": [[0, 0], [20, 0]]},
        {"name": "flipper", "bodyType": "moving", "pivotPoint": [5.3, 1], "properties": {"kick": 3}, "points": [[5, 1], [8, 1]]},
        {"name": "ledge", "bodyType": "one-way", "crossSection": "round", "points": [[10, 2, 1], [14, 2, 1]]}],
        "prefabs": {"p": {"lines": [{"name": "lift", "bodyType": "moving", "points": [[1, 0], [3, 0]]}]}},
        "instances": [{"prefab": "p", "position": [0, 5], "rotation": 90, "scale": [2, -1]}]})";
    for (const Colliders mode : {Colliders::per_line, Colliders::merged, Colliders::seamless, Colliders::convex}) {
        for (const Engine engine : {Engine::generic, Engine::godot, Engine::godot3, Engine::khr, Engine::unreal}) {
            const Glb glb =
                bake_text(level, {.colliders = mode, .engine = engine, .merge_render = mode == Colliders::seamless});
            std::map<std::string, std::vector<Face>> faces;
            for (const GlbNode& node : glb.nodes) {
                const Json facts = facts_of(node);
                if (!facts.contains("bodyType")) continue;
                const std::string name = facts["name"];
                EXPECT_EQ(facts["bodyType"], name == "ledge" ? "one-way" : "moving");
                expect_at(node.origin, name == "flipper" ? Vec3{5.3, 1, 0}
                                       : name == "ledge" ? Vec3{12, 2, 1}
                                                         : Vec3{0, 9, 0});
                faces[name + node.kind].insert(faces[name + node.kind].end(), node.faces.begin(), node.faces.end());
            }
            expect_at(extent(faces["flippercollider"])[0], {5, 0.95, -0.5});
            expect_at(extent(faces["flipperrender"])[1], {8, 1.05, 0});
            expect_at(extent(faces["liftcollider"])[1], {0.05, 11, 0.5});
            expect_at(extent(faces["ledgecollider"])[1], {14, 2.05, 1.05});
            const std::string body = raw_node(glb, "flipper_body_group").dump();
            EXPECT_EQ(body.find(R"("type":"kinematic")") != std::string::npos, engine == Engine::godot);
            EXPECT_EQ(body.find(R"("isKinematic":true)") != std::string::npos, engine == Engine::khr);
        }
    }
}

TEST(Game, AGroupTurnsAboutInkscapesRotationCentre) {
    const Glb glb = bake_text(
        R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" width="400" height="400">
        <g id="arm" data-body-type="moving" inkscape:transform-center-x="-100" inkscape:transform-center-y="10"><rect id="bar" x="100" y="100" width="200" height="20"/></g></svg>)");
    const auto [low, high] = extent(glb.faces("collider"));
    expect_at(glb.node("arm_group").origin, {low[0], high[1], 0});
    expect_at(glb.node("bar_collider").origin, {low[0], high[1], 0});
}

TEST(Game, ABodyDoesNotSealAnArena) {
    const auto codes = [](const std::string& type) {
        return bake_flat(
                   R"({"lines": [{"role": "arena", "points": [[4, 0], [0, 0], [0, 10], [10, 10], [10, 0], [6, 0]]},
            {"bodyType": ")" +
                   type + R"(", "points": [[3, 0], [7, 0]]}]})")
            .codes();
    };
    EXPECT_EQ(codes("static"), "");
    EXPECT_EQ(codes("moving"), "leak");
    EXPECT_EQ(codes("one-way"), "leak");
    EXPECT_EQ(
        bake_flat(
            R"({"lines": [{"role": "arena", "bodyType": "moving", "closed": true, "points": [[0, 0], [9, 0], [9, 9]]}]})")
            .codes(),
        "leak");
}

TEST(Game, AnUnknownRouteIsRefused) {
    EXPECT_THROW(bake_text(R"({"lines": [{"followRoute": "nowhere", "points": [[0, 0], [1, 0]]}]})"), InputError);
}

/// Each face's line, by the table of surfaces, which must cover all faces in order.
std::vector<std::string> lines_of_faces(const GlbNode& node) {
    std::vector<std::string> names;
    const Json facts = facts_of(node);
    for (const Json& surface : facts.at("surfaces")) {
        EXPECT_EQ(surface["firstTriangle"], names.size());
        names.insert(names.end(), surface["triangleCount"].get<std::size_t>(), surface["name"].get<std::string>());
    }
    EXPECT_EQ(names.size(), node.faces.size());
    return names;
}

TEST(Game, SeamlessUnitesIceWithTheGroundAndTellsThemApart) {
    for (const std::string far :
         {R"({"name": "ground", "points": [[14, 0], [40, 0]]})", R"({"name": "post", "points": [[30, 0], [30, 1]]})"}) {
        const bool lies_on_top = far.find("post") != std::string::npos;
        const std::string level =
            R"({"lines": [{"name": "ground", "points": [[0, 0], [)" + std::string(lies_on_top ? "40" : "10") +
            R"(, 0]]}, {"name": "ice", "properties": {"friction": 0.02}, "points": [[10, 0], [14, 0]]}, )" + far + "]}";
        EXPECT_EQ(bake_text(level, {.colliders = Colliders::merged}).of_kind("collider").size(), 2U);
        const std::vector<GlbNode> colliders = bake_text(level, {.colliders = Colliders::seamless}).of_kind("collider");
        ASSERT_EQ(colliders.size(), 1U);
        EXPECT_EQ(collider_fault(colliders[0].faces), "");
        EXPECT_FALSE(Json::parse(colliders[0].extras).contains("friction"));
        EXPECT_EQ(facts_of(colliders[0])["surfaces"][1]["properties"]["friction"], 0.02);
        const std::vector<std::string> names = lines_of_faces(colliders[0]);
        for (std::size_t index = 0; index < names.size(); ++index) {
            const auto [low, high] = extent({colliders[0].faces[index]});
            EXPECT_EQ(names[index] == "ice", low[0] >= 10 && high[0] <= 14);
        }
    }
}

TEST(Game, TheTopOfAUnitedFloorShowsTheLastLineAtEachPlace) {
    for (int seed = 0; seed < case_count(20); ++seed) {
        Random random(seed);
        Json lines = Json::array();
        std::vector<Box> boxes{{{0, 0}, {10, 10}}};
        while (boxes.size() < 5) {
            const Vec2 corner{static_cast<double>(random.integer(-2, 9)), static_cast<double>(random.integer(-2, 9))};
            boxes.push_back({corner, corner + Vec2{static_cast<double>(random.integer(1, 5)), random.real(1, 5)}});
        }
        for (const auto& [low, high] : boxes) {
            lines.push_back({{"name", std::to_string(lines.size())},
                             {"role", "floor"},
                             {"fill", true},
                             {"closed", true},
                             {"strokeWidth", 0},
                             {"properties", {{"friction", random.integer(0, 2)}}},
                             {"points", {{low.x, low.y}, {high.x, low.y}, {high.x, high.y}, {low.x, high.y}}}});
        }
        const GlbNode floor =
            bake_flat(Json{{"lines", lines}}.dump(), {.colliders = Colliders::seamless}).glb.of_kind("collider").at(0);
        ASSERT_EQ(solid_fault(floor.faces), "") << seed;
        const std::vector<std::string> names = lines_of_faces(floor);
        for (int probe = 0; probe < 50; ++probe) {
            const Vec2 place = random.point(0, 10);
            std::size_t last = boxes.size() - 1;
            while (!boxes[last].overlaps({place, place})) --last;
            for (std::size_t index = 0; index < names.size(); ++index) {
                if (heights_at({floor.faces[index]}, place).empty()) continue;
                ASSERT_EQ(lines[std::stoul(names[index])]["properties"], lines[last]["properties"]) << seed;
            }
        }
    }
}

}  // namespace
}  // namespace splinebake
