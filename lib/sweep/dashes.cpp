#include "sweep/dashes.hpp"

#include <numeric>

#include "ribbon/dashes.hpp"
#include "sweep/guide.hpp"

namespace splinebake {

std::vector<Spine> dashes_of(const Spine& spine, std::span<const double> pattern, double offset) {
    const double period = std::accumulate(pattern.begin(), pattern.end(), 0.0);
    if (spine.length() / period * static_cast<double>(pattern.size()) > max_stations) refuse_large_sweep();
    // Only the distances matter, so a straight line of the same length is dashed in its place.
    const Polyline straight{{{}, {.distance = spine.length()}}, spine.closed, spine.length()};
    std::vector<Spine> parts;
    for (const Polyline& part : dash(straight, pattern, offset)) {
        if (part.length >= spine.length()) return {spine};
        const double from = part.samples.front().distance;
        Spine& drawn = parts.emplace_back(spine.between(from, from + part.length));
        // A dot has only its caps.
        if (part.length == 0) drawn.stations.resize(1);
    }
    return parts;
}

}  // namespace splinebake
