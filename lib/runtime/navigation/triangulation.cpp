#include "triangulation.hpp"

#include <bit>

#include "../exact.hpp"

namespace splinebake::runtime::navigation {
namespace {

/// The ids of all edges but those of doors. Each of their vertices comes in a random round, and rounds double in size,
/// which keeps the flips few. Within a round they follow the index's tree, which keeps the walks short (Amenta, Choi
/// and Rote, "Incremental constructions con BRIO", 2003).
std::vector<Index> insertion_order(const EdgeIndex& loops, const Bounds& frame) {
    const auto round_of = [](Index id) { return std::countl_zero(scrambled(id + 1) | 1U << 31); };
    std::array<std::size_t, 34> starts{};
    std::vector<Index> in_tree;
    in_tree.reserve(loops.id_limit());
    std::vector<bool> is_listed(loops.first_of_door(0));
    const auto add = [&](Index id) {
        if (id >= is_listed.size() || is_listed[id] || !loops.is_edge(id)) return;
        is_listed[id] = true;
        in_tree.push_back(id);
        ++starts[33 - round_of(id)];
    };
    loops.for_each_in(frame, add);
    // That passed by those which shut doors hide.
    for (Index id = 0; id < is_listed.size(); ++id) add(id);
    for (std::size_t round = 1; round < starts.size(); ++round) starts[round] += starts[round - 1];
    std::vector<Index> order(in_tree.size());
    for (const Index id : in_tree) order[starts[32 - round_of(id)]++] = id;
    return order;
}

}  // namespace

Triangulation::Triangulation(const EdgeIndex& loops, const Bounds& frame, bool is_free_within) {
    const std::size_t expected = loops.id_limit() + loops.id_limit() / 4 + 8;
    points.reserve(expected);
    outgoing.reserve(expected);
    edges.reserve(6 * expected);
    flags.reserve(6 * expected);
    points = {frame.low, {frame.high.x, frame.low.y}, frame.high, {frame.low.x, frame.high.y}};
    for (Index corner = 0; corner < 4; ++corner) {
        const Index side = add_edge(corner, (corner + 1) % 4);
        outgoing.push_back(side);
        edges[side ^ 1].next = (side + 6) % 8 ^ 1;
        flags[side] = is_wall;
        flags[side ^ 1] = is_wall | is_outside;
    }
    const Index diagonal = add_edge(2, 0);
    link(0, 2, diagonal);
    link(4, 6, diagonal ^ 1);

    const std::vector<Index> order = insertion_order(loops, frame);
    std::vector<Index> vertex_of(loops.id_limit(), none);
    Index last = 0;
    for (const Index id : order) vertex_of[id] = last = insert(flushed(loops.edge(id).from), last);
    for (const Index id : order) add_wall(vertex_of[id], vertex_of[loops.next_in_loop(id)]);
    flood(is_free_within);
}

Index Triangulation::add_edge(Index from, Index to) {
    if (!unused_edges_.empty()) {
        const Index h = unused_edges_.back();
        unused_edges_.pop_back();
        edges[h].origin = from;
        edges[h ^ 1].origin = to;
        return h;
    }
    edges.push_back({from});
    edges.push_back({to});
    flags.push_back(0);
    flags.push_back(0);
    return static_cast<Index>(edges.size() - 2);
}

void Triangulation::link(Index a, Index b, Index c) {
    edges[a].next = b;
    edges[b].next = c;
    edges[c].next = a;
    if (logs_touches) touch(a);
}

void Triangulation::touch(Index h) { touched.insert(touched.end(), {h, next(h), previous(h)}); }

void Triangulation::flip(Index h) {
    const Index near_out = next(h), near_in = next(near_out);
    const Index far_out = next(h ^ 1), far_in = next(far_out);
    outgoing[origin(h)] = far_out;
    outgoing[origin(h ^ 1)] = near_out;
    edges[h].origin = origin(far_in);
    edges[h ^ 1].origin = origin(near_in);
    link(h, near_in, far_out);
    link(h ^ 1, far_in, near_out);
}

/// Joins a new vertex to the corners of the triangle beside `h`, and returns it.
Index Triangulation::split_triangle(Index h, Point point) {
    auto vertex = static_cast<Index>(points.size());
    if (unused_vertices_.empty()) {
        points.emplace_back();
        outgoing.emplace_back();
    } else {
        vertex = unused_vertices_.back();
        unused_vertices_.pop_back();
    }
    const std::array sides{h, next(h), previous(h)};
    std::array<Index, 3> spokes{};
    for (std::size_t i = 0; i < 3; ++i) spokes[i] = add_edge(vertex, origin(sides[i]));
    for (std::size_t i = 0; i < 3; ++i) link(spokes[i], sides[i], spokes[(i + 1) % 3] ^ 1);
    for (const Index spoke : spokes) flags[spoke] = flags[spoke ^ 1] = flags[h] & is_free;
    points[vertex] = point;
    outgoing[vertex] = spokes[0];
    return vertex;
}

/// Each suspect faces the newest vertex.
void Triangulation::restore_delaunay(Point newest) {
    while (!suspects_.empty()) {
        const Index h = suspects_.back();
        suspects_.pop_back();
        const Index far_out = next(h ^ 1), far_in = next(far_out);
        if (has(h, is_wall) || !is_in_circle(start(h), end(h), newest, start(far_in))) continue;
        flip(h);
        suspects_.push_back(far_out);
        suspects_.push_back(far_in);
    }
}

Index Triangulation::insert(Point point, Index near) {
    Index h = outgoing[near];
    if (has(h, is_outside)) h ^= 1;
    Index under = none;
    std::uint64_t steps = 0;
    for (int passed = 0; passed < 3; ++passed, h = next(h)) {
        const int side = side_of(start(h), end(h), point);
        if (side == 0) under = h;
        if (side >= 0) continue;
        h ^= 1;
        under = none;
        passed = 0;
        // Walls can lead the walk in a circle, so among them it tries the sides in either order.
        if (logs_touches && (scrambled(++steps) & 1) != 0) {
            if (steps > 4 * edges.size()) throw LoopsCross{};
            h = next(h);
            passed = -1;
        }
    }
    suspects_.clear();
    for (const Index side : {h, next(h), previous(h)}) {
        if (start(side) == point) return origin(side);
        suspects_.push_back(side);
    }
    if (under != none && has(under, is_wall)) throw LoopsCross{};
    const Index vertex = split_triangle(h, point);
    if (under != none) {
        // That made a triangle of no area.
        *std::find(suspects_.begin(), suspects_.end(), under) = next(under ^ 1);
        suspects_.push_back(previous(under ^ 1));
        flip(under);
    }
    restore_delaunay(point);
    return vertex;
}

void Triangulation::split_wall(Index wall, Point point) {
    const Point apex = start(previous(wall));
    if (side_of(start(wall), point, apex) <= 0 || side_of(point, end(wall), apex) <= 0) return;
    const std::uint8_t front = flags[wall], back = flags[wall ^ 1];
    suspects_ = {next(wall), previous(wall)};
    if (has(wall ^ 1, is_free)) suspects_.insert(suspects_.end(), {next(wall ^ 1), previous(wall ^ 1)});
    const Index first = outgoing[split_triangle(wall, point)];
    const Index second = previous(first) ^ 1;
    flip(wall);
    flags[first ^ 1] = flags[second] = front;
    flags[first] = flags[second ^ 1] = back;
    flags[wall] = flags[wall ^ 1] = back & is_free;
    restore_delaunay(point);
}

void Triangulation::add_wall(Index from, Index to) {
    while (from != to) {
        // Either end may have thousands of edges, and nearly always one of them is the wall already.
        Index h = outgoing[from];
        for (Index back = outgoing[to]; origin(h ^ 1) != to; back = turned(back)) {
            h = origin(back ^ 1) == from ? back ^ 1 : turned(h);
            if (h == outgoing[from] || turned(back) == outgoing[to]) break;
        }
        for (; origin(h ^ 1) != to; h = turned(h)) {
            const int side = side_of(points[from], points[to], end(h));
            if (side == 0 && dot(points[to] - points[from], end(h) - points[from]) > 0) break;
            if (side < 0 && side_of(points[from], points[to], start(previous(h))) > 0) {
                h = cut_towards(h, to);
                break;
            }
        }
        for (const Index half : {h, h ^ 1}) flags[half] = (flags[half] | is_wall) ^ flips_parity;
        from = origin(h ^ 1);
    }
}

/// Makes an edge from the start of `h`, through its triangle, as far towards `to` as the first vertex on the way.
Index Triangulation::cut_towards(Index h, Index to) {
    const Index from = origin(h);
    right_rim_ = {h};
    left_rim_ = {previous(h)};
    Index reached = none;
    for (Index crossed = next(h); reached == none;) {
        if (has(crossed, is_wall)) throw LoopsCross{};
        spare_.push_back(crossed);
        const Index right = next(crossed ^ 1), left = next(right);
        const int side = side_of(points[from], points[to], start(left));
        if (side <= 0) right_rim_.push_back(right);
        if (side >= 0) left_rim_.push_back(left);
        if (side == 0) reached = origin(left);
        crossed = side > 0 ? right : left;
    }
    std::reverse(left_rim_.begin(), left_rim_.end());
    const Index cut = spare_.back();
    spare_.pop_back();
    edges[cut].origin = from;
    edges[cut ^ 1].origin = reached;
    fill_cavity(cut, left_rim_);
    fill_cavity(cut ^ 1, right_rim_);
    return cut;
}

/// Fills the hole that `base` and the rim bound with Delaunay triangles (Anglada, "An improved incremental algorithm
/// for constructing restricted Delaunay triangulations", 1997).
void Triangulation::fill_cavity(Index base, const std::vector<Index>& rim) {
    struct Hole {
        Index base;
        std::size_t begin, end;
    };
    for (const Index side : rim) outgoing[origin(side)] = side;
    std::vector<Hole> holes{{base, 0, rim.size()}};
    const auto close = [&](std::size_t begin, std::size_t end) {
        if (end - begin == 1) return rim[begin];
        const Index side = spare_.back();
        spare_.pop_back();
        edges[side].origin = origin(rim[begin]);
        edges[side ^ 1].origin = origin(rim[end - 1] ^ 1);
        holes.push_back({side ^ 1, begin, end});
        return side;
    };
    while (!holes.empty()) {
        const Hole hole = holes.back();
        holes.pop_back();
        std::size_t apex = hole.begin + 1;
        for (std::size_t i = apex + 1; i < hole.end; ++i) {
            if (is_in_circle(start(hole.base), end(hole.base), start(rim[apex]), start(rim[i]))) apex = i;
        }
        const Index second = close(hole.begin, apex);
        link(hole.base, second, close(apex, hole.end));
    }
}

/// Marks the free triangles by parity, as Space does, so that the loops' winding does not matter.
void Triangulation::flood(bool is_free_within) {
    std::vector<std::pair<Index, bool>> pending{{0, !is_free_within}};
    while (!pending.empty()) {
        const auto [first, free] = pending.back();
        pending.pop_back();
        if (has(first, is_flooded)) continue;
        for (const Index h : {first, next(first), previous(first)}) {
            flags[h] |= free ? is_flooded | is_free : is_flooded;
            if (!has(h ^ 1, is_flooded | is_outside)) pending.emplace_back(h ^ 1, free != has(h, flips_parity));
        }
    }
}

}  // namespace splinebake::runtime::navigation
