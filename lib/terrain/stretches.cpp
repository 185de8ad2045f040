#include "terrain/stretches.hpp"

#include <algorithm>
#include <functional>
#include <queue>

#include "geometry/trig.hpp"

namespace splinebake {
namespace {

/// Degrees by which a range is widened, so that rounding cannot push out an edge that is drawn right on its limit.
constexpr double facing_slack = 0.02;
/// In widths: the shortest stretch that merely wobbles across a limit, and the shortest that clearly faces another way.
constexpr double shortest_wobble = 2;
constexpr double shortest_stretch = 0.5;
/// Cosines of 15 and 40 degrees, between which the one becomes the other.
constexpr double wobble_alignment = 0.966;
constexpr double clear_alignment = 0.766;

Vec2 facing_at(double degrees) { return unit_at_degrees(90 - degrees); }

struct FacingRun {
    SkinStretch stretch;
    double length = 0;
    double clearance = 0;  ///< From 0 for one that keeps close to a limit, to 1.
    std::size_t previous = 0, next = 0;
};

/// The shortest go first, each to its longer neighbour. A run that is taken is left with no edges.
void absorb_slivers(std::vector<FacingRun>& runs, double width) {
    using Entry = std::pair<double, std::size_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> slivers;
    const auto note = [&](std::size_t run) {
        if (runs[run].length < width * lerp(shortest_wobble, shortest_stretch, runs[run].clearance))
            slivers.emplace(runs[run].length, run);
    };
    const auto take_next = [&](FacingRun& run) {
        FacingRun& taken = runs[run.next];
        run.length += taken.length;
        run.stretch.count += std::exchange(taken.stretch.count, 0);
        if (taken.stretch.edge == run.stretch.edge) run.clearance = std::max(run.clearance, taken.clearance);
        runs[taken.next].previous = taken.previous;
        run.next = taken.next;
    };
    for (std::size_t run = 0; run < runs.size(); ++run) note(run);
    for (; !slivers.empty(); slivers.pop()) {
        // Whatever is noted below is longer, and so stays behind this one.
        const auto [size, index] = slivers.top();
        FacingRun& run = runs[index];
        if (run.stretch.count == 0 || run.length != size || run.next == index) continue;
        const FacingRun& longer = runs[runs[run.previous].length >= runs[run.next].length ? run.previous : run.next];
        run.stretch.edge = longer.stretch.edge;
        run.clearance = 0;
        if (runs[run.next].stretch.edge == run.stretch.edge) take_next(run);
        const std::size_t before = run.previous;
        const bool joins_before = before != index && runs[before].stretch.edge == run.stretch.edge;
        if (joins_before) take_next(runs[before]);
        note(joins_before ? before : index);
    }
}

}  // namespace

Facings::Facings(const TerrainSkin& skin, const Transform& upright)
    : upright_(upright), is_rigid_(upright == Transform{}) {
    for (const SkinEdge& edge : skin.edges) {
        const double half = edge.facing_span / 2 + facing_slack;
        ranges_.push_back(
            {facing_at(edge.facing_from + edge.facing_span / 2), half >= 180 ? -2 : unit_at_degrees(half).x});
        if (half < 180)
            limits_.insert(limits_.end(),
                           {facing_at(edge.facing_from), facing_at(edge.facing_from + edge.facing_span)});
    }
}

Vec2 Facings::outwards(Vec2 direction) const {
    return turned_left(is_rigid_ ? direction : normalized(upright_.vector(direction)));
}

int Facings::edge_for(Vec2 normal) const {
    for (std::size_t edge = 0; edge < ranges_.size(); ++edge) {
        if (dot(normal, ranges_[edge].middle) >= ranges_[edge].least_alignment) return static_cast<int>(edge);
    }
    return no_skin_edge;
}

double Facings::clearance_of(Vec2 normal) const {
    double alignment = clear_alignment;
    for (const Vec2 limit : limits_) alignment = std::max(alignment, dot(normal, limit));
    return std::max(0.0, (wobble_alignment - alignment) / (wobble_alignment - clear_alignment));
}

std::vector<SkinStretch> Facings::stretches_of(const Contour& contour, double width) const {
    std::vector<FacingRun> runs;
    for (std::size_t edge = 0; edge < contour.points.size(); ++edge) {
        const Vec2 normal = outwards(contour.directions[edge]);
        const int chosen = edge_for(normal);
        if (runs.empty() || runs.back().stretch.edge != chosen) runs.push_back({{edge, 0, chosen}});
        FacingRun& run = runs.back();
        ++run.stretch.count;
        if (run.length < shortest_wobble * width) run.clearance = std::max(run.clearance, clearance_of(normal));
        run.length += contour.lengths[edge];
    }
    if (runs.size() > 1 && runs.back().stretch.edge == runs[0].stretch.edge) {
        const FacingRun& last = runs.back();
        runs[0] = {{last.stretch.first, last.stretch.count + runs[0].stretch.count, last.stretch.edge},
                   last.length + runs[0].length,
                   std::max(last.clearance, runs[0].clearance)};
        runs.pop_back();
    }
    for (std::size_t run = 0; run < runs.size(); ++run) {
        runs[run].next = (run + 1) % runs.size();
        runs[runs[run].next].previous = run;
    }
    absorb_slivers(runs, width);
    std::vector<SkinStretch> stretches;
    for (const FacingRun& run : runs) {
        if (run.stretch.count > 0) stretches.push_back(run.stretch);
    }
    return stretches;
}

}  // namespace splinebake
