#include "polygon/chains.hpp"

#include <set>

#include "polygon/sort.hpp"

namespace splinebake {
namespace {

void cut_ring(const Rings& rings, std::uint32_t ring, const std::vector<bool>& is_junction,
              std::vector<Chain>& chains) {
    const std::span<const GridPoint> points = rings[ring];
    const std::uint32_t begin = rings.begin_of(ring);
    const auto size = static_cast<std::uint32_t>(points.size());
    const auto after = [size](std::uint32_t at) { return at + 1 == size ? 0 : at + 1; };
    const auto goes_forwards = [&](std::uint32_t at) { return sort_key(points[at]) < sort_key(points[after(at)]); };

    std::uint32_t at = 0;
    for (bool before = goes_forwards(size - 1); goes_forwards(at) == before;) ++at;
    for (std::uint32_t left = size; left > 0;) {
        const std::uint32_t from = at;
        Chain chain{.ring = ring, .forwards = goes_forwards(at)};
        do {
            at = after(at);
            ++chain.edges;
        } while (goes_forwards(at) == chain.forwards && (is_junction.empty() || !is_junction[begin + at]));
        left -= chain.edges;
        chain.first = begin + (chain.forwards ? from : at);
        chain.rise = chain.forwards ? 1 : -1;
        chain.start = rings.points[chain.first];
        chain.second = rings.points[chain.point_index(rings, 1)];
        chain.end = points[chain.forwards ? at : from];
        chains.push_back(chain);
    }
}

/// Chains that share their first edge are that edge alone, since both of its ends are junctions.
void sort_and_merge(std::vector<Chain>& chains) {
    sort_by_key(chains, [](const Chain& chain) { return sort_key(chain.start); });
    for (auto first = chains.begin(), end = first; first != chains.end(); first = end) {
        while (end != chains.end() && end->start == first->start) ++end;
        const auto is_lower = [](const Chain& a, const Chain& b) {
            return orientation(a.start, a.second, b.second) > 0;
        };
        if (end - first > 2) {
            std::stable_sort(first, end, is_lower);
        } else if (is_lower(end[-1], *first)) {
            std::iter_swap(first, end - 1);
        }
    }

    std::size_t kept = 0;
    for (std::size_t index = 0; index < chains.size();) {
        Chain chain = chains[index];
        while (++index < chains.size() && chains[index].start == chain.start && chains[index].second == chain.second) {
            chain.rise += chains[index].rise;
        }
        if (chain.rise != 0) chains[kept++] = chain;
    }
    chains.resize(kept);
}

/// Orders the chains that the sweep line meets. One of any two compared has just started.
class BottomUp {
public:
    /// The edge of a chain that the sweep has reached.
    struct Cursor {
        GridPoint from, to;
        std::uint32_t steps = 1;
    };

    BottomUp(const Rings& rings, const std::vector<Chain>& chains, std::vector<Cursor>& cursors)
        : rings_(&rings), chains_(&chains), cursors_(&cursors) {}

    bool operator()(std::uint32_t a, std::uint32_t b) const {
        return a != b && (a < b ? starts_above(b, a) : !starts_above(a, b));
    }

private:
    bool starts_above(std::uint32_t newer, std::uint32_t older) const {
        const GridPoint start = (*chains_)[newer].start;
        Cursor& cursor = (*cursors_)[older];
        while (sort_key(cursor.to) < sort_key(start)) {
            cursor.from = cursor.to;
            cursor.to = rings_->points[(*chains_)[older].point_index(*rings_, ++cursor.steps)];
        }
        // Zero means a shared start, and those are sorted from the bottom up.
        return orientation(cursor.from, cursor.to, start) >= 0;
    }

    const Rings* rings_;
    const std::vector<Chain>* chains_;
    std::vector<Cursor>* cursors_;
};

void find_neighbours(const Rings& rings, std::vector<Chain>& chains) {
    std::vector<BottomUp::Cursor> cursors(chains.size());
    std::vector<std::pair<std::uint64_t, std::uint32_t>> endings(chains.size());
    for (std::uint32_t index = 0; index < chains.size(); ++index) {
        cursors[index] = {chains[index].start, chains[index].second};
        endings[index] = {sort_key(chains[index].end), index};
    }
    sort_by_key(endings, [](const auto& ending) { return ending.first; });

    using Active = std::set<std::uint32_t, BottomUp>;
    Active active(BottomUp(rings, chains, cursors));
    std::vector<Active::iterator> places(chains.size());
    auto ending = endings.begin();
    // Where a chain has just ended or started is most often where the next one goes.
    auto hint = active.end();
    for (std::uint32_t index = 0; index < chains.size(); ++index) {
        Chain& chain = chains[index];
        for (; ending->first <= sort_key(chain.start); ++ending) hint = active.erase(places[ending->second]);
        auto place = places[index] = active.insert(hint, index);
        hint = std::next(place);
        if (place != active.begin()) chain.below = *--place;
        chain.winding = chain.rise + (chain.below == Chain::none ? 0 : chains[chain.below].winding);
    }
}

}  // namespace

std::vector<Chain> sweep_chains(const Rings& rings, const std::vector<bool>& is_junction) {
    std::vector<Chain> chains;
    for (std::uint32_t ring = 0; ring < rings.size(); ++ring) cut_ring(rings, ring, is_junction, chains);
    sort_and_merge(chains);
    find_neighbours(rings, chains);
    return chains;
}

}  // namespace splinebake
