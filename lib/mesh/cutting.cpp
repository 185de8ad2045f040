// Whether an edge of the mesh crosses one of the region is decided exactly, with the mesh moved by an endlessly small
// step to the right and a far smaller one up. So nothing merely touches, and the pieces always fit together, however
// their coordinates round (Smith and Dodgson, "A topologically robust algorithm for Boolean operations on polyhedral
// shapes using approximate arithmetic", 2007).
#include "mesh/cutting.hpp"

#include <map>
#include <numeric>

#include "mesh/loops.hpp"
#include "polygon/edge_tree.hpp"
#include "polygon/region.hpp"

namespace splinebake {
namespace {

using Side = LoopFiller::Side;

/// Whether a point lies to the left of an edge. `way` is 1 if the point is the one that is moved, and -1 if the edge
/// is.
bool lies_left(GridPoint from, GridPoint to, GridPoint point, int way) {
    if (const std::int64_t side = orientation(from, to, point); side != 0) return side > 0;
    return (from.y != to.y ? from.y - to.y : to.x - from.x) * way > 0;
}

class MeshCutter {
public:
    MeshCutter(const TriangleMesh& mesh, const Rings& kept, Grid grid)
        : mesh_(mesh), kept_(kept), tree_(kept), grid_(grid) {
        weld();
    }

    TriangleMesh run(std::vector<std::uint32_t>* sources) {
        const auto note_source = [&](std::uint32_t triangle) {
            if (sources != nullptr) sources->resize(result_.triangles.size(), triangle);
        };
        for (std::uint32_t triangle = 0; triangle < mesh_.triangles.size(); ++triangle) {
            cut(triangle);
            note_source(triangle);
        }
        for (auto& [corner, stack] : piercings_) add_uprights(corner, stack);
        for (const auto& [triangle, sides] : faces_) {
            fill_face(mesh_.triangles[triangle], sides);
            note_source(triangle);
        }
        for (const auto& [edge, sides] : walls_) {
            fill_wall(edge, sides);
            note_source(wall_sources_[edge]);
        }
        return std::move(result_);
    }

private:
    struct Crossing {
        std::uint32_t cut;  ///< The region's edge, by its first point.
        std::uint32_t point;
        bool enters;
    };

    /// Vertices in one place are one point, since a mesh that is seen has several there for its creases.
    void weld() {
        for (const Float3& position : mesh_.positions) points_.push_back(as_vec3(position));
        welded_.resize(points_.size());
        std::iota(welded_.begin(), welded_.end(), 0);
        numbers_.resize(points_.size());
        is_kept_.resize(points_.size());
        if (mesh_.uvs.empty()) return;
        std::vector<std::uint32_t> order = welded_;
        std::ranges::stable_sort(order, {}, [&](std::uint32_t vertex) { return mesh_.positions[vertex]; });
        for (std::size_t at = 1; at < order.size(); ++at) {
            if (points_[order[at]] == points_[order[at - 1]]) welded_[order[at]] = welded_[order[at - 1]];
        }
    }

    GridPoint in_plan(std::uint32_t point) const { return grid_.snap(points_[point].xy()); }

    std::uint32_t add_point(Vec3 place) {
        points_.push_back(place);
        numbers_.push_back(0);
        return static_cast<std::uint32_t>(points_.size() - 1);
    }

    /// Of the edge between two points, in its own direction.
    std::vector<Crossing> crossings_of(std::uint32_t from, std::uint32_t to, std::span<const Edge> near) {
        const GridPoint p = in_plan(from), q = in_plan(to);
        std::vector<Crossing> found;
        for (const Edge& cut : near) {
            const bool enters = lies_left(cut.from, cut.to, q, 1);
            if (enters == lies_left(cut.from, cut.to, p, 1) ||
                lies_left(p, q, cut.from, -1) == lies_left(p, q, cut.to, -1))
                continue;
            const auto before = static_cast<double>(orientation(cut.from, cut.to, p));
            const double share = before / (before - static_cast<double>(orientation(cut.from, cut.to, q)));
            const auto [known, is_new] =
                crossings_.try_emplace({std::min(from, to), std::max(from, to), cut.from_index});
            if (is_new) known->second = add_point(lerp(points_[from], points_[to], share));
            found.push_back({cut.from_index, known->second, enters});
        }
        // Both triangles beside the edge must break a tie alike.
        std::ranges::sort(found, {}, [&](const Crossing& each) {
            const Vec2 along = points_[std::max(from, to)].xy() - points_[std::min(from, to)].xy();
            return std::pair{dot(points_[each.point].xy(), along), each.cut};
        });
        if (from > to) std::ranges::reverse(found);
        return found;
    }

    void cut(std::uint32_t index) {
        const Triangle& triangle = mesh_.triangles[index];
        const Triangle own{welded_[triangle[0]], welded_[triangle[1]], welded_[triangle[2]]};
        if (own[0] == own[1] || own[1] == own[2] || own[2] == own[0]) return;
        const std::array corners{in_plan(own[0]), in_plan(own[1]), in_plan(own[2])};
        near_.clear();
        tree_.for_each_in(GridBox::around(corners), [&](const Edge& edge) { near_.push_back(edge); });
        std::array<std::vector<Crossing>, 3> crossings;
        for (std::size_t side = 0; side < 3 && !near_.empty(); ++side)
            crossings[side] = crossings_of(own[side], own[(side + 1) % 3], near_);
        find_kept(own, crossings);

        // For each edge of the region, where its stretch within this triangle starts and ends.
        std::map<std::uint32_t, Side> stretches;
        for (const std::vector<Crossing>& list : crossings) {
            for (const Crossing& each : list)
                (each.enters ? stretches[each.cut].second : stretches[each.cut].first) = each.point;
        }
        add_piercings(own, corners, stretches);
        if (stretches.empty()) {
            if (is_kept_[own[0]] > 0)
                result_.triangles.push_back({vertex(triangle[0]), vertex(triangle[1]), vertex(triangle[2])});
            return;
        }
        std::vector<Side>& sides = faces_.emplace_back(index, std::vector<Side>{}).second;
        for (std::size_t side = 0; side < 3; ++side)
            add_kept_sides(own[side], own[(side + 1) % 3], crossings[side], sides);
        for (const auto& [edge, stretch] : stretches) {
            sides.push_back(stretch);
            wall_sources_[edge] = index;
            walls_[edge].emplace_back(stretch.second, stretch.first);
        }
        for (const Side& side : sides) filler_.reserve(side);
    }

    /// A ray is cast only where no neighbour tells.
    void find_kept(const Triangle& own, const std::array<std::vector<Crossing>, 3>& crossings) {
        std::size_t known = 0;
        while (known < 2 && is_kept_[own[known]] == 0) ++known;
        if (is_kept_[own[known]] == 0) is_kept_[own[known]] = tree_.winding_at(in_plan(own[known])) > 0 ? 1 : -1;
        for (const std::size_t side : {known, (known + 1) % 3})
            is_kept_[own[(side + 1) % 3]] =
                static_cast<std::int8_t>(crossings[side].size() % 2 == 0 ? is_kept_[own[side]] : -is_kept_[own[side]]);
    }

    void add_kept_sides(std::uint32_t from, std::uint32_t to, const std::vector<Crossing>& crossings,
                        std::vector<Side>& sides) const {
        std::vector<std::uint32_t> starts, ends;
        if (is_kept_[from] > 0) starts.push_back(from);
        for (const Crossing& each : crossings) (each.enters ? starts : ends).push_back(each.point);
        if (is_kept_[to] > 0) ends.push_back(to);
        for (std::size_t at = 0; at < std::min(starts.size(), ends.size()); ++at)
            sides.emplace_back(starts[at], ends[at]);
    }

    /// Where corners of the region lie within a triangle.
    void add_piercings(const Triangle& own, const std::array<GridPoint, 3>& corners,
                       std::map<std::uint32_t, Side>& stretches) {
        const std::int64_t area = orientation(corners[0], corners[1], corners[2]);
        for (const Edge& edge : area == 0 ? std::span<const Edge>{} : near_) {
            double z = 0;
            bool is_within = true;
            for (std::size_t side = 0; side < 3 && is_within; ++side) {
                is_within = lies_left(corners[side], corners[(side + 1) % 3], edge.from, -1) == (area > 0);
                z += points_[own[(side + 2) % 3]].z *
                     static_cast<double>(orientation(corners[side], corners[(side + 1) % 3], edge.from)) /
                     static_cast<double>(area);
            }
            if (!is_within) continue;
            const std::uint32_t point = add_point(with_z(grid_.metres(edge.from), z));
            (area > 0 ? stretches[edge.from_index].first : stretches[edge.from_index].second) = point;
            (area > 0 ? stretches[before(edge.from_index)].second : stretches[before(edge.from_index)].first) = point;
            piercings_[edge.from_index][area > 0 ? 1 : 0].push_back(point);
        }
    }

    std::uint32_t before(std::uint32_t corner) const {
        const std::uint32_t ring = kept_.ring_of(corner);
        return (corner == kept_.begin_of(ring) ? kept_.ends[ring] : corner) - 1;
    }

    /// The edges between two walls, each from a bottom of the mesh to the top above it.
    void add_uprights(std::uint32_t corner, std::array<std::vector<std::uint32_t>, 2>& stack) {
        auto& [bottoms, tops] = stack;
        if (bottoms.size() != tops.size()) return;
        for (std::vector<std::uint32_t>& list : stack)
            std::ranges::stable_sort(list, {}, [&](std::uint32_t point) { return points_[point].z; });
        for (std::size_t at = 0; at < tops.size(); ++at) {
            walls_[corner].emplace_back(tops[at], bottoms[at]);
            walls_[before(corner)].emplace_back(bottoms[at], tops[at]);
            filler_.reserve({tops[at], bottoms[at]});
        }
    }

    Float3 rounded(std::uint32_t point) const {
        return as_float3(with_z(grid_.metres(in_plan(point)), grid_.metres(grid_.snap({points_[point].z, 0})).x));
    }

    /// The result's vertex for a point, where the two are the same.
    std::uint32_t vertex(std::uint32_t point) {
        if (numbers_[point] > 0) return numbers_[point] - 1;
        result_.positions.push_back(point < welded_.size() ? mesh_.positions[point] : rounded(point));
        if (!mesh_.normals.empty()) result_.normals.push_back(mesh_.normals[point]);
        if (!mesh_.uvs.empty()) result_.uvs.push_back(mesh_.uvs[point]);
        return (numbers_[point] = static_cast<std::uint32_t>(result_.positions.size())) - 1;
    }

    /// `dress(point)` adds the normal and the UV of a new vertex, or returns the old one that has them.
    template <class Dress>
    void fill(const std::vector<Side>& sides, Vec3 across, Vec3 up, Dress dress) {
        const auto place_of = [&](std::uint32_t point) {
            return Vec2{dot(points_[point], across), dot(points_[point], up)};
        };
        const auto add_middle = [&](std::span<const std::uint32_t> others) {
            Vec3 sum;
            for (const std::uint32_t point : others) sum = sum + points_[point];
            return add_point(sum * (1.0 / static_cast<double>(others.size())));
        };
        std::map<std::uint32_t, std::uint32_t> own;
        const auto seen_vertex = [&](std::uint32_t point) {
            const auto [known, is_new] = own.try_emplace(point, result_.positions.size());
            if (!is_new) return known->second;
            if (const std::optional<std::uint32_t> old = dress(point)) return known->second = vertex(*old);
            result_.positions.push_back(rounded(point));
            return known->second;
        };
        for (Triangle triangle : filler_.fill(sides, place_of, add_middle)) {
            for (std::uint32_t& corner : triangle) corner = mesh_.uvs.empty() ? vertex(corner) : seen_vertex(corner);
            const auto corner = [&](int which) { return as_vec3(result_.positions[triangle[which]]); };
            if (mesh_.uvs.empty() || cross(corner(1) - corner(0), corner(2) - corner(0)) != Vec3{})
                result_.triangles.push_back(triangle);
        }
    }

    void fill_face(const Triangle& triangle, const std::vector<Side>& sides) {
        const Vec3 first = points_[triangle[1]] - points_[triangle[0]];
        const Vec3 normal = cross(first, points_[triangle[2]] - points_[triangle[0]]);
        fill(sides, normalized(first), normalized(cross(normal, first)), [&](std::uint32_t point) {
            const auto corner = std::ranges::find(triangle, point, [&](std::uint32_t each) { return welded_[each]; });
            if (corner != triangle.end()) return std::optional(*corner);
            add_blend(mesh_, triangle, points_[point], result_);
            return std::optional<std::uint32_t>();
        });
    }

    void fill_wall(std::uint32_t edge, const std::vector<Side>& sides) {
        const std::uint32_t ring = kept_.ring_of(edge);
        const Vec2 along =
            normalized(as_vec2(kept_.points[edge + 1 == kept_.ends[ring] ? kept_.begin_of(ring) : edge + 1]) -
                       as_vec2(kept_.points[edge]));
        fill(sides, with_z(along, 0), {0, 0, 1}, [&](std::uint32_t point) {
            if (!mesh_.normals.empty()) result_.normals.push_back(as_float3(with_z(-turned_left(along), 0)));
            result_.uvs.push_back(uv_at({dot(points_[point].xy(), along), -points_[point].z}));
            return std::optional<std::uint32_t>();
        });
    }

    const TriangleMesh& mesh_;
    const Rings& kept_;
    EdgeTree tree_;
    Grid grid_;
    std::vector<Vec3> points_;  ///< The mesh's own, and then new ones before they are rounded.
    std::vector<std::uint32_t> welded_;
    std::vector<std::uint32_t> numbers_;  ///< One more than a point's vertex in the result.
    std::vector<std::int8_t> is_kept_;    ///< 1, -1, or 0 while it is not known.
    std::vector<Edge> near_;
    std::map<std::array<std::uint32_t, 3>, std::uint32_t> crossings_;
    std::map<std::uint32_t, std::array<std::vector<std::uint32_t>, 2>> piercings_;  ///< By the region's corner.
    std::vector<std::pair<std::uint32_t, std::vector<Side>>> faces_;
    std::vector<std::uint32_t> wall_sources_ = std::vector<std::uint32_t>(kept_.points.size());
    std::map<std::uint32_t, std::vector<Side>> walls_;  ///< By the region's edge.
    LoopFiller filler_;
    TriangleMesh result_;
};

}  // namespace

TriangleMesh cut_mesh(const TriangleMesh& mesh, const Rings& kept, Grid grid, std::vector<std::uint32_t>* sources) {
    return MeshCutter(mesh, kept, grid).run(sources);
}

Grid finest_grid_of(const TriangleMesh& mesh) {
    const MeshBounds box = bounds(mesh);
    return Grid::reaching(mesh.positions.empty() ? 0 : std::max(box.plan.reach(), box.heights.reach()) / 1.9);
}

Rings all_but(const Rings& region, const Box& box, Grid grid) {
    Rings kept;
    kept.add_box(GridBox{grid.snap(box.low), grid.snap(box.high)}.grown(16));
    kept.append(region, true);
    return polygon_boolean(kept, Inside::positive, grid);
}

}  // namespace splinebake
