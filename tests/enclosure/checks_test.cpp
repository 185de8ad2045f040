#include <gtest/gtest.h>

#include "enclosure/support.hpp"

namespace splinebake {
namespace {

using namespace test;

TEST(PlayArea, IsTheRoomLessItsIslands) {
    const BakedLevel baked = checked(line("arena", room) + line("island", "M2 2 h1 v1 h-1 Z"));
    EXPECT_EQ(codes_of(baked), Codes{});
    EXPECT_NEAR(area_of(baked), room_area - 1.44, 1e-4);
    EXPECT_EQ(baked.play_area.value_or(PlayArea{}).holes, 1U);
}

TEST(PlayArea, AlternatesWithDepthOrFollowsTheSpawn) {
    const std::string nested = line("arena", room) + line("arena", "M2 1 H8 V5 H2 Z") + line("wall", "M4 2 H6 V4 H4 Z");
    EXPECT_NEAR(area_of(checked(nested)), room_area - 6.2 * 4.2 + 1.8 * 1.8, 1e-4);
    EXPECT_NEAR(area_of(checked(nested + spawn("3 3"))), 5.8 * 3.8 - 2.2 * 2.2, 1e-4);
}

TEST(PlayArea, CanBeACaveCutOutOfAFill) {
    const std::string cave =
        line("wall", "M-2 -2 H12 V8 H-2 Z " + room, "stroke='none' fill='#000' fill-rule='evenodd'");
    EXPECT_NEAR(area_of(checked(cave, {.require_enclosed = true})), 60, 1e-4);
}

TEST(PlayArea, IsNotDerivedUnlessAskedFor) { EXPECT_FALSE(checked(line("wall", gappy_room) + spawn("3 3")).play_area); }

TEST(PlayArea, IsSealedByPrefabInstancesThatOnlyTouch) {
    const BakedLevel baked = bake(parse_level(
        R"({"prefabs": {"side": {"lines": [{"role": "arena", "renderWidth": 1, "points": [[-2, -2.5], [2, -2.5]]}]}},
        "instances": [{"prefab": "side", "rotation": 10}, {"prefab": "side", "rotation": 100}, {"prefab": "side", "rotation": 190}, {"prefab": "side", "rotation": 280}]})",
        "a.json"));
    EXPECT_EQ(codes_of(baked), Codes{});
    EXPECT_NEAR(area_of(baked), 16, 1e-3);
    EXPECT_EQ(footprint(Glb(glb_bytes(baked)).faces("collider")).boundary().parts().size(), 2U);
}

TEST(Leak, NamesTheLinesThePlaceAndARemedyThatWorks) {
    const std::string halves =
        line("arena", "M5 0 H0 V6 H10", "id='north'") + line("arena", "M10 6.1 V0 H5.03", "id='east'");
    const BakedLevel baked = checked(halves);
    ASSERT_TRUE(has_only(baked, "leak", {5.015, 0}, 0.03));
    EXPECT_EQ(
        baked.diagnostics[0].message.text(),
        R"(the arena leaks at (5.015, 0), drawn at (501.5, 0): 0.03 m between "north" and "east"; join the ends, or use --snap 0.03)");
    EXPECT_EQ(baked.diagnostics[0].culprits.at(1).location.line, 3);

    const BakedLevel snapped = checked(halves, {.snap = 0.03});
    EXPECT_EQ(codes_of(snapped), Codes{});
    EXPECT_NEAR(area_of(snapped), room_area, 1e-4);
    EXPECT_TRUE(footprint(Glb(glb_bytes(snapped)).faces("collider")).contains({5.015, 0.09}));
}

TEST(Leak, IsFoundBetweenAnEndAndASide) {
    EXPECT_TRUE(has_only(checked(line("arena", "M0 -3 V6 H10 V0 H0.102")), "leak", {0.101, 0}, 0.002));
}

TEST(Leak, IsInTheArenaAndNotAtADoorwayInside) {
    for (const char* role : {"arena", "wall"}) {
        const std::string rooms =
            line(role, "M3 0 H10 V6 H0 V0 H2") + line("wall", "M4 0 V2.9 M4 3.1 V6") + spawn("8 3");
        EXPECT_TRUE(has_only(checked(rooms, {.require_enclosed = true}), "leak", {2.5, 0}, 1)) << role;
    }
}

TEST(Leak, IsAtTheGapAndNotAtTheMouthOfItsBay) {
    for (const char* role : {"arena", "wall"}) {
        const std::string bay = line(role, "M5.03 2 H6 L5.6 0 H10 V6 H0 V0 H4.4 L4 2 H5");
        EXPECT_TRUE(has_only(checked(bay, {.require_enclosed = true}), "leak", {5.015, 2}, 0.03)) << role;
    }
}

TEST(Leak, InAnUnmarkedLevelIsTheOutermostOpening) {
    const std::string table = line("wall", "M3 -0.5 V0 L0 1 V9 H10 V1 L7 0 V-0.5 M10 9 H11 V-0.5 H10 V1") +
                              line("wall", "M1 1.5 L4.7 0.4 M9 1.5 L5.3 0.4");
    EXPECT_TRUE(has_only(checked(table + spawn("5 5"), {.require_enclosed = true}), "leak", {5, -0.25}, 3.8, 0.3));
}

TEST(Leak, IsNotBetweenLinesThatOvershoot) {
    for (const char* role : {"arena", "wall"}) {
        const std::string box = line(role, "M0 -1 V7") + line(role, "M10 -1 V7") + line(role, "M-1 6 H11") +
                                line(role, "M-1 0 H5") + line(role, "M5.2 0 H11");
        EXPECT_TRUE(has_only(checked(box, {.require_enclosed = true}), "leak", {5.1, 0}, 0.2)) << role;
    }
}

TEST(Leak, IsFoundInEachArenaInOneRun) {
    const BakedLevel baked =
        checked(line("arena", gappy_room) + line("arena", gappy_room, "transform='translate(11 1)'") +
                line("arena", room, "transform='translate(0 7)'"));
    EXPECT_EQ(codes_of(baked), (Codes{"leak", "leak"}));
}

TEST(Leak, TooWideForABottleneckLiesBetweenTheEnds) {
    EXPECT_TRUE(has_only(checked(line("arena", "M0 0 L5 4 L10 0")), "leak", {5, -0.078}, 10 - 0.125));
}

TEST(Leak, IsNotSealedByAFrameButIsByADoor) {
    const std::string frame = line("wall", "M-2 -2 H12") + line("wall", "M12 -2 V8 H-2 V-2");
    EXPECT_TRUE(has_only(checked(frame + line("arena", gappy_room) + spawn("3 3")), "leak", {5.015, 0}, 0.03));
    const BakedLevel shut = checked(frame + line("arena", gappy_room) + line("wall", "M4 0 H6"));
    EXPECT_EQ(codes_of(shut), Codes{});
    EXPECT_NEAR(area_of(shut), room_area, 1e-4);
}

TEST(Leak, IsReportedForASpawnOutsideAndForNoWalls) {
    EXPECT_TRUE(has_only(checked(line("arena", room) + spawn("20 3")), "leak", {20, 3}));
    EXPECT_EQ(codes_of(checked("", {.require_enclosed = true})), (Codes{"empty", "leak"}));
}

TEST(Checks, FindFaultyIslands) {
    EXPECT_TRUE(
        has_only(checked(line("arena", room) + line("island", "M2 2 h2 v2 h-2 v-1")), "open-island", {2, 2.5}, 1));
    EXPECT_TRUE(
        has_only(checked(line("arena", room) + line("island", "M12 2 h2 v2 h-2 Z")), "island-outside", {13, 3}));
}

TEST(Checks, ABlockedSpawnIsAnErrorOnlyWhereEnclosureIsRequired) {
    const BakedLevel arena = checked(line("arena", room) + spawn("0.3 3"));
    ASSERT_TRUE(has_only(arena, "spawn-blocked", {0.3, 3}, 0.05));
    EXPECT_EQ(arena.diagnostics[0].severity, Severity::error);
    const BakedLevel open = checked(line("wall", "M0 0 H9") + spawn("3 0") + spawn("5 0.35"));
    ASSERT_TRUE(has_only(open, "spawn-blocked", {3, 0}));
    EXPECT_EQ(open.diagnostics[0].severity, Severity::warning);
}

TEST(Checks, FindCrossingsAlsoAtAVertexButNotTouches) {
    EXPECT_TRUE(has_only(checked(line("arena", "M0 0 L10 6 V0 L0 6 Z")), "self-intersection", {5, 3}));
    EXPECT_TRUE(has_only(checked(line("arena", "M5 3 L10 6 V0 L5 3 L0 6 V0 Z")), "self-intersection", {5, 3}));
    EXPECT_EQ(codes_of(checked(line("arena", "M5 3 L10 0 V6 L5 3 L0 6 V0 Z"))), Codes{});
    EXPECT_EQ(codes_of(checked(line("arena", room) + line("island", "M9 2 h2 v2 h-2 Z"))), Codes{"loops-cross"});
}

TEST(Checks, APinchIsReportedOnceAndCornersAreNot) {
    const BakeOptions agent{.agent_radius = 0.25};
    EXPECT_EQ(codes_of(checked(line("arena", "M0 0 H10 L0 2 Z"), agent)), Codes{});
    EXPECT_TRUE(
        has_only(checked(line("arena", room) + line("island", "M3 0.5 h2 v2 h-2 Z"), agent), "pinch", {4, 0.25}, 0.3));
    const std::string disc = "M4 1.5 a1 1 0 0 0 2 0 a1 1 0 0 0 -2 0";
    // The gap is within the tolerance of its narrowest for 0.05 m to either side.
    EXPECT_TRUE(has_only(checked(line("arena", room) + line("island", disc), agent), "pinch", {5, 0.25}, 0.3, 0.05));
    EXPECT_EQ(codes_of(checked(line("arena", room) + line("island", disc), {.agent_radius = 0.14})), Codes{});
    EXPECT_EQ(codes_of(checked(line("arena", room) + line("island", disc, "data-allow='pinch'"), agent)), Codes{});
}

TEST(Checks, ARoomBehindANarrowDoorIsUnreachable) {
    const std::string rooms = line("arena", room) + line("wall", "M4 0 V2.9 M4 3.1 V6") + spawn("8 3");
    const BakedLevel baked = checked(rooms, {.agent_radius = 0.25, .allow = {"pinch"}});
    ASSERT_EQ(codes_of(baked), Codes{"unreachable"});
    EXPECT_NEAR(baked.diagnostics[0].size.value_or(0), 3.8 * 5.8, 0.05);
    EXPECT_LT(baked.diagnostics[0].position.value_or(Vec2{9}).x, 4);
    EXPECT_EQ(codes_of(checked(rooms, {.agent_radius = 0.09})), Codes{});
}

TEST(Checks, AColliderThinnerThanAStepIsFlagged) {
    const std::string walls = line("wall", "M0 0 H9") + line("wall", "M0 2 h9 v0.5 h-9 Z", "fill='#000' stroke='none'");
    EXPECT_TRUE(has_only(checked(walls, {.max_step = 0.3}), "thin-collider", {4.5, 0}, 0.2));
    EXPECT_EQ(codes_of(checked(walls, {.max_step = 0.6})), (Codes{"thin-collider", "thin-collider"}));
    EXPECT_EQ(codes_of(checked(walls, {.max_step = 0.2})), Codes{});
}

const std::string slab = "fill='#000' stroke='none' fill-rule='evenodd'";

TEST(Checks, ThinnessIsMeasuredWhereItIsAndWithWhatBacksIt) {
    const BakeOptions fast{.max_step = 0.5};
    EXPECT_TRUE(has_only(checked(line("wall", "M0 0 H10 V6 H0 Z M1 1 V5 H9.95 V1 Z", slab), fast), "thin-collider",
                         {9.975, 3}, 0.05, 2.01));
    const std::string rock = "M-1 -1 H11 V7 H-1 Z " + room;
    EXPECT_EQ(codes_of(checked(line("wall", room) + line("wall", rock, slab), fast)), Codes{});
    const std::string broken_rock = "M-1 -1 H4 V0 H0 V6 H10 V0 H5 V-1 H11 V7 H-1 Z";
    EXPECT_TRUE(has_only(checked(line("wall", room) + line("wall", broken_rock, slab), fast), "thin-collider", {4.5, 0},
                         0.2, 0.5));
    const char* tapered = R"({"lines": [{"renderWidth": 1, "points": [[0, 0], {"position": [9, 0], "width": 0.05}]}]})";
    EXPECT_TRUE(has_only(bake(parse_level(tapered, "a.json"), fast), "thin-collider", {9, 0}, 0.05));
}

TEST(Checks, ARoomThatIsTooNarrowAllOverIsAPinch) {
    EXPECT_TRUE(has_only(checked(line("arena", "M0 0 H10 V0.8 H0 Z"), {.agent_radius = 0.5}), "pinch", {5, 0.4}, 0.6));
}

TEST(Checks, AnIslandInAPlainBoxIsOutsideButNotInARoomOfTheArena) {
    const std::string boxed = line("wall", "M2 1 H8 V5 H2 Z") + line("island", "M4 2 h2 v2 h-2 Z");
    EXPECT_EQ(codes_of(checked(line("arena", room) + boxed)), Codes{});
    EXPECT_TRUE(has_only(checked(line("arena", room, "transform='translate(20)'") + boxed), "island-outside", {5, 3}));
}

TEST(Checks, AnArenaFillThatWouldHideALeakGetsAWarning) {
    const std::string outlined = "M5 -0.1 H10.1 V6.1 H-0.1 V-0.1 H4.5 V0.1 H0.1 V5.9 H9.9 V0.1 H5 Z";
    EXPECT_EQ(codes_of(checked(line("arena", outlined, slab))), Codes{"arena-fill"});
    EXPECT_EQ(codes_of(checked(line("arena", room, slab) + line("arena", gappy_room))), Codes{"arena-fill"});
    EXPECT_EQ(codes_of(checked(line("arena", room, slab))), Codes{});
}

TEST(Checks, ASolidFloorIsNamedAsTheCause) {
    const BakedLevel baked =
        checked(line("wall", "M-1 -1 H11 V7 H-1 Z", "id='lawn' " + slab) + line("arena", room) + spawn("1 3"));
    ASSERT_EQ(codes_of(baked), (Codes{"leak", "spawn-blocked"}));
    for (const Diagnostic& each : baked.diagnostics)
        EXPECT_NE(each.message.text().find("\"lawn\""), std::string::npos) << each.message.text();
}

TEST(Snap, JoinsEndsAndOuterGapsButLeavesPassages) {
    const std::string pillars = line("wall", "M3 0 h1 v2.9 h-1 Z", slab) + line("wall", "M3 3.2 h1 V6 h-1 Z", slab);
    const BakedLevel baked = checked(line("arena", "M5.3 0 H10 V6 H0 V0 H5") + pillars + spawn("1 3"), {.snap = 0.35});
    EXPECT_EQ(codes_of(baked), Codes{});
    EXPECT_NEAR(area_of(baked), room_area - 5.5, 1e-3);
    const std::string cave = line("wall", "M5 -1 H-1 V7 H11 V-1 H5.03 V0 H10 V6 H0 V0 H5 Z", slab);
    EXPECT_NEAR(area_of(checked(cave, {.require_enclosed = true, .snap = 0.03})), 60, 1e-3);
}

TEST(Leak, IsAtEachMouthOfACorridor) {
    const BakedLevel baked = checked(line("arena", "M0 0 H10") + line("arena", "M0 1 H10") + spawn("2 0.5"));
    ASSERT_EQ(codes_of(baked), (Codes{"leak", "leak"}));
    const auto x_of = [&](std::size_t leak) { return baked.diagnostics[leak].position.value_or(Vec2{5}).x; };
    EXPECT_NEAR(std::min(x_of(0), x_of(1)), 0, 1e-3);
    EXPECT_NEAR(std::max(x_of(0), x_of(1)), 10, 1e-3);
}

TEST(Leak, IsNotInTheSpaceBetweenTwoArenas) {
    const std::string apart = line("arena", room, "transform='translate(-20)'") + line("arena", gappy_room);
    EXPECT_TRUE(has_only(checked(apart), "leak", {5.015, 0}, 0.03));
}

TEST(Leak, IsFoundInASmallRoomOfACombinedPathButNotAtAStrayTick) {
    EXPECT_TRUE(has_only(checked(line("arena", room + " M13.2 0 H14 V2 H12 V0 H13")), "leak", {13.1, 0}, 0.2));
    EXPECT_EQ(codes_of(checked(line("arena", room + " M11 3 h1"))), Codes{});
}

TEST(Leak, BetweenInstancesNamesThemAndTheirPlaces) {
    const BakedLevel baked = bake(parse_level(
        R"({"prefabs": {"half": {"lines": [{"name": "rim", "role": "arena", "points": [[0, 2], [3, 2], [3, -2], [0.3, -2]]}]}},
        "instances": [{"name": "east", "prefab": "half"},
        {"name": "west", "prefab": "half", "scale": [-1, 1]}]})",
        "a.json"));
    ASSERT_TRUE(has_only(baked, "leak", {0, -2}, 0.6));
    const std::vector<Culprit>& culprits = baked.diagnostics[0].culprits;
    ASSERT_EQ(culprits.size(), 2U);
    EXPECT_TRUE(culprits[0].name == "east/rim" && culprits[0].location.line == 2);
    EXPECT_TRUE(culprits[1].name == "west/rim" && culprits[1].location.line == 3);
}

}  // namespace
}  // namespace splinebake
