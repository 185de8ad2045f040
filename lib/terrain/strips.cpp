#include "terrain/strips.hpp"

#include <algorithm>
#include <cmath>

#include "terrain/offset.hpp"

namespace splinebake {
namespace {

/// cos(100 degrees). A sharper corner is cut off square, where a mitre would make a spike.
constexpr double sharpest_mitre = -0.174;
/// cos(120 degrees). A strip that turns through less cannot come back over itself.
constexpr double widest_piece = -0.5;
/// cos(40 degrees). A gentler corner gets no corner piece.
constexpr double least_marked_turn = 0.766;
/// In v. It keeps the bottom of a repeating image from showing as a hairline along its top.
constexpr double cut_out_inset = 1.0 / 1024;

/// The points of a stretch, with an edge of no length across each very sharp corner.
struct StripLine {
    std::vector<Vec2> points, directions;
    std::vector<float> heights;
};

/// The end of a piece that keeps its direction within bounds.
std::size_t end_of_piece(std::span<const Vec2> directions, std::size_t first) {
    Vec2 leftmost = directions[first];
    Vec2 rightmost = leftmost;
    for (std::size_t edge = first + 1; edge < directions.size(); ++edge) {
        const Vec2 direction = directions[edge];
        const double turn = cross(directions[edge - 1], direction);
        if (turn > 0 && cross(leftmost, direction) > 0) leftmost = direction;
        if (turn < 0 && cross(rightmost, direction) < 0) rightmost = direction;
        if (dot(leftmost, rightmost) < (cross(rightmost, leftmost) < 0 ? 0 : widest_piece)) return edge;
    }
    return directions.size();
}

class Dresser {
public:
    Dresser(const Surface& surface, const TerrainSkin& skin, const SkinFit& fit, Grid grid)
        : surface_(surface),
          skin_(skin),
          fit_(fit),
          facings_(skin, fit.upright),
          patches_(grid, 2 * surface.sheet.outline.points.size() + 128) {
        for (const SkinEdge& edge : skin.edges) widest_ = std::max(widest_, edge.width * fit.scale);
    }

    Dressing run() {
        const Rings& outline = surface_.sheet.outline;
        std::vector<int> wall_edges(outline.points.size(), no_skin_edge);
        for (std::size_t ring = 0; ring < outline.size(); ++ring) {
            contour_ = contour_of(surface_.sheet, ring, widest_);
            std::vector<SkinStretch> stretches = facings_.stretches_of(contour_, widest_);
            for (const SkinStretch& stretch : stretches) {
                // The outline runs the other way.
                std::uint32_t point = contour_.points[stretch.first].source;
                do {
                    point = (point == outline.begin_of(ring) ? outline.ends[ring] : point) - 1;
                    wall_edges[point] = stretch.edge;
                } while (point != contour_.points[after(stretch)].source);
            }
            if (fit_.find_bare) {
                BaredContour bared = with_bare_parts(contour_, stretches, fit_.find_bare, widest_);
                contour_ = std::move(bared.contour);
                stretches = std::move(bared.stretches);
                is_bare_ = std::move(bared.is_bare);
            }
            for (std::size_t index = 0; index < stretches.size(); ++index) {
                const SkinStretch& stretch = stretches[index];
                const int before = stretches[(index + stretches.size() - 1) % stretches.size()].edge;
                if (stretch.edge != no_skin_edge)
                    add_strip(stretch, before, stretches[(index + 1) % stretches.size()].edge);
                add_corners(stretch, before);
            }
        }
        return {patches_.finish(), std::move(wall_edges)};
    }

private:
    /// Across a strip, from its outer edge to its inner.
    struct StripRib {
        OffsetPoint outer, inner;
        float z = 0;
    };

    std::size_t after(const SkinStretch& stretch) const {
        return (stretch.first + stretch.count) % contour_.points.size();
    }
    /// The first of a skin's edges lies on top. There is room between them for corner pieces.
    static int rank_of(int edge) { return -2 * edge - 1; }

    float z_at(std::size_t point) const {
        return (surface_.heights.empty() ? 0 : surface_.heights[contour_.points[point].source]) +
               static_cast<float>(fit_.z);
    }

    void trace(const SkinStretch& stretch) {
        line_.points.clear();
        line_.directions.clear();
        line_.heights.clear();
        const auto add_point = [&](std::size_t point) {
            line_.points.push_back(contour_.points[point].place);
            line_.heights.push_back(z_at(point));
        };
        for (std::size_t done = 0, point = stretch.first; done < stretch.count; ++done, point = contour_.next(point)) {
            const Vec2 leaving = contour_.directions[point];
            if (done > 0 && dot(line_.directions.back(), leaving) < sharpest_mitre) {
                const Vec2 arriving = line_.directions.back();
                add_point(point);
                line_.directions.push_back(turned_left(normalized(arriving - leaving)) *
                                           (cross(arriving, leaving) > 0 ? 1 : -1));
            }
            add_point(point);
            line_.directions.push_back(leaving);
        }
        add_point(after(stretch));
    }

    void add_strip(const SkinStretch& stretch, int edge_before, int edge_after) {
        const SkinEdge& edge = skin_.edges[stretch.edge];
        const bool is_ring = stretch.count == contour_.points.size();
        const bool has_start = edge.start && !is_ring;
        const bool has_end = edge.end && !is_ring;
        trace(stretch);
        const std::span<const Vec2> directions = line_.directions;
        const std::size_t first_vertex = patches_.vertex_count();
        StripRib first_rib;
        StripRib last_rib;
        double u = 0;
        for (std::size_t first = 0, end = 0; first < directions.size(); first = end) {
            end = end_of_piece(directions, first);
            EdgeChain chain{std::span(line_.points).subspan(first, end - first + 1),
                            directions.subspan(first, end - first)};
            if (first > 0) chain.before = directions[first - 1];
            if (first == 0 && !has_start && edge_before != no_skin_edge)
                chain.before = contour_.directions[contour_.previous(stretch.first)];
            if (end < directions.size()) chain.after = directions[end];
            if (end == directions.size() && !has_end && edge_after != no_skin_edge)
                chain.after = contour_.directions[after(stretch)];
            const std::vector<OffsetPoint> outer = offset_chain(chain, (edge.offset + edge.width / 2) * fit_.scale);
            const std::vector<OffsetPoint> inner = offset_chain(chain, (edge.offset - edge.width / 2) * fit_.scale);
            patches_.start(edge.material, false, rank_of(stretch.edge));
            u = add_cells(edge, chain, outer, inner, std::span(line_.heights).subspan(first), u);
            if (first == 0) first_rib = {outer.front(), inner.front(), line_.heights.front()};
            last_rib = {outer.back(), inner.back(), line_.heights.back()};
        }
        // A whole number of repeats lets the image meet itself, or its end pieces. Less than half of one is not
        // squeezed.
        const double size = edge.material.size * fit_.scale;
        patches_.scale_u(first_vertex, u < size / 2 ? 2 / size : std::round(u / size) / u);
        if (has_start && edge.start) add_end_piece(*edge.start, stretch.edge, first_rib, directions.front(), true);
        if (has_end && edge.end) add_end_piece(*edge.end, stretch.edge, last_rib, directions.back(), false);
    }

    /// In a curve the image bends, and each rib has one u. At a corner that would shear it, so there it runs straight
    /// on into the mitre, and keeps its place on the outside of the turn. Returns the u that it ends with, in metres.
    double add_cells(const SkinEdge& edge, const EdgeChain& chain, std::span<const OffsetPoint> outer,
                     std::span<const OffsetPoint> inner, std::span<const float> heights, double u) {
        struct Anchor {
            Vec2 place;
            bool is_bent;
        };
        const std::span<const Vec2> directions = chain.directions;
        const auto anchor_of = [&](std::size_t rib) {
            const Vec2 from = rib > 0 ? directions[rib - 1] : chain.before.value_or(directions[rib]);
            const Vec2 to = rib < directions.size() ? directions[rib] : chain.after.value_or(from);
            if (!outer[rib].is_merged && !inner[rib].is_merged && dot(from, to) > gentle_alignment)
                return Anchor{(outer[rib].place + inner[rib].place) / 2, true};
            const bool is_outer =
                outer[rib].is_merged == inner[rib].is_merged ? cross(from, to) < 0 : inner[rib].is_merged;
            return Anchor{is_outer ? outer[rib].place : inner[rib].place, false};
        };
        const double inset = edge.material.has_holes ? cut_out_inset : 0;
        const double top = edge.offset + edge.width / 2;
        const auto v_of = [&](const OffsetPoint& point, double wanted) {
            return std::clamp((top - std::copysign(point.distance / fit_.scale, wanted)) / edge.width, inset,
                              1 - inset);
        };
        const auto add_rib = [&](std::size_t rib, const Anchor& anchor, Vec2 direction) {
            const auto add = [&](const OffsetPoint& point, double wanted) {
                const double slant = anchor.is_bent ? 0 : dot(point.place - anchor.place, direction);
                return patches_.add_vertex(point.place, heights[rib], uv_at({u + slant, v_of(point, wanted)}));
            };
            const std::uint32_t first = add(outer[rib], top);
            add(inner[rib], top - edge.width);
            return first;
        };
        Anchor from = anchor_of(0);
        std::uint32_t latest = 0;
        for (std::size_t cell = 0; cell < directions.size(); ++cell) {
            const Anchor to = anchor_of(cell + 1);
            const std::uint32_t near = cell > 0 && from.is_bent ? latest : add_rib(cell, from, directions[cell]);
            u += std::max(0.0, dot(to.place - from.place, directions[cell]));
            latest = add_rib(cell + 1, to, directions[cell]);
            patches_.add_quad(near + 1, latest + 1, latest, near);
            from = to;
        }
        return u;
    }

    /// `corner` is the image's top left.
    void add_image(const SkinMaterial& material, int rank, Vec2 corner, Vec2 across, Vec2 down, float z) {
        patches_.start(material, true, rank);
        for (const Vec2 uv : {Vec2{0, 1}, Vec2{1, 1}, Vec2{1, 0}, Vec2{0, 0}})
            patches_.add_vertex(corner + across * uv.x + down * uv.y, z, uv_at(uv));
        patches_.add_quad(0, 1, 2, 3);
    }

    void add_end_piece(const SkinMaterial& material, int edge, const StripRib& rib, Vec2 direction, bool is_start) {
        const Vec2 across = direction * (material.size * fit_.scale);
        add_image(material, rank_of(edge), rib.outer.place - (is_start ? across : Vec2{}), across,
                  rib.inner.place - rib.outer.place, rib.z);
    }

    /// A corner piece lies on top, unless it would hide the end piece of a strip that ends there.
    int rank_between(int before, int after) const {
        const int upper =
            before == no_skin_edge || after == no_skin_edge ? std::max(before, after) : std::min(before, after);
        const bool has_end_piece =
            before != after && (upper == before ? skin_.edges[upper].end : skin_.edges[upper].start);
        return has_end_piece ? rank_of(upper) - 1 : 0;
    }

    void add_corners(const SkinStretch& stretch, int edge_before) {
        if (!skin_.outer_corner && !skin_.inner_corner) return;
        const auto offset_of = [&](int edge) {
            return edge == no_skin_edge ? 0 : skin_.edges[edge].offset * fit_.scale;
        };
        for (std::size_t done = 0, point = stretch.first; done < stretch.count; ++done, point = contour_.next(point)) {
            const Vec2 arriving = contour_.directions[contour_.previous(point)];
            const Vec2 leaving = contour_.directions[point];
            const double turn = cross(arriving, leaving);
            const std::optional<SkinMaterial>& material = turn < 0 ? skin_.outer_corner : skin_.inner_corner;
            if (dot(arriving, leaving) > least_marked_turn || !material) continue;
            if (!is_bare_.empty() && (is_bare_[point] || is_bare_[contour_.previous(point)])) continue;
            const Vec2 up = normalized(turn < 0 ? arriving - leaving : leaving - arriving);
            const Vec2 centre =
                contour_.points[point].place +
                up * ((offset_of(done == 0 ? edge_before : stretch.edge) + offset_of(stretch.edge)) / 2);
            const Vec2 across = turned_left(up) * (-material->size * fit_.scale);
            const Vec2 down = up * (-material->size / material->aspect * fit_.scale);
            add_image(*material, done == 0 ? rank_between(edge_before, stretch.edge) : 0, centre - (across + down) / 2,
                      across, down, z_at(point));
        }
    }

    const Surface& surface_;
    const TerrainSkin& skin_;
    const SkinFit& fit_;
    Facings facings_;
    Patches patches_;
    double widest_ = 0;
    Contour contour_;
    std::vector<bool> is_bare_;  ///< For each of its edges, or empty.
    StripLine line_;
};

/// How far a skin's art can lie from the outline, with room for a mitre.
double reach_of(const TerrainSkin& skin) {
    double reach = 0;
    const auto extent = [](const std::optional<SkinMaterial>& piece) {
        return piece ? piece->size * (1 + 1 / piece->aspect) : 0;
    };
    for (const SkinEdge& edge : skin.edges)
        reach =
            std::max(reach, 2 * std::abs(edge.offset) + edge.width + std::max(extent(edge.start), extent(edge.end)));
    return reach + std::max(extent(skin.outer_corner), extent(skin.inner_corner));
}

}  // namespace

Dressing dress(const Surface& surface, const TerrainSkin& skin, const SkinFit& fit) {
    const Sheet& sheet = surface.sheet;
    return Dresser(surface, skin, fit,
                   sheet.grid.coarser(Grid::reaching(sheet.box.reach() + reach_of(skin) * fit.scale)))
        .run();
}

}  // namespace splinebake
