#include "formats/support.hpp"

namespace splinebake::test {
namespace {

Path path_of(const std::string& data, const ReadOptions& options = {}) {
    return svg("<path d='" + data + "'/>", options).lines.at(0).path;
}

TEST(PathData, ReadsCompactNumbersAndImplicitCommands) {
    const auto knots = path_of("m1.5.5 1e1-2h-.5V+3l1,1").at(0).knots;
    ASSERT_EQ(knots.size(), 5U);
    EXPECT_EQ(knots[1].position, (Vec2{11.5, -1.5}));
    EXPECT_EQ(knots[4].position, (Vec2{12, 4}));
}

TEST(PathData, RoundsLongNumbersCorrectly) {
    const auto knots = path_of("M0.1 123.456789012345678L1e-999 0.30000000000000004").at(0).knots;
    EXPECT_EQ(knots[0].position, (Vec2{0.1, 123.456789012345678}));
    EXPECT_EQ(knots[1].position, (Vec2{0, 0.30000000000000004}));
}

TEST(PathData, SmoothCommandsMirrorOnlyTheirOwnFamily) {
    const auto knots = path_of("M0 0C0 10 20 10 30 0S50 0 60 0T90 0Q105 30 120 0T150 0").at(0).knots;
    EXPECT_EQ(knots[1].leaving, (Vec2{10, -10}));
    EXPECT_EQ(knots[2].leaving, Vec2{});
    EXPECT_TRUE(is_near(knots[3].leaving, {10, 20}));
    EXPECT_TRUE(is_near(knots[4].leaving, {10, -20}));
}

TEST(PathData, MergesTheClosingPointAndDropsLoneMoves) {
    const Path path = path_of("M5 5M0 0h10v10C5 10 0 5 0 0zl3 4M9 9zM7 7");
    ASSERT_EQ(path.size(), 3U);
    EXPECT_EQ(path[0].knots.size(), 3U);
    EXPECT_EQ(path[0].knots[0].arriving, (Vec2{0, 5}));
    EXPECT_EQ(path[1].knots.at(1).position, (Vec2{3, 4}));
    EXPECT_TRUE(path[2].closed && path[2].knots.size() == 1);
    EXPECT_EQ(path_of("m.1 .1 .2 .7 .4-.3-.6-.4z")[0].knots.size(), 3U);
}

TEST(PathData, KeepsWhatComesBeforeAnError) {
    const Level level = svg("\n<path  d='M0 0 10 0 10 10 L20 x 30 30'/>");
    EXPECT_EQ(level.lines.at(0).path[0].knots.size(), 3U);
    EXPECT_TRUE(says(level.warnings.at(0), "bad-value", "\"L20 x 30 30\""));
    EXPECT_EQ(level.warnings[0].location.line, 2);
    EXPECT_EQ(level.warnings[0].location.column, 8);
}

TEST(Arcs, FlagsChooseAmongFourArcsAndSmallRadiiGrow) {
    const auto box = [](const std::string& arc) { return bounds(path_of("M0 0a" + arc)); };
    EXPECT_NEAR(box("50 50 0 0160 0").low.y, -10, 0.01);
    EXPECT_NEAR(box("50 50 0 0060 0").high.y, 10, 0.01);
    EXPECT_NEAR(box("50 50 0 1160 0").low.y, -90, 0.01);
    EXPECT_NEAR(box("50 50 0 1060 0").high.y, 90, 0.01);
    EXPECT_NEAR(box("2 1 90 0 1 60 0").low.y, -60, 0.01);
    EXPECT_FALSE(path_of("M0 0a0 5 0 0 1 60 0")[0].is_curved(0));
}

TEST(Arcs, StayWithinATenthOfTheTolerance) {
    const Subpath circle = svg("<circle r='5000'/>").lines.at(0).path[0];
    double worst = 0;
    for (std::size_t span = 0; span < circle.span_count(); ++span) {
        for (int step = 0; step < 20; ++step)
            worst = std::max(worst, std::abs(length(circle.span(span).at(step / 20.0)) - 5000));
    }
    EXPECT_LT(worst / 100, default_tolerance / 10);
    EXPECT_EQ(svg("<circle r='5000' data-resolution='8'/>").lines.at(0).path[0].knots.size(), 4U);
}

TEST(Shapes, HaveTheirSizes) {
    const Level level =
        svg("<rect x='10' y='20' width='50%' height='1in' rx='5'/><ellipse cx='50' cy='50' ry='20'/>"
            "<line x2='2em' y2='3pt' font-size='10' stroke='red'/><polygon points='0,0 5,0 5,9'/><circle r='0'/><rect "
            "width='5'/>");
    ASSERT_EQ(level.lines.size(), 4U);
    EXPECT_TRUE(spans(box_of(level, 0), {10, 20}, {210, 116}));
    EXPECT_EQ(level.lines[0].path[0].knots.size(), 8U);
    EXPECT_TRUE(spans(box_of(level, 1), {30, 30}, {70, 70}));
    EXPECT_TRUE(spans(box_of(level, 2), {0, 0}, {20, 4}));
    EXPECT_FALSE(level.lines[2].fill);
    EXPECT_TRUE(level.lines[3].path[0].closed);
}

TEST(Page, MillimetresAndViewBoxSetTheScale) {
    const Level level = parse_level(
        "<svg width='254mm' height='127mm' viewBox='10 10 20 10'>" + square("x='10' y='10'") + "</svg>", "-");
    EXPECT_TRUE(spans(level.page.value().box, {0, 0}, {960, 480}));
    EXPECT_TRUE(spans(box_of(level, 0), {0, 0}, {480, 480}));
}

TEST(Page, OriginAndScaleCanBeChosen) {
    const std::string text = drawing(square(), "data-pixels-per-unit='10'");
    EXPECT_TRUE(is_near(box_of(parse_level(text, "-", {.origin = Origin::bottom_left}), 0).low, {0, 29}));
    EXPECT_TRUE(
        is_near(box_of(parse_level(text, "-", {.origin = Origin::center, .pixels_per_unit = 5}), 0).low, {-40, 28}));
    EXPECT_TRUE(says(refusal(drawing("", "data-pixels-per-unit='0'")), "setting", "data-pixels-per-unit"));
}

TEST(Transforms, ComposeAndTurnAboutTheirOrigin) {
    const Level level =
        svg("<g transform='translate(100) scale(2,3)'>" + square("transform='rotate(90 10 10)'") + "</g>" +
            square("x='20' style='transform:scale(3);transform-origin:center;transform-box:fill-box'") +
            square("transform='skewX(45)' transform-origin='0 10'") + square("transform='scale(0 1)'"));
    ASSERT_EQ(level.lines.size(), 3U);
    EXPECT_TRUE(spans(box_of(level, 0), {120, 0}, {140, 30}));
    EXPECT_TRUE(spans(box_of(level, 1), {10, -10}, {40, 20}));
    EXPECT_TRUE(spans(box_of(level, 2), {-10, 0}, {10, 10}));
}

TEST(Transforms, StretchAStrokeUnlessItIsNonScaling) {
    const Level level = svg("<g transform='scale(6 1)' stroke='red' stroke-width='6'>" + square() +
                            square("vector-effect='non-scaling-stroke'") + "</g>");
    EXPECT_TRUE(is_near(level.lines.at(0).transform.vector({6, 6}), {0.36, -0.06}));
    EXPECT_TRUE(is_near(level.lines.at(1).transform.vector({6, 6}), {0.06, -0.06}));
    EXPECT_TRUE(spans(box_of(level, 1), {0, 0}, {60, 10}));
}

TEST(Structure, UsePlacesASymbolInItsViewport) {
    const Level level = svg("<symbol id='s' viewBox='0 0 10 10' preserveAspectRatio='xMaxYMid'>" + square() +
                            "</symbol><use id='u' href='#s' x='5' width='100' height='50' fill='red'/>");
    ASSERT_EQ(level.lines.size(), 1U);
    EXPECT_TRUE(spans(box_of(level, 0), {55, 0}, {105, 50}));
    EXPECT_TRUE(spans(bounds(level.lines[0].clip->shapes.at(0).path), {5, 0}, {105, 50}));
    EXPECT_EQ(level.lines[0].fill.value().color, (Color{255, 0, 0}));
    EXPECT_EQ(level.groups.at(0).name, "u");
}

TEST(Structure, SwitchTakesItsFirstFitChildAndCyclesEnd) {
    const Level level = svg("<switch><foreignObject requiredExtensions='x'/>" + square("systemLanguage='de'") +
                            square("id='b'") + square() + "</switch><g id='g'><use href='#g'/></g>");
    ASSERT_EQ(level.lines.size(), 1U);
    EXPECT_EQ(level.lines[0].name, "b");
    EXPECT_TRUE(level.groups.empty());
    EXPECT_TRUE(says(level.warnings.at(0), "bad-value", "contains itself"));
}

TEST(Clips, NestAndAreShared) {
    const Level level =
        svg("<clipPath id='a'>" + square("clip-rule='evenodd'") +
            "</clipPath><clipPath id='none'/>"
            "<clipPath id='half' clipPathUnits='objectBoundingBox'><rect width='.5' height='1'/></clipPath>"
            "<g transform='translate(7)' clip-path='url(#a)'>" +
            square("x='20' clip-path='url(#half)'") + "</g>" + repeated(square("clip-path='url(#a)'"), 2) +
            square("clip-path='url(#none)'"));
    ASSERT_EQ(level.lines.size(), 3U);
    const Clip& clip = *level.lines[0].clip;
    EXPECT_TRUE(spans(bounds(clip.shapes.at(0).path), {27, 0}, {32, 10}));
    EXPECT_TRUE(spans(bounds(clip.outer->shapes.at(0).path), {7, 0}, {17, 10}));
    EXPECT_EQ(clip.outer->shapes[0].rule, FillRule::evenodd);
    EXPECT_TRUE(spans(bounds(level.lines[1].clip->shapes.at(0).path), {0, 0}, {10, 10}));
    EXPECT_EQ(level.lines[1].clip, level.lines[2].clip);
}

TEST(Unsupported, WarnsOnceAKind) {
    const Level level =
        svg("<text/><text display='none'>a</text>\n<text>a</text><text><tspan>b</tspan></text><image/>"
            "<image data-allow='unsupported'/><path d='M0 0h5' mask='url(#m)' filter='url(#f)' marker-end='url(#e)'/>");
    ASSERT_EQ(level.warnings.size(), 5U);
    EXPECT_TRUE(says(level.warnings[0], "unsupported", "convert text to paths, or give it the role ignore (1 more"));
    EXPECT_EQ(level.warnings[0].location.line, 2);
    EXPECT_EQ(level.lines.size(), 1U);
}

}  // namespace
}  // namespace splinebake::test
