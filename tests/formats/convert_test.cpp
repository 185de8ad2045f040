#include "formats/support.hpp"
#include "formats/write.hpp"

namespace splinebake::test {
namespace {

using Writer = std::string (*)(const Level&, std::vector<Diagnostic>&);

void expect_same_clip(const Clip* a, const Clip* b) {
    ASSERT_EQ(a == nullptr, b == nullptr);
    if (a == nullptr) return;
    ASSERT_EQ(a->shapes.size(), b->shapes.size());
    EXPECT_TRUE(is_near(bounds(a->shapes[0].path).high, bounds(b->shapes[0].path).high));
    expect_same_clip(a->outer.get(), b->outer.get());
}

/// Checks that the level read back has the same lines, as far as they bear on the bake.
void expect_same_line(const Level& before, const Level& after, std::size_t index) {
    const auto describe = [&](const Level& level) {
        const Line& line = level.lines.at(level.placed[index].line);
        const int group = level.placed[index].group;
        return std::tuple(line.name, group == no_group ? "" : level.groups[group].name, line.role, line.visible,
                          line.path.size(), line.path[0].knots.size(), line.stroke.join, line.stroke.cap,
                          line.stroke.dashes.size(), line.stroke.color, line.fill.has_value(),
                          line.fill.value_or(Fill{}).color, line.fill.value_or(Fill{}).rule, line.settings.depth,
                          line.settings.resolution, line.settings.allow, line.settings.properties);
    };
    const auto widths = [&](const Level& level) {
        const Line& line = level.lines[level.placed[index].line];
        const Transform placement = level.groups.placement(level.placed[index].group);
        const Transform pen = line.settings.render_width ? placement : placement * line.transform;
        return Vec2{pen.largest_stretch(), pen.smallest_stretch()} *
               line.settings.render_width.value_or(line.stroke.width);
    };
    EXPECT_EQ(describe(before), describe(after));
    EXPECT_TRUE(is_near(widths(before), widths(after)));
    EXPECT_TRUE(is_near(box_of(before, index).low, box_of(after, index).low));
    EXPECT_TRUE(is_near(box_of(before, index).high, box_of(after, index).high));
    expect_same_clip(before.lines[before.placed[index].line].clip.get(),
                     after.lines[after.placed[index].line].clip.get());
}

std::vector<Diagnostic> expect_round_trip(const Level& before, Writer write) {
    std::vector<Diagnostic> warnings;
    const Level after = parse_level(write(before, warnings), "-");
    EXPECT_TRUE(after.warnings.empty());
    EXPECT_EQ(before.placed.size(), after.placed.size());
    for (std::size_t index = 0; index < std::min(before.placed.size(), after.placed.size()); ++index)
        expect_same_line(before, after, index);
    for (std::size_t index = 0; index < before.markers.size(); ++index) {
        const Marker& a = before.markers[index];
        const Marker& b = after.markers.at(index);
        EXPECT_TRUE(a.name == b.name && a.type == b.type && a.properties == b.properties &&
                    is_near(a.position, b.position));
        EXPECT_NEAR(a.radius, b.radius, 1e-9);
    }
    return warnings;
}

TEST(Convert, ADrawingSurvivesBothWriters) {
    const Level level =
        svg("<clipPath id='c'><circle r='50'/></clipPath><rect width='400' height='300' fill='#eee'/>"
            "<g inkscape:label='&lt;b&gt; &amp; &quot;壁&quot;' clip-path='url(#c)' stroke='#f008' data-depth='2' "
            "data-tag='x'>"
            "<path fill-rule='evenodd' stroke-dasharray='3' stroke-linecap='round' data-allow='pinch' d='M0 0C9 0 20 9 "
            "20 20zM5 5h2v2'/>"
            "<g transform='rotate(20) scale(6 1)'>" +
            square("clip-path='url(#c)' data-resolution='4'") + "</g></g>" +
            square("display='none' data-role='island'") + "<circle id='spawn' cx='9' r='5' data-team='2'/>");
    EXPECT_TRUE(expect_round_trip(level, write_svg).empty());
    EXPECT_TRUE(expect_round_trip(level, write_json).empty());
}

TEST(Convert, PrefabsAreWrittenOutInPlace) {
    const Level level = json(
        R"({"lines": [{"name": "arena", "points": [[-3, 5], [4, 9]], "properties": {"a b": [1], "depth": "2", "n": "7"}}],
        "prefabs": {"p": {"lines": [{"renderWidth": 0.3, "points": [[0, 0], {"position": [1, 1], "tangent1": [0, -1]}]}]}},
        "instances": [{"prefab": "p", "scale": 2, "rotation": 30}, {"prefab": "p", "scale": [-1, 3]}],
        "markers": [{"type": "coin", "position": [1, 2]}]})");
    for (const Writer write : {write_svg, write_json})
        EXPECT_TRUE(says(expect_round_trip(level, write).at(0), "lossy", "instance"));
}

TEST(Convert, BothKeepZButOnlyJsonKeepsWidths) {
    const Level level = json(R"({"lines": [{"points": [[0, 0, 1], {"position": [1, 0], "width": 2}]}]})");
    std::vector<Diagnostic> warnings;
    EXPECT_EQ(write_json(level, warnings), R"({
  "version": 1,
  "lines": [
    {"name": "line-1", "renderWidth": 0.1, "points": [
      [0, 0, 1],
      {"position": [1, 0], "width": 2}
    ]}
  ]
}
)");
    EXPECT_EQ(parse_level(write_svg(level, warnings), "-").lines.at(0).path.at(0).profile.at(0).z, 1);
    EXPECT_TRUE(says(warnings.at(0), "lossy", "no width"));
}

TEST(Template, ReadsCleanlyWithEveryRole) {
    const Level level = read_level(SPLINEBAKE_SOURCE_DIR "/fixtures/template.svg");
    EXPECT_EQ(roles_of(level), (Words{"decor", "arena", "island", "wall", "wall", "trigger"}));
    EXPECT_FALSE(level.lines.at(4).visible);
    EXPECT_TRUE(level.markers.at(0).is_spawn() && level.markers.at(1).type == "coin" && level.warnings.empty());
}

TEST(Convert, APageOfAlmostNoHeightKeepsItsContent) {
    const Level level = parse_level("<svg width='100' height='1e-30'><circle data-role='spawn' r='5'/></svg>", "a.svg");
    std::vector<Diagnostic> warnings;
    EXPECT_EQ(parse_level(write_svg(level, warnings), "b.svg").markers.size(), 1U);
}

}  // namespace
}  // namespace splinebake::test
