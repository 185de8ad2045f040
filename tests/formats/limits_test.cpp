#include <fmt/format.h>

#include "formats/support.hpp"

namespace splinebake::test {
namespace {

/// `pattern` for each number from 1 to `count`, with {0} that number and {1} the one before.
std::string numbered(std::string_view pattern, int count) {
    std::string text;
    for (int index = 1; index <= count; ++index) text += fmt::format(fmt::runtime(pattern), index, index - 1);
    return text;
}

TEST(Limits, AllowAMillionCurves) {
    EXPECT_EQ(svg("<path d='M0 0" + repeated("c1 1 2 1 3 0", 1'000'000) + "'/>").lines.at(0).path[0].span_count(),
              1'000'000U);
    EXPECT_EQ(
        json(R"({"lines": [{"points": [)" + repeated("[1,2],", 1'000'000) + "]}]}").lines.at(0).path[0].knots.size(),
        1'000'000U);
}

TEST(Limits, AllowManyRulesOverManyElements) {
    const std::string sheet = numbered("#g{0} rect{{stroke-width:{0}}} rect{{stroke:red}}", 20'000);
    const Level level = svg("<style>" + sheet + "</style>" + numbered("<g id='g{0}'>" + square() + "</g>", 20'000));
    EXPECT_EQ(level.lines.at(12'344).stroke.width, 12'345);
}

TEST(Limits, NestingIsRefusedByName) {
    const auto nested = [](int groups) {
        return repeated("<g>", groups) + "<rect width='1' height='1'>a</rect>" + repeated("</g>", groups);
    };
    EXPECT_EQ(svg(nested(96)).groups.size(), 96U);
    EXPECT_TRUE(says(refusal(drawing(nested(97))), "limit", "nesting limit of 98"));
    const std::string clones = square("id='u0'") + numbered("<use id='u{0}' href='#u{1}'/>", 5000);
    EXPECT_TRUE(
        says(refusal(drawing("<defs>" + clones + "</defs><use href='#u5000'/>")), "limit", "nesting limit of 200"));
    EXPECT_TRUE(says(refusal(repeated("[", 100'000)), "limit", "nesting limit of 200"));
    const std::string chain = numbered(R"("p{0}": {{"instances": [{{"prefab": "p{1}"}}]}},)", 5000);
    EXPECT_TRUE(says(refusal(R"({"prefabs": {"p0": {},)" + chain + "}}"), "limit", "nesting limit of 200"));
}

TEST(Limits, ExpansionIsRefused) {
    const std::string clones = numbered("<g id='g{0}'><use href='#g{1}'/><use href='#g{1}'/></g>", 40);
    EXPECT_TRUE(says(refusal(drawing("<defs>" + square("id='g0'") + clones + "</defs><use href='#g40'/>")), "limit",
                     "limit of"));
    const std::string entities = numbered("<!ENTITY e{0} '&e{1};&e{1};'>", 40);
    EXPECT_TRUE(
        says(refusal("<!DOCTYPE svg [<!ENTITY e0 'a'>" + entities + "]><svg id='&e40;'/>"), "limit", "limit of"));
    EXPECT_TRUE(says(refusal("<!DOCTYPE svg [<!ENTITY e '&e;'>]><svg>&e;</svg>"), "cycle", "entity"));
    const std::string prefabs =
        numbered(R"("p{0}": {{"instances": [{{"prefab": "p{1}"}}, {{"prefab": "p{1}"}}]}},)", 80);
    EXPECT_TRUE(says(refusal(R"({"instances": [{"prefab": "p80"}], "prefabs": {"p0": {},)" + prefabs + "}}"), "limit",
                     "object limit"));
    EXPECT_TRUE(says(refusal("<svg" + numbered(" a{0}=''", 5000) + "/>"), "limit", "4096 attributes"));
}

TEST(Limits, CoordinatesCountOnceTransformed) {
    EXPECT_EQ(svg("<path transform='scale(1e-9)' d='M0 0h1e15'/><path d='M0 0C0 12e6 9 12e6 9 0'/>").lines.size(), 2U);
    for (const char* attributes :
         {"x='1e8'", "x='1e999'", "transform='scale(1e300)'", "transform='skewX(90)'",
          "stroke='red' stroke-width='1e9'", "data-depth='1e6'", "data-resolution='5000'", "data-tolerance='1e-9'"}) {
        EXPECT_TRUE(says(refusal(drawing(square(attributes))), "limit", "limit")) << attributes;
    }
    EXPECT_TRUE(says(
        refusal(
            R"({"prefabs": {"p": {"lines": [{"points": [[0,0],[1000,0]]}]}}, "instances": [{"prefab": "p", "scale": 101}]})"),
        "limit", "coordinate limit"));
}

}  // namespace
}  // namespace splinebake::test
