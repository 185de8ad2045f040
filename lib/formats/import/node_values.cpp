#include "formats/import/node_values.hpp"

#include <fmt/format.h>

#include "formats/import/measure.hpp"

namespace splinebake::formats {
namespace {

/// cos(5 degrees). At a sharper corner, each span keeps its own slope.
constexpr double same_way = 0.996;

std::vector<double> span_lengths(const Subpath& subpath) {
    std::vector<double> lengths;
    for (std::size_t span = 0; span < subpath.span_count(); ++span)
        lengths.push_back(path_length({{{subpath.knots[span], subpath.knots[subpath.knot_after(span)]}}}));
    return lengths;
}

/// Knots that split an arc get values between those of the nodes before and after them.
void spread(std::span<const double> values, std::size_t number, const InnerKnots& inner, double KnotProfile::*member,
            Subpath& subpath) {
    subpath.profile.resize(subpath.knots.size());
    const std::vector<double> lengths = span_lengths(subpath);
    for (std::size_t knot = 0, node = 0; knot < subpath.knots.size(); ++node) {
        std::size_t end = knot + 1;
        while (inner.contains({number, end})) ++end;
        const double next = values[end < subpath.knots.size() ? node + 1 : 0];
        double whole = 0;
        for (std::size_t span = knot; span < std::min(end, lengths.size()); ++span) whole += lengths[span];
        for (double gone = 0; knot < end; ++knot) {
            subpath.profile[knot].*member = gone > 0 ? lerp(values[node], next, gone / whole) : values[node];
            if (knot < lengths.size()) gone += lengths[knot];
        }
    }
}

/// False if the count fits neither the nodes, nor them with the first of each closed subpath repeated at its end.
bool spread(std::span<const double> values, const InnerKnots& inner, double KnotProfile::*member, Path& path) {
    const std::size_t nodes = knot_count(path) - inner.size();
    const auto closed = static_cast<std::size_t>(
        std::count_if(path.begin(), path.end(), [](const Subpath& each) { return each.closed; }));
    if (values.size() != nodes && values.size() != nodes + closed) return false;
    const bool repeats_first = values.size() != nodes;
    for (std::size_t number = 0; number < path.size(); ++number) {
        spread(values, number, inner, member, path[number]);
        const auto own_inner =
            static_cast<std::size_t>(std::distance(inner.lower_bound({number, 0}), inner.lower_bound({number + 1, 0})));
        values = values.subspan(path[number].knots.size() - own_inner + (repeats_first && path[number].closed ? 1 : 0));
    }
    return true;
}

}  // namespace

void smooth_heights(Subpath& subpath) {
    const std::vector<double> lengths = span_lengths(subpath);
    const std::size_t count = lengths.size();
    const auto mean_slope = [&](std::size_t span) {
        return lengths[span] > 0
                   ? (subpath.profile[subpath.knot_after(span)].z - subpath.profile[span].z) / lengths[span]
                   : 0;
    };
    // The harmonic mean keeps a curve from overshooting the heights of its nodes.
    const auto slope_beside = [&](std::size_t own, std::size_t before, std::size_t after) {
        const std::size_t other = own == before ? after : before;
        if (dot(subpath.span(before).end_direction(), subpath.span(after).start_direction()) < same_way)
            return mean_slope(own);
        if (!subpath.is_curved(other)) return mean_slope(other);
        const double product = mean_slope(before) * mean_slope(after);
        return product > 0 ? 2 * product / (mean_slope(before) + mean_slope(after)) : 0;
    };
    for (std::size_t span = 0; span < count; ++span) {
        const std::size_t next = subpath.knot_after(span);
        const double first =
            span > 0 || subpath.closed ? slope_beside(span, (span + count - 1) % count, span) : mean_slope(span);
        const double last =
            span + 1 < count || subpath.closed ? slope_beside(span, span, (span + 1) % count) : mean_slope(span);
        subpath.profile[span].leaving_z = first * length(subpath.knots[span].leaving);
        subpath.profile[next].arriving_z = 0 - last * length(subpath.knots[next].arriving);
    }
}

void apply_node_values(const Overrides& settings, const InnerKnots& inner, Place place, Line& line) {
    const auto apply = [&](const std::optional<NodeValues>& list, double KnotProfile::*member, std::string_view key) {
        if (!list || line.path.empty()) return false;
        if (spread(list->values, inner, member, line.path)) return true;
        place.fail("setting", {fmt::format("{} lists {} and the path has {} nodes", key, list->values.size(),
                                           knot_count(line.path) - inner.size()),
                               "give one number for each"});
    };
    if (apply(settings.point_heights, &KnotProfile::z, "pointHeights")) {
        for (Subpath& subpath : line.path) smooth_heights(subpath);
    }
    apply(settings.point_tilts, &KnotProfile::tilt, "pointTilts");
}

}  // namespace splinebake::formats
