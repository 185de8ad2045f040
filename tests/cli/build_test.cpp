#include <nlohmann/json.hpp>

#include "cli/shell.hpp"
#include "support/baking.hpp"

namespace splinebake::test {
namespace {

using nlohmann::json;

std::string wall_of(int metres) { return R"({"lines": [{"points": [[0, 0], [)" + std::to_string(metres) + ", 0]]}]}"; }
std::string parts_of(int metres) { return R"({"prefabs": {"wall": )" + wall_of(metres) + "}}"; }
const std::string user_of_parts =
    R"({"imports": ["my parts#1.json"], "instances": [{"prefab": "wall"}], "defaults": {"colour": "red"}})";

double length_of(const std::string& glb) { return extent(Glb(glb).faces("collider"))[1][0]; }

TEST_F(Shell, AFolderIsMirroredAndOneBadLevelStopsNoOther) {
    write("in/a.json", wall_of(2));
    write("in/b.svg", "<svg");
    write("in/deep/c.svg", svg_of("<rect width='200' height='9'/>"));
    write("in/deep/c.json", R"({"source": "c.svg", "lines": [{"points": [[0, 0], [7, 0]]}]})");
    write("in/package.json", R"({"name": "game"})");
    write("in/parts.json", parts_of(1));
    ASSERT_EQ(run("splinebake check in/a.json --outline in/a.outline.json && splinebake preview in/a.json").status, 0);
    const Ran ran = run("splinebake in -o out -j 4");
    EXPECT_EQ(ran.status, 2);
    EXPECT_EQ(run("find out -type f | sort").out, "out/a.glb\nout/deep/c.glb\n");
    EXPECT_EQ(length_of(read("out/deep/c.glb")), 7);
    EXPECT_TRUE(ran.err.find("in/a.json") < ran.err.find("in/b.svg") &&
                ran.err.find("in/b.svg") < ran.err.find("in/deep"))
        << ran.err;
    EXPECT_PRED2(contains, ran.err, "3 levels: 2 baked, 0 up to date, 1 failed");
}

TEST_F(Shell, ABatchNoticesThatAnImportedDrawingHasChanged) {
    write("in/a.svg", "a");
    // FNV-1a of "a".
    write("in/a.json",
          R"({"source": "a.svg", "_sourceHash": "af63dc4c8601ec8c", "lines": [{"points": [[0, 0], [7, 0]]}]})");
    EXPECT_EQ(run("splinebake in -o out --strict").status, 0);
    write("in/a.svg", "b");
    const Ran ran = run("splinebake in -o out");
    EXPECT_PRED2(contains, ran.err, "in/a.json: warning: a.svg has changed since");
    EXPECT_EQ(ran.status, 0);
}

TEST_F(Shell, LevelsThatWouldShareAnOutputAreRefusedFirst) {
    write("in/0.json", wall_of(2));
    write("in/a.json", wall_of(2));
    write("in/a.svg", svg_of(""));
    EXPECT_EQ(run("splinebake in").status, 2);
    EXPECT_EQ(run("splinebake in/0.json in/a.json -o one.glb").status, 2);
    EXPECT_FALSE(exists("in/0.glb") || exists("one.glb"));
}

TEST_F(Shell, OnlyAChangeOfContentOrSettingsRebuilds) {
    write("a.json", user_of_parts);
    write("my parts#1.json", parts_of(2));
    const auto is_skipped = [&](const std::string& command) { return contains(run(command).err, "up to date"); };
    EXPECT_FALSE(is_skipped("splinebake a.json"));
    const std::string clean = read("a.glb");
    const Ran again =
        run("touch -d 2001-01-01 a.glb; touch -d 2002-01-01 a.json; splinebake a.json -j 1 && test a.glb -nt a.json");
    EXPECT_EQ(again.status, 0);
    EXPECT_TRUE(contains(again.err, "up to date") && contains(again.err, "[unknown-key]")) << again.err;
    EXPECT_FALSE(is_skipped("splinebake a.json --force"));
    EXPECT_FALSE(is_skipped("printf X | dd of=a.glb bs=1 seek=700 conv=notrunc; splinebake a.json"));
    EXPECT_FALSE(is_skipped("for stamp in ../cache/*; do echo > $stamp; done; splinebake a.json"));
    EXPECT_EQ(read("a.glb"), clean);
    EXPECT_FALSE(is_skipped("splinebake a.json --depth 3"));
    write("my parts#1.json", parts_of(5));
    EXPECT_FALSE(is_skipped("splinebake a.json --depth 3"));
    EXPECT_EQ(length_of(read("a.glb")), 5);
}

TEST_F(Shell, ACopyOfTheProgramFindsTheCacheAndOtherSourcesWouldNot) {
    write("a.json", wall_of(2));
    EXPECT_PRED2(contains, run("splinebake -q a.json; cp ../bin/splinebake copy; ./copy a.json").err, "up to date");
    const auto identity_of = [&](const std::string& toolchain, const std::string& source) {
        write("list", toolchain + "\na.cpp\n");
        write("a.cpp", source);
        run("cmake -D ROOT=. -D LIST=list -D OUTPUT=out -P " SPLINEBAKE_SOURCE_DIR "/cli/build_identity.cmake");
        return read("out");
    };
    const std::string first = identity_of("gcc", "1");
    EXPECT_NE(identity_of("gcc", "2"), first);
    EXPECT_NE(identity_of("clang", "1"), first);
    EXPECT_EQ(identity_of("gcc", "1"), first);
}

TEST_F(Shell, AFileThatHidesAnIncludedOneRebuilds) {
    write("levels/a.json", user_of_parts);
    write("library/my parts#1.json", parts_of(2));
    ASSERT_EQ(run("splinebake levels/a.json -I library").status, 0);
    write("levels/my parts#1.json", parts_of(5));
    ASSERT_EQ(run("splinebake levels/a.json -I library").status, 0);
    EXPECT_EQ(length_of(read("levels/a.glb")), 5);
}

TEST_F(Shell, AReportOrAnOutlineNeverReplacesALevel) {
    write("a.json", wall_of(2));
    write("b.json", wall_of(3));
    for (const std::string flag : {"--report", "--outline"}) {
        EXPECT_EQ(run("splinebake check " + flag + " a.json b.json").status, 2);
        EXPECT_EQ(run(": > own.json; for twice in 1 2; do splinebake check " + flag + " own.json b.json || exit; done")
                      .status,
                  0);
    }
    EXPECT_EQ(read("a.json"), wall_of(2));
}

TEST_F(Shell, AFlagFromTheConfigFileCanBeTakenBack) {
    write("a.json", R"({"lines": []})");
    write("splinebake.toml", "strict = true");
    EXPECT_EQ(run("splinebake a.json").status, 1);
    EXPECT_EQ(run("splinebake a.json --strict=false").status, 0);
    EXPECT_EQ(run("splinebake a.json --strict=maybe").status, 2);
}

TEST_F(Shell, KilledOrRacingBuildsLeaveOnlyWholeFiles) {
    const std::string bake = "splinebake fixtures/platformer.json --tolerance 0.000001 --force -q -o ";
    ASSERT_EQ(run(bake + "whole.glb").status, 0);
    run("for delay in 0.001 0.004 0.008 0.012 0.02 0.04; do " + bake + "out/a.glb & " + bake +
        "out/a.glb & sleep $delay; kill -9 $!;"
        "test ! -e out/a.glb || cmp out/a.glb whole.glb || touch partial; wait; done");
    EXPECT_FALSE(exists("partial"));
    EXPECT_TRUE(read("out/a.glb") == read("whole.glb"));
}

TEST_F(Shell, TheDocumentedMakefileRebuildsWhatAnImportTouches) {
    write("levels/a.json", user_of_parts);
    write("levels/my parts#1.json", parts_of(2));
    const std::string make = "MAKEFLAGS= make -f " SPLINEBAKE_SOURCE_DIR "/docs/examples/Makefile LEVELS=levels/a.json";
    ASSERT_EQ(run(make).status, 0);
    EXPECT_EQ(run(make + " -q").status, 0);
    write("levels/my parts#1.json", parts_of(5));
    EXPECT_EQ(run("touch -d 2001-01-01 build/a.glb; touch -d 2000-01-01 levels/a.json; " + make).status, 0);
    EXPECT_EQ(length_of(read("build/a.glb")), 5);
    for (const std::string misread : {"b=c.json", "100%.json", "b[1].json"}) {
        write(misread, wall_of(2));
        EXPECT_EQ(run("splinebake '" + misread + "' -o b.glb --depfile b.d").status, 2) << misread;
    }
}

TEST_F(Shell, AConfigFileGivesFlagsAndRulesAndTheCommandLineWins) {
    write("a.svg", svg_of("<path stroke='#f00' stroke-width='10' d='M0 0 H400'/>"));
    write("splinebake.toml", "depth = 2\nresolution = 4\nrules = [\n  '[stroke=#f00]: colliderWidth=0.5', # red\n]\n");
    EXPECT_NEAR(volume(Glb(run("splinebake a.svg -o -").out).faces("collider")), 4, 1e-5);
    EXPECT_NEAR(volume(Glb(run("splinebake a.svg -o - --depth 3 --tolerance 0.01").out).faces("collider")), 6, 1e-5);
    for (const char* bad : {"\ndepht = 2", "\ndepth = -2", "\ndepth = ", "\nstrict = 1"}) {
        write("bad.toml", bad);
        const Ran ran = run("splinebake a.svg --config bad.toml");
        EXPECT_TRUE(ran.status == 2 && ran.err.starts_with("bad.toml:2:")) << ran.err;
    }
}

const std::string awaiting =
    R"(await() { for try in $(seq 600); do grep -q "$1" log && return; sleep 0.05; done; kill $!; exit 1; }
)";

TEST_F(Shell, WatchSeesAMissingImportAndAConfigFileTurnUp) {
    write("a.json", R"({"imports": ["parts/p.json"], "instances": [{"prefab": "wall"}]})");
    write("parts/later", parts_of(4));
    const Ran ran = run(awaiting + R"(splinebake a.json --watch 2> log &
        await 'not found'; mv parts/later parts/p.json; await '4 x 0.1 m'
        echo 'render-width = 0.5' > splinebake.toml; await '4 x 0.5 m'; kill $!)");
    EXPECT_EQ(ran.status, 0) << read("log");
}

TEST_F(Shell, WatchSurvivesABrokenSaveAndSavesByRename) {
    write("a.json", wall_of(2));
    write("longer", wall_of(9));
    const Ran ran = run(awaiting + R"(splinebake a.json --watch 2> log &
        await '2 x 0.1 m'; echo '{' > a.json; await 'error:'; mv longer a.json; await '9 x 0.1 m'; kill $!)");
    EXPECT_EQ(ran.status, 0) << read("log");
    EXPECT_EQ(length_of(read("a.glb")), 9);
}

TEST_F(Shell, WatchRemakesWhatIsDeletedAndThenRests) {
    write("a.json", wall_of(2));
    const Ran ran = run(awaiting + R"(splinebake a.json --watch --outline o.json --report r.json --depfile a.d 2>> log &
        for file in a.glb o.json r.json a.d; do
            await watching; : > log; rm $file; await watching; test -s $file || { kill $!; exit 1; }
        done
        : > log; sleep 0.5; kill $!)");
    EXPECT_EQ(ran.status, 0);
    EXPECT_EQ(read("log"), "");
}

TEST_F(Shell, AReportCountsAndABudgetFails) {
    write("a.json", wall_of(2));
    EXPECT_EQ(run("splinebake a.json --max-triangles 13").status, 1);
    EXPECT_FALSE(exists("a.glb"));
    ASSERT_EQ(run("splinebake a.json --max-triangles 14 --report r.json").status, 0);
    const json file = json::parse(read("r.json"))["files"][0];
    EXPECT_EQ(file["triangles"], (json{{"render", 2}, {"collider", 12}}));
    EXPECT_EQ(file["bytes"], read("a.glb").size());
}

// CI runs this with g++ optimised and with clang under sanitizers. A change that means to alter the output updates it.
TEST_F(Shell, FixturesBakeToPinnedBytes) {
    const std::map<std::string, std::string> pins{
        {"fixtures/iceberg-arena.svg", "1797648418 91416"},
        {"fixtures/platformer.json", "652618669 90176"},
        {"fixtures/platformer.json --render-depth 1 --render-bevel 0.1 --engine unreal", "3105827420 1012748"},
        {"fixtures/platformer-drawing.svg --colliders seamless --engine godot", "2858249468 17944"},
        {"fixtures/race-track.json", "2113698773 42916"},
        {"fixtures/skins/hill.svg", "2971005704 204988"},
        {"fixtures/tracks/figure-of-eight.json --plane xz", "4180735385 1021600"},
        {"fixtures/tracks/marble-run.json --plane xz --colliders convex", "2936918311 2241032"},
    };
    for (const auto& [words, pin] : pins)
        EXPECT_EQ(run("splinebake " + words + " -o - | cksum").out, pin + "\n") << words;
}

TEST_F(Shell, AnImageThatWasRefusedIsADependency) {
    write("level.svg", "<svg><image href='art.png' width='9' height='9'/><rect width='200' height='9'/></svg>");
    ASSERT_EQ(run("mkdir in && mv level.svg in && ln -s ../fixtures/chevrons.png in/art.png").status, 0);
    const std::string bake = "splinebake in/level.svg --depfile level.d";
    EXPECT_PRED2(contains, run(bake).err, "lies outside");
    EXPECT_PRED2(contains, read("level.d"), "in/art.png");
    EXPECT_EQ(run("rm in/art.png && cp fixtures/chevrons.png in/art.png && " + bake + " --strict").status, 0);
    EXPECT_PRED2(contains, read("in/level.glb"), "image/png");
}

TEST_F(Shell, ASceneForGodotIsBakedAgainIfAFileBesideItIsLost) {
    const std::string command = "splinebake fixtures/skins/hill.svg -o game --as tscn --depfile deps.d";
    ASSERT_EQ(run(command).status, 0);
    const std::string image = read("game/hill_files/image1.png");
    EXPECT_NE(read("game/hill.tscn").find("path=\"hill_files/image1.png\""), std::string::npos);
    EXPECT_NE(read("deps.d").find("skins.json"), std::string::npos);
    EXPECT_NE(run(command).err.find("up to date"), std::string::npos);
    ASSERT_EQ(run("rm game/hill_files/image1.png && " + command).status, 0);
    EXPECT_EQ(read("game/hill_files/image1.png"), image);
    EXPECT_NE(run("splinebake fixtures/skins/hill.svg -o - --as tscn").err.find("needs files beside it"),
              std::string::npos);
}

}  // namespace
}  // namespace splinebake::test
