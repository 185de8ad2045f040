#include <fmt/format.h>

#include "enclosure/checks.hpp"
#include "enclosure/gates.hpp"

namespace splinebake {
namespace {

/// A wall that needs more to be covered without gaps is not taken to be backed by others.
constexpr double most_probes = 4096;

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
        if (united_ == nullptr)
            united_ = &own_union_.emplace(polygon_boolean(footprints_.rings, Inside::positive, grid_));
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
        const std::vector<Polyline> polylines = wall.centre_lines();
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

}  // namespace

void check_thickness(const Footprints& footprints, const Faces* united, const CheckOptions& options,
                     Findings& findings) {
    const double needed = options.max_step - 2 * options.agent_radius;
    if (needed <= footprints.grid.step()) return;
    ThicknessChecker checker(footprints, united, needed);
    for (const Wall& wall : footprints.walls) {
        const std::optional<Spot> spot = footprints.points_of(wall).empty() ? std::nullopt : checker.thin_spot(wall);
        if (!spot) continue;
        findings.add(
            Severity::warning, "thin-collider",
            {fmt::format("\"{}\" at {} is {} m thick, so an agent that moves {} m a frame can jump it", wall.name(),
                         findings.place(spot->position), short_number(spot->width), short_number(options.max_step)),
             fmt::format("sweep each move, or use a collider width of {}", short_number(needed))},
            spot->position, spot->width, {wall});
    }
}

}  // namespace splinebake
