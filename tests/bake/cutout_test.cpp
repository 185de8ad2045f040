#include <fmt/format.h>
#include <gtest/gtest.h>

#include "support/looks.hpp"
#include "support/space.hpp"

namespace splinebake::test {
namespace {

const std::string boulder = "<rect id='rock' width='400' height='300' data-role='wall'";
const std::string cave = "<rect data-role='cutout' x='100' y='100' width='200' height='100'/>";

double solid_area(const Glb& glb) { return footprint(glb.faces("collider")).area(); }

TEST(Cutouts, CarveWhatIsSeenAndSolidAndTheNewEdgeTakesTheStroke) {
    const Glb glb = bake_svg(boulder + " fill='red' stroke='blue' stroke-width='10'/>" + cave);
    EXPECT_EQ(glb.of_kind("render").size(), 1U);
    EXPECT_EQ(collider_fault(glb.faces("collider")), "");
    EXPECT_NEAR(solid_area(glb), 4.1 * 3.1 - 1.9 * 0.9, 1e-4);
    EXPECT_NEAR(footprint(faces_of_color(glb, "ff0000")).area(), 12 - 2, 1e-4);
    EXPECT_NEAR(footprint(faces_of_color(glb, "0000ff")).area(), 0.1 * (14 + 6), 1e-4);
}

TEST(Cutouts, CutOnlyEarlierLinesOfTheirGroup) {
    const std::string rock = boulder + "/>";
    const auto group = [](const std::string& shapes) { return "<g>" + shapes + "</g>"; };
    const std::string clone =
        "<defs><rect id='c' x='100' y='100' width='200' height='100'/></defs><use href='#c' data-role='cutout'/>";
    for (const std::string& shapes :
         {group(rock + cave), group(group(rock) + cave), rock + clone,
          rock + "<g data-role='cutout'><rect x='100' y='100' width='200' height='100'/></g>"})
        EXPECT_NEAR(solid_area(bake_svg(shapes)), 10, 1e-4) << shapes;
    for (const std::string& shapes : {cave + rock, group(rock) + cave, group(rock) + group(cave)}) {
        const FlatBake baked = bake_flat(svg_of(shapes));
        EXPECT_NEAR(solid_area(baked.glb), 12, 1e-4) << shapes;
        EXPECT_EQ(baked.codes(), "unused-cutout");
    }
    EXPECT_NEAR(solid_area(bake_svg(rock + "<rect id='cutout' x='100' y='100' width='200' height='100'/>")), 10, 1e-4);
}

TEST(Cutouts, AreAsThinAsTheyAreToldButNotAsTheRockIs) {
    const auto left = [](const std::string& defaults, const std::string& own) {
        return solid_area(bake_text(R"({"defaults": {)" + defaults +
                                    R"(}, "lines": [{"renderWidth": 1, "points": [[0, 0], [10, 0]]},
            {"role": "cutout", )" + own +
                                    R"("points": [[5, -2], [5, 2]]}]})"));
    };
    EXPECT_NEAR(left("", R"("renderWidth": 0.01, )"), 9.99, 1e-4);
    EXPECT_NEAR(left(R"("renderWidth": 0.01)", ""), 9.9, 1e-4);
}

TEST(Cutouts, TunnelAlongAnOpenLineAndHollowAnIsland) {
    EXPECT_NEAR(
        solid_area(bake_svg(
            boulder + "/><path data-role='cutout' d='M-50 150H200' fill='none' stroke='red' stroke-width='50'/>")),
        11, 1e-4);
    EXPECT_NEAR(solid_area(bake_svg("<rect width='400' height='300' data-role='island'/>" + cave)), 10, 1e-4);
}

TEST(Cutouts, OpenADoorThatTheLeakCheckSees) {
    const std::string room =
        "<rect data-role='arena' x='50' y='50' width='300' height='300' fill='none' stroke='red' "
        "stroke-width='10'/><circle data-role='spawn' cx='200' cy='200' r='5'/>";
    EXPECT_EQ(bake_flat(svg_of(room)).codes(), "");
    EXPECT_EQ(bake_flat(svg_of(room + "<rect data-role='cutout' x='180' y='30' width='40' height='40'/>")).codes(),
              "leak");
    const FlatBake carved =
        bake_flat(svg_of(boulder + "/>" + cave + "<circle data-role='spawn' cx='200' cy='150' r='5'/>"),
                  {.require_enclosed = true});
    EXPECT_EQ(carved.codes(), "");
    EXPECT_NEAR(carved.play_area, 2, 1e-4);
}

TEST(Cutouts, KeepTheBareChordAndTheHeightsOfAFill) {
    const Glb hill = bake_svg("<path d='M0 300V0H400V300' fill='red' stroke='blue' stroke-width='10'/>" + cave);
    EXPECT_NEAR(footprint(faces_of_color(hill, "0000ff")).area(), 0.1 * (10 + 6), 1e-3);
    const FlatBake slope =
        bake_flat(svg_of("<path data-role='floor' d='M0 0H400V300H0Z' data-point-heights='1 1 1 1'/>" + cave));
    EXPECT_NEAR(heights_at(slope.glb.faces("collider"), {0.5, -1.4}).at(0), 1, 1e-5);
    EXPECT_TRUE(heights_at(slope.glb.faces("collider"), {2, -1.4}).empty());
}

TEST(Cutouts, LeaveAloneWhatTheyDoNotTouch) {
    const std::string notch = "<rect data-role='cutout' x='380' y='140' width='60' height='20'/>";
    for (const std::string shape :
         {"<path d='M0 300V0H400V300' data-fill-solid='false' stroke='red' stroke-width='10' stroke-linecap='round'/>",
          "<path d='M0 0H400V300H0ZM100 100H300V200H100Z' data-fill-solid='false' stroke='red' stroke-width='10'/>",
          "<path d='M0 0H400V300H0ZM100 350H300' stroke='red' stroke-width='10'/>",
          "<path d='M0 0H400V300H0ZM100 100V200H300V100Z' data-role='island'/>"}) {
        const Geos near = Geos::point({4, -1.5}).buffer(0.5);
        for (const char* kind : {"render", "collider"}) {
            const Geos before = footprint(bake_svg(shape).faces(kind));
            const Geos after = footprint(bake_svg(shape + notch).faces(kind));
            EXPECT_FALSE(after.contains({3.95, -1.5}));
            EXPECT_LT(before.minus(after).minus(near).area() + after.minus(before).minus(near).area(), 1e-3)
                << kind << shape;
        }
    }
}

TEST(Cutouts, MakeRockOfAFillThatCoversThePageButNotOfASky) {
    const std::string page = "<rect width='400' height='400'/>";
    EXPECT_NEAR(solid_area(bake_svg(page + cave)), 14, 1e-4);
    EXPECT_NEAR(solid_area(bake_svg(page + boulder + "/>" + cave)), 10, 1e-4);
}

TEST(Cutouts, KeepTheirWidthUnderTheRocksRenderWidth) {
    const Glb glb =
        bake_svg("<g data-render-width='0.1'>" + boulder +
                 "/><path data-role='cutout' d='M-50 150H200' fill='none' stroke='red' stroke-width='80'/></g>");
    EXPECT_FALSE(footprint(glb.faces("collider")).contains({1, -1.2}));
}

TEST(Cutouts, CutEachInstanceOfAPrefab) {
    const std::string level = R"({"prefabs": {"wall": {"lines": [{"renderWidth": 1, "points": [[0, 0], [4, 0]]},
        {"role": "cutout", "closed": true, "points": [[1, -1], [2, -1], [2, 1], [1, 1]]}]}},
        "instances": [{"prefab": "wall"}, {"prefab": "wall", "position": [0, 10], "scale": [-2, 2]}, {"prefab": "wall", "position": [20, 0], "rotation": 90}]})";
    for (const BakeOptions& options : {BakeOptions{}, {.merge_render = true}, {.engine = Engine::godot}}) {
        const Glb glb = bake_text(level, options);
        for (const char* kind : {"render", "collider"}) {
            const Geos left = footprint(glb.faces(kind));
            EXPECT_NEAR(left.area(), 3 + 12 + 3, 1e-3);
            for (const Vec2 door : {Vec2{1.5, 0}, {-3, 10}, {20, 1.5}}) EXPECT_FALSE(left.contains(door));
        }
    }
}

TEST(Cutouts, AgreeWithGeosOnRandomShapes) {
    for (int seed = 0; seed < case_count(60); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const auto filled = [&] {
            return R"("closed": true, "fill": true, "strokeWidth": 0, "points": )" +
                   random_outline(random, random.point(-1, 1));
        };
        const std::string target =
            seed % 2 == 0 ? filled() : R"("renderWidth": 0.7, "points": )" + random_outline(random);
        const auto alone = [](const std::string& members) {
            return footprint(bake_text(R"({"lines": [{)" + members + "}]}").faces("collider"));
        };
        Geos wanted = alone(target);
        std::string level = R"({"lines": [{)" + target + "}";
        for (int count = random.integer(1, 3); count > 0; --count) {
            const std::string cutout = filled();
            wanted = wanted.minus(alone(cutout));
            level += R"(, {"role": "cutout", )" + cutout + "}";
        }
        const Glb glb = bake_text(level + "]}");
        if (!glb.faces("collider").empty()) {
            EXPECT_EQ(collider_fault(glb.faces("collider")), "");
        }
        for (const char* kind : {"render", "collider"}) {
            const Geos left = footprint(glb.faces(kind));
            EXPECT_LT(left.minus(wanted.buffer(0.002)).area() + wanted.minus(left.buffer(0.002)).area(), 1e-4);
        }
    }
}

}  // namespace
}  // namespace splinebake::test
