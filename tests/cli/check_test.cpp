#include <nlohmann/json.hpp>

#include "cli/shell.hpp"
#include "support/baking.hpp"

namespace splinebake::test {
namespace {

using nlohmann::json;

const std::string leaking = "fixtures/broken/leaking-arena.svg";

TEST_F(Shell, ALeakFailsCheckAndBakeUnlessWaived) {
    const Ran checked = run("splinebake check " + leaking + " --preview pictures fixtures/iceberg-arena.svg");
    EXPECT_EQ(checked.status, 1);
    EXPECT_PRED2(contains, checked.out, leaking + ":5:5: error: the arena leaks at (13.895, -7.458)");
    EXPECT_EQ(run("ls pictures").out, "leaking-arena.preview.svg\n");
    EXPECT_EQ(run("splinebake " + leaking + " -o a.glb --outline a.json").status, 1);
    EXPECT_FALSE(exists("a.glb") || exists("a.json"));
    for (const char* waiver : {"--no-check", "--allow leak", "--snap 0.12"})
        EXPECT_EQ(run("splinebake " + leaking + " -o a.glb " + waiver).status, 0) << waiver;
    EXPECT_EQ(run("splinebake check fixtures/iceberg-arena.svg --agent-radius 0.25").status, 0);
    EXPECT_EQ(run("splinebake check fixtures/iceberg-arena.svg --agent-radius 0.25 --strict").status, 1);
}

TEST_F(Shell, ReportsAndPreviewsKeepNamesAsText) {
    write(
        "a, 100%.json",
        R"({"lines": [{"name": "<script>&\n::error::%0A", "role": "arena", "points": [[1, 0], [9, 0], [9, 9], [0, 9], [0, 0], [0.5, 0]]}]})");
    const json report = json::parse(run("splinebake check . --format json").out);
    EXPECT_EQ(report["files"][0]["diagnostics"][0]["lines"][0]["name"], "<script>&\n::error::%0A");
    EXPECT_EQ(report["files"][0]["diagnostics"][0]["size"], 0.5);
    const std::string annotation = run("splinebake check a,* --format github").out;
    EXPECT_TRUE(annotation.starts_with("::error file=a%2C 100%25.json,line=1,")) << annotation;
    EXPECT_PRED2(contains, annotation, "&%0A::error::%250A");
    const json result = json::parse(run("splinebake check a,* --format sarif").out)["runs"][0]["results"][0];
    EXPECT_EQ(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "a%2C%20100%25.json");

    const Ran preview = run("splinebake preview a,* -o -");
    EXPECT_EQ(preview.status, 0);
    EXPECT_PRED2(contains, preview.out, "1. leak 0.5 m");
    EXPECT_FALSE(contains(preview.out, "<script"));
    EXPECT_FALSE(parse_level(preview.out, "preview.svg").lines.empty());
}

TEST_F(Shell, SarifKeepsANameAsText) {
    write("a.json",
          R"json({"lines": [{"name": "{0} [a](b)", "role": "island", "points": [[0, 0], [4, 0], [4, 4]]}]})json");
    const json result = json::parse(run("splinebake check a.json --format sarif").out)["runs"][0]["results"][0];
    EXPECT_PRED2(contains, result["message"]["text"], "{{0}} [a] (b)");
}

TEST_F(Shell, AQueryOpensNoFileThatAGltfNames) {
    ASSERT_EQ(run("splinebake fixtures/platformer.json -o a.gltf && splinebake query a.gltf").status, 0);
    json document = json::parse(read("a.gltf"));
    const std::string address = document["buffers"][0]["uri"];
    write("data", address.substr(address.find(',') + 1));
    document["buffers"][0]["uri"] = "a.bin";
    write("b.gltf", document.dump());
    ASSERT_EQ(run("base64 -d data > a.bin").status, 0);
    EXPECT_EQ(run("splinebake query b.gltf").status, 2);
}

TEST_F(Shell, AnOutlineMayStartWithAComment) {
    ASSERT_EQ(run("splinebake check fixtures/iceberg-arena.svg --outline a.json").status, 0);
    write("b.json", "// The first arena\n" + read("a.json"));
    const Ran ran = run(R"(echo '{"op":"inside","point":[7,-4]}' | splinebake query b.json)");
    EXPECT_EQ(ran.out, "{\"inside\":true}\n");
    EXPECT_EQ(ran.err, "");
}

TEST_F(Shell, HiddenDecorIsInTheOutline) {
    write("a.json", R"({"lines": [{"points": [[0, 0], [9, 0]]},
        {"name": "rail", "role": "decor", "visible": false, "points": [[0, 1], [5, 3]]}]})");
    ASSERT_EQ(run("splinebake convert a.json -o a.svg").status, 0);
    for (const std::string level : {"a.json", "a.svg"}) {
        ASSERT_EQ(run("splinebake " + level + " --outline o.json").status, 0);
        EXPECT_EQ(json::parse(read("o.json"))["lines"][1]["points"], json::parse("[[0, 1], [5, 3]]"));
        EXPECT_EQ(Glb(read("a.glb")).nodes.size(), 2U);
    }
}

TEST_F(Shell, QueriesGiveTheSameAnswersFromSourceGltfAndOutline) {
    write("requests", R"({"op":"inside","point":[7.5,-4.4],"radius":0.2}
{"op":"crossings","point":[3,-4],"direction":[1,0]}
{"op":"move","from":[7,7],"to":[8,-30],"radius":0.1}
{"op":"rescue","point":[4.5,-4],"radius":0.3}
{"op":"grow","point":[14,8],"max":3})");
    for (const std::string level : {"iceberg-arena.svg", "platformer.json", "race-track.json"}) {
        const Ran source = run("splinebake query fixtures/" + level + " < requests");
        ASSERT_EQ(source.status, 0) << source.err;
        ASSERT_EQ(
            run("l=fixtures/" + level +
                "; splinebake $l -o a.glb && splinebake $l -o b.gltf --plane xz --colliders merged --outline c.json")
                .status,
            0);
        for (const std::string baked : {"a.glb", "b.gltf", "c.json"})
            EXPECT_EQ(run("splinebake query " + baked + " < requests").out, source.out) << level << ", " << baked;
    }
    EXPECT_EQ(run("head -c 3000 a.glb > cut.glb; splinebake query cut.glb").status, 2);
    EXPECT_EQ(run("splinebake fixtures/platformer.json -o bare.glb --colliders none; splinebake query bare.glb").status,
              2);
}

TEST_F(Shell, RoutesAnswerAlikeFromEveryFile) {
    write("lap.json",
          R"({"version":1,"lines":[{"name":"lap","role":"route","closed":true,"points":[[0,0,0],[9,0,1],[4,5,2]]}]})");
    write("requests", R"({"op":"along","route":"lap","distance":11}
                         {"op":"nearest","route":"lap","point":[1,3,2]})");
    EXPECT_EQ(run("splinebake lap.json -o a.glb --plane xz --outline b.json --world c.world").status, 0);
    const Ran source = run("splinebake query lap.json < requests");
    EXPECT_EQ(source.status, 0) << source.out;
    for (const std::string baked : {"a.glb", "b.json", "c.world"})
        EXPECT_EQ(run("splinebake query " + baked + " < requests").out, source.out) << baked;
}

TEST_F(Shell, QueryAnswersEachLineAsItArrivesAndSurvivesBadOnes) {
    const Ran ran = run(R"(mkfifo to from
        splinebake query fixtures/iceberg-arena.svg < to > from &
        exec 3> to 4< from
        for request in '{"op":"inside","point":[0,0]}' '{"op":"inside","point":[0,0],"raduis":1}' '{"op":"inside","point":[7,-4],"id":"a"}'; do
            echo "$request" >&3; read -r answer <&4; printf '%s\n' "$answer"
        done
        exec 3>&-; wait $!)");
    EXPECT_EQ(ran.status, 2);
    EXPECT_TRUE(ran.out.starts_with("{\"inside\":false}\n{\"error\":") &&
                ran.out.ends_with("{\"id\":\"a\",\"inside\":true}\n"))
        << ran.out;
    EXPECT_PRED2(contains, ran.out, "radius");
}

TEST_F(Shell, TheSwarmStaysInAndKeepsMoving) {
    const Ran ran = run("splinebake check -q fixtures/iceberg-arena.svg --world a.world && swarm a.world 10000 10");
    EXPECT_EQ(ran.status, 0);
    EXPECT_TRUE(ran.out.starts_with("100000 moves") && ran.out.ends_with(" 0 escapes, 0 frozen\n")) << ran.out;
}

TEST_F(Shell, TheSwarmCatchesAMovingPlayer) {
    const Ran ran = run("splinebake check -q fixtures/iceberg-arena.svg --world a.world && swarm --chase a.world");
    EXPECT_EQ(ran.status, 0);
    EXPECT_TRUE(ran.out.starts_with("10000 of 10000 minions arrived")) << ran.out;
}

TEST_F(Shell, TheBallGrowsUntilThePipeHoldsIt) {
    const Ran ran = run("splinebake check -q fixtures/platformer.json --world a.world && growing_ball a.world");
    EXPECT_EQ(ran.status, 0);
    EXPECT_PRED2(contains, ran.out, "stuck at radius 0.45, with 2 contacts");
}

}  // namespace
}  // namespace splinebake::test
