#include <fmt/format.h>

#include "enclosure/outline.hpp"
#include "enclosure/support.hpp"
#include "query/baked_file.hpp"

namespace splinebake {
namespace {

using namespace test;

BakedLevel checked_json(const std::string& members, const BakeOptions& options = {}, Plane plane = Plane::xy) {
    return bake(parse_level("{" + members + "}", "a.json", {.plane = plane}), options);
}

const std::string solid_fill = "fill='#000' stroke='none'";

TEST(Tails, AGapInTheSmallerRoomLeaks) {
    const std::string divider = line("wall", "M6 0 V6");
    EXPECT_TRUE(has_only(checked(line("arena", "M10 4 V6 H0 V0 H10 V2") + divider), "leak", {10, 3}, 2));
    EXPECT_TRUE(has_only(checked(line("arena", "M7 6 H0 V0 H10 V6 H8") + divider + spawn("2 2")), "leak", {7.5, 6}, 1));
    EXPECT_TRUE(has_only(checked(line("arena", "M0 0 H10 M10 0 V5 M9 6 H0 M0 6 V0") + divider), "leak", {9.5, 5.5}));
}

TEST(Tails, ABreakInAWallLeaksEvenIfNeitherSideTurns) {
    const std::string thirds = line("wall", "M3 0 V6 M7 0 V6");
    EXPECT_TRUE(has_only(checked(line("arena", gappy_room) + thirds), "leak", {5.015, 0}, 0.03));
    const std::string round =
        line("arena", "M4.999 0.1 A5 5 0 0 1 -5 0 A5 5 0 0 1 4.999 -0.1") + line("wall", "M4 -3 V3");
    EXPECT_TRUE(has_only(checked(round), "leak", {5, 0}, 0.196));
}

TEST(Tails, OvershootsNeverLeak) {
    const auto box = [](const std::string& more) {
        return line("arena", "M-30 0 H40", more) + line("arena", "M-30 1 H40", more) + line("arena", "M0 -9 V9", more) +
               line("arena", "M10 -9 V9", more);
    };
    EXPECT_NEAR(area_of(checked(box(""))), 9.8 * 0.8, 1e-4);
    EXPECT_EQ(codes_of(checked(box("") + box("transform='translate(0 20)'") + spawn("5 0.5"))), Codes{});
    EXPECT_EQ(codes_of(checked(line("arena", "M0 -2 V6 H10 V0 H-4 V-1.5"), {.allow = {"self-intersection"}})), Codes{});
}

TEST(Tails, AStrayLineEnclosesNothing) {
    const BakedLevel baked = checked(line("arena", room) + line("arena", "M10.5 1 V5"));
    ASSERT_TRUE(has_only(baked, "leak", {10.5, 3}));
    EXPECT_NE(baked.diagnostics[0].message.text().find("encloses nothing"), std::string::npos);
}

TEST(Tails, AreWhatAClipLeavesOfALine) {
    const auto clipped = [](const std::string& window, const std::string& shape) {
        return checked("<clipPath id='c'><path clip-rule='evenodd' d='" + window + "'/></clipPath>" +
                       line("arena", shape, "clip-path='url(#c)'"));
    };
    EXPECT_EQ(codes_of(clipped("M-1 -1 H11 V7 H-1 Z", "M-50 0 H50 M-50 6 H50 M0 -50 V50 M10 -50 V50")), Codes{});
    EXPECT_TRUE(has_only(clipped("M-1 -1 H11 V7 H-1 Z M4 -0.5 h1 v1 h-1 Z", room), "leak", {4.5, 0}, 1));
    // Only the inner half of the stroke is left, so its centre line is on its edge.
    EXPECT_EQ(codes_of(clipped(room, room)), Codes{});
}

TEST(Tails, FollowACoarseCollider) {
    EXPECT_EQ(codes_of(checked(line("arena", "M0 0 L5 5 V-5 L-2 -3") +
                               line("arena", "M0 0 Q-3 0 -2 -3", "data-collider-tolerance='0.9'"))),
              Codes{});
}

TEST(Blocks, AreSolidWhereTheSpawnHasNoFloor) {
    const auto blocks = [](const std::string& east) {
        return line("arena", "M0 6 h10 v1 h-10 Z", solid_fill) + line("arena", "M0 -1 h10 v1 h-10 Z", solid_fill) +
               line("arena", "M-1 0 h1 v6 h-1 Z", solid_fill) + line("arena", east, solid_fill) + spawn("5 3");
    };
    EXPECT_TRUE(has_only(checked(blocks("M10 0.08 h1 V6 h-1 Z")), "leak", {10, 0.04}, 0.08));
    const BakedLevel shut = checked(blocks("M10 -1 h1 V7 h-1 Z"));
    EXPECT_EQ(codes_of(shut), Codes{});
    EXPECT_NEAR(area_of(shut), 60, 1e-3);
    EXPECT_NEAR(area_of(checked(line("arena", room, solid_fill) + spawn("5 3"))), 9.9 * 5.9, 1e-3);
}

std::string rim_and(const std::string& wall, const std::string& role = "arena") {
    return R"("lines": [{"role": ")" + role + R"(", "points": [[4,0],[10,0],[10,6],[0,6],[0,0],[2,0]]}, )" + wall +
           R"(], "markers": [{"type": "spawn", "position": [5,3]}])";
}

TEST(Heights, OnlyAWallAtTheArenasHeightSeals) {
    for (const char* role : {"arena", "wall"}) {
        const auto across = [&](const std::string& z, const std::string& depth, Plane plane) {
            return checked_json(
                rim_and(fmt::format(R"({{"depth": {0}, "points": [[1,0,{1}],[5,0,{1}]]}})", depth, z), role),
                {.require_enclosed = true, .allow = {"multi-level"}}, plane);
        };
        EXPECT_TRUE(has_only(across("6", "0.2", Plane::xy), "leak", {3, 0}, 2)) << role;
        EXPECT_TRUE(has_only(across("-0.6", "0.2", Plane::xy), "leak", {3, 0}, 2)) << role;
        EXPECT_TRUE(has_only(across("1", "0.2", Plane::xz), "leak", {3, 0}, 2)) << role;
        EXPECT_EQ(codes_of(across("0", "0.01", Plane::xz)), Codes{}) << role;
        EXPECT_EQ(codes_of(across("0", "0.001", Plane::xy)), Codes{}) << role;
    }
    EXPECT_TRUE(has_only(checked_json(rim_and(R"({"depth": 0.001, "points": [[1,0],[5,0]]})"), {}, Plane::xz), "leak",
                         {3, 0}, 2));
}

TEST(Heights, ABeamOnOnePillarSealsNothing) {
    const std::string gantry =
        R"({"depth": 0.2, "points": [[1,0,3],[5,0,3]]}, {"depth": 7, "points": [[4,-0.3],[4,0.3]]})";
    const BakedLevel baked =
        checked_json(rim_and(gantry, "wall"), {.require_enclosed = true, .allow = {"multi-level"}});
    ASSERT_EQ(codes_of(baked), Codes{"leak"});
    EXPECT_NE(baked.diagnostics[0].message.text().find("different heights"), std::string::npos);
}

TEST(Heights, ABeamCountsInTheArenaThatItIsLevelWith) {
    const std::string level = R"("lines": [
        {"role": "arena", "closed": true, "points": [[0,0],[10,0],[10,6],[0,6]]},
        {"role": "arena", "closed": true, "points": [[20,0,6],[30,0,6],[30,6,6],[20,6,6]]},
        {"renderWidth": 1, "points": [[2,3,6],[28,3,6]]}, {"renderWidth": 1, "points": [[2,1,6],[8,1,6]]}])";
    for (const Colliders colliders : {Colliders::per_line, Colliders::merged, Colliders::convex}) {
        const BakedLevel baked = checked_json(level, {.colliders = colliders});
        EXPECT_EQ(codes_of(baked), Codes{});
        EXPECT_NEAR(area_of(baked), 2 * 9.9 * 5.9 - 7.95, 1e-3);
        EXPECT_NEAR(play_area_of_baked_file(glb_bytes(baked), "a.glb", {}).area, area_of(baked), 1e-4);
    }
}

TEST(Heights, ARoadOverItselfIsMultiLevel) {
    const std::string eight =
        R"("lines": [{"role": "arena", "closed": true, "points": [[0,0,0],[10,6,0],[10,0,3],[0,6,3]]}])";
    EXPECT_TRUE(has_only(checked_json(eight), "multi-level", {5, 3}));
}

TEST(Heights, ASpawnAboveAWallIsNotBlocked) {
    const auto at = [](const std::string& z) {
        return checked_json(R"("lines": [{"role": "arena", "closed": true, "points": [[0,0],[10,0],[10,6],[0,6]]},
            {"renderWidth": 2, "points": [[4,3],[6,3]]}], "markers": [{"type": "spawn", "radius": 0.25, "position": [5,3,)" +
                                z + "]}]",
                            {}, Plane::xz);
    };
    EXPECT_EQ(codes_of(at("1.25")), Codes{});
    EXPECT_NEAR(area_of(at("1.25")), 9.9 * 5.9 - 4, 1e-3);
    EXPECT_TRUE(has_only(at("1.2"), "spawn-blocked", {5, 3}, 0.05));
}

TEST(Islands, OpenLinesWhoseEndsMeetAreOne) {
    const auto island = [](const std::string& last) {
        return line("arena", room) + line("island", "M2 2 H6") + line("island", "M6 2 L5 3 L6 4") +
               line("island", "M2 4 H6") + line("island", last);
    };
    const BakedLevel baked = checked(island("M2 2 V4"));
    EXPECT_EQ(codes_of(baked), Codes{});
    EXPECT_EQ(baked.play_area.value_or(PlayArea{}).regions, 1U);
    const Geos solid = footprint(Glb(glb_bytes(baked)).faces("collider"));
    EXPECT_TRUE(solid.contains({3, 3}));
    EXPECT_FALSE(solid.contains({5.7, 3}));
    EXPECT_TRUE(has_only(checked(island("M2 2 V3 M2 3.3 V4")), "open-island", {2, 3.15}, 0.3));
    EXPECT_NEAR(area_of(checked(island("M2 2 V3 M2 3.3 V4"), {.snap = 0.3})), area_of(baked), 1e-3);
}

TEST(Advice, IsBetweenTheLooseEndsAndNotInANarrowerNeck) {
    for (const char* role : {"arena", "wall"}) {
        const std::string neck =
            line(role, "M2 -0.2 L0.5 -0.5 V-1.7 H2 V-4 H6 V-1.4 H1 V-1 L2 -0.9", "stroke-width='0.05'") +
            spawn("4 -2.8");
        EXPECT_TRUE(has_only(checked(neck, {.require_enclosed = true}), "leak", {2, -0.55}, 0.651)) << role;
        EXPECT_NEAR(area_of(checked(neck, {.require_enclosed = true, .snap = 0.66})), 11.47, 0.005) << role;
    }
}

TEST(Advice, OffersNoSnapThatWouldShutADoorway) {
    const BakedLevel baked = checked(line("arena", "M5.5 0 H10 V6 H0 V0 H5") + line("wall", "M4 0 V2.9 M4 3.1 V6"));
    ASSERT_TRUE(has_only(baked, "leak", {5.25, 0}, 0.5));
    EXPECT_NE(baked.diagnostics[0].message.text().find("with a wall from (5.5, 0)"), std::string::npos);
}

TEST(Snap, AddsNoOutsideSpace) {
    const std::string bay = line("arena", "M4 0 H0 V6 H4.3 V5 H2 V2 H8 V5 H4.7 V6 H10 V0 H4.6");
    EXPECT_TRUE(has_only(checked(bay), "leak", {4.3, 0}, 0.6));
    EXPECT_NEAR(area_of(checked(bay, {.snap = 0.6})), area_of(checked(bay + line("wall", "M3 0 H6"))), 1e-3);
    const std::string box = line("arena", "M-0.5 0 H10.5 M-0.5 6 H10.5 M0 -0.5 V6.5 M10 -0.5 V6.5");
    EXPECT_NEAR(area_of(checked(box, {.snap = 0.9})), room_area, 1e-4);
}

TEST(Snap, JoinsALooseEndToAWallInside) {
    EXPECT_NEAR(area_of(checked(line("arena", room) + line("wall", "M4 0 V5.8") + spawn("1 3"), {.snap = 0.1})),
                3.8 * 5.8, 1e-3);
}

TEST(Settings, AColliderWidthOfZeroIsUnset) {
    const Glb glb = bake_text(R"({"lines": [{"renderWidth": 0.5, "colliderWidth": 0, "points": [[0, 0], [7, 0]]}]})");
    EXPECT_NEAR(front_area(glb.faces("collider")), 3.5, 1e-4);
}

TEST(Outline, WidensWhatIsTooThinAndLosesNoWall) {
    for (const char* shape : {"M1 1 V9", "M0 0 C0.06 0.1 0.08 0.07 0.03 0.09", "M0 0 h0.002", "M0 0 h1 v0.004 h-1"}) {
        for (const char* width : {"0.0004", "0.004"}) {
            const BakedLevel baked =
                checked(line("wall", shape, std::string("stroke-width='") + width + "'"), {.wants_play_area = true});
            const Outline outline = make_outline(baked.play_area.value_or(PlayArea{}));
            const Geos walls = Geos::from_rings(outline.walls);
            EXPECT_TRUE(walls.is_valid()) << shape;
            const Geos collider = footprint(Glb(glb_bytes(baked)).faces("collider"));
            EXPECT_EQ(collider.minus(walls.buffer(0.004)).area(), 0) << shape;
            EXPECT_EQ(walls.minus(collider.buffer(0.008)).area(), 0) << shape;
            for (const std::vector<Vec2>& loop : outline.walls) {
                for (std::size_t i = 0; i < loop.size(); ++i)
                    EXPECT_GE(length(loop[i] - loop[(i + 1) % loop.size()]), shortest_outline_edge) << shape;
            }
        }
    }
}

TEST(BakedFile, HasTheSourcesWallsWhereverItsScaleWent) {
    const std::string level = R"("prefabs": {"rock": {"lines": [{"role": "arena", "closed": true, "points": [
        {"position": [3001, 0], "tangent1": [0, -0.55], "tangent2": [0, 0.55]}, {"position": [2999, 0], "tangent1": [0, 1], "tangent2": [0, -1]}]}]}},
        "instances": [{"prefab": "rock", "scale": 20}])";
    const PlayArea source = checked_json(level).play_area.value_or(PlayArea{});
    for (const BakeOptions& options : {BakeOptions{.engine = Engine::godot}, BakeOptions{.merge_render = true}}) {
        EXPECT_NEAR(play_area_of_baked_file(glb_bytes(checked_json(level, options)), "a.glb", {}).area, source.area,
                    1e-6);
    }
}

TEST(BakedFile, WithoutItsCollidersIsRefusedAndWithNoWallsIsNot) {
    const auto query = [](const std::string& role, Colliders colliders) {
        play_area_of_baked_file(glb_bytes(checked(line(role, room), {.colliders = colliders, .merge_render = true})),
                                "a.glb", {});
    };
    EXPECT_THROW(query("wall", Colliders::none), InputError);
    EXPECT_NO_THROW(query("decor", Colliders::per_line));
}

TEST(Growth, NestedOutlinesAndOverlappingDashesAreNoTrap) {
    std::string circles;
    for (int ring = 1; ring <= 1000; ++ring)
        circles +=
            "<circle data-role='arena' data-resolution='8' stroke-width='0.02' r='" + std::to_string(ring) + "e-1'/>";
    EXPECT_EQ(checked(circles, {.wants_paint = false}).play_area.value_or(PlayArea{}).regions, 500U);
    try {
        checked_json(
            R"("lines": [{"points": [[0,0],[100000,0]], "renderWidth": 1, "cap": "square", "dashes": [0,0.05], "color": "#0f08"}])");
        ADD_FAILURE();
    } catch (const InputError& error) {
        EXPECT_NE(std::string(error.what()).find("longer dashes"), std::string::npos);
    }
}

}  // namespace
}  // namespace splinebake
