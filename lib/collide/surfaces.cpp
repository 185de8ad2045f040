#include "collide/surfaces.hpp"

#include <algorithm>
#include <numeric>

#include "enclosure/gates.hpp"
#include "polygon/region.hpp"
#include "polygon/split_edges.hpp"
#include "threads/parallel.hpp"

namespace splinebake {
namespace {

/// In steps: the gap that is left round a patch of a floor, so that it touches no other.
constexpr double patch_margin = 8;
/// Metres. Two lines that follow one curve are flattened apart, and each pokes through the other by less than this.
constexpr double same_surface = 2 * default_tolerance;

/// The members of a union, each with its own outline.
class Members {
public:
    Members(const Layout& layout, const Solids& solids, std::span<const std::uint32_t> parts, Grid grid)
        : footprints_(solids.footprints(layout, parts, grid)) {
        tree_.emplace(footprints_.rings);
    }

    const Footprints& footprints() const { return footprints_; }

    /// The last member whose outline runs through a place on the union's, or else the nearest.
    std::uint32_t at_edge(Vec2 steps) const {
        std::optional<std::uint32_t> last;
        const GridPoint point = Grid::nearest(steps);
        tree_->for_each_in(GridBox{point, point}.grown(2), [&](const Edge& edge) {
            if (length(edge.nearest_to(steps) - steps) <= 1.5) last = std::max(last.value_or(0), edge.from_index);
        });
        if (!last) last = tree_->nearest(steps).value_or(Edge{}).from_index;
        return footprints_.wall_of_point(*last);
    }

    /// The same for a whole edge, which also goes to a later member that runs just beneath all of it.
    std::uint32_t along_edge(Vec2 from, Vec2 to) const {
        const double reach = same_surface / footprints_.grid.step();
        const auto visit_near = [&](Vec2 steps, auto visit) {
            const GridPoint point = Grid::nearest(steps);
            const auto margin = static_cast<std::int32_t>(std::min<double>(reach, grid_limit)) + 1;
            tree_->for_each_in(GridBox{point, point}.grown(margin), [&](const Edge& edge) {
                if (length(edge.nearest_to(steps) - steps) <= reach) visit(footprints_.wall_of_point(edge.from_index));
            });
        };
        const auto passes = [&](std::uint32_t member, Vec2 steps) {
            bool is_near = false;
            visit_near(steps, [&](std::uint32_t other) { is_near = is_near || other == member; });
            return is_near;
        };
        std::uint32_t owner = at_edge(lerp(from, to, 0.5));
        visit_near(lerp(from, to, 0.5), [&](std::uint32_t member) {
            if (member > owner && passes(member, from) && passes(member, to)) owner = member;
        });
        return owner;
    }

    /// The members whose outlines may come into a box.
    std::set<std::uint32_t> near(const GridBox& box) const {
        std::set<std::uint32_t> found;
        tree_->for_each_in(box, [&](const Edge& edge) { found.insert(footprints_.wall_of_point(edge.from_index)); });
        return found;
    }

private:
    Footprints footprints_;
    std::optional<EdgeTree> tree_;
};

/// What is seen of a member from above, less a margin all round.
Rings patch_of(const Members& members, std::uint32_t member, Owners& owners) {
    const Footprints& all = members.footprints();
    Rings rings = all.rings_of(all.walls[member]);
    if (rings.empty()) return rings;
    std::set<std::uint32_t> others = members.near(GridBox::around(rings.points));
    others.merge(owners.all_over(rings.points[0]));
    for (auto later = others.upper_bound(member); later != others.end(); ++later)
        rings.append(all.rings_of(all.walls[*later]), true);
    rings = polygon_boolean(rings, Inside::positive, all.grid);
    Rings border;
    for (std::size_t ring = 0; ring < rings.size(); ++ring) {
        Vec2 from = as_vec2(rings[ring].back());
        for (const GridPoint point : rings[ring]) {
            const Gate along{std::exchange(from, as_vec2(point)), as_vec2(point)};
            add_bar(along, along.middle(), along.width() / 2 + patch_margin, patch_margin, border);
        }
    }
    rings.append(border, true);
    return polygon_boolean(rings, Inside::positive, all.grid);
}

class SurfaceMesher {
public:
    SurfaceMesher(const Layout& layout, const Solids& solids, Grid grid, Union& united)
        : layout_(layout),
          united_(united),
          prism_(std::get<Prism>(united.volume)),
          members_(layout, solids, united.parts, grid),
          grid_(grid) {}

    void run(const Rings& region) {
        const Rings outline = split_between_members(region);
        if (layout_.item_of(layout_.parts[united_.parts[0]]).role != Role::floor || !mesh_with_patches(outline)) {
            prism_.sheet = mesh_region(outline, grid_);
            for (const Triangle& triangle : prism_.sheet.triangles) top_owners_.push_back(owner_of(triangle));
        }
        sort_faces();
    }

private:
    void link_points(const Rings& outline) {
        next_.resize(outline.points.size());
        std::iota(next_.begin(), next_.end(), 1);
        for (std::size_t ring = 0; ring < outline.size(); ++ring)
            next_[outline.ends[ring] - 1] = outline.begin_of(ring);
    }

    /// The region with a point wherever one member's edge goes straight on into another's. It finds the edges' owners.
    Rings split_between_members(const Rings& region) {
        Rings split = split_edges(region, members_.footprints().rings.points);
        link_points(split);
        edge_owners_.resize(next_.size());
        parallel_ranges(next_.size(), 16384, [&](std::size_t first, std::size_t end) {
            for (std::size_t point = first; point < end; ++point)
                edge_owners_[point] =
                    members_.along_edge(as_vec2(split.points[point]), as_vec2(split.points[next_[point]]));
        });
        if (split.points.size() == region.points.size()) return split;
        Rings needed;
        std::vector<std::uint32_t> owners;
        for (std::uint32_t point = 0, corner = 0; point < next_.size(); ++point) {
            const bool is_corner = corner < region.points.size() && region.points[corner] == split.points[point];
            corner += is_corner ? 1 : 0;
            if (is_corner || edge_owners_[point] != owners.back()) {
                needed.points.push_back(split.points[point]);
                owners.push_back(edge_owners_[point]);
            }
            if (next_[point] < point) needed.close_ring();
        }
        if (needed.points.size() != region.points.size() && !is_region(needed)) return split;
        edge_owners_ = std::move(owners);
        link_points(needed);
        return needed;
    }

    /// That of a side which lies on the outline, or else that of the nearest edge.
    std::uint32_t owner_of(const Triangle& triangle) const {
        for (std::size_t side = 0; side < 3; ++side) {
            if (triangle[side] < next_.size() && next_[triangle[side]] == triangle[(side + 1) % 3])
                return edge_owners_[triangle[side]];
        }
        const std::vector<GridPoint>& points = prism_.sheet.outline.points;
        return members_.at_edge(
            (as_vec2(points[triangle[0]]) + as_vec2(points[triangle[1]]) + as_vec2(points[triangle[2]])) / 3);
    }

    const Properties& properties_of(std::size_t member) const {
        return layout_.item_of(layout_.parts[united_.parts[member]]).properties;
    }

    /// A floor is walked on, so each patch that differs from the first line gets triangles of its own on top.
    bool mesh_with_patches(const Rings& outline) {
        Owners owners(members_.footprints());
        std::vector<Rings> patches(united_.parts.size());
        Rings rest = outline;
        for (std::uint32_t member = 1; member < patches.size(); ++member) {
            if (properties_of(member) != properties_of(0)) patches[member] = patch_of(members_, member, owners);
            rest.append(patches[member], true);
        }
        if (rest.size() == outline.size() || !is_region(rest)) return false;

        prism_.sheet = mesh_region(rest, grid_);
        Sheet& sheet = prism_.sheet;
        const auto is_plain = [&](std::uint32_t member) { return patches[member].empty(); };
        for (const Triangle& triangle : sheet.triangles) {
            const Vec2 middle = (as_vec2(rest.points[triangle[0]]) + as_vec2(rest.points[triangle[1]]) +
                                 as_vec2(rest.points[triangle[2]])) /
                                3;
            const std::set<std::uint32_t> over = owners.all_over(Grid::nearest(middle));
            const auto plain = std::find_if(over.rbegin(), over.rend(), is_plain);
            top_owners_.push_back(plain != over.rend() ? *plain : over.empty() ? owner_of(triangle) : *over.rbegin());
        }
        std::map<GridPoint, std::uint32_t> numbers;
        for (auto point = static_cast<std::uint32_t>(outline.points.size()); point < rest.points.size(); ++point)
            numbers[rest.points[point]] = point;
        for (std::uint32_t member = 1; member < patches.size(); ++member) {
            if (is_plain(member)) continue;
            const std::vector<GridPoint>& points = patches[member].points;
            for (const auto& [a, b, c] : triangulate(patches[member]))
                sheet.triangles.push_back({numbers[points[a]], numbers[points[b]], numbers[points[c]]});
            top_owners_.resize(sheet.triangles.size(), member);
        }
        // The patches' points stay, but they make no rings, and so get no walls.
        sheet.outline.ends.resize(outline.size());
        return true;
    }

    void sort_faces() {
        std::vector<std::size_t> next(united_.parts.size());
        for (const auto* owners : {&top_owners_, &edge_owners_}) {
            for (const std::uint32_t member : *owners) next[member] += 2;
        }
        std::size_t count = 0;
        for (std::size_t member = 0; member < next.size(); ++member) {
            united_.surfaces.push_back({united_.parts[member], count, next[member]});
            count += std::exchange(next[member], count);
        }
        prism_.faces.resize(count);
        const auto add = [&](std::uint32_t member, const Triangle& one, const Triangle& other) {
            prism_.faces[next[member]++] = one;
            prism_.faces[next[member]++] = other;
        };
        const auto back = static_cast<std::uint32_t>(prism_.sheet.outline.points.size());
        for (std::size_t index = 0; index < top_owners_.size(); ++index) {
            const auto& [a, b, c] = prism_.sheet.triangles[index];
            add(top_owners_[index], {a, b, c}, {back + a, back + c, back + b});
        }
        for (std::uint32_t from = 0; from < next_.size(); ++from)
            add(edge_owners_[from], {from, back + from, back + next_[from]}, {from, back + next_[from], next_[from]});
    }

    const Layout& layout_;
    Union& united_;
    Prism& prism_;
    Members members_;
    Grid grid_;
    std::vector<std::uint32_t> next_, edge_owners_;  ///< For each point of the outline, and the edge that leaves it.
    std::vector<std::uint32_t> top_owners_;          ///< For each triangle of the sheet.
};

}  // namespace

void mesh_by_surface(const Layout& layout, const Solids& solids, Rings region, Grid grid, Union& united) {
    if (united.parts.size() > 1 && !region.empty()) return SurfaceMesher(layout, solids, grid, united).run(region);
    const Sheet& sheet = std::get<Prism>(united.volume).sheet = mesh_region(std::move(region), grid);
    united.surfaces = {{united.parts[0], 0, 2 * (sheet.triangles.size() + sheet.outline.points.size())}};
}

}  // namespace splinebake
