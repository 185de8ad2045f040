// The parts of Triangulation that only doors need.
#include "../exact.hpp"
#include "triangulation.hpp"

namespace splinebake::runtime::navigation {

Index Triangulation::add_door_edge(Index from, Index to) {
    add_wall(from, to);
    Index h = outgoing[from];
    while (origin(h ^ 1) != to) {
        h = turned(h);
        if (h == outgoing[from]) throw LoopsCross{};
    }
    flags[h] |= is_door;
    touch(h);
    touch(h ^ 1);
    return h;
}

void Triangulation::remove_door_edge(Index from, Index to, std::vector<Index>& vertices) {
    // The feet of gates divide it.
    for (vertices.push_back(from); from != to; vertices.push_back(from)) {
        const Point ahead = points[to] - points[from];
        const auto alignment = [&](Index h) { return dot(unit(end(h) - start(h)), ahead); };
        Index best = none, h = outgoing[from];
        do {
            if (has(h, is_door) && (best == none || alignment(h) > alignment(best))) best = h;
        } while ((h = turned(h)) != outgoing[from]);
        if (best == none) throw LoopsCross{};
        fill(best, true);
        fill(best ^ 1, true);
        flags[best] = flags[best ^ 1] = is_free;
        touch(best);
        touch(best ^ 1);
        from = origin(best ^ 1);
    }
}

void Triangulation::remove_if_loose(Index vertex) {
    if (outgoing[vertex] == none) return;
    std::size_t degree = 0;
    Index h = outgoing[vertex];
    do {
        if (has(h, is_wall)) return;
        ++degree;
    } while ((h = turned(h)) != outgoing[vertex]);
    // Each flip cuts an ear from the polygon round the vertex.
    for (std::size_t tries = 0; degree > 3; ++tries) {
        if (tries > degree) throw LoopsCross{};
        const Index before = turned(h);
        const Point a = end(before), c = start(previous(h));
        if (side_of(a, end(h), c) > 0 && side_of(a, c, points[vertex]) >= 0) {
            flip(h);
            --degree;
            tries = 0;
        }
        h = before;
    }
    const std::array spokes{h, turned(turned(h)), turned(h)};
    const std::array rim{next(spokes[0]), next(spokes[1]), next(spokes[2])};
    for (const Index side : rim) outgoing[origin(side)] = side;
    for (const Index spoke : spokes) {
        touched.insert(touched.end(), {spoke, spoke ^ 1});
        edges[spoke].origin = edges[spoke ^ 1].origin = none;
        unused_edges_.push_back(spoke);
    }
    link(rim[0], rim[1], rim[2]);
    outgoing[vertex] = none;
    unused_vertices_.push_back(vertex);
}

void Triangulation::fill(Index h, bool free) {
    for (spare_.push_back(h); !spare_.empty();) {
        const Index first = spare_.back();
        spare_.pop_back();
        if (has(first, is_free) == free) continue;
        touch(first);
        for (const Index side : {first, next(first), previous(first)}) {
            flags[side] ^= is_free;
            if (!has(side, is_wall)) spare_.push_back(side ^ 1);
        }
    }
}

void Triangulation::flip_touched() {
    const std::size_t most = 4096 * (touched.size() + 4096);
    for (std::size_t i = 0; i < touched.size(); ++i) {
        if (i > most) throw LoopsCross{};
        const Index h = touched[i];
        if (!is_in_use(h) || has(h, is_wall) || !has(h, is_free)) continue;
        if (is_in_circle(start(h), end(h), start(previous(h)), start(previous(h ^ 1)))) flip(h);
    }
}

}  // namespace splinebake::runtime::navigation
