#include "plan/timetable.hpp"

namespace splinebake {

std::vector<Stop> timetable_of(const Body& body, const Route& route) {
    const double trip = route.round_trip();
    std::vector<Stop> stops;
    double waited = 0;
    const auto add = [&](Vec3 place, double share, bool waits) {
        for (const double wait : {0.0, waits ? body.pause : 0}) {
            const auto time = static_cast<float>(share * body.seconds + (waited += wait));
            if (stops.empty() || time > stops.back().seconds) stops.push_back({time, place});
        }
    };
    constexpr double soonest = 1e-7, latest = 1 - 1e-6;
    add(body.pivot, 0, route.closed || body.start == 0 || body.start == route.length);
    const std::size_t count = route.points.size();
    const std::size_t visits = route.closed ? count : 2 * count - 2;
    for (std::size_t visit = 0; visit < 2 * visits; ++visit) {
        const std::size_t at = visit % visits;
        const std::size_t point = at < count ? at : visits - at;
        const double gone = (at < count ? route.distances[point] : trip - route.distances[point]) +
                            (visit < visits ? 0 : trip) - body.start;
        if (gone > trip * soonest && gone < trip * latest)
            add(route.points[point] + body.offset, gone / trip, !route.closed && (point == 0 || point == count - 1));
    }
    add(body.pivot, 1, false);
    return stops;
}

}  // namespace splinebake
