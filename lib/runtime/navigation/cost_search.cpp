#include "cost_search.hpp"

namespace splinebake::runtime::navigation {
namespace {

/// Radians. An end of a way may lie between a wall and its nodes, where no line from it grazes them.
constexpr double end_slack = 0.25;

}  // namespace

void CostSearch::start(Roadmap& map, Point goal) {
    goal_ = goal;
    ways_.assign(map.nodes().size(), {});
    states_.assign(ways_.size(), unreached);
    open_.clear();
    map.for_each_in_view(goal, goal, EdgeIndex::endless, [&](Index index) {
        const Roadmap::Node& node = map.nodes()[index];
        if (node.is_grazed_by(goal - node.place, end_slack) && map.is_clear(goal, node.place))
            reach(index, {map.zones().cost(node.place, goal), length(goal - node.place)});
    });
}

void CostSearch::reach(Index node, const Way& way) {
    ways_[node] = way;
    if (states_[node] == unreached) open_.push_back(node);
    states_[node] = open;
}

void CostSearch::bid(const Roadmap& map, Index node, Point towards, double limit) {
    const double bound = ways_[node].cost + length(map.nodes()[node].place - towards);
    if (bound >= limit) return;
    bids_.push_back({bound, node});
    std::push_heap(bids_.begin(), bids_.end());
}

void CostSearch::settle(Roadmap& map, Index node, Point towards, double limit) {
    states_[node] = settled;
    const Way way = ways_[node];
    for (Roadmap::Leg& leg : map.legs_from(node)) {
        const double known = ways_[leg.to].cost;
        if (way.cost + leg.cost >= known || states_[leg.to] == settled) continue;
        const double cost = way.cost + map.cost_of(node, leg);
        if (cost >= known) continue;
        reach(leg.to, {cost, way.length + length(map.nodes()[leg.to].place - map.nodes()[node].place), node});
        bid(map, leg.to, towards, limit);
    }
}

std::optional<CostSearch::Way> CostSearch::way_from(Roadmap& map, Point point, double limit) {
    const Zones& zones = map.zones();
    Way best{limit};
    const auto consider = [&](Point place, const Way& rest, Index node) {
        const double cost = zones.cost(point, place) + rest.cost;
        // The order in which nodes come into view must not settle a tie.
        const bool is_better = cost < best.cost || (cost == best.cost && best.next != none && node < best.next);
        if (is_better && map.is_clear(point, place)) best = {cost, length(place - point) + rest.length, node};
    };
    // Any way starts with a stretch at the rate where it starts.
    const double surcharge = zones.rate_at(point) - 1;
    const double stretch = surcharge > 0 ? zones.borders().nearest(point).distance : 0;
    const auto consider_node = [&](Index index) {
        const Point place = map.nodes()[index].place;
        const double size = length(place - point);
        if (ways_[index].cost + size + surcharge * std::min(size, stretch) <= best.cost)
            consider(place, ways_[index], index);
    };

    consider(goal_, {0}, none);
    is_in_view_.assign(ways_.size(), false);
    map.for_each_in_view(point, goal_, best.cost, [&](Index index) {
        const Roadmap::Node& node = map.nodes()[index];
        if (node.place == point || !node.is_grazed_by(node.place - point, end_slack)) return;
        is_in_view_[index] = true;
        if (states_[index] == settled) consider_node(index);
    });

    std::erase_if(open_, [&](Index node) { return states_[node] == settled; });
    bids_.clear();
    for (const Index node : open_) bid(map, node, point, best.cost);
    while (!bids_.empty() && bids_.front().bound < best.cost) {
        const Index node = bids_.front().node;
        std::pop_heap(bids_.begin(), bids_.end());
        bids_.pop_back();
        if (states_[node] == settled) continue;
        settle(map, node, point, best.cost);
        if (is_in_view_[node]) consider_node(node);
    }
    return best.cost < limit ? std::optional(best) : std::nullopt;
}

}  // namespace splinebake::runtime::navigation
