#include <clocale>

#include "cli/shell.hpp"
#include "support/baking.hpp"

namespace splinebake::test {
namespace {

const std::string wall = svg_of("<path id='wall' stroke='#000' stroke-width='10' d='M0 0 H300'/>");

TEST_F(Shell, BakesBesideTheInputWithOneSummaryLine) {
    write("a.svg", wall);
    const Ran ran = run("splinebake a.svg");
    EXPECT_EQ(ran.status, 0);
    EXPECT_PRED2(contains, ran.err, "a.svg -> a.glb: 3 x 0.1 m, 1 line (1 wall), 2 render + 12 collider triangles");
    EXPECT_EQ(std::count(ran.err.begin(), ran.err.end(), '\n'), 1);
    EXPECT_NEAR(volume(Glb(read("a.glb")).faces("collider")), 0.3, 1e-5);
    EXPECT_EQ(run("splinebake --quiet bake a.svg -o b.glb").err, "");
    EXPECT_PRED2(contains, run("splinebake bake a.svg -o c.glb --verbose").err, "read ");
}

TEST_F(Shell, GivesTheSameBytesThroughPipesAndFiles) {
    write("a.svg", wall);
    EXPECT_EQ(run("splinebake a.svg -o out/deep/a.glb").status, 0);
    EXPECT_EQ(run("splinebake bake - -o - < a.svg").out, read("out/deep/a.glb"));
    EXPECT_EQ(run("splinebake a.svg -o a.GLTF").status, 0);
    EXPECT_PRED2(contains, read("a.GLTF"), "data:application/octet-stream;base64,");
}

TEST_F(Shell, GivesTheSameBytesInALocaleWithADecimalComma) {
    // Few machines have the locale installed, and a missing one is silently taken for "C".
    const Ran made = run("localedef -i de_DE -f ISO-8859-1 ./de_DE && pwd");
    ASSERT_EQ(made.status, 0) << made.err;
    const std::string folder = made.out.substr(0, made.out.size() - 1);
    const std::string level = "fixtures/iceberg-arena.svg";
    const std::string plain = run("splinebake " + level + " -o -").out;
    EXPECT_TRUE(run("LOCPATH=$PWD LC_ALL=de_DE splinebake " + level + " -o -").out == plain);

    // A game that links the baker may have taken on its user's locale.
    setenv("LOCPATH", folder.c_str(), 1);
    ASSERT_NE(std::setlocale(LC_ALL, "de_DE"), nullptr);
    EXPECT_STREQ(std::localeconv()->decimal_point, ",");
    const std::string embedded = glb_bytes(bake(parse_level(read(level), "a.svg")));
    std::setlocale(LC_ALL, "C");
    unsetenv("LOCPATH");
    EXPECT_TRUE(embedded == plain);
}

TEST_F(Shell, PrintsHelpAndVersion) {
    EXPECT_PRED2(contains, run("splinebake --help").out, "\n  splinebake check arena.svg            find leaks\n");
    EXPECT_PRED2(contains, run("splinebake bake --help").out,
                 "\n  splinebake bake level.svg --fills decor --rule '[stroke=#f00]: role=trigger'\n");
    EXPECT_PRED2(contains, run("splinebake --help").out, "Examples:");
    EXPECT_PRED2(contains, run("splinebake bake --help").out, "--collider-width");
    EXPECT_TRUE(run("splinebake --version").out.starts_with("splinebake 0."));
}

TEST_F(Shell, BadInputNamesItsPlaceAndLeavesTheOlderOutput) {
    write("out.glb", "older");
    write("cut.svg", "<svg>\n<path d='M0 0'\n");
    write("width.svg", "<svg>\n\n<path data-render-width='-1' d='M0 0 H9'/></svg>");
    write("depth.json", "{\"lines\": [\n{\"depth\": 0, \"points\": [[0, 0], [1, 0]]}]}");
    for (const char* place : {"missing.svg: error:", "cut.svg:3", "width.svg:3", "depth.json:2"}) {
        const std::string text = place;
        const Ran ran = run("splinebake -o out.glb " + text.substr(0, text.find(':')));
        EXPECT_EQ(ran.status, 2);
        EXPECT_TRUE(ran.err.starts_with(place)) << ran.err;
        EXPECT_FALSE(contains(ran.err, "\x1b"));
    }
    EXPECT_EQ(read("out.glb"), "older");
}

TEST_F(Shell, BadUsageNamesTheFlag) {
    write("a.svg", wall);
    for (const char* flag : {"--depth 0", "--render-width -1", "--tolerance nan", "--resolution 2.5", "--fills maybe",
                             "--pixels-per-unit 0,5", "--bogus"}) {
        const std::string text = flag;
        const Ran ran = run("splinebake a.svg " + text);
        EXPECT_EQ(ran.status, 2) << flag;
        EXPECT_PRED2(contains, ran.err, text.substr(0, text.find(' ')));
    }
    EXPECT_EQ(run("splinebake").status, 2);
    EXPECT_FALSE(exists("a.glb"));
}

TEST_F(Shell, AFailedWriteLeavesNoTrace) {
    write("out/a.glb", "older");
    const Ran ran = run("ulimit -f 8; splinebake fixtures/platformer.json -o out/a.glb");
    EXPECT_EQ(ran.status, 2);
    EXPECT_PRED2(contains, ran.err, "out/a.glb: error: cannot write");
    EXPECT_EQ(read("out/a.glb"), "older");
    EXPECT_EQ(run("ls -A out").out, "a.glb\n");
}

TEST_F(Shell, NeverOverwritesAnInput) {
    write("a.svg", wall);
    EXPECT_EQ(run("ln -s a.svg link.glb; splinebake a.svg -o link.glb").status, 2);
    EXPECT_EQ(run("splinebake convert a.svg -o ./a.svg").status, 2);
    EXPECT_EQ(read("a.svg"), wall);
}

TEST_F(Shell, AnEmptyLevelWarnsAndBakes) {
    write("a.svg", svg_of(""));
    const Ran ran = run("splinebake a.svg");
    EXPECT_EQ(ran.status, 0);
    EXPECT_PRED2(contains, ran.err, "a.svg: warning: there is nothing to bake");
    EXPECT_TRUE(Glb(read("a.glb")).nodes.empty());
    EXPECT_EQ(run("splinebake a.svg --strict").status, 1);
}

TEST_F(Shell, ConvertedLevelsBakeToTheSameShapes) {
    for (const char* steps : {"splinebake convert fixtures/iceberg-arena.svg -o b.json && splinebake b.json && "
                              "splinebake fixtures/iceberg-arena.svg -o a.glb",
                              "splinebake convert fixtures/platformer.json -o b.svg && splinebake b.svg && splinebake "
                              "fixtures/platformer.json -o a.glb"}) {
        ASSERT_EQ(run(steps).status, 0);
        const Glb original(read("a.glb"));
        const Glb converted(read("b.glb"));
        for (const char* kind : {"render", "collider", "trigger", "marker"}) {
            EXPECT_EQ(converted.of_kind(kind).size(), original.of_kind(kind).size()) << kind;
            EXPECT_NEAR(front_area(converted.faces(kind)), front_area(original.faces(kind)), 0.01) << kind;
        }
    }
}

}  // namespace
}  // namespace splinebake::test
