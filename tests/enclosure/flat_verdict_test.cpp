#include <fmt/format.h>

#include "enclosure/support.hpp"
#include "output/world_data.hpp"
#include "splinebake/navigator.hpp"

namespace splinebake {
namespace {

using namespace test;

const std::string square_arena = R"({"role": "arena", "closed": true, "points": [[0,0],[10,0],[10,10],[0,10]]})";

BakedLevel flat(const std::string& lines, const BakeOptions& options = {}) {
    return bake(parse_level(R"({"plane": "xz", "lines": [)" + lines +
                                R"(], "markers": [{"type": "spawn", "position": [2,5], "radius": 0.25}]})",
                            "a.json"),
                options);
}

runtime::World world_of(const std::string& lines) {
    const BakedLevel baked = bake(parse_level(R"({"lines": [)" + lines + "]}", "a.json"), {.wants_play_area = true});
    return runtime::World(world_data(make_outline(baked.play_area.value_or(PlayArea{}))));
}

TEST(FlatVerdicts, AnArenaThatIsCutAwayLeaks) {
    EXPECT_EQ(codes_of(flat(square_arena +
                            R"(, {"role": "cutout", "closed": true, "points": [[-2,-2],[12,-2],[12,12],[-2,12]]})")),
              Codes{"leak"});
    EXPECT_EQ(codes_of(bake(parse_level(
                  svg_of("<clipPath id='c'/><rect data-role='arena' width='200' height='200' clip-path='url(#c)'/>"),
                  "a.svg"))),
              (Codes{"empty", "leak"}));
}

TEST(FlatVerdicts, TheColliderCountsWhereItsSectionPutsIt) {
    const auto with_section = [](double bottom) {
        return flat(fmt::format(R"({{"crossSection": [[0.2,{0}],[0.4,{0}],[0.4,3],[0.2,3]], )", bottom) +
                    square_arena.substr(1));
    };
    EXPECT_EQ(codes_of(with_section(0)), Codes{});
    EXPECT_NEAR(area_of(with_section(0)), 84.64, 1e-3);
    EXPECT_EQ(codes_of(with_section(0.4)), Codes{});
    EXPECT_EQ(codes_of(with_section(0.6)), Codes{"leak"});
}

TEST(FlatVerdicts, ALintelSealsOnlyIfTheAgentCannotPassUnderIt) {
    for (const auto& [rim, role] : {std::pair{"arena", "wall"}, {"arena", "arena"}, {"wall", "wall"}}) {
        const auto with_lintel = [&, rim = rim, role = role](double z, double radius, const std::string& more = "") {
            return flat(
                fmt::format(
                    R"({{"role": "{0}", "points": [[4,0],[0,0],[0,10],[10,10],[10,0],[6,0]]}}, {{"role": "{1}", "points": [[3,0,{2}],[7,0,{2}]]}}{3})",
                    rim, role, z, more),
                {.require_enclosed = true, .agent_radius = radius});
        };
        EXPECT_TRUE(has_only(with_lintel(0.95, 0), "leak", {5, 0}, 2)) << rim << role;
        EXPECT_TRUE(has_only(with_lintel(0.5, 0), "leak", {5, 0}, 2)) << rim << role;
        EXPECT_EQ(codes_of(with_lintel(0.49, 0)), Codes{}) << rim << role;
        EXPECT_EQ(codes_of(with_lintel(0.95, 0.5)), Codes{}) << rim << role;
        EXPECT_EQ(
            codes_of(with_lintel(0.8, 0, R"(, {"role": "floor", "renderWidth": 1, "points": [[3,0,0.8],[7,0,0.8]]})")),
            Codes{})
            << rim << role;
    }
}

TEST(FlatVerdicts, AFloorThatLeadsOverTheWallLeaks) {
    const auto with_floors = [](const std::vector<std::string>& floors) {
        std::string lines = square_arena;
        for (const std::string& points : floors)
            lines += R"(, {"role": "floor", "depth": 0.1, "renderWidth": 1, "points": [)" + points + "]}";
        return flat(lines);
    };
    EXPECT_TRUE(has_only(with_floors({"[6,5,0],[12,5,3]"}), "leak", {10, 5}, 1));
    EXPECT_TRUE(has_only(with_floors({"[4,5,0],[7,5,2]", "[7,5,2],[12,5,2]"}), "leak", {10, 5}, 1));
    EXPECT_EQ(codes_of(with_floors({"[4,2,0],[8,2,2],[12,2,2],[16,2,0]"})), Codes{"leak"});
    EXPECT_EQ(codes_of(with_floors({"[6,5,0],[12,5,1]"})), Codes{}) << "it runs into the wall";
    EXPECT_EQ(codes_of(with_floors({"[6,5,3],[12,5,3]"})), Codes{}) << "nothing leads up to it";
    EXPECT_EQ(codes_of(with_floors({"[4,2,0],[8,2,2],[12,2,2],[12,8,2],[8,8,2],[4,8,0]"})), Codes{})
        << "it comes back in";
    EXPECT_EQ(codes_of(with_floors({"[-5,5],[15,5]"})), Codes{}) << "it is the ground";
}

TEST(OpenLevels, HaveAPlayAreaOnlyIfTheyPlainlyAreEnclosures) {
    const runtime::World open = world_of(
        R"({"renderWidth": 0.5, "points": [[0,0],[20,0]]}, {"closed": true, "points": [[10,3],[12,3],[12,5],[10,5]]})");
    EXPECT_FALSE(open.inside({11, 4}, 0).value);
    EXPECT_NEAR(runtime::Navigator(open).path({1, 1}, {19, 1}, 0.25).value.length, 18, 1e-9);
    EXPECT_TRUE(
        world_of(
            R"({"closed": true, "points": [[0,0],[9,4],[20,0],[12,6],[10,20],[8,6]]}, {"closed": true, "points": [[9,6],[10,6],[10,7]]})")
            .inside({10, 10}, 0)
            .value);
}

TEST(OpenLevels, AMoveOutOfAWallStaysBesideIt) {
    const runtime::World world = world_of(R"({"renderWidth": 0.5, "points": [[-20,0],[0,0]]}, )" + square_arena);
    const runtime::Point end = world.move({-15, 0.1}, {-14, 0.1}, 0.25, 0).value.position;
    EXPECT_LT(length(Vec2{end.x + 14, end.y - 0.5}), 1e-6);
    EXPECT_GT(world.move({9.96 + 0.08, 5}, {10.04, 5}, 0.25, 0).value.position.x, 9);
    EXPECT_LT(world.move({9.96 + 0.08, 5}, {10.04, 5}, 0.25, 0).value.position.x, 10);
}

TEST(Doors, CheckPathAndMoveAgreeAtExactlyTheAgentsWidth) {
    for (const double offset : {0.0, 3.1, 700.3}) {
        for (int tenths = 2; tenths <= 20; ++tenths) {
            const double width = tenths / 10.0, sill = offset + 3;
            const std::string lines = fmt::format(
                R"({{"role": "arena", "closed": true, "renderWidth": 1, "join": "miter", "points": [[-0.5,{0}],[10.5,{0}],[10.5,{1}],[-0.5,{1}]]}},
                {{"renderWidth": 1, "points": [[4.5,{0}],[4.5,{2}]]}}, {{"renderWidth": 1, "points": [[4.5,{3}],[4.5,{1}]]}})",
                offset - 0.5, offset + 10.5, sill, sill + width);
            const runtime::World world = world_of(lines);
            for (const double radius : {width / 2, width / 2 + 0.0005}) {
                const bool fits = radius == width / 2;
                const runtime::Point from{2, sill + width / 2}, to{8, from.y};
                EXPECT_EQ(bake(parse_level(R"({"lines": [)" + lines + "]}", "a.json"), {.agent_radius = radius})
                              .diagnostics.empty(),
                          fits)
                    << width;
                EXPECT_EQ(runtime::Navigator(world).path({2, offset + 2}, {8, offset + 2}, radius).value.found, fits)
                    << width;
                EXPECT_EQ(world.move(from, to, radius, 0).value.position.x > 7, fits) << width << " at " << offset;
            }
        }
    }
}

TEST(Plans, WallsThatPassOverEachOtherMatterOnlyToAnOutputThatShowsOne) {
    const std::string level = R"({"lines": [{"points": [[0,0],[4,4]]}, {"points": [[0,4,3],[4,0,3]]}]})";
    EXPECT_EQ(codes_of(bake(parse_level(level, "a.json"))), Codes{});
    EXPECT_EQ(codes_of(bake(parse_level(level, "a.json"), {.wants_play_area = true, .shows_plan = true})),
              Codes{"multi-level"});
}

}  // namespace
}  // namespace splinebake
