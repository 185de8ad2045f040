#include <fmt/format.h>
#include <gtest/gtest.h>

#include "formats/write.hpp"
#include "geometry/trig.hpp"
#include "support/baking.hpp"
#include "support/random.hpp"

// Masks of plain black and white cut like clips. 100 px are a metre.
namespace splinebake {
namespace {

using namespace test;

double area_of(const Level& level) {
    const Glb glb = bake_to_glb(level);
    for (const GlbNode& node : glb.of_kind("collider")) EXPECT_EQ(collider_fault(node.faces), "");
    return front_area(glb.faces("collider"));
}

/// The colliders' area, which a conversion to either format must keep.
double solid_area(const std::string& shapes) {
    const Level level = parse_level(svg_of(shapes), "a.svg");
    EXPECT_TRUE(level.warnings.empty()) << level.warnings[0].message.text();
    const double area = area_of(level);
    std::vector<Diagnostic> losses;
    const Level as_json = parse_level(write_json(level, losses), "a.json");
    const Level as_svg = parse_level(write_svg(as_json, losses), "b.svg");
    EXPECT_NEAR(area_of(as_json), area, 1e-3);
    EXPECT_NEAR(area_of(as_svg), area, 1e-3);
    EXPECT_EQ(losses.size() + as_json.warnings.size() + as_svg.warnings.size(), 0U);
    return area;
}

/// A slab of 2 by 2 metres at the origin, under a mask.
std::string masked_slab(const std::string& content, const std::string& attributes = "") {
    return "<mask id='m' " + attributes + ">" + content + "</mask><rect width='200' height='200' mask='url(#m)'/>";
}

constexpr const char* all_white = "<rect width='200' height='200' fill='#fff'/>";

std::string outside_stroke(const std::string& role) {
    return "<g id='" + role +
           "'><mask id='m' maskUnits='userSpaceOnUse' x='60' y='60' width='480' height='280' fill='black'>"
           "<rect fill='white' x='60' y='60' width='480' height='280'/><path d='M100 100H500V300H100Z'/></mask>"
           "<path d='M100 100H500V300H100Z' fill='none' stroke='black' stroke-width='80' mask='url(#m)'/></g>";
}

TEST(Masks, FigmasStrokesLieOutsideOrInside) {
    EXPECT_NEAR(solid_area(outside_stroke("Arena")), 5.44, 1e-4);
    const BakedLevel baked =
        bake(parse_level(svg_of(outside_stroke("Arena") + "<circle id='Spawn' cx='130' cy='200' r='20'/>"), "a.svg"));
    EXPECT_TRUE(baked.diagnostics.empty());
    EXPECT_NEAR(baked.play_area.value_or(PlayArea{}).area, 8, 1e-4);
    EXPECT_NEAR(solid_area(outside_stroke("Island")), 4.8 * 2.8, 1e-4);
    EXPECT_NEAR(solid_area("<mask id='m' fill='white'><path d='M0 0H300V200H0Z'/></mask><path d='M0 0H300V200H0Z' "
                           "fill='none' stroke='red' stroke-width='40' mask='url(#m)'/>"),
                6 - 2.6 * 1.6, 1e-4);
}

TEST(Masks, TheFillThatFigmaSavesApartIsTheArenasFloor) {
    std::string arena = outside_stroke("Arena");
    arena.insert(arena.rfind("<path"), "<path d='M100 100H500V300H100Z' fill='#def'/>");
    const BakedLevel baked = bake(parse_level(svg_of(arena), "a.svg"));
    EXPECT_TRUE(baked.diagnostics.empty());
    EXPECT_NEAR(baked.play_area.value_or(PlayArea{}).area, 8, 1e-4);
}

TEST(Masks, AStrokeThatFigmaSavesAsAFillIsStillAWall) {
    const std::string shapes =
        "<mask id='path-1-inside-1_1_2' fill='white'><path d='M0 0H300V200H0Z'/></mask>"
        "<path d='M0 0H300V200H0Z' fill='#def'/><path mask='url(#path-1-inside-1_1_2)' "
        "d='M0 20H300V-20H0ZM280 0V200H320V0ZM300 180H0V220H300ZM20 200V0H-20V200Z'/></g>";
    EXPECT_NEAR(solid_area("<g id='Arena'>" + shapes), 6 - 2.6 * 1.6, 1e-4);
    const BakedLevel arena = bake(parse_level(svg_of("<g id='Arena'>" + shapes), "a.svg"));
    EXPECT_TRUE(arena.diagnostics.empty());
    EXPECT_NEAR(arena.play_area.value_or(PlayArea{}).area, 2.6 * 1.6, 1e-4);
    EXPECT_TRUE(bake(parse_level(svg_of("<g id='Island'>" + shapes), "a.svg")).diagnostics.empty());
}

TEST(Masks, AnAlphaMaskShowsThroughAnyOpaquePaint) {
    const std::string halves = "<rect width='50' height='200' fill='#D9D9D9'/><rect x='100' width='50' height='200'/>";
    EXPECT_NEAR(solid_area(masked_slab(halves, "style='mask-type:alpha'")), 2, 1e-4);
    EXPECT_NEAR(solid_area(masked_slab(halves, "mask-type='alpha'")), 2, 1e-4);
    EXPECT_NEAR(solid_area("<style>rect{mask-mode:alpha}</style>" + masked_slab(halves)), 2, 1e-4);
}

TEST(Masks, StrokesShowAndHideToo) {
    const std::string door = "<path d='M100 0V200' stroke='#000' stroke-width='50' ";
    EXPECT_NEAR(solid_area(masked_slab(all_white + door + "/>")), 3, 1e-4);
    EXPECT_NEAR(solid_area(masked_slab(all_white + door + "stroke-dasharray='50'/>")), 3.5, 1e-4);
    const std::string disc = "<circle cx='100' cy='100' r='50' fill='#FFFFFE' stroke='#000' stroke-width='20' ";
    EXPECT_NEAR(solid_area(masked_slab(disc + "/>")), pi * 0.16, 0.003);
    EXPECT_NEAR(solid_area(masked_slab(disc + "paint-order='stroke'/>")), pi * 0.25, 0.003);
}

TEST(Masks, HaveARegionAndUnits) {
    EXPECT_NEAR(solid_area(masked_slab(all_white, "x='25%' width='0.5'")), 2, 1e-4);
    EXPECT_NEAR(solid_area(masked_slab(all_white, "maskUnits='userSpaceOnUse' y='0' height='50'")), 1, 1e-4);
    EXPECT_NEAR(
        solid_area(masked_slab("<rect width='.5' height='.5' fill='#fff'/>", "maskContentUnits='objectBoundingBox'")),
        1, 1e-4);
    EXPECT_EQ(solid_area(masked_slab("")), 0);
    EXPECT_EQ(solid_area(masked_slab(all_white, "width='0'")), 0);
}

TEST(Masks, NestWithClipsAndTransforms) {
    const std::string holed = std::string("<mask id='h'>") + all_white + "<rect width='100' height='100'/></mask>";
    const std::string clip = "<clipPath id='c'><rect width='200' height='150'/></clipPath>";
    EXPECT_NEAR(solid_area(holed + masked_slab(std::string("<g mask='url(#h)'>") + all_white + "</g>")), 3, 1e-4);
    EXPECT_NEAR(solid_area(holed + clip +
                           "<g mask='url(#h)' transform='scale(2 1)'><rect width='200' height='200' "
                           "clip-path='url(#c)'/></g>"),
                4, 1e-4);
}

TEST(Masks, TheLastPaintAtAPointDecides) {
    for (int seed = 0; seed < case_count(20); ++seed) {
        Random random(seed);
        std::array<std::array<bool, 10>, 10> shown{};
        std::string content;
        for (int count = random.integer(1, 30); count > 0; --count) {
            const int x = random.integer(0, 9), y = random.integer(0, 9);
            const int width = random.integer(1, 10 - x), height = random.integer(1, 10 - y);
            const bool is_white = random.chance(0.6);
            content += fmt::format("<rect x='{}' y='{}' width='{}' height='{}' fill='{}'/>", 20 * x, 20 * y, 20 * width,
                                   20 * height, is_white ? "white" : "black");
            for (int row = y; row < y + height; ++row) std::fill_n(&shown[row][x], width, is_white);
        }
        double expected = 0;
        for (const auto& row : shown) expected += 0.04 * static_cast<double>(std::count(row.begin(), row.end(), true));
        EXPECT_NEAR(solid_area(masked_slab(content)), expected, 1e-3) << seed;
    }
}

TEST(Masks, OneThatFadesIsNotAppliedAndSaysSo) {
    for (const std::string content :
         {"<rect width='99' height='99' fill='grey'/>", "<rect width='99' height='99' fill='#fff' opacity='.5'/>",
          "<rect width='99' height='99' fill='#fff' filter='url(#blur)'/>", "<text fill='#fff'>a</text>", "<image/>",
          "<linearGradient id='g'><stop/><stop stop-color='#fff'/></linearGradient><circle r='9' fill='url(#g)'/>"}) {
        const Level level = parse_level(svg_of(masked_slab(content)), "a.svg");
        ASSERT_EQ(level.warnings.size(), 1U) << content;
        EXPECT_EQ(level.warnings[0].code, "unsupported");
        EXPECT_EQ(level.lines.at(0).clip, nullptr);
    }
}

TEST(Masks, AValueThatNamesNothingDoesNothing) {
    EXPECT_NEAR(solid_area("<path d='M0 0H200V100H0Z' mask='true' filter='no' clip-path='1' marker-end='x'/>"), 2,
                1e-4);
    const Level cycle =
        parse_level(svg_of(masked_slab("<rect width='100' height='200' fill='#fff' mask='url(#m)'/>")), "a");
    EXPECT_NEAR(area_of(cycle), 2, 1e-4);
}

}  // namespace
}  // namespace splinebake
