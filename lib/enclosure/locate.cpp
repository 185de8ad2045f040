// Three methods are tried, and the first that finds a gap is taken: at loose ends, at bottlenecks, and as a last resort
// across the ends of leaking tails, however far apart. With no arena line there are no tails. The first two are then
// both tried, and the loose ends win unless the bottlenecks enclose clearly more.
#include "enclosure/locate.hpp"

#include <memory>
#include <set>

#include "enclosure/end_gaps.hpp"
#include "enclosure/leak_search.hpp"

namespace splinebake {
namespace {

/// Each round shuts the gaps that it finds and asks the judge again, since that can uncover the next room's.
constexpr int most_rounds = 8;
/// Points. In a larger level, the search starts with the large walls alone.
constexpr std::size_t small_level = 50'000;

/// Finds leaks as the outermost bottlenecks, for walls with no loose end to go by: fills, mazes and the like.
class BottleneckFinder {
public:
    BottleneckFinder(Judge& judge, const Faces& seal, const Verdict& verdict)
        : judge_(judge), footprints_(judge.footprints()), seal_(seal), ends_(ends_of_lines(footprints_), seal) {
        exposure_.is_marked = footprints_.has(Role::arena);
        for (const Marker* spawn : verdict.escaped_spawns)
            exposure_.spawns.push_back(footprints_.grid.steps(spawn->position));
        for (const Tail& tail : verdict.loose_tails) {
            if (!verdict.encloses_nothing && is_stray(tail)) continue;
            ExposedLine& line =
                exposure_.lines.emplace_back(ExposedLine{tail.stretches[0].wall, tail.stretches.size()});
            for (const Tail::Stretch& stretch : tail.stretches) {
                line.open_sides.push_back(stretch.sides);
                line.lengths.push_back(length(stretch.to - stretch.from));
            }
        }
        has_cause_ = verdict.encloses_nothing || !exposure_.spawns.empty() || !exposure_.lines.empty();
    }

    std::vector<Gap> run() {
        if (!has_cause_) return {};
        const std::set<std::uint32_t> likely = likely_outlines();
        if (likely.empty()) return search(nullptr).gaps;
        Found first = search(&likely);
        const auto is_clear = [&](const Gap& gap) {
            return !seal_.tree().nearest(gap.gate.middle(), 0.49 * gap.gate.width());
        };
        if (first.explains_all && (exposure_.is_marked || std::all_of(first.gaps.begin(), first.gaps.end(), is_clear)))
            return first.gaps;
        Found second = search(nullptr);
        return second.explains_all || !exposure_.is_marked ? second.gaps : first.gaps;
    }

private:
    struct Found {
        std::vector<Gap> gaps;
        bool explains_all = false;
    };

    /// A straight line that touches nothing makes no room with the wall that it happens to lie beside.
    bool is_stray(const Tail& tail) const {
        const std::optional<Edge> edge = seal_.tree().nearest(tail.stretches[0].sides[0]);
        return edge && tail.turning < least_tail_turn &&
               perimeter(seal_.region()[seal_.region().ring_of(edge->from_index)]) < 3 * (tail.stop - tail.start);
    }

    /// The outlines in which a leak is most likely: the arena's own, or the large ones of a large level.
    std::set<std::uint32_t> likely_outlines() const {
        const Rings& region = seal_.region();
        std::set<std::uint32_t> rings;
        for (const Wall& wall : footprints_.walls) {
            if (wall.role != Role::arena || footprints_.points_of(wall).empty()) continue;
            if (const auto edge = seal_.tree().nearest(as_vec2(footprints_.points_of(wall)[0])))
                rings.insert(seal_.outermost(region.ring_of(edge->from_index)));
        }
        if (exposure_.is_marked || region.points.size() <= small_level) return rings;
        const auto size_of = [](const GridBox& box) { return length(as_vec2(box.high) - as_vec2(box.low)); };
        const double large = size_of(GridBox::around(region.points)) / 16;
        for (std::uint32_t ring = 0; ring < region.size(); ++ring) {
            if (seal_.beside(ring) == Faces::outside && size_of(GridBox::around(region[ring])) > large)
                rings.insert(ring);
        }
        return rings;
    }

    /// Among the given outlines, or all.
    Found search(const std::set<std::uint32_t>* rings) {
        Rings outlines;
        for (std::uint32_t ring = 0; ring < seal_.region().size(); ++ring) {
            if (seal_.beside(ring) == Faces::outside && (rings == nullptr || rings->contains(ring)))
                outlines.add_ring(seal_.region()[ring]);
        }
        const LeakSearch result = search_for_leaks(outlines, footprints_.grid, exposure_, ends_);
        Found found{.explains_all = result.explains_all()};
        if (result.leaks.empty()) return found;
        const Faces searched(std::move(outlines));
        for (const Leak& leak : result.leaks) {
            Gap& gap =
                found.gaps.emplace_back(gap_at(leak.gate, leak.middle, searched, judge_.owners(), footprints_.grid));
            gap.end_count = (ends_.at(leak.gate.from) != nullptr ? 1 : 0) + (ends_.at(leak.gate.to) != nullptr ? 1 : 0);
        }
        return found;
    }

    Judge& judge_;
    const Footprints& footprints_;
    const Faces& seal_;
    LineEnds ends_;
    Exposure exposure_;
    bool has_cause_ = false;
};

double enclosed_area(const Faces& faces) {
    double area = 0;
    for (std::uint32_t ring = 0; ring < faces.region().size(); ++ring)
        area += faces.is_hole(ring) ? faces.area(ring) : 0;
    return area;
}

/// With no arena lines, any wall may be the boundary. Gaps at loose ends are the better guess, unless shutting the
/// outermost bottlenecks encloses clearly more.
Mending locate_without_arenas(Judge& judge, const Faces& seal, const Verdict& verdict) {
    const Footprints& footprints = judge.footprints();
    std::vector<Gap> at_ends = gaps_at_loose_ends(judge, seal, verdict);
    const Faces ends_shut(at_ends.empty() ? Rings{} : with_gaps_shut(seal.region(), at_ends, footprints.grid));
    const bool ends_explain = !at_ends.empty() && !judge.verdict_on(ends_shut).leaks();
    const auto is_outer = [&](std::uint32_t ring) { return ends_shut.beside(ring) == Faces::outside; };
    std::size_t outlines = 0;
    for (std::uint32_t ring = 0; ring < ends_shut.region().size(); ++ring) outlines += is_outer(ring) ? 1 : 0;
    // Hundreds of separate walls that close into one loop leave nothing to search for.
    if (ends_explain && outlines == 1 && at_ends.size() > 100) return {std::move(at_ends)};

    std::vector<Gap> gaps = BottleneckFinder(judge, seal, verdict).run();
    if (gaps.empty() && !ends_explain) return {{}, verdict};
    const Faces shut(with_gaps_shut(seal.region(), gaps, footprints.grid));
    const bool all_at_ends =
        !gaps.empty() && std::all_of(gaps.begin(), gaps.end(), [](const Gap& gap) { return gap.end_count == 2; });
    if (ends_explain && !all_at_ends && enclosed_area(ends_shut) > 0.9 * enclosed_area(shut))
        return {std::move(at_ends)};
    return {std::move(gaps), judge.verdict_on(shut)};
}

}  // namespace

Rings with_gaps_shut(Rings region, std::span<const Gap> gaps, Grid grid) {
    for (const Gap& gap : gaps) region.append(gap.bridge);
    return polygon_boolean(region, Inside::positive, grid);
}

Mending locate_leaks(Judge& judge, const Faces& seal, Verdict verdict) {
    if (!verdict.leaks()) return {};
    if (!judge.footprints().has(Role::arena)) return locate_without_arenas(judge, seal, verdict);
    Mending mending;
    std::unique_ptr<Faces> shut;
    int round = 0;
    for (; round < most_rounds && verdict.leaks(); ++round) {
        const Faces& walls = shut ? *shut : seal;
        std::vector<Gap> gaps = gaps_at_loose_ends(judge, walls, verdict);
        if (gaps.empty()) gaps = BottleneckFinder(judge, walls, verdict).run();
        if (gaps.empty()) gaps = gaps_across_tails(judge, walls, verdict);
        if (gaps.empty()) break;
        shut = std::make_unique<Faces>(with_gaps_shut(walls.region(), gaps, judge.footprints().grid));
        verdict = judge.verdict_on(*shut);
        mending.gaps.insert(mending.gaps.end(), gaps.begin(), gaps.end());
    }
    if (round < most_rounds) mending.unexplained = std::move(verdict);
    if (round < 2) return mending;
    // A gap that a later round left with a room on each side is a doorway.
    std::erase_if(mending.gaps, [&](const Gap& gap) {
        const Vec2 middle = (gap.from + gap.to) / 2;
        const Vec2 side = turned_left(normalized(gap.to - gap.from));
        return Faces::is_bounded(shut->emerge(middle, side).second) &&
               Faces::is_bounded(shut->emerge(middle, -side).second);
    });
    return mending;
}

}  // namespace splinebake
