// The shapes of the 2D outputs, judged by GEOS.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "flat/things.hpp"
#include "formats/read.hpp"
#include "support/baking.hpp"
#include "support/random.hpp"

namespace splinebake::test {
namespace {

/// What Box2D 3 asks of a polygon: three corners 2 cm apart, of which one is over 1 cm from the line of the others.
bool is_sturdy(const std::vector<Vec2>& piece) {
    std::vector<Vec2> welded;
    for (const Vec2 corner : piece) {
        if (std::ranges::none_of(welded, [&](Vec2 other) { return length(corner - other) < 0.02; }))
            welded.push_back(corner);
    }
    for (const Vec2 from : welded) {
        for (const Vec2 to : welded) {
            const auto is_aside = [&](Vec2 corner) {
                return std::abs(cross(normalized(to - from), corner - from)) > 0.01;
            };
            if (from != to && std::ranges::none_of(welded, is_aside)) return false;
        }
    }
    return welded.size() >= 3 && piece.size() <= 8;
}

TEST(FlatShapes, PiecesAreSturdyCoverTheWallsAndHaveTheSurfaceOfTheLatestLine) {
    for (int seed = 0; seed < case_count(40); ++seed) {
        Random random(seed);
        std::vector<Line> lines;
        std::vector<std::pair<Vec2, Vec2>> bars;
        for (int index = 0; index < 6; ++index) {
            const auto& [from, to] = bars.emplace_back(Vec2{random.real(0, 6), random.real(0, 6)},
                                                       Vec2{random.real(0, 6), random.real(0, 6)});
            lines.push_back(stroked(polyline({from, to}), 0.6, Join::round, Cap::round));
            lines.back().name = fmt::format("bar{}", index);
            lines.back().settings.properties["friction"] = fmt::format("0.{}", 1 + index % 3);
        }
        const BakedLevel baked = bake(level_of(lines), {.wants_play_area = true});
        const flat::Shape walls =
            flat::things_of(baked, make_outline(baked.play_area.value_or(PlayArea{})), true).walls;
        std::vector<Geos> pieces;
        for (const std::vector<Vec2>& piece : walls.convex) {
            ASSERT_TRUE(is_sturdy(piece)) << "seed " << seed;
            pieces.push_back(Geos::from_rings({piece}));
        }
        for (int probe = 0; probe < 400; ++probe) {
            const Vec2 place{random.real(-1, 7), random.real(-1, 7)};
            int latest = -1;
            bool is_clear = true;
            for (int index = 0; index < 6; ++index) {
                const double depth =
                    0.3 - length(nearest_on_segment(place, bars[index].first, bars[index].second) - place);
                latest = depth > 0 ? index : latest;
                is_clear = is_clear && std::abs(depth) > 0.05;
            }
            if (!is_clear) continue;
            std::set<std::string> frictions;
            for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
                if (pieces[piece].contains(place))
                    frictions.insert(baked.plan.items[walls.convex_surfaces[piece]].properties.at("friction"));
            }
            std::set<std::string> wanted;
            if (latest >= 0) wanted.insert(fmt::format("0.{}", 1 + latest % 3));
            ASSERT_EQ(frictions, wanted) << "seed " << seed << " at " << place.x << ", " << place.y;
        }
    }
}

}  // namespace
}  // namespace splinebake::test
