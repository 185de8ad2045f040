#include "formats/support.hpp"

namespace splinebake::test {
namespace {

TEST(Settings, TheStrongestSourceWins) {
    const std::string text = drawing(square() + "<g data-depth='3'>" + square() + square("data-depth='4'") +
                                         square("id='r' data-depth='4'") + "</g>",
                                     "data-depth='1' data-render-depth='7'");
    const Level level = parse_level(text, "-", {.flags = {{"--depth", "depth", "2"}}, .rules = {"#r: depth=5"}});
    for (int index = 0; index < 4; ++index) {
        EXPECT_EQ(level.lines.at(index).settings.depth, index + 2);
        EXPECT_EQ(level.lines[index].settings.render_depth, 7);
    }
}

TEST(Settings, OnlyTheStrongerOfResolutionAndToleranceIsSet) {
    const Level level = svg(square("data-tolerance='.5'") + square(), {.flags = {{"--resolution", "resolution", "8"}}});
    EXPECT_TRUE(level.lines.at(0).settings.tolerance == 0.5 && !level.lines[0].settings.resolution);
    EXPECT_TRUE(level.lines.at(1).settings.resolution == 8 && !level.lines[1].settings.tolerance);
}

TEST(Settings, OverrideTheStroke) {
    const Line line =
        svg("<g data-allow='pinch'>" +
            square("stroke='red' data-join='Round' data-cap='round' data-color='#00f' data-allow='leak, pinch'") +
            "</g>")
            .lines.at(0);
    EXPECT_TRUE(line.stroke.join == Join::round && line.stroke.cap == Cap::round);
    EXPECT_EQ(line.stroke.color, (Color{0, 0, 255}));
    EXPECT_EQ(line.settings.allow, (Words{"leak", "pinch"}));
}

TEST(Settings, NonsenseIsRefusedWhereItStands) {
    for (const std::string attribute : {"data-depth='0'", "data-render-width='-1'", "data-depth='NaN'",
                                        "data-role='wal'", "data-resolution='1.5'", "data-depth='2m'"}) {
        const Diagnostic error = refusal(drawing("\r\n<g\n  " + attribute + "/>"), "a.svg");
        EXPECT_TRUE(says(error, "setting", attribute.substr(0, attribute.find('='))));
        EXPECT_TRUE(error.location.file == "a.svg" && error.location.line == 3 && error.location.column == 3);
    }
    EXPECT_THROW(validate({.flags = {{"--depth", "depth", "-1"}}}), InputError);
}

TEST(Settings, ADecimalCommaIsReadOrRefused) {
    EXPECT_EQ(svg(square("data-depth='0,125'")).lines.at(0).settings.depth, 0.125);
    EXPECT_EQ(svg(square(), with_rules({"*: depth=2,5, role=decor"})).lines.at(0).settings.depth, 2.5);
    EXPECT_TRUE(says(refusal(drawing(square("data-depth='1,250'"))), "setting", "no comma"));
}

TEST(Properties, KeepTheirTypeAndSlipsAreNamed) {
    const Level level =
        svg("<g data-ice='true'>" +
            square("data-name='n' data-mass='30.5' data-zip='007' data-hole='a\"b' data-colider-width='1'") + "</g>");
    EXPECT_EQ(
        level.lines.at(0).settings.properties,
        (Properties{
            {"ice", "true"}, {"mass", "30.5"}, {"zip", "\"007\""}, {"hole", R"("a\"b")"}, {"colider-width", "1"}}));
    EXPECT_EQ(level.lines[0].name, "n");
    EXPECT_EQ(level.groups.at(0).properties, (Properties{{"ice", "true"}}));
    ASSERT_EQ(level.warnings.size(), 1U);
    EXPECT_TRUE(says(level.warnings[0], "unknown-key", "data-collider-width"));
}

TEST(Roles, ComeFromTheLastRoleWordOfAName) {
    const std::string body = "<g inkscape:label='350_Islands'>" + square() + square("id='arena-TRIGGER2'") +
                             square("id='wallpaper'") + square("id='arena' data-role='decor'") +
                             square("id='ignore_me'") + "</g>";
    EXPECT_EQ(roles_of(svg(body)), (Words{"island", "trigger", "island", "decor"}));
    EXPECT_EQ(roles_of(svg(body, {.name_roles = false})), (Words{"wall", "wall", "wall", "decor", "wall"}));
}

TEST(Roles, EachShapeOfASpawnGroupIsAMarker) {
    const Level level = svg("<g id='Ball_Spawn' transform='scale(2)'><circle cx='50' cy='25' r='10'/>" + square() +
                            "</g>" + square("data-role='marker' data-marker-type='coin'"));
    ASSERT_EQ(level.markers.size(), 3U);
    EXPECT_TRUE(level.lines.empty() && level.markers[0].is_spawn() && level.markers[0].group == 0);
    EXPECT_TRUE(is_near(level.markers[0].position, {1, -0.5}));
    EXPECT_NEAR(level.markers[0].radius, 0.2, 1e-12);
    EXPECT_TRUE(is_near(level.markers[1].position, {0.1, -0.1}) && level.markers[1].radius == 0);
    EXPECT_EQ(level.markers[2].type, "coin");
}

TEST(Fills, FollowTheOptionAndBackgroundsAreDecor) {
    const std::string body =
        "<rect width='100%' height='100%'/><path fill-rule='evenodd' d='M0 0H400V300H0zM9 9h9v9z'/>" +
        square("stroke='red'") + square("data-role='wall'");
    EXPECT_EQ(roles_of(svg(body)), (Words{"decor", "wall", "wall", "wall"}));
    const Level decor = svg(body, {.fills = Fills::decor});
    EXPECT_EQ(roles_of(decor), (Words{"decor", "decor", "wall", "wall"}));
    EXPECT_TRUE(!decor.lines[2].fill.value().solid && decor.lines[3].fill.value().solid);
    const Level ignored = svg(body, {.fills = Fills::ignore});
    ASSERT_EQ(ignored.lines.size(), 2U);
    EXPECT_TRUE(!ignored.lines[0].fill && ignored.lines[1].fill);
}

TEST(Rules, ReachLabelsAttributesIdsAndPaint) {
    const std::string body = "<g inkscape:label='physics:static, old' stroke='red'>" + square("data-role='decor'") +
                             square("stroke='blue' inkscape:label='Bob&apos;s door'") + "</g>" +
                             square("xmlns:game='urn:game' game:kind='ice' id='3rd' fill='#0f0'");
    const auto reached = [&](const std::string& selector) {
        std::string lines;
        for (const Line& line : svg(body, with_rules({selector + ": role=arena"})).lines)
            lines += line.role == Role::arena ? 'x' : '-';
        return lines;
    };
    const std::map<std::string, std::string> cases{{"[label=physics:static, old]", "xx-"},
                                                   {"[inkscape:label^='physics:']", "xx-"},
                                                   {"[label=Bob's door]", "-x-"},
                                                   {"[game|kind=ice]", "--x"},
                                                   {"[game\\:kind]", "--x"},
                                                   {"#3rd, [role=decor]", "x-x"},
                                                   {"[stroke=#f00]", "x--"},
                                                   {"[fill=rgb(0, 255, 0)]", "--x"},
                                                   {"[stroke=none]", "--x"},
                                                   {"g > rect:not([stroke=red])", "-x-"},
                                                   {"*", "xxx"}};
    for (const auto& [selector, wanted] : cases) EXPECT_EQ(reached(selector), wanted) << selector;
}

TEST(Rules, ALaterOneWinsAndMistakesAreNamed) {
    const Level level = svg("<g id='a'>" + square() + "</g>" + square(),
                            with_rules({"*: role=decor", "#a: role=island, dept=2, tag='a, b=c'", "#b: depth=1"}));
    EXPECT_EQ(roles_of(level), (Words{"island", "decor"}));
    EXPECT_EQ(level.lines[0].settings.properties, (Properties{{"dept", "2"}, {"tag", "\"a, b=c\""}}));
    EXPECT_TRUE(says(level.warnings.at(0), "unknown-key", "did you mean \"depth\""));
    EXPECT_TRUE(says(level.warnings.at(1), "unused-rule", "#b"));
    for (const char* rule :
         {"", "role=wall", "#a", ": role=wall", "[a: role=wall", "*: =1", "*: depth=0", "[fill=blurple]: role=wall"}) {
        EXPECT_THROW(validate(with_rules({rule})), InputError) << rule;
    }
}

TEST(Markers, ACircleSavedAsAPathGivesItsRadius) {
    const Level level =
        svg("<g id='Spawns'><path d='M80 100 a20 20 0 1 0 40 0 a20 20 0 1 0 -40 0z'/>" + square() + "</g>");
    EXPECT_NEAR(level.markers.at(0).radius, 0.2, 1e-4);
    EXPECT_EQ(level.markers.at(1).radius, 0);
}

TEST(Rules, AKeyOfTheDrawingIsNotTakenInSilence) {
    EXPECT_TRUE(
        says(svg(square(), with_rules({"rect: visible=false"})).warnings.at(0), "unknown-key", "renderWidth=0"));
}

}  // namespace
}  // namespace splinebake::test
