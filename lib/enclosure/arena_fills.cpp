#include <fmt/format.h>

#include "enclosure/checks.hpp"

namespace splinebake {
namespace {

/// Metres, and times as long as that. Such a fill is more likely the picture of a wall than a floor.
constexpr double thickest_outlined_wall = 0.5;
constexpr double outlined_wall_aspect = 10;

bool is_outlined_wall(const Wall& wall) {
    double area = 0;
    double outline = 0;
    for (const Polyline& polyline : wall.centre_lines()) {
        Vec2 previous = polyline.samples.back().position;
        double own_area = 0;
        for (const Sample& sample : polyline.samples) {
            own_area += cross(previous, sample.position) / 2;
            outline += length(sample.position - previous);
            previous = sample.position;
        }
        // Under the even-odd rule, a second subpath is a hole whichever way it runs.
        const bool is_hole = wall.item->course.rule == FillRule::evenodd && area * own_area > 0;
        area += is_hole ? -own_area : own_area;
    }
    const double width = area == 0 ? 0 : mean_width(std::abs(area), outline);
    return width > 0 && width <= thickest_outlined_wall + default_tolerance &&
           outline / 2 >= outlined_wall_aspect * width;
}

}  // namespace

void check_arena_fills(const Footprints& footprints, Findings& findings) {
    const auto has_width = [](const Wall& wall) { return wall.item->has_own_width; };
    const bool has_drawn_rim = std::any_of(footprints.walls.begin(), footprints.walls.end(), [&](const Wall& wall) {
        return wall.role == Role::arena && has_width(wall);
    });
    for (const Wall& wall : footprints.walls) {
        if (wall.role != Role::arena || !wall.item->fill_color || !wall.item->is_visible || wall.item->is_block)
            continue;
        Message fault;
        if (is_outlined_wall(wall)) {
            fault = {"is as thin as a wall, but an arena's fill is its floor",
                     {"if it is a wall, give it that role and use --require-enclosed", "--require-enclosed"}};
        } else if (has_drawn_rim && !has_width(wall)) {
            fault = {"has no stroke, so it gets an unseen wall all round, which would hide a leak",
                     "if it is only a floor, give it the role decor"};
        } else {
            continue;
        }
        const Vec2 position = wall.to_level.point(wall.path->front().knots.front().position);
        findings.add(Severity::warning, "arena-fill",
                     fmt::format("the fill \"{}\" at {} ", wall.name(), findings.place(position)) + fault, position,
                     std::nullopt, {wall});
    }
}

}  // namespace splinebake
