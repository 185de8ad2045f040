#include <gtest/gtest.h>

#include <cstdio>

#include "enclosure/random_arena.hpp"

namespace splinebake {
namespace {

using namespace test;

std::vector<Diagnostic> leaks_in(const BakedLevel& baked) {
    std::vector<Diagnostic> leaks = baked.diagnostics;
    std::erase_if(leaks, [](const Diagnostic& each) { return each.code != "leak"; });
    return leaks;
}

/// Judges the colliders in a baked file with GEOS, and with none of our geometry.
class IndependentJudge {
public:
    IndependentJudge(const RandomArena& arena, const BakedLevel& baked) : arena_(arena) {
        // Upright, every collider is centred on its z. Laid flat, it stands on it.
        for (GlbNode node : Glb(glb_bytes(baked)).of_kind("collider")) {
            for (Face& face : node.faces) {
                for (Point3& point : face.corners) {
                    if (arena.plane == Plane::xz) point = {point[0], -point[2], point[1]};
                }
            }
            const auto [low, high] = extent(node.faces);
            const double floor = arena.plane == Plane::xz ? 0 : -0.5;
            const double headroom = arena.plane == Plane::xz ? 2 * arena.agent_radius : 1;
            if (node.extras.find(R"("role":"floor")") != std::string::npos) {
                ramp_ = node.faces;
            } else if (high[2] > floor + 0.01 && low[2] < floor + headroom) {
                walls_.insert(walls_.end(), node.faces.begin(), node.faces.end());
            }
        }
        spaces_ = Geos::polygon({{-99, -99}, {99, -99}, {99, 99}, {-99, 99}}).minus(footprint(walls_)).parts();
        std::partition(spaces_.begin(), spaces_.end(), [](const Geos& space) { return space.contains({-98, -98}); });
    }

    double play_area() const {
        double area = 0;
        for (const Geos& room : std::span(spaces_).subspan(1)) {
            const auto is_in = [&](Vec2 spawn) { return room.contains(spawn); };
            if (arena_.spawns.empty() || std::any_of(arena_.spawns.begin(), arena_.spawns.end(), is_in))
                area += room.area();
        }
        return area;
    }

    /// Every gap is cut in a straight side. It lets the outside in if it leads to a point well inside the rim.
    bool leaks() const {
        const auto is_outside = [&](Vec2 point) { return spaces_[0].contains(point); };
        if (spaces_.size() == 1 || std::any_of(arena_.spawns.begin(), arena_.spawns.end(), is_outside)) return true;
        if (ramp_leads_out()) return true;
        for (const std::vector<Vec2>& line : arena_.centre_lines()) {
            for (std::size_t i = 1; i < line.size(); i += 20) {
                // The rim runs anticlockwise, and its overshoots head away from the middle.
                const Vec2 inwards =
                    turned_left(normalized(line[i] - line[i - 1])) * (arena_.inset + arena_.width / 2 + 0.02);
                if (is_outside(line[i] + inwards) && meant_.contains(line[i] + inwards)) return true;
            }
        }
        return false;
    }

private:
    /// It is level wherever it meets a wall of the rim, and only a higher wall stops it.
    bool ramp_leads_out() const {
        if (ramp_.empty()) return false;
        std::vector<Face> higher;
        std::ranges::copy_if(walls_, std::back_inserter(higher), [&, top = extent(ramp_)[1][2]](const Face& face) {
            return face.corners[0][2] > top + 0.01;
        });
        const std::vector<Geos> ways = footprint(ramp_).buffer(0.001).minus(footprint(higher)).parts();
        return std::ranges::any_of(ways, [&](const Geos& way) {
            return way.contains({}) && way.minus(spaces_[0]).area() < way.area() - 1e-6;
        });
    }

    static Geos meant_inside(const RandomArena& arena) {
        Level level = arena.level(false);
        std::erase_if(level.placed,
                      [&](const PlacedLine& placed) { return level.lines[placed.line].role != Role::arena; });
        level.plane = Plane::xy;
        Geos walls = footprint(bake_to_glb(level, {.check = false}).faces("collider"));
        for (const Geos& space : Geos::polygon({{-99, -99}, {99, -99}, {99, 99}, {-99, 99}}).minus(walls).parts()) {
            if (space.contains({})) return space;
        }
        return walls;
    }

    const RandomArena& arena_;
    Geos meant_ = meant_inside(arena_);
    std::vector<Geos> spaces_;  ///< The outside first.
    std::vector<Face> walls_, ramp_;
};

TEST(VerdictProperty, AgreesWithAnIndependentJudge) {
    int leaking = 0;
    const int cases = case_count(150);
    for (int seed = 0; seed < cases; ++seed) {
        const RandomArena arena(seed);
        const BakedLevel baked = bake(arena.level(true), arena.options());
        const IndependentJudge judge(arena, baked);
        const std::vector<Diagnostic> leaks = leaks_in(baked);
        const bool should_leak = judge.leaks();
        EXPECT_EQ(!leaks.empty(), should_leak)
            << "seed " << seed << (leaks.empty() ? "" : ": " + leaks[0].message.text());
        EXPECT_NEAR(baked.play_area.value_or(PlayArea{}).area, judge.play_area(), 1e-3) << "seed " << seed;
        leaking += should_leak ? 1 : 0;
    }
    std::printf("%d of %d leak\n", leaking, cases);
    EXPECT_GT(leaking, cases / 5);
    EXPECT_LT(leaking, cases * 4 / 5);
}

/// Does as a leak's message says: uses its snap distance, or draws its wall.
void follow_advice(const std::string& message, double width, Level& level, BakeOptions& options) {
    Vec2 from;
    Vec2 to;
    if (const std::size_t flag = message.find("--snap "); flag != std::string::npos) {
        options.snap = std::max(options.snap.value_or(0), std::stod(message.substr(flag + 7)));
        return;
    }
    const std::size_t wall = message.find("with a wall from ");
    ASSERT_NE(wall, std::string::npos) << message;
    ASSERT_EQ(std::sscanf(message.c_str() + wall, "with a wall from (%lf, %lf) to (%lf, %lf)", &from.x, &from.y, &to.x,
                          &to.y),
              4)
        << message;
    level.placed.push_back({static_cast<std::uint32_t>(level.lines.size())});
    level.lines.push_back(stroked(polyline({from, to}), width));
}

TEST(VerdictProperty, FollowingTheAdviceGivesThePlayAreaThatWasMeant) {
    int snapped = 0;
    int walled = 0;
    for (int seed = 0; seed < case_count(600); ++seed) {
        const RandomArena arena(seed);
        if (arena.has_ramp) continue;
        Level level = arena.level(true);
        BakeOptions options = arena.options();
        const std::vector<Diagnostic> leaks = leaks_in(bake(level, options));
        EXPECT_EQ(leaks.size(), arena.open_gaps.size()) << "seed " << seed;
        for (const Diagnostic& leak : leaks) {
            const auto is_there = [&](Vec2 gap) { return length(gap - leak.position.value_or(Vec2{})) < 0.01; };
            EXPECT_TRUE(std::any_of(arena.open_gaps.begin(), arena.open_gaps.end(), is_there))
                << "seed " << seed << ": " << leak.message.text();
            follow_advice(leak.message.text(), arena.width, level, options);
        }
        snapped += options.snap ? 1 : 0;
        walled += level.lines.size() > arena.level(true).lines.size() ? 1 : 0;
        const BakedLevel mended = bake(level, options);
        EXPECT_EQ(leaks_in(mended).size(), 0U) << "seed " << seed;
        const double meant = bake(arena.level(false), arena.options()).play_area.value_or(PlayArea{}).area;
        EXPECT_NEAR(mended.play_area.value_or(PlayArea{}).area, meant, 0.01) << "seed " << seed;
    }
    EXPECT_GT(snapped, 20);
    EXPECT_GT(walled, 20);
}

}  // namespace
}  // namespace splinebake
