#include <fmt/format.h>

#include "enclosure/checks.hpp"
#include "enclosure/gates.hpp"

namespace splinebake {
namespace {

/// A wall that needs more to be covered without gaps is not taken to be backed by others.
constexpr double most_probes = 4096;
/// Metres, and times as long as that. Such a fill is more likely the picture of a wall than a floor.
constexpr double thickest_outlined_wall = 0.5;
constexpr double outlined_wall_aspect = 10;

/// The width of the rectangle with the same area and perimeter, or the diameter of a rounder shape.
double mean_width(double area, double outline) {
    const double excess = outline * outline - 16 * area;
    return excess > 0 ? (outline - std::sqrt(excess)) / 4 : 4 * area / outline;
}

/// A place where a wall is thin, in metres.
struct Spot {
    Vec2 position;
    double width = 0;
};

class ThicknessChecker {
public:
    ThicknessChecker(const Footprints& footprints, const Faces* united, double needed)
        : footprints_(footprints), grid_(footprints.grid), united_(united), needed_(needed - grid_.step()) {}

    std::optional<Spot> thin_spot(const Wall& wall) {
        if (wall.has_area) {
            const Rings rings = footprints_.rings_of(wall);
            if (const std::optional<Spot> neck = thinnest_neck(rings)) return neck;
            double outline = 0;
            for (std::size_t ring = 0; ring < rings.size(); ++ring) outline += perimeter(rings[ring]);
            return along_line(wall, mean_width(signed_area(rings), outline) * grid_.step());
        }
        return along_line(wall, wall.stroke_width);
    }

private:
    /// The solid at a point, across a direction, with all that backs it. In metres.
    double solid_across(Vec2 point, Vec2 direction) {
        if (united_ == nullptr) united_ = &own_union_.emplace(resolve(footprints_.rings, Inside::positive, grid_));
        const Vec2 start = grid_.steps(point);
        return length(united_->emerge(start, direction).first - united_->emerge(start, -direction).first) *
               grid_.step();
    }

    /// A neck of the solid is a gate of the space that it fills.
    std::optional<Spot> thinnest_neck(const Rings& rings) {
        Rings mould;
        mould.add_box(GridBox::around(rings.points).grown(2));
        mould.append(rings, true);
        const Faces faces(std::move(mould));
        std::optional<Spot> thinnest;
        for (const Gate& gate : find_gates(faces, needed_ / grid_.step())) {
            const Spot neck{slot_of(gate, faces).middle * grid_.step(), gate.width() * grid_.step()};
            // There is nothing behind a small bump for an agent to jump into.
            if ((thinnest && neck.width >= thinnest->width) ||
                is_nick(gate, faces.region(), 4 * needed_ / grid_.step()))
                continue;
            if (solid_across(neck.position, normalized(gate.to - gate.from)) < needed_) thinnest = neck;
        }
        return thinnest;
    }

    /// Where a wall of this least width is thin, as near to the middle of its line as can be.
    std::optional<Spot> along_line(const Wall& wall, double width) {
        if (width >= needed_) return std::nullopt;
        const std::vector<Polyline> polylines = centre_lines(*wall.line, wall.to_level);
        const Sample* narrowest = polylines[0].samples.data();
        double total = 0;
        bool tapers = false;
        for (const Polyline& polyline : polylines) {
            total += polyline.length;
            for (const Sample& sample : polyline.samples) {
                tapers = tapers || sample.width != narrowest->width;
                if (sample.width < narrowest->width) narrowest = &sample;
            }
        }
        if (tapers || total == 0) return Spot{narrowest->position, width};
        std::optional<Spot> spot;
        const auto look = [&](Vec2 point, Vec2 heading) {
            if (!spot && solid_across(point, turned_left(heading)) < needed_) spot = {point, width};
        };
        const double probes = std::ceil(2 * total / needed_);
        walk_evenly(polylines, 1, look);
        if (!spot) walk_evenly(polylines, static_cast<std::size_t>(std::min(probes, most_probes)), look);
        return spot || probes <= most_probes ? spot : Spot{narrowest->position, width};
    }

    const Footprints& footprints_;
    Grid grid_;
    const Faces* united_;
    std::optional<Faces> own_union_;
    double needed_;
};

bool is_outlined_wall(const Wall& wall) {
    double area = 0;
    double outline = 0;
    for (const Polyline& polyline : centre_lines(*wall.line, wall.to_level)) {
        Vec2 previous = polyline.samples.back().position;
        double own_area = 0;
        for (const Sample& sample : polyline.samples) {
            own_area += cross(previous, sample.position) / 2;
            outline += length(sample.position - previous);
            previous = sample.position;
        }
        // Under the even-odd rule, a second subpath is a hole whichever way it runs.
        const bool is_hole = wall.line->fill && wall.line->fill->rule == FillRule::evenodd && area * own_area > 0;
        area += is_hole ? -own_area : own_area;
    }
    const double width = area == 0 ? 0 : mean_width(std::abs(area), outline);
    return width > 0 && width <= thickest_outlined_wall + default_tolerance &&
           outline / 2 >= outlined_wall_aspect * width;
}

}  // namespace

void check_thickness(const Footprints& footprints, const Faces* united, const CheckOptions& options,
                     Findings& findings) {
    const double needed = options.max_step - 2 * options.agent_radius;
    if (needed <= footprints.grid.step()) return;
    ThicknessChecker checker(footprints, united, needed);
    for (const Wall& wall : footprints.walls) {
        const std::optional<Spot> spot = footprints.points_of(wall).empty() ? std::nullopt : checker.thin_spot(wall);
        if (!spot) continue;
        findings.add(Severity::warning, "thin-collider",
                     fmt::format("\"{}\" at {} is {} m thick, so an agent that moves {} m a frame can jump it; sweep "
                                 "each move, or use a collider width of {}",
                                 wall.name(), findings.place(spot->position), short_number(spot->width),
                                 short_number(options.max_step), short_number(needed)),
                     spot->position, spot->width, {wall});
    }
}

void check_arena_fills(const Footprints& footprints, Findings& findings) {
    const auto has_width = [](const Wall& wall) {
        const Settings& settings = wall.line->settings;
        return wall.line->stroke.width > 0 || settings.render_width || settings.collider_width;
    };
    const bool has_drawn_rim = std::any_of(footprints.walls.begin(), footprints.walls.end(), [&](const Wall& wall) {
        return wall.role == Role::arena && has_width(wall);
    });
    for (const Wall& wall : footprints.walls) {
        if (wall.role != Role::arena || !wall.line->fill || !wall.line->visible) continue;
        const char* fault = nullptr;
        if (is_outlined_wall(wall)) {
            fault =
                "is as thin as a wall, but an arena's fill is its floor; if it is a wall, give it that role and use "
                "--require-enclosed";
        } else if (has_drawn_rim && !has_width(wall)) {
            fault =
                "has no stroke, so it gets an unseen wall all round, which would hide a leak; if it is only a floor, "
                "give it the role decor";
        } else {
            continue;
        }
        const Vec2 position = wall.to_level.point(wall.line->path.front().knots.front().position);
        findings.add(Severity::warning, "arena-fill",
                     fmt::format("the fill \"{}\" at {} {}", wall.name(), findings.place(position), fault), position,
                     std::nullopt, {wall});
    }
}

}  // namespace splinebake
