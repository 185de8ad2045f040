#include "resolve/scatter.hpp"

#include <fmt/format.h>

#include "formats/import/measure.hpp"
#include "geometry/trig.hpp"
#include "plan/blame.hpp"
#include "resolve/figures.hpp"
#include "resolve/riders.hpp"
#include "sweep/spine.hpp"
#include "text/strings.hpp"

namespace splinebake {
namespace {

using namespace formats;

/// A place on a line.
struct Spot {
    Transform frame;  ///< Its x axis points along the line.
    double z = 0;
    std::optional<Rigid> lean;
};

class Scatterer {
public:
    explicit Scatterer(Level& level) : lines_(level.lines) {
        budget_.count_objects(level.placed.size() + level.groups.size() + level.markers.size());
    }

    void expand(Contents& contents) {
        settle_riders(lines_, contents, budget_);
        if (contents.scatterings.empty()) return;
        const std::vector<PlacedLine> placed = std::exchange(contents.placed, {});
        const std::vector<Marker> markers = std::exchange(contents.markers, {});
        std::size_t placed_kept = 0, markers_kept = 0;
        const auto keep_up_to = [&](std::size_t placed_end, std::size_t markers_end) {
            while (placed_kept < placed_end) contents.placed.push_back(placed[placed_kept++]);
            while (markers_kept < markers_end) contents.markers.push_back(markers[markers_kept++]);
        };
        for (const Scattering& scattering : std::exchange(contents.scatterings, {})) {
            keep_up_to(scattering.placed_before, scattering.markers_before);
            const PlacedLine host = placed[scattering.host];
            Contents item = scattering.prefab ? *scattering.prefab : marker_for(lines_[host.line]);
            expand(item);
            if (!item.groups.empty() && !item.groups[0].parallax)
                item.groups[0].parallax = lines_[host.line].settings.layer_parallax;
            const std::vector<Spot> spots = spots_along(lines_[host.line]);
            count_copies(item, spots.size());
            for (const Spot& spot : spots) add_copy(item, spot, host, contents);
        }
        keep_up_to(placed.size(), markers.size());
    }

private:
    /// It has the line's properties.
    static Contents marker_for(const Line& line) {
        const std::string type = line.settings.scatter_item.value_or("");
        Marker marker{.type = equals_any_case(type, "spawn") ? "spawn" : type,
                      .location = line.location,
                      .allow = line.settings.allow,
                      .properties = line.settings.properties};
        std::erase_if(marker.properties,
                      [](const auto& property) { return starts_any_case(property.first, "scatter"); });
        return {.markers = {std::move(marker)}};
    }

    std::vector<Spot> spots_along(const Line& line) {
        budget_.move_to(place_of(line.location));
        const double tolerance = fineness_of(line).tolerance;
        const double wanted = line.settings.scatter_spacing.value_or(1);
        std::vector<Spot> spots;
        for (const Subpath& subpath : transformed(line.path, line.transform)) {
            Spine spine;
            blaming(line, [&] { spine = sample_spine(subpath, {.tolerance = tolerance / 2}); });
            budget_.spend_steps(100 * spine.stations.size());
            if (spine.stations.empty()) continue;
            // A line that is drawn a whole number of spacings long has one at its end, rounding or not.
            const double count = spine.closed
                                     ? std::max(1.0, std::round(spine.length() / wanted))
                                     : std::floor((spine.length() + std::min(tolerance, wanted / 2)) / wanted) + 1;
            if ((scattered_ += count) > max_scattered) {
                budget_.place().fail("limit",
                                     {fmt::format("{} would scatter {:.3g} items, and the limit for a level is {}",
                                                  excerpt(line.name), count, max_scattered),
                                      "use a larger scatterSpacing"});
            }
            for (std::size_t index = 0; index < static_cast<std::size_t>(count); ++index) {
                const Station station =
                    spine.at(static_cast<double>(index) * (spine.closed ? spine.length() / count : wanted));
                const Vec2 heading = normalized(length(station.tangent.xy()) > 1e-6 ? station.tangent.xy()
                                                                                    : -turned_left(station.left.xy()));
                const Vec2 along = heading == Vec2{} ? Vec2{1, 0} : heading;
                Spot& spot =
                    spots.emplace_back(Spot{{along, turned_left(along), station.position.xy()}, station.position.z});
                if (!line.settings.scatter_upright.value_or(false) && station.up.z < 1 - 1e-12)
                    spot.lean = Rigid::of({along, turned_left(along)}, 0).inverse() *
                                Rigid{station.tangent, station.left, station.up};
            }
        }
        return spots;
    }

    void count_copies(const Contents& item, std::uint64_t count) {
        budget_.count_objects(count * (item.placed.size() + item.groups.size() + item.markers.size()));
        for (const PlacedLine& placed : item.placed) budget_.count_points(count * knot_count(lines_[placed.line].path));
        for (const Marker& marker : item.markers)
            budget_.spend_memory(count * (sizeof marker + marker.name.size() + marker.location.file.size() +
                                          heap_bytes(marker.properties)));
        for (const Group& group : item.groups)
            budget_.spend_memory(count * (sizeof group + group.name.size() + heap_bytes(group.properties)));
    }

    void add_copy(const Contents& item, const Spot& spot, PlacedLine host, Contents& into) const {
        const int parent = host.group;
        const auto scattered = std::make_shared<const Scattered>(Scattered{host.line, spot.lean});
        const Transform outer = into.groups.placement(parent);
        const double outer_z = into.groups.z(parent);
        const auto first = static_cast<int>(into.groups.size());
        const auto moved = [&](int group) { return group == no_group ? parent : first + group; };
        for (Group group : item.groups) {
            if (group.parent == no_group) group.scattered = scattered;
            group.parent = moved(group.parent);
            group.placement = outer * spot.frame * group.placement;
            group.z += outer_z + spot.z;
            into.groups.push_back(std::move(group));
        }
        for (const PlacedLine& placed : item.placed) {
            const Line& line = lines_[placed.line];
            into.placed.push_back({placed.line, moved(placed.group)});
            check_reach(line.path, into.groups.placement(moved(placed.group)) * line.transform, budget_.place());
        }
        for (Marker marker : item.markers) {
            if (marker.group == no_group) marker.scattered = scattered;
            marker.place(spot.frame, spot.z);
            marker.place(outer, outer_z);
            marker.group = moved(marker.group);
            check_size(std::max(std::abs(marker.position.x), std::abs(marker.position.y)), "a coordinate",
                       budget_.place());
            into.markers.push_back(std::move(marker));
        }
    }

    std::vector<Line>& lines_;
    Budget budget_;
    double scattered_ = 0;
};

}  // namespace

void place_riders_and_scatter(Level& level) { Scatterer(level).expand(level); }

}  // namespace splinebake
