#include <gtest/gtest.h>

#include "enclosure/outline.hpp"
#include "geometry/trig.hpp"
#include "support/baking.hpp"
#include "support/random.hpp"

namespace splinebake {
namespace {

using namespace test;

std::vector<Diagnostic> leaks_of(const BakedLevel& baked) {
    std::vector<Diagnostic> leaks = baked.diagnostics;
    std::erase_if(leaks, [](const Diagnostic& each) { return each.code != "leak"; });
    return leaks;
}

struct Gap {
    Vec2 middle;
    double width;
};

/// A wavy ring of straight and curved spans, cut into pieces. Each cut is in a straight span, so its width is known.
struct CutArena {
    std::vector<Subpath> pieces{{}};
    std::vector<Gap> gaps;

    CutArena(Random& random, double wall_width, int gap_count, double cap_length) {
        const int corners = random.integer(6, 12);
        std::vector<Vec2> points(corners);
        for (int i = 0; i < corners; ++i) points[i] = unit_at_degrees(360.0 * i / corners) * random.real(6, 11);
        for (int i = 0; i < corners; ++i) {
            const Vec2 along = points[(i + 1) % corners] - points[i];
            const Vec2 unit = normalized(along);
            pieces.back().knots.push_back({points[i]});
            const bool is_gap = random.integer(1, corners - i) <= gap_count - static_cast<int>(gaps.size());
            if (!is_gap && random.chance(0.5)) {
                pieces.back().knots.back().leaving = along / 3 + turned_left(along) * random.real(-0.15, 0.15);
            } else if (is_gap || random.chance(0.6)) {
                // A cut that is no gap overlaps, abuts, or falls short by less than the snap distance.
                const double width = is_gap ? 0.002 * std::pow(400, random.real(0, 1))
                                            : std::array{-0.3, 0.0, 0.0005}[random.integer(0, 2)];
                const Vec2 middle = points[i] + along * random.real(0.45, 0.55);
                pieces.back().knots.push_back({middle - unit * (width / 2 + cap_length * wall_width)});
                pieces.push_back(polyline({middle + unit * (width / 2 + cap_length * wall_width)}));
                if (is_gap) gaps.push_back({middle, width});
            }
        }
        if (pieces.size() == 1) {
            pieces[0].closed = true;
            return;
        }
        pieces[0].knots.insert(pieces[0].knots.begin(), pieces.back().knots.begin(), pieces.back().knots.end());
        pieces.pop_back();
    }
};

TEST(LeakProperty, FindsEveryGapThatIsCutAndNoOther) {
    for (int seed = 0; seed < case_count(300); ++seed) {
        Random random(seed);
        const double wall_width = random.real(0.05, 0.4);
        const auto cap = static_cast<Cap>(random.integer(0, 2));
        const CutArena arena(random, wall_width, random.integer(0, 3), cap == Cap::butt ? 0 : 0.5);
        const Transform placement = Transform::translation(random.chance(0.5) ? random.point(-950, 950) : Vec2{}) *
                                    Transform::rotation(random.real(0, 360)) *
                                    Transform::scaling(1, random.chance(0.5) ? 1 : -1);
        const bool is_marked = random.chance(0.6);
        std::vector<Line> lines;
        for (const Subpath& piece : arena.pieces) {
            lines.push_back(stroked(piece, wall_width, Join::round, cap));
            lines.back().role = is_marked ? Role::arena : Role::wall;
        }
        const bool has_spawn = random.chance(0.5);
        if (is_marked || has_spawn) {
            lines.push_back(stroked(polyline({{1, 1}, {2, 1}, {1, 2}}, true), 0.1));
            lines.back().role = Role::island;
        }
        for (Line& line : lines) line.transform = placement;
        BakeOptions options{.require_enclosed = true, .wants_paint = false};
        if (has_spawn) options.spawns.push_back(placement.origin);

        const std::vector<Diagnostic> leaks = leaks_of(bake(level_of(lines), options));
        ASSERT_EQ(leaks.size(), arena.gaps.size()) << "seed " << seed;
        for (const Gap& gap : arena.gaps) {
            // A round cap may bulge by the tolerance; a flat one only rounds to the grid.
            const double slack = cap == Cap::round ? 2 * default_tolerance : 3e-4;
            const auto matches = [&](const Diagnostic& leak) {
                return length(leak.position.value_or(Vec2{}) - placement.point(gap.middle)) < 0.02 &&
                       std::abs(leak.size.value_or(-1) - gap.width) < slack;
            };
            ASSERT_TRUE(std::any_of(leaks.begin(), leaks.end(), matches))
                << "seed " << seed << ": " << leaks[0].message.text() << ", not " << gap.width;
        }
    }
}

/// Walls on a lattice, as wide as half its pitch, so that they share edges and touch at corners all the time.
std::vector<Line> lattice_walls(Random& random) {
    std::vector<Line> lines;
    for (int count = random.integer(4, 14); count > 0; --count) {
        const Vec2 from{1.0 * random.integer(0, 4), 1.0 * random.integer(0, 4)};
        const Vec2 size{1.0 * random.integer(1, 3), 1.0 * random.integer(1, 3)};
        if (random.chance(0.4)) {
            const Vec2 to = from + (random.chance(0.5) ? Vec2{size.x, 0} : Vec2{0, size.y});
            lines.push_back(
                stroked(polyline({from, to}), 0.5, Join::miter, random.chance(0.5) ? Cap::butt : Cap::square));
        } else if (random.chance(0.15)) {
            lines.push_back(stroked(polyline({from, from + Vec2{size.x, 0}, from + size, from + Vec2{0, size.y}}, true),
                                    0.5, Join::miter));
        } else {
            lines.push_back(
                stroked(polyline({from, from + Vec2{1, 0},
                                  random.chance(0.3) ? from + Vec2{0.5, 0.5} : from + Vec2{1, 1}, from + Vec2{0, 1}},
                                 true),
                        0));
            lines.back().fill = Fill{};
        }
    }
    return lines;
}

TEST(LeakProperty, VerdictAndAreaAgreeWithGeos) {
    int sealed = 0;
    const int cases = case_count(300);
    for (int seed = 0; seed < cases; ++seed) {
        Random random(seed);
        const std::vector<Line> lines = lattice_walls(random);
        const Geos world = Geos::polygon({{-9, -9}, {19, -9}, {19, 19}, {-9, 19}});
        // GEOS splits free space at a point where walls touch, which is the rule under test.
        const std::vector<Geos> spaces = world.minus(footprint(bake_to_glb(level_of(lines)).faces("collider"))).parts();
        const Geos& space = spaces[random.integer(0, static_cast<int>(spaces.size()) - 1)];
        if (space.area() < 0.001) continue;
        const bool is_sealed = !space.contains({-8, -8});
        sealed += is_sealed ? 1 : 0;

        const BakedLevel baked = bake(level_of(lines), {.require_enclosed = true, .spawns = {space.inner_point()}});
        ASSERT_EQ(leaks_of(baked).empty(), is_sealed) << "seed " << seed;
        const PlayArea play = baked.play_area.value_or(PlayArea{});
        ASSERT_NEAR(play.area, is_sealed ? space.area() : 0, 1e-5) << "seed " << seed;

        // What is stored is sealed by overlap, and not by a mere touch: it stays so when thinned.
        const Glb stored(glb_bytes(baked));
        for (const GlbNode& collider : stored.of_kind("collider"))
            ASSERT_EQ(collider_fault(collider.faces), "") << "seed " << seed;
        for (const Geos& part : world.minus(footprint(stored.faces("collider")).buffer(-1e-6, 1)).parts()) {
            if (part.contains(space.inner_point())) {
                ASSERT_EQ(!part.contains({-8, -8}), is_sealed) << "seed " << seed;
            }
        }
        const Outline outline = make_outline(play);
        ASSERT_TRUE(Geos::from_rings(outline.walls).is_valid()) << "seed " << seed;
        for (const std::vector<Vec2>& loop : outline.play_area) {
            ASSERT_GE(loop.size(), 4U);
            for (std::size_t i = 0; i < loop.size(); ++i)
                ASSERT_GT(length(loop[i] - loop[(i + 1) % loop.size()]), 0.005) << "seed " << seed;
        }
    }
    EXPECT_GT(sealed, cases / 10);
    EXPECT_LT(sealed, cases * 9 / 10);
}

}  // namespace
}  // namespace splinebake
