#include "resolve/routes.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <map>

#include "plan/blame.hpp"
#include "resolve/figures.hpp"
#include "sweep/guide.hpp"

namespace splinebake {
namespace {

/// Nine decimals keep files short, and every reader of them answers alike.
double tidied(double value) { return std::round(value * 1e9) / 1e9 + 0.0; }
Vec3 tidied(Vec3 vector) { return {tidied(vector.x), tidied(vector.y), tidied(vector.z)}; }

void add_points(const Spine& spine, double z, Route& route) {
    route.closed = spine.closed;
    route.length = tidied(spine.length());
    const auto add_corner = [&](const Station& arriving, std::size_t point) {
        if (length(arriving.tangent - route.tangents[point]) + length(arriving.up - route.ups[point]) > 1e-6)
            route.corners.push_back({static_cast<std::uint32_t>(point), tidied(arriving.tangent), tidied(arriving.up)});
    };
    const std::vector<Station>& stations = spine.stations;
    for (std::size_t first = 0, last = 0; first < stations.size(); first = last + 1) {
        for (last = first; last + 1 < stations.size() && stations[last + 1].distance == stations[first].distance;)
            ++last;
        if (spine.closed && last + 1 == stations.size() && first > 0) {
            const std::size_t others = route.corners.size();
            add_corner(stations[first], 0);
            std::rotate(route.corners.begin(), route.corners.begin() + static_cast<std::ptrdiff_t>(others),
                        route.corners.end());
            return;
        }
        route.points.push_back(tidied(stations[last].position + Vec3{0, 0, z}));
        route.distances.push_back(tidied(stations[last].distance));
        route.tangents.push_back(tidied(stations[last].tangent));
        route.ups.push_back(tidied(stations[last].up));
        add_corner(stations[first], route.points.size() - 1);
    }
}

/// Seen in a mirror, the edge that a tilt raises is the other one.
Path placed_path(const Level& level, const PlacedLine& placed) {
    const Line& line = level.lines[placed.line];
    const Transform placement = level.groups.placement(placed.group);
    Path path = transformed(line.path, placement * line.transform);
    for (Subpath& subpath : path) {
        for (KnotProfile& knot : subpath.profile) knot.tilt *= placement.determinant() < 0 ? -1 : 1;
    }
    return path;
}

}  // namespace

RouteIndices add_routes(const Level& level, std::vector<Route>& routes) {
    RouteIndices indices;
    std::map<std::string, int> uses;
    for (const PlacedLine& placed : level.placed) {
        if (level.lines[placed.line].role == Role::route) uses[level.lines[placed.line].name] = 0;
    }
    const auto unique_name = [&](const std::string& name) {
        std::string numbered = name;
        for (int& count = ++uses[name]; count > 1; ++count) {
            if (uses.try_emplace(numbered = fmt::format("{}_{}", name, count), 1).second) break;
        }
        return numbered;
    };
    std::size_t points_left = max_stations;
    for (std::uint32_t index = 0; index < level.placed.size() && !uses.empty(); ++index) {
        const Line& line = level.lines[level.placed[index].line];
        if (line.role != Role::route) continue;
        const double z = level.groups.z(level.placed[index].group);
        for (const Subpath& subpath : placed_path(level, level.placed[index])) {
            if (subpath.knots.empty()) continue;
            Spine spine;
            const Fineness fineness = fineness_of(line);
            blaming(line, [&] {
                spine = sample_spine(subpath, {.resolution = fineness.resolution,
                                               .tolerance = fineness.tolerance * 0.9,
                                               .most_stations = points_left});
            });
            if (spine.stations.empty())
                spine = {{{with_z(subpath.knots[0].position, subpath.profile.empty() ? 0 : subpath.profile[0].z)}}};
            points_left -= std::min(points_left, spine.stations.size());
            indices.try_emplace(index, routes.size());
            add_points(spine, z,
                       routes.emplace_back(Route{unique_name(line.name), level.placed[index].line, line.location,
                                                 subpath, level.placed[index].group}));
        }
    }
    return indices;
}

}  // namespace splinebake
