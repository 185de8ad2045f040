#include "formats/support.hpp"
#include "formats/write.hpp"

namespace splinebake::test {
namespace {

const std::filesystem::path skins_folder = std::filesystem::path(SPLINEBAKE_SOURCE_DIR) / "fixtures/skins";

std::string line_wearing(const std::string& skin) {
    return R"("lines": [{"terrainSkin": ")" + skin + R"(", "points": [[0, 0], [1, 0]]}])";
}

TEST(SkinFiles, ComeByImportOrByReferenceWithAllTheirImages) {
    for (const std::string& text :
         {R"({"imports": ["skins.json"], )" + line_wearing("meadow") + "}",
          "{" + line_wearing("skins.json#meadow") + "}", drawing(square("data-terrain-skin='skins.json#meadow'"))}) {
        const Level level = parse_level(text, skins_folder / "level", {});
        EXPECT_TRUE(level.warnings.empty());
        EXPECT_EQ(level.skins.at(level.lines.at(0).skin).edges.size(), 2U);
        EXPECT_EQ(level.textures.size(), 10U);
        EXPECT_EQ(level.sources.size(), 12U);
        for (const auto write : {write_json, write_svg}) {
            std::vector<Diagnostic> losses;
            EXPECT_EQ(parse_level(write(level, losses), skins_folder / "again", {}).textures.size(), 10U);
        }
    }
    EXPECT_TRUE(parse_level(R"({"imports": ["skins.json"]})", skins_folder / "level", {}).textures.empty());
}

TEST(SkinFiles, ALevelsOwnSkinSurvivesConvert) {
    std::vector<Diagnostic> losses;
    const Level level =
        json(write_json(json(R"({"skins": {"ice": {"edges": [{"facing": [130, -130], "metallic": 0.5}]}}, )" +
                             line_wearing("ice") + "}"),
                        losses));
    const SkinEdge& edge = level.skins.at(level.lines.at(0).skin).edges.at(0);
    EXPECT_EQ(edge.facing_span, 100);
    EXPECT_EQ(edge.material.shading.metallic, 0.5);
}

TEST(SkinFiles, AnSvgNamesTheFileOfASkinOrWarnsOfItsLoss) {
    const std::string text = R"({"skins": {"ice": {}}, )" + line_wearing("ice") + "}";
    std::vector<Diagnostic> losses;
    EXPECT_NE(write_svg(parse_level(text, "cave.json", {}), losses).find("\"cave.json#ice\""), std::string::npos);
    EXPECT_TRUE(losses.empty());
    for (const char* name : {"-", "cave.txt"}) {
        losses.clear();
        EXPECT_EQ(write_svg(parse_level(text, name, {}), losses).find("terrain-skin"), std::string::npos);
        ASSERT_EQ(losses.size(), 1U);
        EXPECT_EQ(losses[0].code, "lossy");
    }
}

TEST(SkinFiles, FaultsAreLocated) {
    const auto fault = [](const std::string& skin, const std::string& name = "ice") {
        return refusal("{" + line_wearing(name) + ",\n" + R"("skins": {"ice": )" + skin + "}}");
    };
    EXPECT_TRUE(says(fault("{}", "ise"), "reference", "did you mean \"ice\""));
    EXPECT_TRUE(says(fault(R"({"fill": "gone.png"})"), "reference", "gone.png"));
    EXPECT_EQ(fault(R"({"fill": "gone.png"})").location.line, 2);
    EXPECT_TRUE(says(fault(R"({"edges": [{"width": 0}]})"), "setting", "skins.ice.edges[0].width"));
    EXPECT_TRUE(says(fault(R"({"edges": [{"facing": [1]}]})"), "type", "two angles"));
    EXPECT_TRUE(says(refusal(drawing(square("data-terrain-skin='skins.json#desert'")), skins_folder / "a.svg"),
                     "reference", "desert"));
}

TEST(SkinFiles, AWordThatNamesNoneIsAnError) {
    EXPECT_TRUE(says(refusal(drawing(square("data-terrain-skin='swamp'"))), "reference", "unknown skin"));
    EXPECT_TRUE(says(refusal(drawing(square("data-fill-texture='mossy'"))), "reference", "is not found"));
}

}  // namespace
}  // namespace splinebake::test
