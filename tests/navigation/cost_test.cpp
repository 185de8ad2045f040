#include <gtest/gtest.h>

#include <fmt/format.h>

#include <numeric>
#include <queue>

#include "navigation/random_levels.hpp"
#include "splinebake/navigator.hpp"

namespace splinebake {
namespace {

using runtime::Point;

/// By winding, and with no index.
double rate_in(const runtime::WorldData& data, Point point) {
    double rate = 1;
    for (const runtime::Zone& zone : data.zones) {
        bool is_inside = false;
        for (const runtime::Loop& loop : zone.loops) {
            for (std::size_t i = 0; i < loop.size(); ++i) {
                const Point a = loop[i], b = loop[(i + 1) % loop.size()];
                if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x))
                    is_inside = !is_inside;
            }
        }
        if (is_inside) rate = std::max(rate, zone.path_cost);
    }
    return rate;
}

double cost_by_sampling(const runtime::WorldData& data, Point from, Point to, double spacing) {
    const double size = std::hypot(to.x - from.x, to.y - from.y);
    const int count = 1 + static_cast<int>(size / spacing);
    double sum = 0;
    for (int i = 0; i < count; ++i)
        sum += rate_in(data, {std::lerp(from.x, to.x, (i + 0.5) / count), std::lerp(from.y, to.y, (i + 0.5) / count)});
    return sum * size / count;
}

/// Dijkstra's search from one point of a grid of 4 cm, in 48 directions, which lengthen a line by under 0.8%.
class GridSearch {
public:
    static constexpr int side = 300;

    static Point place(int cell) {
        const std::div_t at = std::div(cell, side);
        return {0.04 * at.rem, 0.04 * at.quot};
    }

    GridSearch(const runtime::WorldData& data, const runtime::World& world, double radius, int goal) {
        std::vector<double> rates(costs_.size());
        for (int cell = 0; cell < side * side; ++cell)
            rates[cell] = world.inside(place(cell), radius + 1e-4).value ? rate_in(data, place(cell)) : 0;
        std::priority_queue<std::pair<double, int>> queue;
        costs_[goal] = 0;
        for (queue.emplace(0, goal); !queue.empty();) {
            const auto [negated, cell] = queue.top();
            queue.pop();
            for (int move = 0; move < 81 && -negated == costs_[cell]; ++move) {
                const int dx = move % 9 - 4, dy = move / 9 - 4, next = cell + dx + side * dy;
                if (cell % side + dx < 0 || cell % side + dx >= side || next < 0 || next >= side * side) continue;
                const double size = 0.04 * std::sqrt(dx * dx + dy * dy);
                if (rates[next] == 0 || costs_[cell] + size >= costs_[next] || std::gcd(dx, dy) != 1) continue;
                double sum = (rates[cell] + rates[next]) / 2;
                const int steps = std::max(std::abs(dx), std::abs(dy));
                for (int i = 1; i < steps; ++i) {
                    const double rate =
                        rates[cell + std::lround(1.0 * dx * i / steps) + side * std::lround(1.0 * dy * i / steps)];
                    sum += rate == 0 ? std::max(rates[cell], rates[next]) : rate;
                }
                const double cost = costs_[cell] + size * sum / steps;
                if (cost >= costs_[next] || world.sweep(place(cell), place(next), radius).value.hit) continue;
                costs_[next] = cost;
                before_[next] = cell;
                queue.emplace(-cost, next);
            }
        }
    }

    /// The true cost of the way that it found, which the least cannot exceed.
    double cost_from(const runtime::WorldData& data, int cell) const {
        double cost = std::isfinite(costs_[cell]) ? 0 : HUGE_VAL;
        for (; before_[cell] >= 0; cell = before_[cell])
            cost += cost_by_sampling(data, place(cell), place(before_[cell]), 0.002);
        return cost;
    }

private:
    std::vector<double> costs_ = std::vector<double>(side * side, HUGE_VAL);
    std::vector<int> before_ = std::vector<int>(side * side, -1);
};

std::string arena_with_zones(test::Random& random) {
    std::string svg = test::curved_arena_svg(random, 0.01);
    for (int zone = random.integer(1, 4); zone > 0; --zone) {
        const Vec2 from = random.point(2, 10), to = random.point(0, 12);
        const std::string line =
            fmt::format(R"(fill="none" stroke="red" stroke-width="{}" d="M{} {}L{} {}")", random.integer(15, 150),
                        100 * from.x, -100 * from.y, 100 * to.x, -100 * to.y);
        const std::string blob = "d=\"" + test::random_blob_path(random, from, random.real(0.5, 3.5)) + '"';
        const double cost = 1 + random.real(0, 1) * random.real(0, 12);
        svg.insert(svg.rfind("</"), random.chance(0.15)
                                        ? fmt::format(R"(<path data-body-type="door" {}/>)", line)
                                        : fmt::format(R"(<path data-role="trigger" data-path-cost="{}" {}/>)", cost,
                                                      random.chance(0.3) ? line : blob));
    }
    return svg;
}

TEST(CostProperty, IsWithinThreePercentOfASearchOnAFineGrid) {
    int dearer = 0;
    double worst = 0;
    // These have a way that leaves a zone beside a corner or between two nodes, or that skims one beside a wall.
    std::vector<int> seeds{78, 99, 157, 564, 660};
    for (int seed = 0; seed < test::case_count(5); ++seed) seeds.push_back(seed);
    for (const int seed : seeds) {
        test::Random random(seed);
        const runtime::WorldData data = test::world_of_text(arena_with_zones(random));
        const runtime::World world(data);
        runtime::Navigator navigator(world);
        const double radius = seed % 3 == 0 ? 0 : random.real(0.02, 0.4);
        const auto some_cell = [&] {
            const Point point = navigator.random(random.next(), radius + 0.03).value;
            return static_cast<int>(std::lround(point.x / 0.04) + GridSearch::side * std::lround(point.y / 0.04));
        };
        const int goal = some_cell();
        if (goal < 0 || goal >= GridSearch::side * GridSearch::side) continue;
        const GridSearch grid(data, world, radius, goal);
        for (int query = 0; query < 25; ++query) {
            SCOPED_TRACE(fmt::format("seed {}, query {}", seed, query));
            const int start = some_cell();
            const double judged =
                start >= 0 && start < GridSearch::side * GridSearch::side ? grid.cost_from(data, start) : HUGE_VAL;
            if (!std::isfinite(judged) || start == goal) continue;
            const Point from = GridSearch::place(start), to = GridSearch::place(goal);
            const sb_path path = navigator.path(from, to, radius).value;
            ASSERT_TRUE(path.found);
            const double cost = world.cost({path.points, path.point_count}).value;
            double sampled = 0;
            for (std::size_t i = 1; i < path.point_count; ++i) {
                ASSERT_FALSE(world.sweep(path.points[i - 1], path.points[i], radius).value.hit);
                sampled += cost_by_sampling(data, path.points[i - 1], path.points[i], 0.001);
            }
            EXPECT_NEAR(cost, sampled, 0.003 * cost + 0.02);
            // The grid's own way may be 1% dearer than the least.
            EXPECT_LT(cost, 1.02 * judged);
            worst = std::max(worst, cost / judged);
            dearer += cost > 1.01 * path.length ? 1 : 0;
        }
    }
    EXPECT_GT(dearer, test::case_count(5));
    RecordProperty("worst", std::to_string(worst));
}

TEST(Costs, BendAPathAsLightBendsInWater) {
    runtime::WorldData data{{}, {{{0, 0}, {0, 10}, {10, 10}, {10, 0}}}};
    data.zones = {{"water", "{}", {{{5, -1}, {11, -1}, {11, 11}, {5, 11}}}, 4.0 / 3}};
    const runtime::World world(data);
    runtime::Navigator navigator(world);
    // The sines of the two legs are 4/5 and 3/5.
    const sb_path path = navigator.path({2, 1}, {9, 8}, 0.2).value;
    ASSERT_EQ(path.point_count, 3U);
    EXPECT_NEAR(path.points[1].y, 5, 0.05);
    EXPECT_NEAR(world.cost({path.points, 3}).value, 5 + 5 * 4.0 / 3, 1e-3);
    EXPECT_NEAR(navigator.steer({2, 1}, {9, 8}, 0.2).value.direction.y, 0.8, 0.05);
    EXPECT_EQ(navigator.path({1, 1}, {4, 5}, 0.2).value.length, 5);
}

}  // namespace
}  // namespace splinebake
