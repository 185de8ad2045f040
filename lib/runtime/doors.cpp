#include "doors.hpp"

#include <stdexcept>

#include "exact.hpp"

namespace splinebake::runtime {
namespace {

bool coincide(const Edge& a, const Edge& b) {
    return (a.from == b.from && a.to == b.to) || (a.from == b.to && a.to == b.from);
}

/// Whether two edges meet anywhere but at ends that both have.
bool meet_midway(const Edge& a, const Edge& b) {
    const auto holds = [](const Edge& edge, Point point) {
        return !(point == edge.from) && !(point == edge.to) && side_of(edge.from, edge.to, point) == 0 &&
               Bounds::around(edge.from, edge.to).overlaps({point, point});
    };
    const auto parts = [](const Edge& edge, const Edge& other) {
        return side_of(edge.from, edge.to, other.from) * side_of(edge.from, edge.to, other.to) < 0;
    };
    return holds(a, b.from) || holds(a, b.to) || holds(b, a.from) || holds(b, a.to) || (parts(a, b) && parts(b, a));
}

/// Removes a value that is there, and adds one that is not.
void toggle(std::vector<std::uint32_t>& set, std::uint32_t value) {
    if (std::erase(set, value) == 0) set.push_back(value);
}

}  // namespace

Doors::Doors(EdgeIndex& edges, std::size_t count, bool is_free_within) : doors_(count) {
    std::vector<bool> is_near_door(count > 0 ? edges.id_limit() : 0);
    for (std::size_t door = 0; door < count; ++door) {
        Bounds& box = doors_[door].box;
        for (EdgeIndex::Id id = edges.first_of_door(door); id < edges.first_of_door(door + 1); ++id) {
            if (!edges.is_edge(id)) continue;
            const Edge edge = edges.edge(id);
            const Bounds own = Bounds::around(edge.from, edge.to);
            box = id == edges.first_of_door(door) ? own : box.joined(own);
            edges.for_each_in(own, [&](EdgeIndex::Id other) {
                if (meet_midway(edge, edges.edge(other)))
                    throw std::invalid_argument("a door meets another edge where they share no point");
            });
        }
        edges.for_each_in(box, [&](EdgeIndex::Id id) { is_near_door[id] = true; });
    }
    for (EdgeIndex::Id id = 0; id < is_near_door.size(); ++id) {
        if (is_near_door[id]) add_edge(edges, id, is_free_within);
    }
    for (const State& door : doors_) show(edges, door);
}

std::uint32_t Doors::owner_of(const EdgeIndex& edges, EdgeIndex::Id id) const {
    if (id < edges.first_of_door(0)) return wall;
    std::size_t first = 0;
    for (std::size_t end = doors_.size(); first + 1 < end;) {
        const std::size_t middle = (first + end) / 2;
        (edges.first_of_door(middle) <= id ? first : end) = middle;
    }
    return static_cast<std::uint32_t>(first);
}

/// An edge is buried by whatever is solid just to its right, which a ray from its middle tells by parity. Of edges that
/// coincide and run the same way, the first buries the others.
void Doors::add_edge(const EdgeIndex& edges, EdgeIndex::Id id, bool is_free_within) {
    const Edge edge = edges.edge(id);
    const Point middle = (edge.from + edge.to) * 0.5;
    const bool ray_starts_on_left = edge.from.y != edge.to.y ? edge.to.y < edge.from.y : edge.to.x > edge.from.x;
    Changing changing{id, owner_of(edges, id), {}};
    std::vector<std::uint32_t>& covers = changing.covers;
    std::vector<std::uint32_t> earlier;
    if (is_free_within) covers.push_back(wall);
    edges.for_each_in({middle, {edges.bounds().high.x, middle.y}}, [&](EdgeIndex::Id other) {
        const auto [a, b] = edges.edge(other);
        const bool is_same = coincide(edge, {a, b});
        if (is_same && a == edge.from && other < id) earlier.push_back(owner_of(edges, other));
        const bool is_crossed =
            is_same ? ray_starts_on_left
                    : (a.y > middle.y) != (b.y > middle.y) && (side_of(a, b, middle) > 0) == (b.y > a.y);
        if (is_crossed) toggle(covers, owner_of(edges, other));
    });
    covers.insert(covers.end(), earlier.begin(), earlier.end());
    std::erase(covers, changing.door);
    if (changing.door == wall && covers.empty()) return;
    const auto index = static_cast<std::uint32_t>(changing_.size());
    for (const std::uint32_t door : covers) {
        if (door != wall) doors_[door].changes.push_back(index);
    }
    if (changing.door != wall) doors_[changing.door].changes.push_back(index);
    changing_.push_back(std::move(changing));
}

void Doors::set_shut(EdgeIndex& edges, std::size_t door, bool is_shut) {
    doors_[door].is_shut = is_shut;
    ++version_;
    show(edges, doors_[door]);
}

void Doors::show(EdgeIndex& edges, const State& door) {
    const auto is_solid = [&](std::uint32_t owner) { return owner == wall || doors_[owner].is_shut; };
    for (const std::uint32_t index : door.changes) {
        Changing& edge = changing_[index];
        edge.is_shown = is_solid(edge.door) && std::none_of(edge.covers.begin(), edge.covers.end(), is_solid);
        edges.set_hidden(edge.id, !edge.is_shown);
    }
    for (const std::uint32_t index : door.changes) {
        const Edge edge = edges.edge(changing_[index].id);
        for (const Point end : {edge.from, edge.to}) edges.relink_at(end);
    }
}

}  // namespace splinebake::runtime
