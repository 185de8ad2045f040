#include "enclosure/snap.hpp"

#include "geometry/disjoint_sets.hpp"
#include "polygon/point_tree.hpp"

namespace splinebake {
namespace {

/// Rounding can widen a gap by a step.
double in_steps(double snap, Grid grid) { return snap / grid.step() + 1; }

bool are_at_one_height(const Gap& gap, const Footprints& footprints) {
    const Wall& one = footprints.walls[gap.walls[0]];
    const Wall& other = footprints.walls[gap.walls[1]];
    return one.role == Role::arena || other.role == Role::arena || one.heights.overlaps(other.heights);
}

class EndJoiner {
public:
    EndJoiner(Judge& judge, const Faces& walls, double snap)
        : judge_(judge),
          footprints_(judge.footprints()),
          walls_(walls),
          reach_(in_steps(snap, footprints_.grid)),
          ends_(find_loose_ends(footprints_, judge.spines(), walls, true)),
          is_joined_(ends_.size()),
          is_marked_(footprints_.has(Role::arena)),
          connected_(walls.region().size()) {}

    std::vector<Gap> run() {
        join_ends();
        for (std::size_t end = 0; end < ends_.size(); ++end) {
            if (!is_joined_[end]) join_to_wall(ends_[end]);
        }
        return std::move(joins_);
    }

private:
    void join_ends() {
        std::vector<Vec2> places;
        for (const LooseEnd& end : ends_) places.push_back(end.position);
        const PointTree tree(std::move(places));
        std::vector<std::tuple<double, std::uint32_t, std::uint32_t>> pairs;
        for (std::uint32_t one = 0; one < ends_.size(); ++one) {
            for (const std::uint32_t other : tree.nearest(ends_[one].position, 5, reach_ + 3 * ends_[one].width)) {
                if (other != one)
                    pairs.emplace_back(length(ends_[other].tip - ends_[one].tip), std::min(one, other),
                                       std::max(one, other));
            }
        }
        std::sort(pairs.begin(), pairs.end());
        for (const auto& [distance, one, other] : pairs) {
            if (is_joined_[one] || is_joined_[other]) continue;
            std::optional<Gap> gap = gap_between(ends_[one], ends_[other], walls_, footprints_.grid);
            if (gap && try_join(std::move(*gap), facing(ends_[one], ends_[other]) > -0.5))
                is_joined_[one] = is_joined_[other] = true;
        }
    }

    void join_to_wall(const LooseEnd& end) {
        double best = reach_ + end.width;
        std::optional<Edge> nearest;
        auto keep = [&](const GridBox& box) { return box.squared_distance(end.tip) < best * best; };
        auto visit = [&](const Edge& edge) {
            const Vec2 away = edge.nearest_to(end.tip) - end.tip;
            // What lies behind an end is its own line, or the wall that it has crossed.
            const bool is_ahead = dot(normalized(away), end.heading) > -0.3;
            const bool faces_end = cross(as_vec2(edge.to) - as_vec2(edge.from), end.tip - as_vec2(edge.from)) < 0;
            if (length(away) >= best || !is_ahead || !faces_end ||
                std::binary_search(end.edges.begin(), end.edges.end(), edge.from_index))
                return;
            best = length(away);
            nearest = edge;
        };
        walls_.tree().search_outwards(end.tip, keep, visit);
        if (!nearest || walls_.beside(*nearest) != walls_.beside(end.ring)) return;
        Gap gap = gap_to_wall(end, *nearest, walls_, judge_.owners(), footprints_.grid);
        const bool points_at_it = dot(normalized(gap.to - gap.from), end.heading) > 0.3;
        // The way round an island is no gap.
        if (footprints_.walls[gap.walls[1]].role != Role::island) try_join(std::move(gap), points_at_it);
    }

    /// A join that closes a loop out of doors makes a room. Arena lines say that there is none there, and without them
    /// it takes ends that were heading for each other.
    bool try_join(Gap gap, bool looks_meant) {
        if (gap.gate.width() > reach_ || !are_at_one_height(gap, footprints_)) return false;
        const bool closes_loop = !connected_.join(gap.rings[0], gap.rings[1]);
        if (closes_loop && walls_.beside(gap.rings[0]) == Faces::outside && (is_marked_ || !looks_meant)) return false;
        joins_.push_back(std::move(gap));
        return true;
    }

    Judge& judge_;
    const Footprints& footprints_;
    const Faces& walls_;
    double reach_;
    std::vector<LooseEnd> ends_;
    std::vector<bool> is_joined_;
    bool is_marked_;
    DisjointSets connected_;
    std::vector<Gap> joins_;
};

}  // namespace

bool can_snap(const Gap& gap, const Footprints& footprints) {
    const Wall& wall = footprints.walls[gap.walls[0]];
    // Where a line only comes near itself, it has a bay and not a gap. A fill has no ends to tell them apart by.
    const bool is_bay = gap.end_count == 0 && gap.walls[0] == gap.walls[1] && wall.item != nullptr && !wall.has_area;
    return !is_bay && are_at_one_height(gap, footprints);
}

std::vector<Gap> joins_at_loose_ends(Judge& judge, const Faces& walls, double snap) {
    return EndJoiner(judge, walls, snap).run();
}

Bridges find_snap_bridges(const Enclosure& enclosure, double snap) {
    const Footprints& footprints = enclosure.footprints();
    const Faces& seal = enclosure.seal();
    Judge judge(footprints, enclosure.spawns());
    const std::vector<Gap> leaks = locate_leaks(judge, seal, judge.verdict_on(seal)).gaps;
    // Leaks that stay open count as shut here too, so that their ends are not joined to something else.
    const Faces shut(with_gaps_shut(seal.region(), leaks, footprints.grid));
    Bridges bridges;
    for (const Gap& join : joins_at_loose_ends(judge, shut, snap)) bridges[join.walls[0]].append(join.bridge);
    for (const Gap& leak : leaks) {
        if (leak.gate.width() <= in_steps(snap, footprints.grid) && can_snap(leak, footprints))
            bridges[leak.walls[0]].append(leak.bridge);
    }
    return bridges;
}

}  // namespace splinebake
