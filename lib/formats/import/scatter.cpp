#include "formats/import/scatter.hpp"

#include <fmt/format.h>

#include "geometry/trig.hpp"
#include "polygon/grid.hpp"
#include "sweep/spine.hpp"

namespace splinebake::formats {

std::vector<Spot> spots_along(const Line& line, Import& reading) {
    const Place place = place_of(line.location);
    reading.budget.move_to(place);
    const double tolerance = line.settings.tolerance.value_or(default_tolerance);
    const double wanted = line.settings.scatter_spacing.value_or(1);
    std::vector<Spot> spots;
    for (const Subpath& subpath : transformed(line.path, line.transform)) {
        Spine spine;
        try {
            spine = sample_centre(subpath, tolerance / 2);
        } catch (const TooComplex& error) {
            place.fail("limit", fmt::format("in {}, ", excerpt(line.name)) + error.message());
        }
        reading.budget.spend_steps(100 * spine.stations.size());
        if (spine.stations.empty()) continue;
        // A line that is drawn a whole number of spacings long has one at its end, rounding or not.
        const double count = spine.closed ? std::max(1.0, std::round(spine.length() / wanted))
                                          : std::floor((spine.length() + std::min(tolerance, wanted / 2)) / wanted) + 1;
        if (count + static_cast<double>(reading.scattered) > max_scattered) {
            place.fail("limit", {fmt::format("{} would scatter {:.3g} items, and the limit for a level is {}",
                                             excerpt(line.name), count, max_scattered),
                                 "use a larger scatterSpacing"});
        }
        const auto whole = static_cast<std::size_t>(count);
        reading.scattered += whole;
        for (std::size_t index = 0; index < whole; ++index) {
            const Station station =
                spine.at(static_cast<double>(index) * (spine.closed ? spine.length() / count : wanted));
            const Vec2 heading = normalized(length(station.tangent.xy()) > 1e-6 ? station.tangent.xy()
                                                                                : -turned_left(station.left.xy()));
            const Vec2 along = heading == Vec2{} ? Vec2{1, 0} : heading;
            spots.push_back({{along, turned_left(along), station.position.xy()}, station.position.z});
        }
    }
    return spots;
}

void scatter_markers(const PlacedLine& placed, std::span<const Spot> spots, Import& reading) {
    const Level& level = reading.builder.level();
    const Line& line = level.lines[placed.line];
    Overrides settings;
    settings.allow = line.settings.allow;
    settings.properties = line.settings.properties;
    std::erase_if(settings.properties, [](const auto& property) { return starts_any_case(property.first, "scatter"); });
    settings.marker_type = line.settings.scatter_item;
    settings.role = equals_any_case(settings.marker_type.value_or(""), "spawn") ? Role::spawn : Role::marker;
    PendingGroup group{placed.group == no_group ? Group{} : level.groups[placed.group], nullptr, placed.group};
    for (const Spot& spot : spots) {
        reading.builder.add_marker({.location = line.location,
                                    .position = spot.frame.origin,
                                    .z = spot.z,
                                    .rotation = degrees_of(spot.frame.x_axis),
                                    .is_scattered = true},
                                   settings, placed.group == no_group ? nullptr : &group);
    }
}

}  // namespace splinebake::formats
