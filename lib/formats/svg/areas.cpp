#include "formats/svg/areas.hpp"

#include <numeric>

#include "formats/import/measure.hpp"
#include "polygon/region.hpp"
#include "ribbon/dashes.hpp"
#include "ribbon/fill.hpp"
#include "ribbon/strip_outline.hpp"

namespace splinebake::formats::svg {
namespace {

void spend_on_samples(double samples, Budget& budget) {
    constexpr std::uint64_t steps_a_sample = 400;
    budget.spend_steps(steps_a_sample * (samples < max_steps ? static_cast<std::uint64_t>(samples) : max_steps));
}

}  // namespace

CoveredArea stroked_area(const Path& path, const Stroke& style, const Transform& to_level, Budget& budget) {
    const double stretch = to_level.largest_stretch();
    const Grid grid =
        Grid::reaching(bounds(path, to_level).grown(style.width * stretch * std::max(2.0, style.miter_limit)).reach());
    const double tolerance = std::max(default_tolerance, grid.step()) / stretch;
    const Sampling sampling{.tolerance = tolerance, .half_width = style.width / 2, .weld = tolerance * weld_share};
    const Pen pen{sampling.half_width, style.join, style.cap, style.miter_limit, tolerance};
    const double period = std::accumulate(style.dashes.begin(), style.dashes.end(), 0.0);
    double samples = period > 0 ? (path_length(path) / period + static_cast<double>(path.size())) *
                                      static_cast<double>(style.dashes.size()) *
                                      (5 + std::sqrt(sampling.half_width / tolerance))
                                : 0;
    for (const Subpath& subpath : path) samples += estimate_samples(subpath, sampling);
    spend_on_samples(samples, budget);

    Rings rings;
    for (const Polyline& polyline : sample(path, sampling)) {
        for (const Polyline& part :
             period > 0 ? dash(polyline, style.dashes, style.dash_offset) : std::vector{polyline})
            add_outline(stroke(part, pen, to_level), grid, rings);
    }
    return {polygon_boolean(rings, Inside::positive, grid), grid};
}

CoveredArea filled_area(const Path& path, FillRule rule, const Transform& to_level, Budget& budget) {
    const Grid grid = Grid::reaching(bounds(path, to_level).reach());
    const double tolerance = std::max(default_tolerance, grid.step()) / to_level.largest_stretch();
    const Sampling sampling{.tolerance = tolerance, .weld = tolerance * weld_share};
    for (const Subpath& subpath : path) spend_on_samples(estimate_samples(subpath, sampling), budget);
    return {fill_region(sample(path, sampling), to_level, rule, grid), grid};
}

}  // namespace splinebake::formats::svg
