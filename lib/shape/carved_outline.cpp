#include "shape/carved_outline.hpp"

#include <algorithm>

#include "polygon/edge_tree.hpp"
#include "polygon/split_edges.hpp"
#include "ribbon/fill.hpp"

namespace splinebake {
namespace {

/// Gives the points of a new outline the heights and widths of the nearest places on the old one.
class Profiler {
public:
    Profiler(const std::vector<Polyline>& outlines, const Transform& to_metres, Grid grid) {
        for (const Polyline& outline : outlines) {
            for (std::size_t index = 0; index <= outline.samples.size(); ++index) {
                const Sample& sample = outline.samples[index % outline.samples.size()];
                lines_.add(grid.snap(to_metres.point(sample.position)));
                marks_.resize(lines_.points.size(), {&sample, !outline.closed && index == outline.samples.size()});
            }
            lines_.end_line();
        }
        tree_.emplace(lines_, EdgeTree::Shape::open_lines);
    }

    std::span<const GridPoint> points() const { return lines_.points; }

    KnotProfile profile_at(Vec2 place) const {
        const std::optional<Edge> edge = tree_ ? tree_->nearest(place) : std::nullopt;
        if (!edge) return {};
        const Sample& from = *marks_[edge->from_index].sample;
        const Sample& to = *marks_[edge->to_index].sample;
        const double share = nearest_share(place, as_vec2(edge->from), as_vec2(edge->to));
        return {.width = lerp(from.leaving_width, to.width, share), .z = lerp(from.z, to.z, share)};
    }

    /// A chord is the straight edge by which a fill closes an open line.
    bool is_bare(Vec2 place, BareEdges bare) const {
        const std::optional<Edge> edge = tree_ && bare != BareEdges::none ? tree_->nearest(place, 2) : std::nullopt;
        return edge && (bare == BareEdges::old_ones || marks_[edge->to_index].ends_chord);
    }

private:
    struct Mark {
        const Sample* sample = nullptr;
        bool ends_chord = false;
    };

    Rings lines_;
    std::vector<Mark> marks_;
    std::optional<EdgeTree> tree_;
};

}  // namespace

Path profiled_path(Rings region, const DrawnOutlines& drawn, BareEdges bare) {
    const Profiler profiler(drawn.polylines, drawn.to_metres, drawn.grid);
    region = split_edges(std::move(region), profiler.points());
    Path path = transformed(path_of(region, drawn.grid), drawn.to_metres.inverse());
    for (std::size_t index = 0; index < region.size(); ++index) {
        const std::span<const GridPoint> ring = region[index];
        const auto is_bare = [&](std::size_t edge) {
            return profiler.is_bare((as_vec2(ring[edge % ring.size()]) + as_vec2(ring[(edge + 1) % ring.size()])) / 2,
                                    bare);
        };
        Subpath& subpath = path[index];
        const std::vector<Knot> knots = std::exchange(subpath.knots, {});
        for (std::size_t point = 0; point < ring.size(); ++point) {
            const KnotProfile profile = profiler.profile_at(as_vec2(ring[point]));
            // A repeated point changes the width at once.
            const auto add = [&](bool has_no_width) {
                subpath.knots.push_back(knots[point]);
                subpath.profile.push_back({.width = has_no_width ? 0 : profile.width, .z = profile.z});
            };
            const bool arrives_bare = is_bare(point + ring.size() - 1);
            add(arrives_bare);
            if (is_bare(point) != arrives_bare) add(!arrives_bare);
        }
    }
    return path;
}

Path parts_outside(const DrawnOutlines& drawn, const Rings& region) {
    const EdgeTree tree(region);
    Path path;
    for (const Polyline& polyline : drawn.polylines) {
        const std::vector<Sample>& samples = polyline.samples;
        const std::size_t first = path.size();
        bool is_drawing = false;
        bool is_whole = true;
        for (std::size_t index = 0; index + (polyline.closed ? 0 : 1) < samples.size(); ++index) {
            const Sample& from = samples[index];
            const Sample& to = samples[(index + 1) % samples.size()];
            const Edge edge{drawn.grid.snap(drawn.to_metres.point(from.position)),
                            drawn.grid.snap(drawn.to_metres.point(to.position))};
            std::vector<double> shares{0, 1};
            tree.for_each_in(edge.box(), [&](const Edge& other) {
                if (const std::optional<Vec2> place = crossing_of(edge, other))
                    shares.push_back(nearest_share(*place, as_vec2(edge.from), as_vec2(edge.to)));
            });
            std::sort(shares.begin(), shares.end());
            const auto add = [&](double share) {
                path.back().knots.push_back({lerp(from.position, to.position, share)});
                path.back().profile.push_back(
                    {.width = lerp(from.leaving_width, to.width, share), .z = lerp(from.z, to.z, share)});
            };
            for (std::size_t part = 1; part < shares.size(); ++part) {
                const bool was_drawing = is_drawing;
                is_drawing = tree.winding_at(Grid::nearest(lerp(as_vec2(edge.from), as_vec2(edge.to),
                                                                (shares[part - 1] + shares[part]) / 2))) == 0;
                is_whole = is_whole && is_drawing;
                if (is_drawing && !was_drawing) {
                    path.emplace_back();
                    add(shares[part - 1]);
                }
                if (is_drawing) add(shares[part]);
            }
        }
        if (is_whole && path.size() > first) path.back().closed = polyline.closed;
    }
    return path;
}

}  // namespace splinebake
