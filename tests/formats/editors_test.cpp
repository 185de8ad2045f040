#include "formats/support.hpp"
#include "formats/write.hpp"

// Names and pages, as each drawing program saves them.
namespace splinebake::test {
namespace {

Words names_of(const Level& level) {
    Words names;
    for (const Line& line : level.lines) names.push_back(line.name);
    for (const Marker& marker : level.markers) names.push_back(marker.name);
    return names;
}

TEST(EditorNames, ATitleNamesOnlyAGroupWithNoName) {
    const auto group = [](const std::string& attributes) {
        return "<g " + attributes + "><title> Decor\n 1 </title>" + square() + "</g>";
    };
    const Level named =
        svg(group("") + group("id='svg_4'") + group("id='a' class='layer'"), with_rules({"[label=Decor 1]: depth=2"}));
    EXPECT_EQ(roles_of(named), Words(3, "decor"));
    EXPECT_EQ(named.groups.at(0).name, "Decor 1");
    EXPECT_EQ(named.lines.at(2).settings.depth, 2);
    EXPECT_EQ(roles_of(svg("<title>Arena</title>" + group("inkscape:label='a'") + group("data-name='b'") +
                           group("id='door'") + "<g><rect width='9' height='9'><title>Decor</title></rect></g>")),
              Words(4, "wall"));
}

TEST(EditorNames, EscapesAndAffinitysNamesAreRead) {
    const Level level =
        svg(square("id='my_x5F_door'") + square("id='Gate-2' xmlns:s='http://www.serif.com/' s:id='Gate 2'") +
                square("id='_x31_0_x0020_T_xFC_r_xD83D__xDE00_'") + square("id='tile_x32_y64_x40_y1_x4A_'") +
                square("id='a_x2F_b' data-name='c'") + square("id='_x_x1_xZZ_x5F'"),
            with_rules({"[label=my_door]: depth=2", "[label=Gate 2]: depth=3", "#my_x5F_door: a=1",
                        "[label=my_x5F_door]: a=1", "[label=Gate-2]: a=1"}));
    EXPECT_TRUE(level.warnings.empty());
    EXPECT_EQ(names_of(level),
              (Words{"my_door", "Gate 2", "10 Tür😀", "tile_x32_y64_x40_y1_x4A_", "c", "_x_x1_xZZ_x5F"}));
    EXPECT_EQ(level.lines.at(0).settings.depth, 2);
    EXPECT_EQ(level.lines.at(1).settings.depth, 3);
}

/// Two pages of 400 by 300 pixels, 50 apart, in a drawing whose unit is two pixels.
std::string two_pages() {
    return drawing(
        "<inkscape:page x='0' y='0' width='200' height='150' inkscape:label='one'/>"
        "<inkscape:page x='225' y='0' width='200' height='150' inkscape:label='two'/>"
        "<rect id='sky1' width='227' height='150'/><rect id='sky2' x='225' width='200' height='150'/>"
        "<rect id='both' y='140' width='425' height='10'/><rect id='pit' x='300' y='200' width='9' height='9'/>"
        "<text x='20 30' y='20'>a</text><circle id='spawn' cx='250' cy='50' r='0'/>",
        "viewBox='0 0 200 150'");
}

TEST(Pages, AllAreReadWithAWarningAndEachHasItsBackground) {
    const Level level = parse_level(two_pages(), "a.svg");
    EXPECT_EQ(roles_of(level), (Words{"decor", "decor", "wall", "wall"}));
    EXPECT_TRUE(says(level.warnings.at(0), "several-pages", "--page with a number from 1 to 2 or a label: \"one\""));
}

TEST(Pages, OneIsReadAtItsOwnOrigin) {
    for (const char* page : {"2", "two"}) {
        const Level level = parse_level(two_pages(), "a.svg", {.page = page});
        EXPECT_EQ(names_of(level), (Words{"sky2", "both", "pit", "spawn"}));
        EXPECT_EQ(roles_of(level), (Words{"decor", "wall", "wall"}));
        EXPECT_TRUE(spans(box_of(level, 0), {0, 0}, {400, 300}));
        EXPECT_TRUE(level.warnings.empty());
    }
    const Level first = parse_level(two_pages(), "a.svg", {.page = "1"});
    EXPECT_EQ(names_of(first), (Words{"sky1", "both"}));
    EXPECT_TRUE(says(first.warnings.at(0), "unsupported", "text"));
    const Level centred = parse_level(two_pages(), "a.svg", {.origin = Origin::center, .page = "two"});
    EXPECT_TRUE(spans(box_of(centred, 0), {-200, -150}, {200, 150}));
}

TEST(Pages, AMissingOneIsRefused) {
    EXPECT_TRUE(says(refusal(two_pages(), "a.svg", {.page = "3"}), "setting", "no page \"3\""));
    EXPECT_TRUE(says(refusal(drawing(square()), "a.svg", {.page = "two"}), "setting", "use --page 1"));
    EXPECT_EQ(svg(square(), {.page = "1"}).lines.size(), 1U);
}

TEST(Backgrounds, OneJustShortOfThePageIsDecor) {
    EXPECT_EQ(roles_of(svg("<rect x='-3' width='398' height='296'/><rect width='380' height='300'/>")),
              (Words{"decor", "wall"}));
}

TEST(Backgrounds, ConvertKeepsALargeSlabSolid) {
    std::vector<Diagnostic> losses;
    const Level slab = json(R"({"lines":[{"fill":true,"closed":true,"points":[[0,0],[99,0],[99,99],[0,99]]}]})");
    EXPECT_TRUE(parse_level(write_svg(slab, losses), "a.svg").lines.at(0).fill.value_or(Fill{.solid = false}).solid);
}

testing::AssertionResult warns_once(const Level& level, const std::string& part) {
    if (level.warnings.size() != 1) return testing::AssertionFailure() << level.warnings.size() << " warnings";
    return says(level.warnings[0], "unknown-key", part);
}

TEST(Slips, InARuleGetAWarning) {
    for (const auto& [assignment, part] :
         std::map<std::string, std::string>{{"allow=leak,pnich", "mean \"pinch\""},
                                            {"fillOnTop=true", "part of the drawing"},
                                            {"dash-ofset=1", "part of the drawing"},
                                            {"stroke=red", "part of the drawing"},
                                            {"data-depth=2", "mean \"depth\""},
                                            {"data-kind=door", "prefix"},
                                            {"agentRadius=1", "--agent-radius"},
                                            {"kind=door depth = 2", "comma"},
                                            {"role=marker, markerType=coin depth=2", "comma"},
                                            {"fricton=0.1", "mean \"friction\""}})
        EXPECT_TRUE(warns_once(svg(square(), with_rules({"rect: " + assignment})), part)) << assignment;
    const Level fine =
        svg(square(), with_rules({"rect: allow=pinch, points=5, faction=red, fraction=1, hint=mind the depth"}));
    EXPECT_TRUE(fine.warnings.empty());
}

TEST(Slips, InAFileGetAWarning) {
    EXPECT_TRUE(warns_once(svg(square("data-allow='pnich'")), "mean \"pinch\""));
    EXPECT_TRUE(warns_once(svg(square("data-fill-on-top='true'")), "SVG's own attribute"));
    EXPECT_TRUE(warns_once(svg(square("data-restitusion='1'")), "mean \"restitution\""));
    const auto line = [](const std::string& member) {
        return json(R"({"lines":[{"points":[[0,0],[1,0]],)" + member + "}]}");
    };
    EXPECT_TRUE(warns_once(line(R"("allow":["pnich"])"), "mean \"pinch\""));
    EXPECT_TRUE(warns_once(line(R"("properties":{"Friction":1})"), "mean \"friction\""));
    std::vector<Diagnostic> losses;
    EXPECT_TRUE(parse_level(write_svg(line(R"("properties":{"fillColor":1})"), losses), "a.svg").warnings.empty());
}

}  // namespace
}  // namespace splinebake::test
