#include "formats/support.hpp"
#include "formats/write.hpp"
#include "text/paths.hpp"

namespace splinebake {
namespace {

using namespace test;

const std::string pixel =
    "href='data:image/"
    "png;base64,"
    "iVBORw0KGgoAAAANSUhEUgAAAAIAAAACCAIAAAD91JpzAAAAFklEQVR4nGP8v5SBgYGBiYGBgYGBAQAU2QGo4jF1qQAAAABJRU5ErkJggg=='";

std::string image(const std::string& attributes) {
    return "<image width='100' height='100' " + pixel + " " + attributes + "/>";
}

TEST(Values, OneThatIsInvalidIsAnErrorThatShowsHowToKeepIt) {
    EXPECT_TRUE(says(refusal(drawing(square("data-body-type='movng'"))), "setting",
                     R"(data-properties='{"body-type": "movng"}')"));
    EXPECT_TRUE(says(refusal(drawing(square("data-point-heights='3 0'"))), "setting", "lists 2 and the path has 4"));
    EXPECT_TRUE(
        says(refusal(drawing(square()), "-", with_rules({"*: bodyType=jelly"})), "setting", "properties.bodyType"));

    const Level kept = svg(square(R"(data-properties='{"body-type": "movng"}' data-render-depth='1')"),
                           with_rules({"*: properties.bodyType=jelly"}));
    EXPECT_TRUE(kept.warnings.empty());
    EXPECT_EQ(kept.lines[0].settings.properties, (Properties{{"body-type", R"("movng")"}, {"bodyType", R"("jelly")"}}));
    EXPECT_TRUE(svg(square("data-body-type='moving'")).lines[0].settings.properties.empty());
}

TEST(Names, GiveRoutesCutOutsAndInAFlatLevelFloors) {
    const std::string body = "<g id='Routes'>" + square() + "</g><g id='Cut-outs'>" + square() + "</g><g id='Floors'>" +
                             square() + "</g><g inkscape:label='Floor 1'>" + square() + square("id='kitchen_floor'") +
                             "</g>";
    EXPECT_EQ(roles_of(svg(body)), (Words{"route", "cutout", "wall", "wall", "wall"}));
    const Words flat{"route", "cutout", "floor", "wall", "floor"};
    EXPECT_EQ(roles_of(svg(body, {.plane = Plane::xz})), flat);
    EXPECT_EQ(roles_of(parse_level(drawing(body, "data-plane='xz'"), "a.svg")), flat);
    EXPECT_EQ(parse_level(drawing(body, "data-plane='xz'"), "a.svg", {.plane = Plane::xy}).plane, Plane::xy);
    EXPECT_TRUE(says(refusal(drawing(body, "data-plane='zx'")), "setting", "xy or xz"));
}

TEST(Images, TakeRolesButAreSolidOnlyByTheirOwn) {
    const Level level =
        svg("<g id='Spawns'>" + image("x='100'") + "</g>" + image("data-role='marker' y='100'") + "<g id='Walls'>" +
            image("") + image("id='wall-crate'") + "</g><g id='Triggers'>" + image("") + "</g>");
    EXPECT_TRUE(level.warnings.empty());
    EXPECT_EQ(roles_of(level), (Words{"decor", "decor", "wall", "trigger"}));
    ASSERT_EQ(level.markers.size(), 2U);
    EXPECT_TRUE(is_near(level.markers[0].position, {1.5, -0.5}));
    EXPECT_TRUE(is_near(level.markers[1].position, {0.5, -1.5}));
    EXPECT_EQ(roles_of(svg(image(""), with_rules({"image: role=wall"}))), Words{"wall"});
}

TEST(Paint, ThatCannotBeBakedLeavesTheShape) {
    const Level lost = svg("<image href='gone.png' width='30' height='20' data-role='wall'/>");
    EXPECT_TRUE(spans(box_of(lost, 0), {0, 0}, {30, 20}));
    EXPECT_TRUE(says(lost.warnings.at(0), "unsupported", "gone.png"));
    const Level mesh =
        svg("<meshgradient id='m'><meshrow><meshpatch><stop path='l 1,0' stop-color='#0f0'/><stop path='l "
            "0,1'/></meshpatch></meshrow></meshgradient>" +
            square("fill='url(#m)'"));
    EXPECT_EQ(mesh.lines.at(0).fill.value_or(Fill{}).color, (Color{0, 255, 0}));
    EXPECT_TRUE(says(mesh.warnings.at(0), "unsupported", "flat colour"));
    EXPECT_TRUE(svg("<path d='M0 0H9' stroke='red' data-role='route' marker-end='url(#a)' filter='url(#b)'/>")
                    .warnings.empty());
}

TEST(Geometry, InCssBeatsAttributes) {
    const Level level =
        svg(R"x(<style>.rock { r: 50px; cx: var(--x) } path { d: path("M0 0H70V20Z"); width: 9px }</style>)x" +
            square("style='width:400px; y:5px'") +
            "<circle class='rock' cy='100' style='--x: 60px'/><path d='M0 0H1V1Z'/>");
    EXPECT_TRUE(level.warnings.empty());
    EXPECT_TRUE(spans(box_of(level, 0), {0, 5}, {400, 15}));
    EXPECT_TRUE(spans(box_of(level, 1), {10, 50}, {110, 150}));
    EXPECT_TRUE(spans(box_of(level, 2), {0, 0}, {70, 20}));
    EXPECT_TRUE(says(svg(square("style='width:wide'")).warnings.at(0), "bad-value", "width"));
}

TEST(References, AFileAddressIsAPath) {
    const Folder folder;
    const std::string address = "file://" + to_utf8(folder.write("rock.svg", drawing(square("id='r'"))));
    const std::string body = drawing("<use href='" + address + "#r'/>");
    EXPECT_EQ(read_level(folder.write("a.svg", body), {}).lines.size(), 1U);
    EXPECT_TRUE(says(refusal(body, folder / "inner" / "a.svg"), "reference", "outside"));
}

TEST(References, OneThatIsOutOfReachSaysWhereItIs) {
    EXPECT_TRUE(
        says(refusal(R"({"prefabs": {"p": {"lines": [{"name": "r", "role": "route", "points": [[0, 0], [4, 0]]}]}},
        "instances": [{"prefab": "p"}], "lines": [{"followRoute": "r", "points": [[-1, 0], [1, 0]]}]})"),
             "reference", R"(in the instance "p")"));
}

TEST(Slips, AnotherToolsHandleIsNamedByItsSide) {
    for (const auto& [key, meant] : std::map<std::string, std::string>{{"TangentOut", "tangent2"},
                                                                       {"TangentIn", "tangent1"},
                                                                       {"handle_right", "tangent2"},
                                                                       {"outTangent", "tangent2"}})
        EXPECT_TRUE(says(
            json(R"({"lines": [{"points": [[0, 0], {"position": [1, 0], ")" + key + R"(": [1, 1]}]}]})").warnings.at(0),
            "unknown-key", meant));
}

TEST(IdleSettings, AreWarnedOfWithTheReason) {
    for (const auto& [members, reason] : std::map<std::string, std::string>{
             {R"("renderBevel": 0.1)", "no renderDepth"},
             {R"("renderBevel": 0.1, "renderDepth": 1, "crossSection": "round")", "crossSection"},
             {R"("role": "decor", "depth": 2)", "no collider"},
             {R"("sideOffset": 1)", "points of its own"},
             {R"("pivotPoint": [0, 0])", "static"},
             {R"("followSeconds": 2)", "no followRoute"},
             {R"("scatterSpacing": 2)", "no scatterItem"},
             {R"("fillSolid": false)", "no fill"},
             {R"("markerType": "coin")", "no marker"},
             {R"("role": "route", "bodyType": "moving")", "cannot be a body"},
             {R"("resolution": 4, "tolerance": 0.1)", "resolution"},
             {R"("role": "marker", "depth": 2)", "point"}}) {
        const Level level = json(R"({"lines": [{)" + members + R"(, "points": [[0, 0], [1, 0]]}]})");
        ASSERT_FALSE(level.warnings.empty()) << members;
        EXPECT_TRUE(says(level.warnings[0], "no-effect", reason));
    }
    EXPECT_TRUE(
        svg(square("data-role='trigger' data-render-width='1' data-color='red' data-join='round'")).warnings.empty());
}

TEST(IdleSettings, OneThatIsInheritedNeedsOnlyOneLineToActOn) {
    const std::string decor = square("data-role='decor'");
    const Level used = svg("<g data-depth='2'>" + decor + square() + "</g>");
    EXPECT_TRUE(used.warnings.empty());
    std::vector<Diagnostic> losses;
    EXPECT_TRUE(json(write_json(used, losses)).warnings.empty());
    EXPECT_TRUE(says(svg("<g data-depth='2'>" + decor + "</g>" + square()).warnings.at(0), "no-effect", "on any line"));
    EXPECT_TRUE(says(svg(square(), {.flags = {{"--render-bevel", "renderBevel", "1"}}}).warnings.at(0), "no-effect",
                     "--render-bevel"));
}

TEST(Rules, ActOnceOnALevelThatIsConverted) {
    const ReadOptions rules = with_rules({"*: role=decor", ".solid: role=wall"});
    std::vector<Diagnostic> losses;
    const Level once = json(write_json(svg(square("class='solid'") + square(), rules), losses), rules);
    const Level twice = settled(parse_level(write_svg(once, losses), "a.svg", rules));
    for (const Level* level : {&once, &twice}) {
        EXPECT_EQ(roles_of(*level), (Words{"wall", "decor"}));
        EXPECT_TRUE(level->warnings.empty());
    }
    EXPECT_EQ(roles_of(json(write_json(once, losses), with_rules({"*: role=island"}))), (Words{"island", "island"}));
}

}  // namespace
}  // namespace splinebake
