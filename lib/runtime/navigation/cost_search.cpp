#include "cost_search.hpp"

namespace splinebake::runtime::navigation {
namespace {

/// Radians. An end of a way may lie between a wall and its nodes, where no line from it grazes them.
constexpr double end_slack = 0.25;

}  // namespace

void CostSearch::start(const Roadmap& map, Point goal) {
    goal_ = goal;
    ways_.assign(map.nodes().size(), {});
    is_settled_.assign(ways_.size(), false);
    settled_.clear();
    open_.clear();
    for (Index index = 0; index < ways_.size(); ++index) {
        const Roadmap::Node& node = map.nodes()[index];

        if (!node.is_grazed_by(goal - node.place, end_slack) || !map.is_clear(goal, node.place)) continue;
        ways_[index] = {map.zones().cost(node.place, goal), length(goal - node.place)};
        open_.push_back({0, index});
    }
}

CostSearch::Bid CostSearch::take_lowest(std::vector<Bid>& heap) {
    std::pop_heap(heap.begin(), heap.end());
    const Bid lowest = heap.back();
    heap.pop_back();
    return lowest;
}

void CostSearch::settle(Roadmap& map, Index node, Point towards) {
    is_settled_[node] = true;
    settled_.push_back(node);
    for (const Roadmap::Leg& leg : map.legs_from(node)) {
        const double cost = ways_[node].cost + leg.cost;
        if (cost >= ways_[leg.to].cost || is_settled_[leg.to]) continue;
        const Point place = map.nodes()[leg.to].place;
        ways_[leg.to] = {cost, ways_[node].length + length(place - map.nodes()[node].place), node};
        open_.push_back({cost + length(place - towards), leg.to});
        std::push_heap(open_.begin(), open_.end());
    }
}

std::optional<CostSearch::Way> CostSearch::way_from(Roadmap& map, Point point, double limit) {
    const Zones& zones = map.zones();
    Way best{limit};
    const auto consider = [&](Point place, const Way& rest, Index node) {
        const double cost = zones.cost(point, place) + rest.cost;
        if (cost < best.cost && map.is_clear(point, place)) best = {cost, length(place - point) + rest.length, node};
    };
    // Any way starts with a stretch at the rate where it starts.
    const double surcharge = zones.rate_at(point) - 1;
    const double stretch = surcharge > 0 ? zones.borders().nearest(point).distance : 0;
    const auto bound_by = [&](Index index) {
        const Roadmap::Node& node = map.nodes()[index];
        if (node.place == point || !node.is_grazed_by(node.place - point, end_slack)) return EdgeIndex::endless;
        const double size = length(node.place - point);
        return ways_[index].cost + size + surcharge * std::min(size, stretch);
    };

    consider(goal_, {0}, none);
    bids_.clear();
    for (const Index node : settled_) {
        if (const double bound = bound_by(node); bound < best.cost) bids_.push_back({bound, node});
    }
    std::make_heap(bids_.begin(), bids_.end());
    while (!bids_.empty() && bids_.front().bound < best.cost) {
        const Index node = take_lowest(bids_).node;
        consider(map.nodes()[node].place, ways_[node], node);
    }

    std::erase_if(open_, [&](const Bid& bid) { return is_settled_[bid.node]; });
    for (Bid& bid : open_) bid.bound = ways_[bid.node].cost + length(map.nodes()[bid.node].place - point);
    std::make_heap(open_.begin(), open_.end());
    while (!open_.empty() && open_.front().bound < best.cost) {
        const Index node = take_lowest(open_).node;
        if (is_settled_[node]) continue;
        settle(map, node, point);
        if (bound_by(node) < best.cost) consider(map.nodes()[node].place, ways_[node], node);
    }
    return best.cost < limit ? std::optional(best) : std::nullopt;
}

}  // namespace splinebake::runtime::navigation
