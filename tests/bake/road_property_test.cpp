// Random networks, judged by rays alone.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "geometry/trig.hpp"
#include "support/random.hpp"
#include "support/space.hpp"

namespace splinebake {
namespace {

using namespace test;

/// One cubic curve of even width and bank.
struct Street {
    std::array<Vec3, 4> controls;
    double width = 0, tilt = 0;

    Vec3 at(double share) const {
        const auto [a, b, c, d] = controls;
        const Vec3 middle = lerp(b, c, share);
        return lerp(lerp(lerp(a, b, share), middle, share), lerp(middle, lerp(c, d, share), share), share);
    }
    Vec2 heading(double share) const { return normalized((at(share + 1e-5) - at(share - 1e-5)).xy()); }
    /// `lane` is a share of its width, to the left.
    Vec2 in_lane(double share, double lane) const {
        return at(share).xy() + turned_left(heading(share)) * (lane * width);
    }

    std::string json() const {
        const auto text = [](Vec3 point) { return fmt::format("[{}, {}, {}]", point.x, point.y, point.z); };
        return fmt::format(
            R"({{"role": "floor", "renderWidth": {0}, "depth": 0.4, "renderDepth": 0.4, "points": [)"
            R"({{"position": {2}, "tangent2": {3}, "tilt": {1}}}, {{"position": {5}, "tangent1": {4}, "tilt": {1}}}]}})",
            width, tilt, text(controls[0]), text(controls[1] - controls[0]), text(controls[2] - controls[3]),
            text(controls[3]));
    }
};

const std::string meadow_floor =
    R"({"role": "floor", "closed": true, "fill": true, "strokeWidth": 0, "color": "green", "depth": 1,
    "points": [[-130, -90], [130, -90], [130, 90], [-130, 90]]},)";

/// The first is the main road. The others cross it, end on it or fork from it, at one place or at two far apart.
std::vector<Street> random_network(Random& random, bool is_flat) {
    const auto maybe = [&](double most) { return is_flat || random.chance(0.35) ? 0 : random.real(-most, most); };
    const double grade = maybe(0.08);
    const double bend = random.chance(0.35) ? 0 : random.real(-8, 8);
    std::vector<Street> streets{
        {{Vec3{-75, 0, -75 * grade}, {-25, bend, -25 * grade}, {25, bend, 25 * grade}, {75, 0, 75 * grade}},
         random.real(5, 10),
         maybe(7)}};
    const Street main = streets[0];
    for (const double share : random.chance(0.7) ? std::vector{random.real(0.4, 0.6)} : std::vector{0.25, 0.75}) {
        const bool is_alone = std::abs(share - 0.5) < 0.2;
        const int count = random.integer(1, 3);
        double angle = random.real(count == 1 && is_alone ? 12 : 35, 55);
        for (int index = 0; index < count; ++index, angle += random.real(30, 50)) {
            const Vec2 along = main.heading(share);
            const Vec2 turn = unit_at_degrees(angle + (random.chance(0.5) ? 180 : 0));
            const Vec3 way = with_z(along * turn.x + turned_left(along) * turn.y, grade * turn.x + maybe(0.04));
            const double reach = angle < 35 ? 55 : 30;
            const Vec3 meeting = main.at(share) + Vec3{0, 0, maybe(0.04)};
            Vec3 from = meeting - way * (random.chance(0.5) ? reach : 0);
            Vec3 to = meeting + way * reach;
            if (random.chance(0.5)) std::swap(from, to);
            streets.push_back(
                {{from, lerp(from, to, 1.0 / 3), lerp(from, to, 2.0 / 3), to}, random.real(3, 7), maybe(5)});
        }
    }
    return streets;
}

/// The faces of a level, by their places in plan.
class Tops {
public:
    explicit Tops(const std::vector<Face>& faces) {
        for (const Face& face : faces) {
            auto& cells = normalized(vec3_of(face.area_vector())).z < 0.5 ? walls_ : cells_;
            const auto [low, high] = extent({face});
            for (int x = cell_of(low[0]); x <= cell_of(high[0]); ++x) {
                for (int y = cell_of(low[1]); y <= cell_of(high[1]); ++y) cells[{x, y}].push_back(face);
            }
        }
    }

    std::vector<double> at(Vec2 place) const {
        const auto cell = cells_.find({cell_of(place.x), cell_of(place.y)});
        return cell == cells_.end() ? std::vector<double>{} : heights_at(cell->second, place);
    }
    /// NaN over a hole. A crack that no wheel could feel is none.
    double top_at(Vec2 place) const {
        for (const Vec2 nudge : {Vec2{}, {0.002, 0.0007}, {-0.0007, 0.002}, {-0.002, -0.0007}, {0.0007, -0.002}}) {
            if (const std::vector<double> all = at(place + nudge); !all.empty()) return all[0];
        }
        return std::nan("");
    }

    /// Whether a wall's upper edge lies just under the surface between two places, where it would trip a wheel.
    bool hides_an_edge(Vec2 from, Vec2 to) const {
        const Vec3 start = with_z(from, top_at(from) - 0.005);
        const Vec3 way = with_z(to, top_at(to) - 0.005) - start;
        return std::ranges::any_of(std::array{from, to}, [&](Vec2 place) {
            const auto cell = walls_.find({cell_of(place.x), cell_of(place.y)});
            const std::vector<double> hits =
                cell == walls_.end() ? std::vector<double>{} : crossings(cell->second, start, normalized(way));
            return !hits.empty() && hits[0] < length(way);
        });
    }

private:
    static int cell_of(double metres) { return static_cast<int>(std::floor(metres / 2)); }

    std::map<std::pair<int, int>, std::vector<Face>> cells_, walls_;
};

/// The height of a step between two places of a lane. A mere slope comes to nothing as they close in on it.
double step_between(const Tops& tops, const Street& street, double lane, double from, double to) {
    const auto height = [&](double share) { return tops.top_at(street.in_lane(share, lane)); };
    const double slope = (height(from) - height(2 * from - to)) / (to - from);
    const auto excess = [&](double one, double other) {
        return std::abs(height(other) - height(one) - slope * (other - one));
    };
    while (to - from > 1e-6 && excess(from, to) > default_tolerance) {
        const double middle = (from + to) / 2;
        (excess(from, middle) > excess(middle, to) ? to : from) = middle;
    }
    return excess(from, to);
}

/// Empty if the network is right.
std::string network_fault(const std::vector<Street>& streets, const FlatBake& baked, const FlatBake& alone) {
    if (!baked.codes().empty()) return baked.codes();
    if (baked.glb.of_kind("collider").size() != 1) return "several colliders";
    if (std::string fault = solid_fault(baked.glb.faces("collider")); !fault.empty()) return fault;
    for (const char* kind : {"collider", "render"}) {
        const Tops tops(baked.glb.faces(kind));
        const Tops main(alone.glb.faces(kind));
        constexpr double stride = 0.002;
        for (const Street& street : streets) {
            for (const double lane : {-0.47, 0.013, 0.47}) {
                for (int step = 6; step < 494; ++step) {
                    const Vec2 place = street.in_lane(step * stride, lane);
                    const auto fault = [&](const char* what, double size) {
                        return fmt::format("{} of {:.4f} in the {} at ({:.3f}, {:.3f})", what, size, kind, place.x,
                                           place.y);
                    };
                    // Each of two roads may stray by the tolerance.
                    if (const double size = step_between(tops, street, lane, step * stride, (step + 1) * stride);
                        !(size <= (kind[0] == 'c' ? 1 : 2) * default_tolerance))
                        return fault("a step", size);
                    if (kind[0] == 'c' && std::abs(lane) < 0.1 &&
                        tops.hides_an_edge(place, street.in_lane((step + 1) * stride, lane)))
                        return fault("an edge at a depth", 0.005);
                    const std::vector<double> own = main.at(place);
                    if (const double moved = own.empty() ? 0 : std::abs(own[0] - tops.top_at(place));
                        !(moved <= default_tolerance))
                        return fault("a change to the main road", moved);
                    if (const std::vector<double> all = tops.at(place); kind[0] == 'r' && all.size() > 1 &&
                                                                        all[0] - all[1] < 0.02 &&
                                                                        tops.at(place + Vec2{0.003, 0.002}).size() > 1)
                        return fault("two faces with a gap", all[0] - all[1]);
                }
            }
        }
    }
    return "";
}

void check_network(int seed) {
    Random random(seed);
    const std::vector<Street> streets = random_network(random, seed % 4 == 3);
    std::string lines = streets[0].json();
    const FlatBake alone = bake_flat(R"({"lines": [)" + lines + "]}");
    if (seed % 4 == 3) lines.insert(0, meadow_floor);
    for (const Street& street : std::span(streets).subspan(1)) lines += ",\n" + street.json();
    const std::string level = R"({"lines": [)" + lines + "]}";
    EXPECT_EQ(network_fault(streets, bake_flat(level), alone), "") << "seed " << seed << '\n' << level;
}

TEST(RoadProperty, RandomNetworksHaveNoStepAndLeaveTheMainRoadAsItIs) {
    const char* first = std::getenv("SPLINEBAKE_FIRST_CASE");
    for (int seed = first != nullptr ? std::atoi(first) : 0; seed < costly_case_count(12); ++seed) check_network(seed);
}

TEST(RoadSlivers, SideRoadsThatMeetEachOtherAreWeldedAllAlong) {
    for (const int seed : {49, 205, 228, 569, 1181, 5104, 7052}) check_network(seed);
}

TEST(RoadSlivers, AWedgeOfAirIsClosed) {
    for (const int seed : {7262, 7409, 8053}) check_network(seed);
}

TEST(RoadSlivers, OneOnAnUndersidePullsNoRoadDown) { check_network(2334); }

}  // namespace
}  // namespace splinebake
