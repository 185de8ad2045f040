#include "enclosure/gates.hpp"

#include "geometry/trig.hpp"

namespace splinebake {
namespace {

/// sin(15 degrees). An edge this close to square with a gate faces the other side.
constexpr double facing_slant = 0.26;

constexpr std::size_t most_blockers = 6;

/// A place on a ring that can step along it.
class Walker {
public:
    Walker(const Rings& rings, std::uint32_t index) : points_(&rings.points), index_(index) {
        const std::uint32_t ring = rings.ring_of(index);
        begin_ = rings.begin_of(ring);
        end_ = rings.ends[ring];
    }

    std::uint32_t index() const { return index_; }
    Vec2 point() const { return as_vec2((*points_)[index_]); }
    Walker moved(bool forwards) const {
        Walker next = *this;
        next.index_ = forwards ? (index_ + 1 == end_ ? begin_ : index_ + 1) : (index_ == begin_ ? end_ : index_) - 1;
        return next;
    }
    Vec2 arriving() const { return point() - moved(false).point(); }
    Vec2 leaving() const { return moved(true).point() - point(); }
    bool is_convex() const { return cross(arriving(), leaving()) >= 0; }
    bool is_sharp_corner() const { return is_convex() && dot(normalized(arriving()), normalized(leaving())) < 0.7; }

    /// Whether `direction` points into free space, with neither neighbouring edge leaning towards it.
    bool looks_along(Vec2 direction) const {
        const Vec2 in = arriving();
        const Vec2 out = leaving();
        return cross(in, out) >= 0 && dot(direction, in) >= 0 && dot(direction, out) <= 0 &&
               (cross(in, direction) < 0 || cross(out, direction) < 0 || dot(in, out) < 0);
    }

private:
    const std::vector<GridPoint>* points_;
    std::uint32_t index_, begin_ = 0, end_ = 0;
};

class GateCollector {
public:
    GateCollector(const Faces& faces, double widest) : faces_(faces), region_(faces.region()), widest_(widest) {}

    void consider(std::uint32_t vertex, const Edge& edge) {
        if (vertex == edge.from_index || vertex == edge.to_index) return;
        const Vec2 from = as_vec2(region_.points[vertex]);
        const double share = nearest_share(from, as_vec2(edge.from), as_vec2(edge.to));
        // A vertex is met as the start of its edge, and a pair of vertices from its lower index.
        if (share == 1 || (share == 0 && vertex > edge.from_index)) return;
        const Gate gate{from, lerp(as_vec2(edge.from), as_vec2(edge.to), share), vertex, edge.from_index};
        if (dot(gate.to - from, gate.to - from) > widest_ * widest_) return;
        // In whole steps, so that the tests are exact where two edges are parallel.
        const Vec2 across = share > 0 ? turned_left(as_vec2(edge.to) - as_vec2(edge.from)) : as_vec2(edge.from) - from;
        if (!Walker(region_, vertex).looks_along(across)) return;
        const bool faces_back = share > 0 ? orientation(edge.from, edge.to, region_.points[vertex]) < 0
                                          : Walker(region_, edge.from_index).looks_along(-across);
        if (faces_back && is_clear(gate)) gates_.push_back(gate);
    }

    /// Looks out from a vertex through narrow sectors. Whatever lies much further than where the middle of a sector
    /// meets a wall would have that wall in its circle.
    void look_from(std::uint32_t vertex) {
        const Walker corner(region_, vertex);
        if (!corner.is_convex()) return;
        const Vec2 first = -turned_left(normalized(corner.arriving()));
        const Vec2 last = -turned_left(normalized(corner.leaving()));
        if (dot(first, last) > 0.87) {
            look_between(vertex, first, last);
            return;
        }
        const double angle = angle_of({dot(first, last), cross(first, last)});
        const int sectors = static_cast<int>(std::ceil(angle / (pi / 6)));
        for (int sector = 0; sector < sectors; ++sector) {
            look_between(vertex, rotated(first, unit_at_radians(angle * sector / sectors)),
                         rotated(first, unit_at_radians(angle * (sector + 1) / sectors)));
        }
    }

    std::vector<Gate> take() {
        const auto key = [](const Gate& gate) { return std::pair{gate.from_index, gate.to_index}; };
        std::sort(gates_.begin(), gates_.end(), [&](const Gate& a, const Gate& b) { return key(a) < key(b); });
        gates_.erase(
            std::unique(gates_.begin(), gates_.end(), [&](const Gate& a, const Gate& b) { return key(a) == key(b); }),
            gates_.end());
        return std::move(gates_);
    }

private:
    /// A wall that lies in one gate's circle often lies in the next one's too, so the latest few are tried first.
    bool is_clear(const Gate& gate) {
        const Vec2 middle = gate.middle();
        const double radius = gate.width() / 2 * (1 - 1e-6);
        const auto intrudes = [&](Vec2 point) { return dot(point - middle, point - middle) < radius * radius; };
        if (std::any_of(blockers_.begin(), blockers_.end(), intrudes)) return false;
        bool is_blocked = false;
        auto keep = [&](const GridBox& box) { return !is_blocked && box.squared_distance(middle) < radius * radius; };
        auto visit = [&](const Edge& edge) {
            if (is_blocked || !intrudes(edge.nearest_to(middle))) return;
            is_blocked = true;
            if (blockers_.size() == most_blockers) blockers_.erase(blockers_.begin());
            blockers_.push_back(edge.nearest_to(middle));
        };
        // The nearer a blocker is to the vertex, the more it hides.
        faces_.tree().search_outwards(gate.from, keep, visit);
        return !is_blocked;
    }

    /// Whether each gate from `origin` into the box would have a known blocker in its circle.
    bool is_hidden(const GridBox& box, Vec2 origin) const {
        return std::any_of(blockers_.begin(), blockers_.end(), [&](Vec2 blocker) {
            const Vec2 away = blocker - origin;
            const GridPoint nearest{away.x > 0 ? box.low.x : box.high.x, away.y > 0 ? box.low.y : box.high.y};
            return dot(as_vec2(nearest) - blocker, away) > 1e-6 * box.squared_distance(origin) + 1;
        });
    }

    void look_between(std::uint32_t vertex, Vec2 first, Vec2 last) {
        const Vec2 origin = as_vec2(region_.points[vertex]);
        const Vec2 axis = normalized(first + last);
        double reach = widest_ + 1;
        const auto reaches_side = [&](const GridBox& box, Vec2 normal) {
            return dot(as_vec2({normal.x > 0 ? box.high.x : box.low.x, normal.y > 0 ? box.high.y : box.low.y}) - origin,
                       normal) >= -0.01;
        };
        auto keep = [&](const GridBox& box) {
            return box.squared_distance(origin) <= reach * reach && reaches_side(box, turned_left(first)) &&
                   reaches_side(box, -turned_left(last)) && reaches_side(box, axis) && !is_hidden(box, origin);
        };
        auto visit = [&](const Edge& edge) {
            if (vertex == edge.from_index || vertex == edge.to_index || !keep(edge.box())) return;
            consider(vertex, edge);
            const Vec2 from = as_vec2(edge.from) - origin;
            const Vec2 to = as_vec2(edge.to) - origin;
            if ((cross(axis, from) > 0) == (cross(axis, to) > 0)) return;
            const double distance = cross(from, to) / cross(axis, to - from);
            if (distance > 0) reach = std::min(reach, 1.05 * distance + 1);
        };
        faces_.tree().search_outwards(origin, keep, visit);
    }

    const Faces& faces_;
    const Rings& region_;
    double widest_;
    std::vector<Gate> gates_;
    std::vector<Vec2> blockers_;
};

/// The stretch of one side of a gate that faces the other, measured along `tangent` from the gate.
struct Front {
    double low = 0, high = 0;
    int sharp_ends = 0;
};

Front front_of(const Rings& region, std::uint32_t index, Vec2 origin, Vec2 tangent) {
    constexpr int most_edges = 64;
    Front front;
    for (const bool forwards : {false, true}) {
        Walker walker(region, index);
        if (forwards && walker.point() != origin) walker = walker.moved(true);
        for (int edges = 0; edges < most_edges; ++edges) {
            const Vec2 along = normalized(forwards ? walker.leaving() : walker.arriving());
            if (std::abs(cross(along, tangent)) > facing_slant) break;
            walker = walker.moved(forwards);
        }
        front.low = std::min(front.low, dot(walker.point() - origin, tangent));
        front.high = std::max(front.high, dot(walker.point() - origin, tangent));
        front.sharp_ends += walker.is_sharp_corner() ? 1 : 0;
    }
    return front;
}

}  // namespace

std::vector<Gate> find_gates(const Faces& faces, double widest) {
    GateCollector collector(faces, widest);
    for (std::uint32_t vertex = 0; vertex < faces.region().points.size(); ++vertex) collector.look_from(vertex);
    return collector.take();
}

std::vector<Gate> find_narrow_gates(const Faces& faces, double widest) {
    GateCollector collector(faces, widest);
    faces.tree().for_each_pair(static_cast<std::int32_t>(std::ceil(widest)), [&](const Edge& a, const Edge& b) {
        collector.consider(a.from_index, b);
        collector.consider(b.from_index, a);
        return true;
    });
    return collector.take();
}

Slot slot_of(const Gate& gate, const Faces& faces) {
    const Vec2 tangent = turned_left(normalized(gate.to - gate.from));
    const Front near = front_of(faces.region(), gate.from_index, gate.from, tangent);
    const Front far = front_of(faces.region(), gate.to_index, gate.to, tangent);
    const double low = std::max(near.low, far.low);
    const double high = std::min(near.high, far.high);
    const Vec2 middle = gate.middle() + tangent * ((low + high) / 2);
    const std::optional<Edge> wall = faces.tree().nearest(middle, gate.width());
    if (std::max(near.sharp_ends, far.sharp_ends) < 2 || high - low < 2 || !wall)
        return {gate.middle(), 0, gate.width()};
    const double flare = std::abs(2 * length(wall->nearest_to(middle) - middle) - gate.width());
    return {middle, (high - low) / 2, gate.width() + 4 * flare};
}

bool is_nick(const Gate& gate, const Rings& region, double distance) {
    for (const bool forwards : {false, true}) {
        Walker walker(region, gate.from_index);
        for (double walked = 0; walked <= distance; walker = walker.moved(forwards)) {
            const std::uint32_t edge = (forwards ? walker : walker.moved(false)).index();
            if (edge == gate.to_index && walked + length(gate.to - walker.point()) <= distance) return true;
            walked += length(forwards ? walker.leaving() : walker.arriving());
        }
    }
    return false;
}

bool is_overshoot(const Rings& region, std::uint32_t vertex, double width, double distance) {
    const auto inner_corner = [&](bool forwards) -> std::optional<Vec2> {
        Walker walker(region, vertex);
        for (double walked = 0; walked <= distance; walker = walker.moved(forwards)) {
            if (!walker.is_convex() && dot(normalized(walker.arriving()), normalized(walker.leaving())) < 0.95)
                return walker.point();
            walked += length(forwards ? walker.leaving() : walker.arriving());
        }
        return std::nullopt;
    };
    const std::optional<Vec2> ahead = inner_corner(true);
    const std::optional<Vec2> behind = inner_corner(false);
    return ahead && behind && length(*ahead - *behind) < 4 * width;
}

void add_bar(const Gate& gate, Vec2 middle, double half_length, double half_thickness, Rings& rings) {
    const Vec2 direction = normalized(gate.to - gate.from);
    const Vec2 along = direction * half_length;
    const Vec2 across = turned_left(direction) * half_thickness;
    for (const Vec2 corner : {-along - across, along - across, along + across, across - along})
        rings.add(Grid::nearest(middle + corner));
    rings.close_ring();
}

}  // namespace splinebake
