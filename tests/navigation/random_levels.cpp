#include "navigation/random_levels.hpp"

#include "enclosure/outline.hpp"
#include "geometry/trig.hpp"
#include "output/world_data.hpp"
#include "polygon/region.hpp"
#include "support/baking.hpp"

namespace splinebake::test {
namespace {

/// A Catmull-Rom curve, as SVG path data in pixels.
std::string spline_data(const std::vector<Vec2>& points, bool closed) {
    const auto count = static_cast<int>(points.size());
    const auto at = [&](int i) { return points[closed ? (i + count) % count : std::clamp(i, 0, count - 1)]; };
    const auto text = [](Vec2 p) { return std::to_string(100 * p.x) + " " + std::to_string(-100 * p.y) + " "; };
    std::string data = "M" + text(points[0]);
    for (int i = 0; i < (closed ? count : count - 1); ++i) {
        data += "C" + text(at(i) + (at(i + 1) - at(i - 1)) / 6) + text(at(i + 1) - (at(i + 2) - at(i)) / 6) +
                text(at(i + 1));
    }
    return closed ? data + "Z" : data;
}

std::string spline_path(const std::vector<Vec2>& points, bool closed, const std::string& attributes) {
    return R"(<path fill="none" stroke="red" d=")" + spline_data(points, closed) + "\" " + attributes + "/>";
}

std::vector<Vec2> blob(Random& random, Vec2 centre, double radius, double wobble) {
    std::vector<Vec2> points(random.integer(4, 12));
    for (double i = 0; Vec2 & point : points) {
        const double degrees = 360 * i++ / static_cast<double>(points.size());
        point = centre + unit_at_degrees(degrees) * (radius * random.real(1 - wobble, 1));
    }
    return points;
}

}  // namespace

std::vector<runtime::Loop> loops_in_metres(const Rings& region, Grid grid, bool reversed) {
    std::vector<runtime::Loop> loops(region.size());
    for (std::size_t ring = 0; ring < region.size(); ++ring) {
        for (const GridPoint point : region[ring]) loops[ring].push_back({grid.metres(point).x, grid.metres(point).y});
        if (reversed) std::reverse(loops[ring].begin(), loops[ring].end());
    }
    return loops;
}

std::string random_blob_path(Random& random, Vec2 centre, double radius) {
    return spline_data(blob(random, centre, radius, random.real(0, 0.7)), true);
}

runtime::WorldData world_of_text(const std::string& level) {
    const BakedLevel baked =
        bake(parse_level(level, "arena", {}), {.check = false, .wants_play_area = true, .wants_paint = false});
    return world_data(baked, make_outline(baked.play_area.value_or(PlayArea{})));
}

std::string curved_arena_svg(Random& random, double tolerance) {
    std::string shapes = spline_path(blob(random, {6, 6}, 5.8, 0.4), true, R"(data-role="arena" stroke-width="10")");
    for (int i = random.integer(0, 14); i > 0; --i) {
        const Vec2 centre = random.point(2, 10);
        const std::string width = "stroke-width=\"" + std::to_string(random.integer(1, 20)) + "\" ";
        std::vector<Vec2> points = blob(random, centre, random.real(0.1, 1.6), random.real(0, 0.7));
        const int kind = random.integer(0, 4);
        if (kind < 2) {
            shapes += spline_path(points, true, width + R"(data-role="island")");
        } else if (kind == 2) {
            shapes += spline_path(points, true, width + R"(data-role="island" data-resolution="1")");
        } else {
            if (kind == 4) points = {centre, centre + random.point(-3, 3)};
            shapes += spline_path(points, false, width + (random.chance(0.5) ? R"(stroke-linecap="round")" : ""));
        }
    }
    return R"(<svg xmlns="http://www.w3.org/2000/svg" width="1200" height="1200" data-tolerance=")" +
           std::to_string(tolerance) + "\">" + shapes + "</svg>";
}

runtime::WorldData curved_arena(Random& random, double tolerance) {
    return world_of_text(curved_arena_svg(random, tolerance));
}

runtime::WorldData lattice_arena(Random& random) {
    const Grid grid = Grid::reaching(16);
    const auto lattice = [&](int x, int y) { return grid.snap({1.0 * x, 1.0 * y}); };
    Rings rings;
    rings.add_box({lattice(0, 0), lattice(12, 12)});
    for (int i = random.integer(1, 16); i > 0; --i) {
        const int x = random.integer(0, 11), y = random.integer(0, 11);
        Rings block;
        if (random.chance(0.6)) {
            block.add_box({lattice(x, y), lattice(x + random.integer(1, 3), y + random.integer(1, 3))});
        } else {
            for (int corner = 0; corner < 3; ++corner)
                block.add(lattice(x + random.integer(-2, 2), y + random.integer(-2, 2)));
            block.close_ring();
        }
        rings.append(block, signed_area(block) > 0);
    }
    return {{}, loops_in_metres(polygon_boolean(rings, Inside::positive, grid), grid, true)};
}

runtime::WorldData tiled_arena(Random& random) {
    runtime::WorldData data{{}, {runtime::Loop(48)}};
    for (int i = 0; i < 12; ++i) {
        const double along = i;
        runtime::Loop& rim = data.play_area[0];
        std::tie(rim[i], rim[12 + i]) = std::pair<runtime::Point, runtime::Point>{{0, along}, {along, 12}};
        std::tie(rim[24 + i], rim[36 + i]) =
            std::pair<runtime::Point, runtime::Point>{{12, 12 - along}, {12 - along, 0}};
    }
    const double share = random.real(0.05, 0.45);
    for (int tile = 0; tile < 144; ++tile) {
        const int column = tile % 12, row = tile / 12;
        const double x = column, y = row;
        if (random.chance(share)) data.play_area.push_back({{x, y}, {x + 1, y}, {x + 1, y + 1}, {x, y + 1}});
    }
    return data;
}

runtime::WorldData open_field(Random& random) {
    const Grid grid = Grid::reaching(16);
    Rings rings;
    for (int i = random.integer(1, 30); i > 0; --i) {
        const Vec2 place = random.point(3, 9);
        Rings rock;
        for (const double reach : {0.2, 0.2, random.chance(0.3) ? 3 : 0.2})
            rock.add(grid.snap(place + random.point(-reach, reach)));
        rock.close_ring();
        rings.append(rock, signed_area(rock) < 0);
    }
    return {loops_in_metres(polygon_boolean(rings, Inside::positive, grid), grid, false), {}};
}

}  // namespace splinebake::test
