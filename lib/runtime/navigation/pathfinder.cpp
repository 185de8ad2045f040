#include "pathfinder.hpp"

#include "live_mesh.hpp"

namespace splinebake::runtime::navigation {
namespace {

/// Throws at the level's whole box, before `random` needs the mesh.
constexpr int plain_throws = 64;

double length_of(std::span<const Point> points) {
    double total = 0;
    for (std::size_t i = 1; i < points.size(); ++i) total += length(points[i] - points[i - 1]);
    return total;
}

/// No metre costs less than 1, so a shortest way that pays no more than that is also the cheapest.
bool pays_extra(double cost, std::span<const Point> points) { return cost > length_of(points) * (1 + 1e-9); }

}  // namespace

/// find(radius), or find() of the passing radius if that opens a shorter way. A gap that is tight somewhere else is no
/// reason to cut corners by a hair.
template <class Find, class Length>
auto Pathfinder::squeezing_if_needed(Point from, Point to, double radius, Find find, Length size) {
    const double passing = passing_radius(mesh_for(from, to, radius), radius);
    const auto squeezed = find(passing);
    if (passing == radius || !squeezed.found) return squeezed;
    const auto full = find(radius);
    return full.found && full.*size < squeezed.*size * (1 + 1e-4) + 64 * (radius - passing) ? full : find(passing);
}

sb_path Pathfinder::path(Point from, Point to, double radius) {
    const auto find = [&](double size) { return path_at(from, to, size); };
    return squeezing_if_needed(from, to, radius, find, &sb_path::length);
}

sb_path Pathfinder::path_at(Point from, Point to, double radius) {
    sb_path result{};
    const std::optional<Point> start = settled(from, radius, result.moved_from);
    const std::optional<Point> end = settled(to, radius, result.moved_to);
    if (!start || !end) return result;
    const Mesh& mesh = mesh_for(*start, *end, radius, true);
    const Radius size = sizes_of(radius);
    const Wave::Spot source{*start, mesh.locate(*start, size)}, goal{*end, mesh.locate(*end, size)};
    if (source.place.side == none || goal.place.side == none) return result;
    const Rooms* rooms = rooms_.find(radius);
    if (rooms != nullptr && rooms->are_for(mesh, size) && rooms->at(source.place) != rooms->at(goal.place))
        return result;
    const Leg last = wave_.find_path(mesh, size, source, goal);
    // A search that fails has been through a whole room. If that took as long as numbering them, the next need not.
    if (last.from == none && wave_.funnels().size() > mesh.side_count() / 32) rooms_for(mesh, radius);
    if (last.from == none) return result;
    std::span<const Point> points =
        polyline_.trace(space_, mesh, wave_.funnels(), last.from, *end, size.of_arcs > 0 ? radius : 0);
    if (spaces_->zones.has_costs()) points = cheapest(points, radius);
    return {true, result.moved_from, result.moved_to, length_of(points), points.data(), points.size()};
}

std::span<const Point> Pathfinder::cheapest(std::span<const Point> shortest, double radius) {
    const double cost = spaces_->zones.cost(shortest);
    if (!pays_extra(cost, shortest)) return shortest;
    Roadmap& map = roadmap_for(radius);
    double least = EdgeIndex::endless;
    const auto keep_if_cheaper = [&](std::span<const Point> way) {
        const std::span<const Point> better = bends_.improve(map, way);
        const double its_cost = spaces_->zones.cost(better);
        if (its_cost < least) cheapest_.assign(better.begin(), better.end());
        least = std::min(least, its_cost);
    };
    // The quickest way out of a zone may lie between its nodes, so each end is also tried from there.
    const Point from = shortest.front(), to = shortest.back();
    const std::array starts{from, map.way_out(from)}, ends{to, map.way_out(to)};
    for (const Point end : std::span(ends).first(ends[1] == to ? 1 : 2)) {
        costs_.start(map, end);
        for (const Point start : std::span(starts).first(starts[1] == from ? 1 : 2)) {
            const bool is_first = least == EdgeIndex::endless;
            // Moving its bends can save about the length of those two legs.
            const double ways_out = spaces_->zones.cost(from, start) + spaces_->zones.cost(end, to) -
                                    length(start - from) - length(to - end);
            const std::optional<CostSearch::Way> way = costs_.way_from(map, start, is_first ? cost : least - ways_out);
            if (!way && is_first) keep_if_cheaper(shortest);
            if (!way) continue;
            way_.assign(1, from);
            if (!(start == from)) way_.push_back(start);
            for (Index node = way->next; node != none; node = costs_.after(node))
                way_.push_back(map.nodes()[node].place);
            if (!(end == to)) way_.push_back(end);
            way_.push_back(to);
            keep_if_cheaper(way_);
        }
    }
    return cheapest_;
}

sb_path Pathfinder::closest_path(Point from, Point to, double radius) {
    const sb_path direct = path(from, to, radius);
    const std::optional<Point> end = direct.found ? std::nullopt : closest(from, to, radius);
    if (!end) return direct;
    sb_path result = path(from, *end, radius);
    result.found = result.moved_to = false;
    return result;
}

std::optional<Point> Pathfinder::closest(Point from, Point to, double radius) {
    const Mesh& mesh = mesh_for(from, to, radius);
    radius = passing_radius(mesh, radius);
    bool was_moved = false;
    const std::optional<Point> start = settled(from, radius, was_moved);
    if (!start) return std::nullopt;
    Rooms& rooms = rooms_for(mesh, radius);
    const Index room = rooms.at(mesh.locate(*start, sizes_of(radius)));
    return room == none ? std::nullopt : std::optional(rooms.closest(space_, room, to, radius).value_or(*start));
}

sb_steer Pathfinder::steer(Point point, Point to, double radius) {
    const auto find = [&](double size) -> sb_steer { return heading_at(mesh_for(point, to, radius), point, to, size); };
    return squeezing_if_needed(point, to, radius, find, &sb_steer::distance);
}

Pathfinder::Heading Pathfinder::heading(Point point, Point to, double radius) {
    const Mesh& mesh = mesh_for(point, to, radius);
    return heading_at(mesh, point, to, passing_radius(mesh, radius));
}

Pathfinder::Heading Pathfinder::heading_at(const Mesh& mesh, Point point, Point to, double radius) {
    Heading result{};
    SharedSearch& search = search_for({to, radius, &mesh});
    result.moved_to = search.was_moved;
    const std::optional<Point> start = settled(point, radius, result.moved_from);
    if (!start || !search.is_in_play) return result;
    const Radius size = sizes_of(radius);
    const Wave::Spot spot{*start, mesh.locate(*start, size)};
    if (spot.place.side == none) return result;
    const Leg leg = search.wave.way_to(spot);
    if (leg.from == none) return result;
    result.found = true;
    result.cost = result.distance = leg.distance;
    result.direction = Point{} - leg.direction;
    // `move` gives a point a size, so one that headed straight for a corner would stop there.
    const Funnels& turns = search.wave.funnels();
    const bool is_at_turn = leg.from != 0 && turns[leg.from].centre == *start;
    const Turn& turn = turns[is_at_turn ? turns[leg.from].parent : leg.from];
    if (size.of_arcs == 0 && turn.hand != 0)
        result.direction = tangent(turn.centre - *start, -4 * turn.hand * space_.tolerance()).direction;
    result.corner = *start + result.direction * dot(turn.centre - *start, result.direction);
    result.is_last_leg = turn.hand == 0;
    if (spaces_->zones.has_costs()) weigh_costs(search, *start, leg.from, radius, mesh, result);
    return result;
}

/// Turns the heading of a shortest way into that of the cheapest.
void Pathfinder::weigh_costs(SharedSearch& search, Point start, Index turn, double radius, const Mesh& mesh,
                             Heading& heading) {
    const std::span<const Point> shortest =
        steered_.trace(space_, mesh, search.wave.funnels(), turn, start, sizes_of(radius).of_arcs > 0 ? radius : 0);
    const double cost = spaces_->zones.cost(shortest);
    if (!pays_extra(cost, shortest)) return;
    heading.cost = cost;
    Roadmap& map = roadmap_for(radius);
    if (!search.has_costs) search.costs.start(map, search.end);
    search.has_costs = true;
    const std::optional<CostSearch::Way> way = search.costs.way_from(map, start, cost * (1 - 1e-9));
    if (!way) return;
    heading.is_last_leg = way->next == none;
    heading.corner = heading.is_last_leg ? search.end : map.nodes()[way->next].place;
    heading.direction = unit(heading.corner - start);
    heading.distance = way->length;
    heading.cost = way->cost;
}

std::optional<Point> Pathfinder::random(std::uint64_t seed, double radius) {
    if (space_.edges().empty()) return Point{};
    const Bounds& box = space_.edges().bounds();
    const Point size = box.high - box.low;
    Dice dice(seed);
    Point point{};
    for (int attempt = 0; attempt < plain_throws; ++attempt) {
        point.x = box.low.x + size.x * dice.share();
        point.y = box.low.y + size.y * dice.share();
        if (space_.fits(point, radius)) return point;
    }
    const std::optional<Point> place = sampler_.pick(space_, mesh_for(point, point, 0), box, radius, dice);
    return place || space_.is_bounded() ? place : space_.nearest_fit(point, radius);
}

double Pathfinder::size_class(double radius) {
    int exponent = 0;
    const double leading_digits = std::floor(8 * std::frexp(radius, &exponent)) / 8;
    const double shut = inner_mesh(radius).widest_shut_gap(space_.squeezed(radius));
    return std::min(radius, std::max(std::ldexp(leading_digits, exponent), shut * (1 + 1.0 / 128)));
}

/// A hair less, if rounding has narrowed a gap that was drawn just as wide as the circle.
double Pathfinder::passing_radius(const Mesh& mesh, double radius) const {
    return mesh.tightest_gap(space_.squeezed(radius), radius);
}

/// Where a path may start or end in place of the point. Nothing if it is out of play, or has no room.
std::optional<Point> Pathfinder::settled(Point point, double radius, bool& was_moved) const {
    if (space_.fits(point, radius)) return point;
    const Point eased = spaces_->eased(point, radius);
    was_moved = space_.fits(eased, radius);
    return was_moved ? std::optional(eased) : std::nullopt;
}

/// Open space is closed by a frame that no path comes near. A far larger one would cost digits, so ends that are
/// further out get a mesh of their own.
const Mesh& Pathfinder::mesh_for(Point a, Point b, double radius, bool needs_shortcuts) {
    const Bounds box = space_.edges().empty() ? Bounds{} : space_.edges().bounds();
    double margin = std::max({box.high.x - box.low.x, box.high.y - box.low.y, 1.0, 1e6 * space_.tolerance()});
    std::size_t level = 0;
    if (!space_.is_bounded()) {
        const double needed = std::sqrt(std::max(box.squared_distance(a), box.squared_distance(b))) + 8 * radius;
        for (margin *= 16; margin < 2 * needed; margin *= 256) ++level;
    }
    KnownMesh& known = meshes_[level];
    if (known.version == space_.doors().version() && (known.has_shortcuts || !needs_shortcuts)) return *known.mesh;
    const std::lock_guard lock(spaces_->meshes_mutex);
    std::shared_ptr<LiveMesh>& mesh = spaces_->meshes[level];
    if (!mesh) mesh = std::make_shared<LiveMesh>(space_, box.grown(margin));
    known = {&mesh->updated(needs_shortcuts), space_.doors().version(), needs_shortcuts};
    return *known.mesh;
}

/// The one for ends among the walls.
const Mesh& Pathfinder::inner_mesh(double radius) {
    const Point within = space_.edges().empty() ? Point{} : space_.edges().bounds().low;
    return mesh_for(within, within, radius);
}

Pathfinder::SharedSearch& Pathfinder::search_for(const Goal& goal) {
    SharedSearch& search = searches_.get(goal, [](SharedSearch& fresh) {
        fresh.version = 0;
        fresh.is_in_play = false;
    });
    if (search.version == space_.doors().version()) return search;
    const bool has_spread = search.is_in_play;
    search.version = space_.doors().version();
    search.was_moved = search.has_costs = search.is_in_play = false;
    const std::optional<Point> end = settled(goal.point, goal.radius, search.was_moved);
    if (!end) return search;
    const Wave::Spot source{*end, goal.mesh->locate(*end, sizes_of(goal.radius))};
    if (source.place.side == none) return search;
    search.end = *end;
    search.is_in_play = true;
    has_spread ? search.wave.spread_on_from(source)
               : search.wave.spread_from(*goal.mesh, sizes_of(goal.radius), source);
    return search;
}

Rooms& Pathfinder::rooms_for(const Mesh& mesh, double radius) {
    Rooms& rooms = rooms_.get(radius, [](Rooms&) {});
    rooms.update(mesh, sizes_of(radius));
    return rooms;
}

Roadmap& Pathfinder::roadmap_for(double radius) {
    const auto build = [&](Roadmap& map) { map.build(space_, inner_mesh(0), spaces_->zones, radius); };
    Roadmap& map = roadmaps_.get(radius, build);
    if (map.is_stale()) build(map);
    return map;
}

void Pathfinder::forget() noexcept {
    searches_.clear();
    rooms_.clear();
    roadmaps_.clear();
}

}  // namespace splinebake::runtime::navigation
