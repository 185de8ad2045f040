#include "collide/surfaces.hpp"

#include <algorithm>
#include <numeric>

#include "collide/members.hpp"
#include "polygon/region.hpp"
#include "polygon/split_edges.hpp"

namespace splinebake {
namespace {

/// In steps: the gap that is left round a patch of a floor, so that it touches no other.
constexpr double patch_margin = 8;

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
    add_borders(rings, patch_margin, border);
    rings.append(border, true);
    return polygon_boolean(rings, Inside::positive, all.grid);
}

class SurfaceMesher {
public:
    SurfaceMesher(const Layout& layout, const Solids& solids, Grid grid, Union& united)
        : layout_(layout),
          united_(united),
          prism_(std::get<Prism>(united.volume)),
          members_(solids.footprints(layout, united.parts, grid)),
          grid_(grid) {}

    void run(const Rings& region) {
        const Rings outline = split_between_members(region);
        const bool is_floor = layout_.item_of(layout_.parts[united_.parts[0]]).role == Role::floor;
        if (!is_floor || !mesh_with_patches(outline)) {
            prism_.sheet = mesh_region(outline, grid_, is_floor ? Slivers::widened : Slivers::harmless);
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
        Rings split = split_edges(region, members_.meeting_points());
        link_points(split);
        edge_owners_ = members_.along_edges(split);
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
        auto owner = top_owners_.begin();
        for (const auto [a, b, c] : prism_.sheet.triangles) add(*owner++, {a, b, c}, {back + a, back + c, back + b});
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
