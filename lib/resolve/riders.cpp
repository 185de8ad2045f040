#include "resolve/riders.hpp"

#include <fmt/format.h>
#include <set>

#include "formats/import/measure.hpp"
#include "formats/text/spelling.hpp"
#include "plan/blame.hpp"
#include "resolve/figures.hpp"
#include "resolve/line_names.hpp"
#include "sweep/offset.hpp"
#include "text/strings.hpp"

namespace splinebake {
namespace {

using namespace formats;

/// How far to the left of a line its edge is seen, where its width is 1.
double edge_of(const Line& line, SideFrom side) {
    if (side == SideFrom::centre) return 0;
    const double sign = side == SideFrom::left ? 1 : -1;
    const Settings& settings = line.settings;
    if (settings.cross_section && !settings.cross_section->points.empty())
        return std::ranges::max(settings.cross_section->points, {}, [&](Vec2 point) { return point.x * sign; }).x;
    const double seen = settings.render_width.value_or(line.stroke.width * line.transform.mean_stretch()) / 2;
    return sign * (seen > 0 ? seen : half_width_of(line));
}

class Riders {
public:
    Riders(std::vector<Line>& lines, const Contents& contents, Budget& budget)
        : lines_(lines), placed_(contents.placed), groups_(contents.groups), budget_(budget), names_(lines, contents) {}

    void settle(const PlacedLine& placed) {
        Line& rider = lines_[placed.line];
        if (!rider.path.empty()) return;
        const Place place = place_of(rider.location);
        const std::string name = rider.settings.along_line.value_or("");
        if (!waiting_.insert(placed.line).second)
            place.fail("cycle",
                       {fmt::format("{} rides on {}, which leads back to it", excerpt(rider.name), excerpt(name)),
                        "give one of the lines points"});
        budget_.move_to(place);
        budget_.check_nesting(static_cast<int>(waiting_.size()), "lines that ride on each other");
        const std::optional<std::size_t> host = names_.find_beside(placed.group, name);
        if (!host) {
            place.fail("reference",
                       "alongLine " +
                           names_.not_found(name, "line",
                                            "name a line of the same level or prefab, which may have the role route"));
        }
        // A JSON level has no ids, so the name is what `convert` must write.
        if (const std::string& label = lines_[placed_[*host].line].name;
            names_.find_beside(placed.group, label) == host)
            rider.settings.along_line = label;
        settle(placed_[*host]);
        budget_.move_to(place);
        rider.host = lines_[placed_[*host].line].host.value_or(placed_[*host].line);
        // It goes along with the layers of its host, and is moved further by its own.
        const int hosts_group = placed_[*host].group;
        const double rise = rider.settings.layer_z.value_or(0) +
                            groups_.layer_z(hosts_group, groups_.common(hosts_group, placed.group));
        blaming(rider, [&] { ride(rider, lines_[placed_[*host].line], rise); });
        waiting_.erase(placed.line);
    }

private:
    void ride(Line& rider, const Line& host, double rise) {
        // It lies in the metres of its level or prefab, wherever its own element is.
        const double scale = std::sqrt(std::abs(std::exchange(rider.transform, {}).determinant()));
        rider.stroke.width *= scale;
        rider.stroke.dash_offset *= scale;
        for (double& dash : rider.stroke.dashes) dash *= scale;

        const Settings& settings = rider.settings;
        Ride ride{.side_offset = settings.side_offset.value_or(0),
                  .reach = half_width_of(rider),
                  .host_reach = half_width_of(host),
                  .tolerance = fineness_of(rider).tolerance,
                  .join = rider.stroke.join,
                  .miter_limit = rider.stroke.miter_limit};
        const Place place = budget_.place();
        if (const std::optional<Stretch>& range = settings.along_range) {
            ride.from = range->from;
            ride.to = range->to;
        }
        const double edge = edge_of(host, settings.side_from.value_or(SideFrom::centre));
        const Box widths = width_range(host.path);
        const bool follows_width = edge != 0 && widths.size().x > 0;
        const std::vector<Host> widening = follows_width ? widening_subpaths(host, edge, ride) : std::vector<Host>{};
        if (!follows_width) ride.side_offset += edge * widths.low.x;
        HostTrack track;
        double longest = 0;
        for (const Host& subpath : follows_width ? widening : subpaths_of(host)) {
            longest = std::max(longest, subpath.length());
            if (ride.to && *ride.to < ride.from && !subpath.is_closed())
                place.fail("setting", {fmt::format("alongRange runs backwards on the open line {}", excerpt(host.name)),
                                       "put the lesser distance first"});
            const std::size_t earlier = track.spines.size();
            Subpath own = subpath.rider(ride, track);
            budget_.spend_steps(100 + (track.spines.size() > earlier ? 200 * track.spines.back().stations.size() : 0));
            budget_.count_points(own.knots.size());
            budget_.spend_steps(200 * own.knots.size());
            budget_.spend_memory(own.knots.size() * (sizeof(Knot) + sizeof(KnotProfile)));
            if (std::all_of(own.profile.begin(), own.profile.end(),
                            [](const KnotProfile& knot) { return knot == KnotProfile{}; }))
                own.profile.clear();
            if (!own.knots.empty()) rider.path.push_back(std::move(own));
        }
        if (ride.from >= longest)
            place.fail("setting", {fmt::format("{} has nothing to ride on, since {} is {:.6g} m long",
                                               excerpt(rider.name), excerpt(host.name), longest),
                                   "give it an alongRange within that"});
        if (rider.path.empty())
            place.fail(
                "setting",
                {fmt::format(
                     "nothing is left of {}, since its sideOffset of {:g} m reaches past the middle of the bend of {}",
                     excerpt(rider.name), ride.side_offset, excerpt(host.name)),
                 "use a smaller sideOffset"});
        raise(rider.path, rise);
        for (Spine& spine : track.spines) {
            for (Station& station : spine.stations) station.position.z += rise;
        }
        const auto is_upright = [](const Spine& spine) {
            return std::ranges::all_of(spine.stations, [](const Station& each) { return each.up.z > 0.2; });
        };
        if (track.is_needed && !follows_width && std::ranges::all_of(track.spines, is_upright))
            rider.track = std::make_shared<const HostTrack>(std::move(track));
    }

    /// A width scales the offset, so the widths are made such that it keeps its distance from the edge.
    std::vector<Host> widening_subpaths(const Line& host, double edge, Ride& ride) {
        budget_.spend_steps(500 * knot_count(host.path));
        const double beside = ride.side_offset;
        ride.side_offset = std::copysign(edge, edge * width_range(host.path).high.x + beside);
        std::vector<Host> subpaths;
        for (Subpath& subpath : transformed(host.path, host.transform)) {
            subpath.profile.resize(subpath.knots.size());
            for (KnotProfile& knot : subpath.profile)
                knot.width = std::max(1e-3, (edge * knot.width + beside) / ride.side_offset);
            subpaths.emplace_back(std::move(subpath));
        }
        return subpaths;
    }

    const std::vector<Host>& subpaths_of(const Line& host) {
        std::vector<Host>& subpaths = hosts_[&host];
        if (!subpaths.empty()) return subpaths;
        budget_.spend_steps(500 * knot_count(host.path));
        for (Subpath& subpath : transformed(host.path, host.transform)) {
            for (KnotProfile& knot : subpath.profile) knot.width = 1;
            subpaths.emplace_back(std::move(subpath));
        }
        return subpaths;
    }

    std::vector<Line>& lines_;
    const std::vector<PlacedLine>& placed_;
    const Groups& groups_;
    Budget& budget_;
    LineNames names_;
    std::set<std::uint32_t> waiting_;
    std::map<const Line*, std::vector<Host>> hosts_;
};

}  // namespace

void settle_riders(std::vector<Line>& lines, const Contents& contents, Budget& budget) {
    std::optional<Riders> riders;
    for (const PlacedLine& placed : contents.placed) {
        const Line& line = lines[placed.line];
        if (!line.settings.along_line) continue;
        if (!riders) riders.emplace(lines, contents, budget);
        riders->settle(placed);
        check_reach(line.path, contents.groups.placement(placed.group), place_of(line.location));
    }
}

}  // namespace splinebake
