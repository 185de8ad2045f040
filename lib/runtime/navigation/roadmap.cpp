#include "roadmap.hpp"

#include "tangent.hpp"

namespace splinebake::runtime::navigation {
namespace {

/// Radians that one node stands for. Two tangents this far apart are 1.4% longer than the arc between them.
constexpr double node_turn = 0.4;
/// Halvings of that, to get a node into a tight place.
constexpr int node_splits = 4;
constexpr double fewest_border_nodes = 48, most_border_nodes = 256;

/// A thin zone needs nodes as close as it is wide, or each way across it would slant.
double spacing_round(const EdgeIndex& border) {
    double perimeter = 0, area = 0;
    const Point origin = border.bounds().low;
    border.for_each_in(border.bounds(), [&](EdgeIndex::Id id) {
        const auto [from, to] = border.edge(id);
        perimeter += length(to - from);
        area += cross(from - origin, to - origin) / 2;
    });
    return std::clamp(std::abs(area) / perimeter, perimeter / most_border_nodes, perimeter / fewest_border_nodes);
}

}  // namespace

void Roadmap::build(const Space& space, const Mesh& mesh, const Zones& zones, double radius) {
    mesh_ = &mesh;
    space_ = &space;
    zones_ = &zones;
    radius_ = radius;
    version_ = space.doors().version();
    nodes_.clear();
    legs_.clear();
    double finest = EdgeIndex::endless;
    widest_spacing_ = 0;
    for (const Zones::Area& area : zones.areas()) {
        if (area.path_cost == 1) continue;
        const EdgeIndex& border = area.space.edges();
        const double spacing = spacing_round(border);
        finest = std::min(finest, spacing);
        widest_spacing_ = std::max(widest_spacing_, spacing);
        const std::size_t first = nodes_.size();
        add_nodes_round({border, hair(), spacing, spacing / 4, true});
        add_crossings(border, spacing, first);
    }
    add_nodes_round({space.edges(), std::max(radius, hair()), EdgeIndex::endless, std::max(radius, finest) / 8, false});
    sight_.restart(mesh);
    for (const Node& node : nodes_) sight_.add(node.place);
}

void Roadmap::add_nodes_round(const Outline& outline) {
    const EdgeIndex& edges = outline.edges;
    if (edges.empty()) return;
    is_seen_.assign(edges.id_limit(), false);
    const auto finish_row = [&] {
        if (!row_.empty()) cover(outline, row_, row_.front().in, row_.back().out, row_.back().turned, 0);
        row_.clear();
    };
    edges.for_each_in(edges.bounds(), [&](EdgeIndex::Id id) {
        for (; !is_seen_[id]; id = edges.next(id)) {
            is_seen_[id] = true;
            const Edge edge = edges.edge(id), next = edges.edge(edges.next(id));
            const Point in = unit(edge.to - edge.from), out = unit(next.to - next.from);
            if (cross(in, out) > 0)
                row_.push_back({edge.to, in, out, (row_.empty() ? 0 : row_.back().turned) + angle_between(in, out, 1)});
            else
                finish_row();
        }
        finish_row();
    });
}

/// Adds a node where the tangents at the ends of a row meet, or else divides the row. `angle` is between them.
void Roadmap::cover(const Outline& outline, std::span<const Corner> row, Point in, Point out, double angle,
                    int splits) {
    const Point first = row.front().place + turned_right(in) * outline.offset;
    const Point last = row.back().place + turned_right(out) * outline.offset;
    const bool is_mere_point = row.size() == 1 && outline.offset <= hair();
    if (angle <= (is_mere_point ? 3 : node_turn) && length(last - first) <= outline.longest) {
        const Point outwards = turned_right(unit(in + out));
        const Point place = row.size() == 1 || angle < 1e-6
                                ? row.back().place + turned_right(in + out) * (outline.offset / (1 + dot(in, out)))
                                : first + in * (cross(last - first, out) / cross(in, out));
        const double bulge = std::abs(cross(unit(last - first), place - first)) / 2;
        const bool is_finest = is_mere_point || splits == node_splits;
        // With room for another bulge, the nodes on either side of a gap leave a way between them.
        const auto has_room = [&] {
            return bulge <= outline.widest_bulge &&
                   zones_->rate_at(place + outwards * bulge) <= zones_->rate_at(first) &&
                   space_->fits(place + outwards * bulge, radius_) &&
                   (outline.is_border || (is_clear(place, first) && is_clear(place, last)));
        };
        if (space_->fits(place, radius_) && (is_finest || has_room()))
            return nodes_.push_back({place, outline.is_border ? Point{} : outwards, length(out - in) / 2});
        if (is_finest) return;
        if (row.size() == 1) ++splits;
    }
    if (row.size() == 1) {
        const Point middle = dot(in, out) > 0 ? unit(in + out) : unit(turned_right(out - in));
        cover(outline, row, in, middle, angle / 2, splits);
        return cover(outline, row, middle, out, angle / 2, splits);
    }
    const std::size_t half = row.size() / 2;
    const double later = row.back().turned - row[half - 1].turned;
    cover(outline, row.first(half), in, row[half - 1].out, angle - later, splits);
    cover(outline, row.subspan(half), row[half].in, out, later, splits);
}

/// Adds nodes all along a border, and where it passes into a wall. Those from `first_node` on are its own.
void Roadmap::add_crossings(const EdgeIndex& border, double spacing, std::size_t first_node) {
    for (EdgeIndex::Id id = 0; id < border.id_limit(); ++id) {
        if (!border.is_edge(id)) continue;
        const Edge edge = border.edge(id);
        const Point start = edge.from + edge.normal() * hair(), along = edge.to - edge.from;
        const int count = 1 + static_cast<int>(4 * length(along) / spacing);

        for (int i = 1; i <= count; ++i) {
            const Point place = start + along * (1.0 * i / count), before = start + along * ((i - 1.0) / count);
            const bool fits = space_->fits(place, radius_);
            add_contact(before, place);
            add_contact(place, before);
            const auto is_near = [&](const Node& node) {
                return length(node.place - place) < 0.8 * spacing &&
                       dot(node.place - place, edge.normal()) > -spacing / 16;
            };
            if (fits && std::none_of(nodes_.rbegin(), nodes_.rend() - static_cast<std::ptrdiff_t>(first_node), is_near))
                nodes_.push_back({place});
        }
    }
}

void Roadmap::add_contact(Point from, Point to) {
    if (!space_->fits(from, radius_)) return;
    const sb_sweep contact = space_->sweep(from, to, radius_);
    if (contact.hit) nodes_.push_back({contact.position - unit(to - from) * hair()});
}

std::span<Roadmap::Leg> Roadmap::legs_from(Index node) {
    constexpr double slack = 0.05;
    Node& from = nodes_[node];
    // A border may meet a wall beneath a node, where no line from it grazes.
    const double beside_squared = widest_spacing_ * widest_spacing_;
    const auto may_hold_leg = [&](const Sight::Cone& cone) {
        const Point left = cone.left - from.place, right = cone.right - from.place;
        if (from.is_grazed_by(left, slack) || from.is_grazed_by(right, slack) ||
            dot(left, from.outwards) * dot(right, from.outwards) <= 0)
            return true;
        const Point start = mesh_->start(cone.side), along = mesh_->start(next_side(cone.side)) - start;
        const double height = cross(along, from.place - start);
        return height * height < beside_squared * dot(along, along);
    };
    if (!from.has_legs) {
        from.first_leg = static_cast<Index>(legs_.size());
        sight_.look(from.place, from.place, may_hold_leg, [&](Index other) {
            const Node& to = nodes_[other];
            const Point apart = to.place - from.place;
            const bool is_beside = dot(apart, apart) < beside_squared && (from.is_on_border() || to.is_on_border());
            if (other != node && (is_beside || (from.is_grazed_by(apart, slack) && to.is_grazed_by(apart, slack))))
                legs_.push_back({other, false, length(apart)});
        });
        from.end_leg = static_cast<Index>(legs_.size());
        from.has_legs = true;
    }
    return std::span(legs_).subspan(from.first_leg, from.end_leg - from.first_leg);
}

double Roadmap::cost_of(Index from, Leg& leg) const {
    if (leg.is_measured) return leg.cost;
    const Point start = nodes_[from].place, end = nodes_[leg.to].place;
    leg = {leg.to, true, is_clear(start, end) ? zones_->cost(start, end) : EdgeIndex::endless};
    return leg.cost;
}

std::pair<Point, Point> Roadmap::beside_border(Point point) const {
    const EdgeIndex::Nearest nearest = zones_->borders().nearest(point);
    const Point normal = zones_->borders().edge(nearest.edge).normal();
    return {nearest.point + normal * hair(), turned_left(normal)};
}

Point Roadmap::way_out(Point point) const {
    if (zones_->rate_at(point) == 1) return point;
    const Point place = beside_border(point).first;
    return is_clear(point, place) ? place : point;
}

}  // namespace splinebake::runtime::navigation
