#include "enclosure/end_gaps.hpp"

#include <map>
#include <numeric>
#include <set>

#include "enclosure/cells.hpp"
#include "polygon/point_tree.hpp"

namespace splinebake {
namespace {

constexpr std::size_t partners_tried = 8;
/// Values of facing(). Straight lines must point at each other, or they are overshoots side by side. A line that has
/// turned may end in any way but back to back, as two overshoots at one corner do.
constexpr double least_facing = 0.45;
constexpr double least_facing_after_a_turn = -0.7;

/// The ends that are in the outside, each with the loose tail that it ends, or null.
struct OpenEnds {
    std::vector<LooseEnd> ends;
    std::vector<const Tail*> tails;

    OpenEnds(const Judge& judge, const Faces& seal, const Verdict& verdict)
        : ends(find_loose_ends(judge.footprints(), judge.spines(), seal, !judge.footprints().has(Role::arena))) {
        std::erase_if(ends, [&](const LooseEnd& end) { return seal.beside(end.ring) != Faces::outside; });
        std::map<std::pair<double, double>, const Tail*> by_place;
        for (const Tail& tail : verdict.loose_tails) {
            const std::vector<Vec2>& points = judge.spines()[tail.spine].points;
            if (tail.reaches_end[0]) by_place[{points.front().x, points.front().y}] = &tail;
            if (tail.reaches_end[1]) by_place[{points.back().x, points.back().y}] = &tail;
        }
        for (const LooseEnd& end : ends) tails.push_back(by_place[{end.position.x, end.position.y}]);
    }

    /// Matches ends for which may_pair(one, other) holds, the nearest and most squarely facing first.
    template <class MayPair>
    std::vector<Gap> pair_up(const Faces& seal, Grid grid, MayPair may_pair, std::vector<bool>& is_paired) const {
        std::vector<Vec2> places;
        for (const LooseEnd& end : ends) places.push_back(end.position);
        const PointTree tree(std::move(places));
        std::vector<std::tuple<double, std::uint32_t, std::uint32_t>> pairs;
        for (std::uint32_t one = 0; one < ends.size(); ++one) {
            for (const std::uint32_t other : tree.nearest(ends[one].position, partners_tried + 1)) {
                if (other == one || !may_pair(one, other)) continue;
                const double cost = length(ends[other].tip - ends[one].tip) * (3 - facing(ends[one], ends[other]));
                pairs.emplace_back(cost, std::min(one, other), std::max(one, other));
            }
        }
        std::sort(pairs.begin(), pairs.end());
        std::vector<Gap> gaps;
        is_paired.assign(ends.size(), false);
        for (const auto& [cost, one, other] : pairs) {
            if (is_paired[one] || is_paired[other]) continue;
            std::optional<Gap> gap = gap_between(ends[one], ends[other], seal, grid);
            if (!gap) continue;
            gaps.push_back(std::move(*gap));
            is_paired[one] = is_paired[other] = true;
        }
        return gaps;
    }
};

std::vector<Gap> likely_gaps(Judge& judge, const Faces& seal, const Verdict& verdict) {
    const Grid grid = judge.footprints().grid;
    const OpenEnds open(judge, seal, verdict);
    std::vector<std::optional<EdgeTree::Hit>> ahead;
    for (const LooseEnd& end : open.ends) ahead.push_back(seal.tree().cast(end.tip + end.heading * 1.5, end.heading));

    const bool is_marked = judge.footprints().has(Role::arena);
    const auto has_turned = [&](std::uint32_t end) {
        return open.tails[end] != nullptr && open.tails[end]->turning >= least_tail_turn;
    };
    // An end that runs into a wall before it gets as far as the other end was meant for that wall.
    const auto prefers_wall = [&](std::uint32_t end, const LooseEnd& other) {
        return ahead[end] && ahead[end]->distance < 0.9 * length(other.tip - open.ends[end].tip) &&
               !std::binary_search(other.edges.begin(), other.edges.end(), ahead[end]->edge.from_index);
    };
    const auto may_pair = [&](std::uint32_t one, std::uint32_t other) {
        const bool turned =
            is_marked ? has_turned(one) || has_turned(other) : open.ends[one].wall == open.ends[other].wall;
        return facing(open.ends[one], open.ends[other]) > (turned ? least_facing_after_a_turn : least_facing) &&
               !prefers_wall(one, open.ends[other]) && !prefers_wall(other, open.ends[one]);
    };
    std::vector<bool> is_paired;
    std::vector<Gap> gaps = open.pair_up(seal, grid, may_pair, is_paired);
    for (std::size_t end = 0; end < open.ends.size(); ++end) {
        const std::optional<EdgeTree::Hit>& hit = ahead[end];
        const std::vector<std::uint32_t>& own = open.ends[end].edges;
        if (is_paired[end] || !hit || std::binary_search(own.begin(), own.end(), hit->edge.from_index)) continue;
        Gap gap = gap_to_wall(open.ends[end], hit->edge, seal, judge.owners(), grid);
        if (gap.gate.width() > 0.5) gaps.push_back(std::move(gap));
    }
    return gaps;
}

/// Shuts gaps, and chooses among the cells that this makes those that were meant to be rooms.
class RoomChooser {
public:
    RoomChooser(const Faces& seal, const std::vector<Gap>& gaps, Grid grid)
        : cells_(outer_outlines(seal), numbered_gates(gaps), grid),
          is_chosen_(cells_.count()),
          widest_doors_(cells_.count()),
          grid_(grid) {
        for (const Cells::Door& door : cells_.doors()) {
            for (const std::uint32_t cell : {door.left, door.right})
                widest_doors_[cell] = std::max(widest_doors_[cell], door.gate.width());
        }
    }

    void choose_for(const Verdict& verdict, const std::vector<Gap>& gaps) {
        for (const Marker* spawn : verdict.escaped_spawns) {
            const std::uint32_t cell = cells_.at(grid_.steps(spawn->position));
            if (cell != Cells::none && cell != Cells::outside) is_chosen_[cell] = true;
        }
        const std::vector<bool> has_spawn = is_chosen_;
        // For each cell, the length of each loose tail that it borders.
        std::vector<std::map<const Tail*, double>> borders(cells_.count());
        std::vector<double> totals(cells_.count());
        for (const Tail& tail : verdict.loose_tails) {
            for (const Tail::Stretch& stretch : tail.stretches) {
                for (const Vec2 side : stretch.sides) {
                    const std::uint32_t cell = cells_.at(side);
                    if (cell == Cells::none || cell == Cells::outside) continue;
                    borders[cell][&tail] += length(stretch.to - stretch.from);
                    totals[cell] += length(stretch.to - stretch.from);
                }
            }
        }
        std::vector<std::uint32_t> order(cells_.count());
        std::iota(order.begin(), order.end(), 0);
        std::stable_sort(order.begin(), order.end(), [&](std::uint32_t a, std::uint32_t b) {
            return std::pair{has_spawn[a], totals[a]} > std::pair{has_spawn[b], totals[b]};
        });
        // A tail needs one room. The space on its other side, as between two overshoots, stays outside.
        std::set<const Tail*> housed;
        for (const std::uint32_t cell : order) {
            const auto is_needy = [&](const auto& border) {
                return border.second > (border.first->stop - border.first->start) / 20 &&
                       !housed.contains(border.first);
            };
            is_chosen_[cell] = has_spawn[cell] ||
                               (std::any_of(borders[cell].begin(), borders[cell].end(), is_needy) && is_roomy(cell));
            if (!is_chosen_[cell]) continue;
            for (const auto& [tail, shared] : borders[cell]) housed.insert(tail);
        }
        // The gap to mend is in the outermost boundary, and not a doorway on the way to it.
        for (const std::uint32_t cell : order) {
            if (!is_chosen_[cell]) continue;
            const auto is_further_room = [&](std::uint32_t, std::uint32_t next) {
                const auto is_a_break = [&](std::uint32_t door) {
                    return gaps[cells_.doors()[door].gate.from_index].facing > least_facing;
                };
                const std::vector<std::uint32_t>& doors = cells_.doors_of(next);
                return !is_chosen_[next] && is_roomy(next, 1) && !borders[next].empty() &&
                       std::all_of(doors.begin(), doors.end(), is_a_break);
            };

            for (const std::uint32_t next : cells_.flood(cell, is_further_room)) is_chosen_[next] = true;
        }
    }

    void choose_all_rooms() {
        const auto is_porch = [&](std::uint32_t, std::uint32_t next) { return !is_roomy(next); };
        is_chosen_.assign(cells_.count(), true);
        for (const std::uint32_t cell : cells_.flood(Cells::outside, is_porch)) is_chosen_[cell] = false;
    }

    std::vector<Gap> take_doors(std::vector<Gap> gaps) const {
        std::vector<Gap> doors;
        for (const Cells::Door& door : cells_.doors()) {
            if (is_chosen_[door.left] != is_chosen_[door.right]) doors.push_back(std::move(gaps[door.gate.from_index]));
        }
        return doors;
    }

private:
    static Rings outer_outlines(const Faces& seal) {
        Rings outlines;
        for (std::uint32_t ring = 0; ring < seal.region().size(); ++ring) {
            if (seal.beside(ring) == Faces::outside) outlines.add_ring(seal.region()[ring]);
        }
        return outlines;
    }

    static std::vector<Gate> numbered_gates(const std::vector<Gap>& gaps) {
        std::vector<Gate> gates;
        for (std::uint32_t index = 0; index < gaps.size(); ++index)
            gates.push_back({gaps[index].gate.from, gaps[index].gate.to, index});
        return gates;
    }

    /// Not a mere porch, which is shallower than `least_depth` times the width of its door.
    bool is_roomy(std::uint32_t cell, double least_depth = 0.5) const {
        return cell != Cells::outside && cells_.area(cell) >= least_depth * widest_doors_[cell] * widest_doors_[cell];
    }

    Cells cells_;
    std::vector<bool> is_chosen_;
    std::vector<double> widest_doors_;
    Grid grid_;
};

}  // namespace

std::vector<Gap> gaps_at_loose_ends(Judge& judge, const Faces& seal, const Verdict& verdict) {
    std::vector<Gap> gaps = likely_gaps(judge, seal, verdict);
    if (gaps.empty()) return gaps;
    RoomChooser chooser(seal, gaps, judge.footprints().grid);
    if (judge.footprints().has(Role::arena)) {
        chooser.choose_for(verdict, gaps);
    } else {
        chooser.choose_all_rooms();
    }
    return chooser.take_doors(std::move(gaps));
}

std::vector<Gap> gaps_across_tails(Judge& judge, const Faces& seal, const Verdict& verdict) {
    const OpenEnds open(judge, seal, verdict);
    const auto end_tails = [&](std::uint32_t one, std::uint32_t other) {
        return open.tails[one] != nullptr && open.tails[other] != nullptr;
    };
    std::vector<bool> is_paired;
    return open.pair_up(seal, judge.footprints().grid, end_tails, is_paired);
}

}  // namespace splinebake
