// Doors and zones, from a level's text to the answers of `query`.
#include <gtest/gtest.h>

#include <fstream>

#include "load/worlds.hpp"
#include "output/outline_file.hpp"
#include "output/world_data.hpp"
#include "query/answer.hpp"
#include "support/baking.hpp"

namespace splinebake {
namespace {

const char* const keep = R"({"lines": [
    {"role": "arena", "closed": true, "points": [[0, 0], [10, 0], [10, 6], [0, 6]]},
    {"points": [[5, 0], [5, 2]], "colliderWidth": 0.2}, {"points": [[5, 2.6], [5, 6]], "colliderWidth": 0.2},
    {"name": "gate", "bodyType": "door", "points": [[5, 1.9], [5.05, 2.7]], "properties": {"key": "red"}},
    {"name": "mud", "role": "trigger", "pathCost": 3, "closed": true, "fill": true, "properties": {"deep": true},
     "points": [[1, 1], [4, 1], [4, 4], [3, 2], [1, 4]]},
    {"name": "alarm", "role": "trigger", "closed": true, "fill": true, "points": [[3.5, 0.5], [7, 0.5], [7, 3]]},
    {"name": "ferry", "role": "trigger", "bodyType": "moving", "points": [[1, 1], [4, 1]]},
    {"name": "coin", "role": "pickup", "closed": true, "fill": true, "points": [[8, 1], [8.2, 1], [8, 1.2]]}],
    "markers": [{"name": "start", "type": "spawn", "position": [1, 5]}, {"name": "exit", "position": [9, 5]}]})";

BakedLevel bake_keep(BakeOptions options) {
    options.wants_play_area = true;
    return bake(parse_level(keep, "keep.json", {}), options);
}

runtime::World world_in(const std::string& name, const std::string& bytes) {
    const std::string path = testing::TempDir() + name;
    std::ofstream(path, std::ios::binary) << bytes;
    std::vector<Diagnostic> warnings;
    return runtime::World(load_world(path, {}, {}, warnings));
}

TEST(Zones, AreTheStaticTriggersThatACircleOverlaps) {
    const runtime::World world = world_in("zones.json", keep);
    const auto ask = [&](const char* request) { return answer_query(world, request).json; };
    EXPECT_EQ(ask(R"({"op":"zones","point":[3.9,1.02]})"), R"({"zones":[{"name":"mud","properties":{"deep":true}}]})");
    EXPECT_EQ(ask(R"({"op":"zones","point":[3.9,1.02],"radius":0.3})"),
              R"({"zones":[{"name":"mud","properties":{"deep":true}},{"name":"alarm","properties":{}}]})");
    EXPECT_EQ(ask(R"({"op":"zones","point":[3,3]})"), R"({"zones":[]})");
    EXPECT_TRUE(world.in_zone("alarm", {6.5, 1}).value);
    EXPECT_FALSE(world.in_zone("mud", {6.5, 1}).value);
    EXPECT_EQ(world.in_zone("ferry", {2, 1}).status, SB_NOT_FOUND);
}

TEST(Things, GiveTheSameAnswersFromEveryKindOfFile) {
    const BakedLevel baked = bake_keep({});
    const Outline outline = make_outline(baked.play_area.value_or(PlayArea{}));
    const std::string outline_file = json_object_of(
        [&](JsonWriter& json) { write_outline(baked, outline, flat::things_of(baked, outline, false), json); });
    const auto answers = [](const runtime::World& world) {
        QuerySession session(world);
        std::string all;
        for (const char* door : {R"({"op":"door","name":"gate"})", R"({"op":"door","name":"gate","open":true})"}) {
            for (const char* request : {door, R"({"op":"path","from":[0.5,2],"to":[9,2],"radius":0.2,"closest":true})",
                                        R"({"op":"sweep","from":[4,2.3],"to":[6,2.4],"radius":0.1})",
                                        R"({"op":"zones","point":[4,1],"radius":9})"}) {
                const QueryAnswer answer = answer_query(session, request);
                EXPECT_EQ(answer.error, "");
                all += answer.json + '\n';
            }
        }
        return all;
    };
    const std::string expected = answers(world_in("keep.json", keep));
    EXPECT_EQ(answers(world_in("keep.world", runtime::encode_world(world_data(baked, outline)))), expected);
    EXPECT_EQ(answers(world_in("keep.outline.json", outline_file)), expected);
    EXPECT_EQ(answers(world_in("keep.glb", test::glb_bytes(baked))), expected);
    for (const Engine engine : {Engine::godot, Engine::khr, Engine::unreal})
        EXPECT_EQ(answers(world_in("keep.glb", test::glb_bytes(bake_keep({.engine = engine})))), expected);
}

TEST(Reach, WarnsOfWhatTheAgentCannotGetToWithAllDoorsOpen) {
    const auto out_of_reach = [](double radius) {
        std::string names;
        for (const Diagnostic& each : bake_keep({.agent_radius = radius}).diagnostics) {
            if (each.code == "out-of-reach") names += each.culprits.at(0).name + ' ';
        }
        return names;
    };
    EXPECT_EQ(out_of_reach(0.3), "");
    EXPECT_EQ(out_of_reach(0.31), "exit coin ");
}

}  // namespace
}  // namespace splinebake
