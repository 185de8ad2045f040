#include <gtest/gtest.h>

#include "geometry/trig.hpp"
#include "support/baking.hpp"
#include "support/random.hpp"

namespace splinebake {
namespace {

using namespace test;

/// A slice of a disc, from `start` anticlockwise through `angle`.
Geos sector(Vec2 centre, Vec2 start, double angle) {
    std::vector<Vec2> points{centre};
    const int steps = 1 + static_cast<int>(angle * 8);
    for (int step = 0; step <= steps; ++step)
        points.push_back(centre + rotated(start, unit_at_radians(angle * step / steps)));
    return Geos::polygon(points);
}

/// The stroke as SVG defines it: a rectangle for each segment, with a piece for each join and cap.
Geos stroke_by_definition(std::vector<Vec2> points, bool closed, const Stroke& style) {
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (closed && points.size() > 1 && points.front() != points.back()) points.push_back(points.front());
    const double half = style.width / 2;
    std::vector<Geos> pieces;
    const auto add_cap = [&](Vec2 end, Vec2 outwards) {
        const Vec2 side = turned_left(outwards);
        if (style.cap == Cap::round) pieces.push_back(sector(end, -side, pi));
        if (style.cap == Cap::square)
            pieces.push_back(Geos::polygon({end - side, end - side + outwards, end + side + outwards, end + side}));
    };
    const auto heading = [&](std::size_t i) {
        return points.size() == 1 ? Vec2{half, 0} : normalized(points[i + 1] - points[i]) * half;
    };
    for (std::size_t i = 0; i + 1 < points.size(); ++i) {
        const Vec2 side = turned_left(heading(i));
        pieces.push_back(
            Geos::polygon({points[i] - side, points[i + 1] - side, points[i + 1] + side, points[i] + side}));
        if (i + 2 == points.size() && !closed) break;
        const Vec2 corner = points[i + 1];
        const Vec2 next = heading((i + 1) % (points.size() - 1));
        const double turn = std::atan2(cross(heading(i), next), dot(heading(i), next));
        if (std::abs(turn) < 1e-9) continue;
        const Vec2 first = turn > 0 ? -side : turned_left(next);
        const Vec2 second = turn > 0 ? -turned_left(next) : side;
        const double miter_ratio = 1 / std::cos(turn / 2);
        if (style.join == Join::round) {
            pieces.push_back(sector(corner, first, std::abs(turn)));
        } else if (style.join == Join::miter && miter_ratio <= style.miter_limit) {
            pieces.push_back(Geos::polygon(
                {corner, corner + first, corner + normalized(first + second) * (half * miter_ratio), corner + second}));
        } else if (std::abs(turn) < pi - 1e-9) {
            pieces.push_back(Geos::polygon({corner, corner + first, corner + second}));
        }
    }
    if (!closed || points.size() == 1) {
        add_cap(points.front(), -heading(0));
        add_cap(points.back(), heading(points.size() < 2 ? 0 : points.size() - 2));
    }
    return Geos::collection(pieces).united_on_grid(1e-7);
}

::testing::AssertionResult keeps_its_promises(const Glb& glb) {
    for (const GlbNode& collider : glb.of_kind("collider")) {
        if (const std::string fault = collider_fault(collider.faces); !fault.empty())
            return ::testing::AssertionFailure() << fault;
    }
    for (const Face& face : glb.faces("render")) {
        if (face.area_vector()[2] <= 0) return ::testing::AssertionFailure() << "a render triangle is flipped or flat";
    }
    return ::testing::AssertionSuccess();
}

// Repeated points, reversals, self-crossings and edges that coincide or touch are the rule on so small a lattice.
TEST(StrokeProperty, LatticeLinesGiveValidCollidersOfTheRightArea) {
    for (int seed = 0; seed < case_count(1500); ++seed) {
        Random random(seed);
        const Vec2 offset = random.chance(0.3) ? Vec2{990, -990} : Vec2{};
        const int side = random.integer(1, 4);
        std::vector<Vec2> points(random.integer(2, 7));
        for (Vec2& point : points) point = Vec2{1.0 * random.integer(0, side), 1.0 * random.integer(0, side)};
        const bool closed = random.chance(0.4);
        Line line = stroked(polyline(points, closed), 0.5 * random.integer(1, 5),
                            static_cast<Join>(random.integer(0, 2)), static_cast<Cap>(random.integer(0, 2)));
        line.stroke.color.alpha = 128;  // Translucent paint may not overlap itself either.
        line.transform = Transform::translation(offset) *
                         Transform::rotation(random.chance(0.5) ? 0 : random.real(0, 360)) *
                         Transform::scaling(1, random.chance(0.5) ? 1 : -1);
        const Geos expected = stroke_by_definition(points, closed, line.stroke);
        const Glb glb = bake_to_glb(level_of({line}));
        ASSERT_TRUE(keeps_its_promises(glb)) << "seed " << seed;
        // Our edges stray by the tolerance at most, and the chords of sector() by a 500th of the radius.
        const bool is_round = line.stroke.join == Join::round || line.stroke.cap == Cap::round;
        const double stray = is_round ? default_tolerance + line.stroke.width / 1000 : offset == Vec2{} ? 1e-5 : 2e-4;
        ASSERT_NEAR(front_area(glb.faces("collider")), expected.area(), stray * expected.length()) << "seed " << seed;
        ASSERT_NEAR(front_area(glb.faces("render")), expected.area(), stray * expected.length()) << "seed " << seed;
    }
}

// A wide stroke on a line that jitters, as a freehand one does, is united in pieces.
TEST(StrokeProperty, FreehandLinesHaveTheRightAreaAndNoCracks) {
    for (int seed = 0; seed < case_count(12); ++seed) {
        Random random(seed);
        const Vec2 centre = random.chance(0.5) ? Vec2{990, -990} : Vec2{};
        std::vector<Vec2> points(300);
        for (std::size_t i = 0; i < points.size(); ++i) {
            const double jitter = (i % 2 == 0 ? 1 : -1) * random.real(0.01, 0.02);
            points[i] = centre + unit_at_degrees(1.2 * static_cast<double>(i)) * (0.8 + jitter);
        }
        const bool closed = seed % 2 == 0;
        const Line line = stroked(polyline(points, closed), 1, static_cast<Join>(seed % 3), Cap::round);

        const Geos expected = stroke_by_definition(points, closed, line.stroke);
        const Glb glb = bake_to_glb(level_of({line}));
        ASSERT_TRUE(keeps_its_promises(glb)) << "seed " << seed;
        const Geos solid = footprint(glb.faces("collider"));
        const double stray = default_tolerance + line.stroke.width / 1000;
        ASSERT_EQ(solid.minus(expected.buffer(stray, 8)).area(), 0) << "seed " << seed;
        // A crack has next to no area, but brings the outline nearer to the centre line.
        const Geos edge = solid.boundary();
        const Geos true_edge = expected.boundary();
        for (const Vec2 point : points)
            ASSERT_GT(edge.distance(Geos::point(point)), true_edge.distance(Geos::point(point)) - stray)
                << "seed " << seed;
        ASSERT_EQ(expected.minus(solid.buffer(stray, 8)).area(), 0) << "seed " << seed;
    }
}

Subpath random_curves(Random& random, bool on_lattice) {
    const auto point = [&](int low, int high) {
        return on_lattice ? Vec2{1.0 * random.integer(low, high), 1.0 * random.integer(low, high)}
                          : random.point(low, high);
    };
    Subpath subpath{.closed = random.chance(0.3)};
    for (int knot = random.integer(2, 3); knot > 0; --knot) {
        const Vec2 leaving = point(-2, 2);
        subpath.knots.push_back({point(0, 2), random.chance(0.5) ? -leaving : point(-2, 2), leaving});
    }
    return subpath;
}

TEST(StrokeProperty, AnyCurveWithAnyStyleGivesAValidCollider) {
    for (int seed = 0; seed < case_count(400); ++seed) {
        Random random(seed);
        Line line = stroked(random_curves(random, true), random.real(0.01, 3), static_cast<Join>(random.integer(0, 2)),
                            static_cast<Cap>(random.integer(0, 2)));
        if (random.chance(0.3)) line.path.push_back(random_curves(random, true));
        if (random.chance(0.3)) line.fill = Fill{.rule = static_cast<FillRule>(random.integer(0, 1))};
        if (random.chance(0.3)) line.settings.collider_width = 0.5 * random.integer(0, 3);
        if (random.chance(0.2)) line.stroke.dashes = {0.25 * random.integer(0, 3), 0.5};
        if (random.chance(0.5))
            line.settings.resolution = random.integer(1, 8);
        else
            line.settings.tolerance = 0.01;
        if (random.chance(0.2)) {
            for (std::size_t knot = 0; knot < line.path[0].knots.size(); ++knot)
                line.path[0].profile.push_back({0.5 * random.integer(0, 3)});
        }
        const double distance = std::array{0, 1000, 99'000}[random.integer(0, 2)];
        line.transform =
            Transform::translation({distance, -distance}) * Transform::scaling(1, random.chance(0.5) ? 1 : -0.3);
        ASSERT_TRUE(keeps_its_promises(bake_to_glb(level_of({line})))) << "seed " << seed;
    }
}

TEST(StrokeProperty, ATiledRibbonCoversWhatAPlainOneDoes) {
    for (int seed = 0; seed < case_count(100); ++seed) {
        Random random(seed);
        Line line = stroked(random_curves(random, seed % 2 == 0), random.real(0.01, 0.5), Join::round, Cap::round);
        if (random.chance(0.3))
            line.path.push_back(
                polyline({random.point(0, 2), random.point(0, 2), random.point(0, 2)}, random.chance(0.5)));
        const Geos plain = footprint(bake_to_glb(level_of({line})).faces("render"));
        line.settings.uv_length = 0.5;
        const Glb tiled = bake_to_glb(level_of({line}));
        ASSERT_TRUE(keeps_its_promises(tiled)) << "seed " << seed;
        // On a grid, since GEOS's floating union of so many overlapping triangles now and then loses one.
        std::vector<Geos> faces;
        for (const Face& face : tiled.faces("render")) faces.push_back(footprint({face}));
        ASSERT_NEAR(Geos::collection(faces).united_on_grid(1e-9).area(), plain.area(), 1e-5 * plain.length())
            << "seed " << seed;
    }
}

// With round joins and caps, a stroke is exactly the points within half its width of the curve.
TEST(StrokeProperty, EdgesStayWithinTheTolerance) {
    for (int seed = 0; seed < case_count(150); ++seed) {
        Random random(seed);
        const Subpath subpath = random_curves(random, seed % 2 == 0);
        const double half_width = random.real(0.01, seed % 3 == 0 ? 1.5 : 0.2);
        const double tolerance = random.real(0.001, 0.005);
        Line line = stroked(subpath, 2 * half_width, Join::round, Cap::round);
        line.settings.tolerance = tolerance;
        const BakedLevel baked = bake(level_of({line}));
        const Sheet& solid = std::get<Prism>(baked.collision.solids.volumes[0]).sheet;

        std::vector<Vec2> dense{subpath.knots[0].position};
        for (std::size_t span = 0; span < subpath.span_count(); ++span) {
            for (int step = 1; step <= 500; ++step) dense.push_back(subpath.span(span).at(step / 500.0));
        }
        constexpr double dense_error = 2e-5;
        const Geos centre = Geos::line(dense);
        for (std::size_t ring = 0; ring < solid.outline.size(); ++ring) {
            Vec2 previous = solid.grid.metres(solid.outline[ring].back());
            for (const GridPoint grid_point : solid.outline[ring]) {
                const Vec2 point = solid.grid.metres(grid_point);
                for (const double share : {0.0, 0.37, 0.6}) {
                    ASSERT_NEAR(centre.distance(Geos::point(lerp(point, previous, share))), half_width,
                                tolerance + dense_error)
                        << "seed " << seed;
                }
                previous = point;
            }
        }
        ASSERT_TRUE(Geos::region(solid.outline, solid.grid).contains(dense[dense.size() / 2])) << "seed " << seed;
    }
}

}  // namespace
}  // namespace splinebake
