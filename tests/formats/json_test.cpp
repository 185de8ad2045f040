#include "formats/support.hpp"

namespace splinebake::test {
namespace {

std::string with_line(const std::string& members) { return "{\"lines\": [\n{" + members + "}]}"; }

const char* const icebergs = R"({"$schema": "s", "source": "a.svg", "defaults": {"depth": 2},
    "prefabs": {
      "berg": {"lines": [{"name": "ice", "closed": true, "points": [[0, 0], [1, 0], [0, 1]]}],
               "markers": [{"type": "coin", "position": [1, 0], "radius": 0.5}]},
      "pair": {"instances": [{"prefab": "berg", "properties": {"hp": [1, {"a": null}]}}, {"prefab": "berg", "scale": [-1, 1]}]}},
    "instances": [{"prefab": "pair", "position": [10, 0, 4], "rotation": 90, "scale": 2},
                  {"prefab": "berg", "name": "deep", "depth": 5}]})";

TEST(Json, PointsComeInEverySpelling) {
    const Level level = json(with_line(
        R"(/* Unity */ "Name": "\u58c1\ud83d\ude00", "Color": {"r": 1, "g": 0, "b": 0}, "Fill": true, "Points": [
        [1, 2], {"x": 3, "y": 4}, // bare
        {"Position": {"x": 5, "y": 6, "z": 7}, "Tangent1": [-1, 0], "tangent2": [1, 0, 2], "width": 3},
        {"position": [8, 9], "tangent1": [1, 1], "curved": false},],)"));
    const Line& line = level.lines.at(0);
    EXPECT_EQ(line.name, "壁😀");
    EXPECT_TRUE(line.stroke.width == 0.1 && line.stroke.join == Join::round && !line.settings.render_width);
    EXPECT_EQ(line.fill.value().color, (Color{255, 0, 0}));
    const Subpath& subpath = line.path.at(0);
    EXPECT_EQ(subpath.knots.at(1).position, (Vec2{3, 4}));
    EXPECT_EQ(subpath.knots.at(2).arriving, (Vec2{-1, 0}));
    EXPECT_EQ(subpath.knots.at(3).arriving, Vec2{});
    EXPECT_EQ(subpath.profile, (std::vector<KnotProfile>{{}, {}, {3, 7, 0, 2}, {}}));
    EXPECT_TRUE(level.warnings.empty());
}

TEST(Json, InstancesShareLinesUnlessSettingsDiffer) {
    const Level level = json(icebergs);
    ASSERT_EQ(level.placed.size(), 3U);
    ASSERT_EQ(level.lines.size(), 2U);
    EXPECT_EQ(level.placed[0].line, level.placed[1].line);
    EXPECT_TRUE(level.lines[0].settings.depth == 2 && level.lines[1].settings.depth == 5 &&
                level.lines[0].path[0].profile.empty());
    EXPECT_TRUE(is_near(box_of(level, 1).low, {8, -2}));
    EXPECT_EQ(level.groups.z(level.placed[1].group), 4);
    EXPECT_EQ(level.groups.at(1).properties.at("hp"), R"([1,{"a":null}])");
    EXPECT_TRUE(level.groups[0].name == "pair" && level.groups[1].parent == 0 && level.warnings.empty());
    const Marker& coin = level.markers.at(0);
    EXPECT_TRUE(is_near(coin.position, {10, 2}));
    EXPECT_TRUE(coin.type == "coin" && coin.radius == 1 && coin.z == 4);
}

TEST(Json, RulesSeeInstancesAndPrefabsAsAncestors) {
    const Level level =
        json(icebergs, with_rules({"#pair [label=ice]: role=island", "#deep [stroke=#808080]: role=decor",
                                   "[role=marker]: role=ignore"}));
    EXPECT_EQ(roles_of(level), (Words{"island", "decor"}));
    EXPECT_TRUE(level.markers.empty());
    ASSERT_EQ(level.warnings.size(), 1U);
    EXPECT_TRUE(says(level.warnings[0], "no-effect", "depth"));
}

TEST(Json, TypeErrorsGiveTheirPlaceAndPath) {
    const Diagnostic error = refusal(with_line(R"("name": "é", "points": [[0, 0], [1, "2"]])"));
    EXPECT_TRUE(says(error, "type", "lines[0].points[1][1] is the string \"2\""));
    EXPECT_TRUE(error.location.line == 2 && error.location.column == 38);
    EXPECT_TRUE(says(refusal(with_line(R"("points": [[0]])")), "type", "lines[0].points[0]"));
    EXPECT_TRUE(says(refusal(with_line(R"("depth": 0, "points": [])")), "setting", "lines[0].depth"));
    EXPECT_TRUE(says(refusal(with_line(R"("pionts": [])")), "type", "pionts"));
    EXPECT_TRUE(says(refusal(with_line(R"("points": [[NaN, 0]])")), "syntax", "NaN"));
    EXPECT_TRUE(says(refusal(R"({"lines": 1, "version": 2})"), "version", "update"));
    EXPECT_TRUE(
        says(refusal(R"({"prefabs": {"rock": {}}, "instances": [{"prefab": "rok"}]})"), "reference", "\"rock\""));
}

TEST(Json, MistakesThatLeaveALevelWarn) {
    const Level level = json(with_line(R"("renderWidht": 1, "points": [[0, 0]])"));
    EXPECT_TRUE(says(level.warnings.at(0), "unknown-key", "did you mean \"renderWidth\""));
    EXPECT_TRUE(says(level.warnings.at(1), "empty-line", "lines[0].points"));
    EXPECT_TRUE(level.lines.empty());
}

TEST(Json, EveryTruncationIsRefused) {
    const std::string text = icebergs;
    for (std::size_t size = 0; size < text.size(); ++size) EXPECT_THROW(json(text.substr(0, size)), InputError) << size;
}

TEST(Json, CyclesAreRefused) {
    EXPECT_TRUE(
        says(refusal(R"({"prefabs": {"a": {"instances": [{"prefab": "b"}]}, "b": {"instances": [{"prefab": "a"}]}}})"),
             "cycle", "prefab"));
    EXPECT_TRUE(says(refusal(R"({"groups": {"a": {"group": "a"}}, "lines": [{"group": "a", "points": []}]})"), "cycle",
                     "group"));
}

TEST(Json, ARotationMayBeUnitysEulerAnglesOrQuaternion) {
    const auto turned = [](const std::string& rotation) {
        return R"({"prefabs": {"p": {"lines": [{"points": [[0, 0], [1, 0]]}]}}, "instances": [{"prefab": "p", "rotation": )" +
               rotation + "}]}";
    };
    for (const char* rotation :
         {R"({"x": 0, "y": 0, "z": 90})", R"({"x": 0, "y": 0, "z": 0.70710678, "w": 0.70710678})"})
        EXPECT_TRUE(is_near(json(turned(rotation)).groups.placement(0).x_axis, {0, 1})) << rotation;
    EXPECT_TRUE(says(refusal(turned(R"({"x": 30, "y": 0, "z": 0})")), "setting", "tilts"));
}

TEST(Json, AKeyGivenTwiceGetsAWarning) {
    const Level level = json(R"({"lines": [{"points": [[0, 0], [1, 0]]}], "Lines": []})");
    EXPECT_TRUE(says(level.warnings.at(0), "duplicate-key", "lines"));
}

TEST(Json, DiagnosticsHoldTheirPathAndRemedies) {
    const Diagnostic error =
        refusal(R"({"prefabs": {"a; b": {}}, "instances": [{"prefab": "a; b"}, {"prefab": "a; c"}]})");
    EXPECT_EQ(error.location.path, "instances[1]");
    EXPECT_EQ(error.message.cause, R"(instances[1] names the unknown prefab "a; c")");
    EXPECT_EQ(error.message.remedies.at(0).value, "a; b");
    const Level level = parse_level(
        R"({"prefabs": {"p": {"lines": [{"points": [[0, 0], [1, 0]]}]}}, "instances": [{"prefab": "p"}]})", "-");
    EXPECT_EQ(level.lines.at(0).location.path, "prefabs.p.lines[0]");
}

}  // namespace
}  // namespace splinebake::test
