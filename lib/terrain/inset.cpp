#include "terrain/inset.hpp"

#include <algorithm>
#include <cmath>

#include "polygon/edge_tree.hpp"
#include "polygon/region.hpp"
#include "terrain/offset.hpp"

namespace splinebake {
namespace {

/// The share of a thickness that the bevel of one side may take, so that a face is left between the two.
constexpr double share_of_thickness = 0.48;
/// cos(135 degrees). An edge that is less opposed is round a corner, where bevels meet in a mitre.
constexpr double opposed_alignment = -0.707;
/// How quickly the width may change along an edge.
constexpr double most_taper = 0.3;
constexpr double most_edge_parts = 64;
/// Each is at least two widths long.
constexpr std::size_t parts_a_taper = 2;
/// In steps. A narrower bevel is mere rounding.
constexpr double least_bevel = 4;
constexpr int most_narrowing_rounds = 32;

/// All lengths are in steps.
class InsetBuilder {
public:
    InsetBuilder(const Sheet& sheet, double width) : sheet_(sheet), width_(width / sheet.grid.step()) {}

    Inset run() {
        const Rings& outline = sheet_.outline;
        const bool is_wanted = width_ >= least_bevel && is_region(outline);
        std::optional<EdgeTree> tree;
        if (is_wanted) tree.emplace(outline);
        for (std::size_t ring = 0; ring < outline.size(); ++ring) divide(ring, tree ? &*tree : nullptr);
        for (int round = 0; is_wanted && round < most_narrowing_rounds; ++round) {
            if (place_face() && narrow_at_contacts()) return std::move(result_);
        }
        // In a sliver, even the points that divide an edge can cross the opposite one.
        if (is_wanted) return InsetBuilder(sheet_, 0).run();
        place_face();
        return std::move(result_);
    }

private:
    /// Lists a ring's points, each with the width that there is room for.
    void divide(std::size_t ring, const EdgeTree* tree) {
        const std::span<const GridPoint> points = sheet_.outline[ring];
        std::vector<Inset::Point>& divided = result_.rings.emplace_back();
        std::vector<double>& wanted = wanted_.emplace_back();
        for (std::size_t edge = 0; edge < points.size(); ++edge) {
            const Vec2 from = as_vec2(points[edge]);
            const Vec2 to = as_vec2(points[(edge + 1) % points.size()]);
            const auto source = static_cast<std::uint32_t>(sheet_.outline.begin_of(ring) + edge);
            std::vector<double> room(tree != nullptr ? static_cast<std::size_t>(std::clamp(
                                                           length(to - from) / width_ / 2, 1.0, most_edge_parts))
                                                     : 1);
            const auto parts = static_cast<double>(room.size());
            for (std::size_t part = 0; part < room.size() && tree != nullptr; ++part)
                room[part] =
                    room_at(*tree, lerp(from, to, (static_cast<double>(part) + 0.5) / parts), normalized(to - from));
            for (std::size_t part = 0; part < room.size(); ++part) {
                // An edge needs further points only where its bevel may taper: near a change, or near a neighbour.
                if (part > parts_a_taper && part + parts_a_taper < room.size()) {
                    const auto [least, most] =
                        std::ranges::minmax(std::span(room).subspan(part - parts_a_taper - 1, 2 * parts_a_taper + 2));
                    if (most - least < 1) continue;
                }
                const double share = static_cast<double>(part) / parts;
                divided.push_back({Grid::nearest(lerp(from, to, share)), 0, source, share});
                wanted.push_back(room[part]);
            }
        }
        const std::vector<double> of_edges = wanted;
        for (std::size_t point = 0; point < wanted.size(); ++point)
            wanted[point] = std::min(of_edges[point], of_edges[(point + wanted.size() - 1) % wanted.size()]);
    }

    double room_at(const EdgeTree& tree, Vec2 place, Vec2 direction) const {
        const Vec2 inwards = turned_left(direction);
        const auto hit = tree.cast(place + inwards, inwards, width_ / share_of_thickness);
        const bool is_opposed =
            hit && dot(normalized(as_vec2(hit->edge.to) - as_vec2(hit->edge.from)), direction) < opposed_alignment;
        return is_opposed ? std::min(width_, share_of_thickness * hit->distance) : width_;
    }

    static void taper(std::span<const Vec2> points, std::vector<double>& wanted) {
        const std::size_t count = points.size();
        for (const std::size_t stride : {std::size_t{1}, count - 1}) {
            for (std::size_t done = 0, from = 0; done < 2 * count; ++done) {
                const std::size_t to = (from + stride) % count;
                wanted[to] = std::min(wanted[to], wanted[from] + most_taper * length(points[to] - points[from]));
                from = to;
            }
        }
    }

    void narrow(std::size_t ring, std::size_t point) {
        const double width = result_.rings[ring][point].width / sheet_.grid.step();
        wanted_[ring][point] = std::min(wanted_[ring][point], 0.7 * width);
    }

    /// False if a band is folded somewhere, and is then to be narrower there.
    bool place_face() {
        result_.face = {};
        bool is_valid = true;
        for (std::size_t ring = 0; ring < result_.rings.size(); ++ring) is_valid = place_ring(ring) && is_valid;
        return is_valid;
    }

    bool place_ring(std::size_t ring) {
        std::vector<Inset::Point>& points = result_.rings[ring];
        const std::size_t count = points.size();
        std::vector<Vec2> places(count);
        std::vector<Vec2> directions(count);
        for (std::size_t point = 0; point < count; ++point) {
            places[point] = as_vec2(points[point].outer);
            directions[point] = normalized(as_vec2(points[(point + 1) % count].outer) - places[point]);
        }
        taper(places, wanted_[ring]);
        std::vector<double> widths = wanted_[ring];
        for (double& width : widths) width = width < least_bevel ? 0 : width;
        const std::vector<OffsetPoint> moved = offset_chain({places, directions}, widths);

        Rings& face = result_.face;
        const auto begin = static_cast<std::uint32_t>(face.points.size());
        for (std::size_t point = 0; point < count; ++point) {
            face.add(Grid::nearest(moved[point].place));
            points[point].inner = static_cast<std::uint32_t>(face.points.size() - 1);
            points[point].width = moved[point].distance * sheet_.grid.step();
        }
        face.close_ring();
        const bool is_lost = face.points.size() == begin;
        for (Inset::Point& point : points) point.inner = point.inner < face.points.size() ? point.inner : begin;

        bool is_valid = true;
        for (std::size_t point = 0; point < count; ++point) {
            const Inset::Point& to = points[(point + 1) % count];
            if (!is_lost &&
                is_plain_cell({points[point].outer, to.outer, face.points[to.inner], face.points[points[point].inner]}))
                continue;
            narrow(ring, point);
            narrow(ring, (point + 1) % count);
            is_valid = false;
        }
        return is_valid;
    }

    /// The bands of a bevel would fold in a cell that is clearly not convex.
    static bool is_plain_cell(const std::array<GridPoint, 4>& corners) {
        const Vec2 rib = as_vec2(corners[3]) - as_vec2(corners[0]);
        std::array<std::int64_t, 4> turns{};
        for (int corner = 0; corner < 4; ++corner)
            turns[corner] = orientation(corners[corner], corners[(corner + 1) % 4], corners[(corner + 2) % 4]);
        return (std::min(turns[0], turns[2]) >= 0 || std::min(turns[1], turns[3]) >= 0) &&
               static_cast<double>(std::ranges::min(turns)) >= -0.002 * dot(rib, rib);
    }

    /// True if there are none.
    bool narrow_at_contacts() {
        if (is_region(result_.face)) return true;
        std::vector<bool> is_crossed(result_.face.points.size());
        bool is_located = false;
        EdgeTree(result_.face).for_each_pair(1, [&](const Edge& a, const Edge& b) {
            if (a.to_index == b.from_index || b.to_index == a.from_index || !crossing_of(a, b)) return true;
            for (const std::uint32_t point : {a.from_index, a.to_index, b.from_index, b.to_index})
                is_crossed[point] = true;
            return is_located = true;
        });
        for (std::size_t ring = 0; ring < result_.rings.size(); ++ring) {
            for (std::size_t point = 0; point < result_.rings[ring].size(); ++point) {
                if (!is_located || is_crossed[result_.rings[ring][point].inner]) narrow(ring, point);
            }
        }
        return false;
    }

    const Sheet& sheet_;
    double width_;
    Inset result_;
    std::vector<std::vector<double>> wanted_;  ///< The width for each point of each ring.
};

}  // namespace

Inset inset_of(const Sheet& sheet, double width) { return InsetBuilder(sheet, width).run(); }

}  // namespace splinebake
