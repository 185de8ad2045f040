#include "collide/joined_floors.hpp"

#include "geometry/disjoint_sets.hpp"
#include "mesh/cutting.hpp"
#include "mesh/facets.hpp"
#include "polygon/region.hpp"
#include "sweep/welding.hpp"
#include "threads/parallel.hpp"

namespace splinebake {
namespace {

/// Metres. A floor is cut away under one that rises from it until it is so far down that no wheel feels its edge.
constexpr double buried_at = 0.02;

/// A floor, or a union of them, in the level's space.
struct Slab {
    std::vector<std::uint32_t> parts;
    std::optional<std::size_t> united;
    TriangleMesh mesh;
    std::vector<std::uint32_t> owners;  ///< The part of each triangle.
    Rings covered;                      ///< Where later floors have its surface.
    double thinnest_cover = HUGE_VAL;
};

class FloorJoiner {
public:
    FloorJoiner(const Plan& plan, const Layout& layout, std::span<const std::uint32_t> likeness, Collision& collision)
        : plan_(plan), layout_(layout), likeness_(likeness), collision_(collision) {}

    void run() {
        list_slabs();
        drop_lone_slabs();
        if (slabs_.size() < 2) return;
        std::vector<Facet> facets;
        for (std::uint32_t slab = 0; slab < slabs_.size(); ++slab) {
            fill(slabs_[slab]);
            add_facets(slabs_[slab].mesh, {}, 0, slab, facets);
        }
        facets_ = Facets(std::move(facets));
        DisjointSets sets(slabs_.size());
        find_touches(sets);
        std::map<std::uint32_t, std::vector<std::uint32_t>> groups;
        for (std::uint32_t slab = 0; slab < slabs_.size(); ++slab) groups[sets.find(slab)].push_back(slab);
        std::erase_if(groups, [](const auto& group) { return group.second.size() < 2; });
        const std::vector<std::pair<std::uint32_t, std::vector<std::uint32_t>>> tasks(groups.begin(), groups.end());
        std::vector<Union> joined(tasks.size());
        std::vector<double> sizes;
        sizes.reserve(tasks.size());
        for (const auto& task : tasks) sizes.push_back(static_cast<double>(task.second.size()));
        parallel_by_size(sizes, 8, [&](std::size_t index) { joined[index] = join(tasks[index].second); });
        for (const auto& group : groups) {
            for (const std::uint32_t slab : group.second) {
                if (const std::optional<std::size_t> united = slabs_[slab].united)
                    collision_.unions[*united].parts.clear();
            }
        }
        std::erase_if(collision_.unions, [](const Union& each) { return each.parts.empty(); });
        std::ranges::move(joined, std::back_inserter(collision_.unions));
    }

private:
    const Item& item_of(std::uint32_t part) const { return layout_.item_of(layout_.parts[part]); }
    std::uint32_t part_of(const Facet& facet) const { return slabs_[facet.owner].owners[facet.triangle]; }
    bool is_floor(std::uint32_t part) const { return collision_.solids.uses[part].kind == Solids::Kind::floor; }
    /// Two surfaces that were drawn flush may each stray by their tolerance.
    double slack_of(std::uint32_t part) const { return 1.5 * item_of(part).fineness.tolerance; }

    void list_slabs() {
        std::vector<bool> is_united(layout_.parts.size());
        for (std::size_t index = 0; index < collision_.unions.size(); ++index) {
            const std::vector<std::uint32_t>& parts = collision_.unions[index].parts;
            for (const std::uint32_t part : parts) is_united[part] = true;
            if (is_floor(parts[0])) slabs_.push_back({parts, index});
        }
        for (std::uint32_t part = 0; part < is_united.size(); ++part) {
            if (is_floor(part) && !is_united[part]) slabs_.push_back({{part}});
        }
    }

    void drop_lone_slabs() {
        std::vector<Box> boxes(slabs_.size());
        for (std::size_t slab = 0; slab < slabs_.size(); ++slab) {
            for (const std::uint32_t part : slabs_[slab].parts)
                boxes[slab].add(
                    layout_.parts[part].to_level.box(box_of(collision_.solids.of_part(part))).grown(default_snap));
        }
        const std::vector<bool> has_neighbour = overlapping(boxes);
        std::size_t index = 0;
        for (Slab& slab : std::exchange(slabs_, {})) {
            if (has_neighbour[index++]) slabs_.push_back(std::move(slab));
        }
    }

    void fill(Slab& slab) {
        const Union* united = slab.united ? &collision_.unions[*slab.united] : nullptr;
        const Part& part = layout_.parts[slab.parts[0]];
        slab.mesh = mesh_of(united != nullptr ? united->volume : collision_.solids.of_part(slab.parts[0]));
        slab.owners.assign(slab.mesh.triangles.size(), slab.parts[0]);
        if (united != nullptr) {
            for (const SurfaceRange& range : united->surfaces)
                std::ranges::fill(std::span(slab.owners).subspan(range.first_triangle, range.triangle_count),
                                  range.part);
        } else {
            for (Float3& place : slab.mesh.positions)
                place =
                    as_float3(with_z(part.to_level.point({place[0], place[1]}), place[2] + plan_.groups.z(part.group)));
        }
        grid_ = grid_.coarser(finest_grid_of(slab.mesh));
    }

    /// A cut straight down would take more from a gutter or a pipe than its floor.
    bool can_be_cut(std::uint32_t part) const {
        const std::optional<Solidity>& solid = item_of(part).solid;
        return solid && !item_of(part).model &&
               (!solid->figure.swept || std::holds_alternative<Swept::Slab>(solid->figure.swept->section));
    }

    void find_touches(DisjointSets& sets) {
        std::size_t work_left = 1'000'000 + 400 * facets_.all().size();
        for (const Facet& lower : facets_.all()) {
            const std::uint32_t part = part_of(lower);
            facets_.for_each_in(lower.box().grown(default_snap), [&](const Facet& upper) {
                const std::uint32_t later = part_of(upper);
                if (upper.owner == lower.owner || later < part || likeness_[later] != likeness_[part]) return;
                if (--work_left == 0) throw TooComplex({"too many floors lie over each other", "remove some"});
                const std::vector<Vec3> gaps = upper.heights_over(lower);
                if (sets.find(lower.owner) != sets.find(upper.owner)) {
                    std::vector<Vec3> near = gaps;
                    keep_within(
                        Heights{-depth_of(item_of(part)) - default_snap, depth_of(item_of(later)) + default_snap},
                        near);
                    lower.clip(near, default_snap + slack_of(part));
                    if (near.empty()) return;
                    sets.join(lower.owner, upper.owner);
                }
                if (can_be_cut(part)) add_cover(gaps, lower, later);
            });
        }
    }

    void add_cover(std::vector<Vec3> cover, const Facet& lower, std::uint32_t later) {
        const double depth = depth_of(item_of(later));
        keep_within(Heights{-std::max(slack_of(later), slack_of(part_of(lower))), std::min(buried_at, depth)}, cover);
        lower.clip(cover);
        if (mean_width(cover) <= 0) return;
        Slab& slab = slabs_[lower.owner];
        add_ring(cover, {}, grid_, slab.covered);
        slab.thinnest_cover = std::min(slab.thinnest_cover, depth);
    }

    /// What is covered, but for slivers, and but for where the slab passes over itself: a cut would take both.
    Rings pockets_of(std::uint32_t index) const {
        const Slab& slab = slabs_[index];
        if (slab.covered.empty()) return {};

        const double thinnest = slack_of(slab.parts[0]) / grid_.step() + 8;
        const Rings whole = united_patches(slab.covered, thinnest, grid_);
        Rings pockets;
        for (std::size_t ring = 0; ring < whole.size(); ++ring) {
            if (2 * std::abs(signed_area(whole[ring])) > thinnest * perimeter(whole[ring]))
                pockets.add_ring(whole[ring]);
        }
        if (pockets.empty()) return {};
        std::vector<Facet> own;
        add_facets(slab.mesh, {}, 0, index, own);
        const Facets tops(std::move(own));
        Rings doubled;
        for (const Facet& lower : tops.all()) {
            Box box;
            tops.for_each_in(lower.box(), [&](const Facet& upper) {
                std::vector<Vec3> over = upper.heights_over(lower);
                keep_within(Heights{2 * buried_at, HUGE_VAL}, over);
                lower.clip(over);
                if (mean_width(over) < grid_.step()) return;
                // With room for the sides of a banked road, which lean.
                for (const Vec3 corner : over)
                    box.add(Box{corner.xy(), corner.xy()}.grown(depth_of(item_of(slab.owners[upper.triangle]))));
            });
            if (!box.empty()) doubled.add_box({grid_.snap(box.low), grid_.snap(box.high)});
        }
        pockets.append(united_patches(doubled, thinnest, grid_), true);
        return polygon_boolean(pockets, Inside::positive, grid_);
    }

    void add_cut(const Slab& slab, const Rings& kept, double lowered_by, Patchwork& patchwork) const {
        std::vector<std::uint32_t> sources;
        TriangleMesh cut = cut_mesh(slab.mesh, shrunk_by_a_hair(kept, grid_), grid_, &sources);
        std::vector<Facet> tops;
        if (lowered_by > 0) add_facets(slab.mesh, {}, 0, 0, tops);
        std::vector<bool> is_top(slab.mesh.triangles.size());
        for (const Facet& facet : tops) is_top[facet.triangle] = true;
        std::set<std::uint32_t> lowered;
        for (std::size_t index = 0; index < sources.size(); ++index) {
            const auto at = [&](std::size_t corner) { return as_vec3(cut.positions[cut.triangles[index][corner]]); };
            if (is_top[sources[index]] && normalized(cross(at(1) - at(0), at(2) - at(0))).z > least_top_rise)
                lowered.insert(cut.triangles[index].begin(), cut.triangles[index].end());
            sources[index] = slab.owners[sources[index]];
        }
        for (const std::uint32_t point : lowered) cut.positions[point][2] -= static_cast<float>(lowered_by);
        patchwork.add(cut, {}, 0, sources);
    }

    Union join(std::span<const std::uint32_t> members) {
        Patchwork patchwork{grid_};
        Patchwork beds{grid_};
        Union united;
        std::set<std::uint32_t> cut_parts;
        for (const std::uint32_t index : members) {
            Slab& slab = slabs_[index];
            united.parts.insert(united.parts.end(), slab.parts.begin(), slab.parts.end());
            const Rings pockets = pockets_of(index);
            if (pockets.empty()) {
                patchwork.add(slab.mesh, {}, 0, slab.owners);
                continue;
            }
            for (Float3& place : slab.mesh.positions)
                place = as_float3(as_vec3(snap_to_lattice(as_vec3(place), grid_)) * grid_.step());
            add_cut(slab, all_but(pockets, bounds(slab.mesh).plan, grid_), 0, patchwork);
            // What was under a thinner floor stays, as its bed.
            if (depth_of(item_of(slab.parts[0])) > slab.thinnest_cover + buried_at)
                add_cut(slab, pockets, slab.thinnest_cover, beds);
            cut_parts.insert(slab.parts.begin(), slab.parts.end());
        }
        std::ranges::sort(united.parts);
        std::vector<WeldRule> rules(united.parts.back() - united.parts[0] + 1);
        for (const std::uint32_t part : united.parts)
            rules[part - united.parts[0]] = {slack_of(part), depth_of(item_of(part)),
                                             part + (cut_parts.contains(part) ? layout_.parts.size() : 0)};
        weld_tops(patchwork, [&](std::uint32_t part) { return rules[part - united.parts[0]]; });
        patchwork.add(in_metres(std::move(beds.mesh), grid_), {}, 0, beds.owners);
        united.volume = patchwork.finish();
        for (const std::uint32_t part : united.parts) {
            const auto own = std::equal_range(patchwork.owners.begin(), patchwork.owners.end(), part);
            united.surfaces.push_back({part, static_cast<std::size_t>(own.first - patchwork.owners.begin()),
                                       static_cast<std::size_t>(own.second - own.first)});
        }
        return united;
    }

    const Plan& plan_;
    const Layout& layout_;
    std::span<const std::uint32_t> likeness_;
    Collision& collision_;
    Grid grid_ = collision_.solids.grid(layout_);
    std::vector<Slab> slabs_;
    Facets facets_;
};

}  // namespace

void join_floors(const Plan& plan, const Layout& layout, std::span<const std::uint32_t> likeness,
                 Collision& collision) {
    if (plan.has(Role::floor)) FloorJoiner(plan, layout, likeness, collision).run();
}

}  // namespace splinebake
