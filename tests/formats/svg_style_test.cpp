#include "formats/css/color.hpp"
#include "formats/support.hpp"

namespace splinebake::test {
namespace {

using formats::css::color_text;

Words fills_of(const std::string& body) {
    Words fills;
    for (const Line& line : svg(body).lines) fills.push_back(line.fill ? color_text(line.fill->color) : "none");
    return fills;
}

TEST(Colors, EveryFormIsRead) {
    const std::map<std::string, std::string> forms{{"#F80", "#ff8800"},
                                                   {"#1234", "#11223344"},
                                                   {"#12345678", "#12345678"},
                                                   {"RebeccaPurple", "#663399"},
                                                   {"rgb(255, 0, 50%)", "#ff0080"},
                                                   {"rgba(1 2 3 / 20%)", "#01020333"},
                                                   {"hsl(120deg 100% 25%)", "#008000"},
                                                   {"hsla(0.5turn,100%,50%,.2)", "#00ffff33"},
                                                   {"hwb(240 20% 20%)", "#3333cc"},
                                                   {"lab(54.29 80.81 69.89)", "#ff0000"},
                                                   {"oklch(0.452 0.3133 264.052)", "#0000ff"},
                                                   {"color(display-p3 1 1 1)", "#ffffff"},
                                                   {"color(srgb-linear 0.2159 0 1)", "#8000ff"},
                                                   {"light-dark(tan, red)", "#d2b48c"},
                                                   {"color-mix(in srgb, red 20%, blue)", "#3300cc"},
                                                   {"transparent", "#00000000"}};
    for (const auto& [text, wanted] : forms)
        EXPECT_EQ(color_text(formats::css::parse_color(text).value_or(Color{})), wanted) << text;
    for (const char* text : {"", "#12", "#ggg", "rgb(1,2)", "re", "red blue"})
        EXPECT_FALSE(formats::css::parse_color(text)) << text;
}

TEST(Cascade, FollowsImportanceSpecificityAndOrder) {
    EXPECT_EQ(
        fills_of("<style>/* rect{fill:#999} */ #a{fill:#111} .b{fill:#000} .b{fill:#222;fill:nonsense} rect{fill:#333}"
                 "@media print{rect{fill:#999}} .c{fill:#444 ! important}</style>" +
                 square("id='a' class='b'") + square("class='x b'") + square("fill='red'") +
                 square("class='c' style='fill:red'") + square("id='a' style='FILL:#555'")),
        (Words{"#111111", "#222222", "#333333", "#444444", "#555555"}));
}

TEST(Cascade, MatchesCombinatorsAttributesAndPositions) {
    EXPECT_EQ(
        fills_of("<style><![CDATA[.top rect{fill:#111} .top>rect{fill:#222} [k^=ab]{fill:#333} [k]+rect{fill:#444}"
                 "svg>:last-child:not(.top){fill:#555} rect:hover{fill:red}]]></style><g class='top'><g>" +
                 square() + "</g>" + square() + "</g>" + square("k='abc'") + repeated(square(), 3)),
        (Words{"#111111", "#222222", "#333333", "#444444", "#000000", "#555555"}));
}

TEST(Cascade, ResolvesCurrentColorVariablesAndInherit) {
    EXPECT_EQ(fills_of("<style>:root{--ink:#222}</style><g fill='currentColor' color='red'>" + square("color='#111'") +
                       square("fill='var(--ink)'") + square("fill='var(--other, #333)'") +
                       square("fill='blue' style='fill:inherit'") + "</g>"),
              (Words{"#111111", "#222222", "#333333", "#ff0000"}));
}

TEST(Paint, ServersGiveOneColour) {
    EXPECT_EQ(
        fills_of("<linearGradient id='a'><stop stop-color='#200'/><stop style='stop-color:#004'/></linearGradient>"
                 "<radialGradient id='b' href='#a'/><pattern id='p'>" +
                 square("fill='teal'") + "</pattern>" + square("fill='url(#b)'") + square("fill='url(\"#p\")'") +
                 square("fill='url(#gone) red'") + square("fill='url(#gone)'")),
        (Words{"#110022", "#008080", "#ff0000"}));
}

TEST(Paint, APatternsLostPictureGetsAWarning) {
    const std::string patterned =
        "<pattern id='p'>" + square("fill='teal'") + "</pattern>" + square("fill='url(#p)' stroke='red'");
    EXPECT_TRUE(says(svg(patterned, {.flat_paint = true}).warnings.at(0), "unsupported", "one flat colour"));
    EXPECT_TRUE(svg(patterned, {.fills = Fills::ignore, .flat_paint = true}).warnings.empty());
}

TEST(Paint, OpacitiesMultiplyAndTransparentPaintIsNone) {
    const Level level = svg("<g opacity='.5' stroke='red'>" + square("fill-opacity='40%' stroke-opacity='0'") +
                            square("fill='transparent'") + "</g>");
    EXPECT_EQ(level.lines.at(0).fill.value().color.alpha, 51);
    EXPECT_EQ(level.lines[0].stroke.width, 0);
    EXPECT_FALSE(level.lines.at(1).fill);
    EXPECT_EQ(level.lines[1].stroke.color, (Color{255, 0, 0, 128}));
}

TEST(Paint, StrokesKeepTheirStyle) {
    const Line line =
        svg("<g stroke='red' stroke-width='2em' font-size='3' stroke-linecap='square' paint-order='markers stroke'>" +
            square("font-size='9' stroke-linejoin='bevel' stroke-miterlimit='7' stroke-dasharray='1,2 3' "
                   "stroke-dashoffset='-1' pathLength='20' fill-rule='evenodd'") +
            "</g>")
            .lines.at(0);
    EXPECT_EQ(line.stroke.width, 6);
    EXPECT_EQ(line.stroke.cap, Cap::square);
    EXPECT_EQ(line.stroke.join, Join::bevel);
    EXPECT_EQ(line.stroke.miter_limit, 7);
    EXPECT_EQ(line.stroke.dashes, (std::vector<double>{2, 4, 6, 2, 4, 6}));
    EXPECT_EQ(line.stroke.dash_offset, -2);
    EXPECT_EQ(line.fill.value().rule, FillRule::evenodd);
    EXPECT_TRUE(line.fill_on_top);
}

TEST(Hidden, IsLeftOutUnlessARoleIsStated) {
    const Level level = svg("<g id='Walls' display='none'><g>" + square("display='inline'") +
                                "</g></g>"
                                "<g id='b' visibility='hidden'>" +
                                square("id='shown' visibility='visible'") +
                                "</g>"
                                "<g opacity='0' data-role='wall'>" +
                                square("stroke='red'") + "</g>" + square("id='c' fill='none'") +
                                square("id='exit_trigger' fill='none'"),
                            with_rules({"#c: role=island"}));
    ASSERT_EQ(level.lines.size(), 3U);
    EXPECT_TRUE(level.lines[0].visible);
    EXPECT_TRUE(!level.lines[1].visible && level.lines[1].fill && level.lines[1].stroke.width == 1);
    EXPECT_TRUE(!level.lines[2].visible && level.lines[2].role == Role::island);
    EXPECT_EQ(level.hidden_layers, Words{"Walls"});
    EXPECT_TRUE(says(level.warnings.at(0), "unpainted", "data-role=\"trigger\""));
}

}  // namespace
}  // namespace splinebake::test
