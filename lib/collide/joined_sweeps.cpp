#include "collide/joined_sweeps.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "geometry/disjoint_sets.hpp"
#include "sweep/solid_builder.hpp"

namespace splinebake {
namespace {

/// In steps. Ends that are nearer than this differ only by rounding.
constexpr double joint_slack = 2.5;

struct TubeEnd {
    std::uint32_t part;
    Solid::End end;
    std::vector<LatticePoint> ring;  ///< In the level's space.
    std::optional<std::size_t> partner;
    std::size_t turn = 0;  ///< Point k of the ring is point `turn` - k of the partner's.
};

class SweepJoiner {
public:
    SweepJoiner(const Plan& plan, const Layout& layout, std::span<const std::uint32_t> likeness, Collision& collision)
        : plan_(plan),
          layout_(layout),
          solids_(collision.solids),
          unions_(collision.unions),
          likeness_(likeness),
          sets_(layout.parts.size()),
          grid_(solids_.grid(layout)) {}

    void run() {
        find_ends();
        std::map<std::uint32_t, std::vector<std::size_t>> chains;
        for (std::size_t index = 0; index < ends_.size(); ++index)
            chains[sets_.find(ends_[index].part)].push_back(index);
        for (const auto& [root, ends] : chains) {
            if (std::ranges::any_of(ends, [&](std::size_t end) { return ends_[end].partner.has_value(); })) join(ends);
        }
    }

private:
    const Solid& solid_of(std::uint32_t part) const {
        static const Solid none;
        const auto* solid = std::get_if<Solid>(&solids_.of_part(part));
        return solid != nullptr ? *solid : none;
    }

    LatticePoint placed(std::uint32_t index, const Float3& position) const {
        const Part& part = layout_.parts[index];
        return snap_to_lattice(
            with_z(part.to_level.point({position[0], position[1]}), position[2] + plan_.groups.z(part.group)), grid_);
    }

    bool are_alike(std::uint32_t one, std::uint32_t other) const {
        return solids_.uses[one].kind == solids_.uses[other].kind &&
               solids_.uses[one].is_left_out == solids_.uses[other].is_left_out && likeness_[one] == likeness_[other];
    }

    /// Rings that face each other run opposite ways.
    static std::optional<std::size_t> turn_between(const TubeEnd& one, const TubeEnd& other) {
        const std::size_t count = one.ring.size();
        for (std::size_t turn = 0; turn < count && other.ring.size() == count; ++turn) {
            std::size_t k = 0;
            while (k < count &&
                   length(as_vec3(one.ring[k]) - as_vec3(other.ring[(turn + count - k) % count])) <= joint_slack)
                ++k;
            if (k == count) return turn;
        }
        return std::nullopt;
    }

    void find_ends() {
        for (std::uint32_t index = 0; index < layout_.parts.size(); ++index) {
            const Part& part = layout_.parts[index];
            const Solid& solid = solid_of(index);
            if (solid.empty()) continue;
            grid_ = grid_.coarser(
                Grid::reaching((bounds(solid.mesh).heights.reach() + std::abs(plan_.groups.z(part.group))) / 1.9));
        }
        std::multimap<std::int64_t, std::size_t> by_place;
        for (std::uint32_t part = 0; part < layout_.parts.size(); ++part) {
            if (!solids_.uses[part].is_static()) continue;
            for (const Solid::End& end : solid_of(part).ends) {
                TubeEnd& own = ends_.emplace_back(TubeEnd{part, end});
                // Few ends share this skew measure of their place, even in a level that is laid out in rows.
                std::int64_t place = INT64_MAX;
                for (const std::uint32_t point : end.ring) {
                    const auto [x, y, z] = own.ring.emplace_back(placed(part, solid_of(part).mesh.positions[point]));
                    place = std::min(place, std::int64_t{x} * 31 + std::int64_t{y} * 17 + std::int64_t{z} * 7);
                }
                if (!pair_with_one_of(by_place, place)) by_place.emplace(place, ends_.size() - 1);
            }
        }
    }

    /// Looks for a partner for the latest end.
    bool pair_with_one_of(std::multimap<std::int64_t, std::size_t>& by_place, std::int64_t place) {
        constexpr std::int64_t slack = 128;
        constexpr int most_tried = 64;
        TubeEnd& own = ends_.back();
        auto entry = by_place.lower_bound(place - slack);
        for (int tried = 0; tried < most_tried && entry != by_place.end() && entry->first <= place + slack;
             ++entry, ++tried) {
            TubeEnd& other = ends_[entry->second];
            const std::optional<std::size_t> turn =
                own.part != other.part && are_alike(own.part, other.part) ? turn_between(own, other) : std::nullopt;
            if (!turn) continue;
            own.partner = entry->second;
            other.partner = ends_.size() - 1;
            own.turn = other.turn = *turn;
            sets_.join(own.part, other.part);
            by_place.erase(entry);
            return true;
        }
        return false;
    }

    /// `ends` are all those of some parts, in the order of the parts.
    void join(const std::vector<std::size_t>& ends) {
        LatticeMesh mesh;
        std::map<std::uint32_t, std::uint32_t> first_points;
        Union& united = unions_.emplace_back();
        for (auto end = ends.begin(); end != ends.end();) {
            const std::uint32_t part = ends_[*end].part;
            const TriangleMesh& own = solid_of(part).mesh;
            std::vector<std::uint32_t> numbers(own.positions.size());
            std::iota(numbers.begin(), numbers.end(),
                      first_points[part] = static_cast<std::uint32_t>(mesh.points.size()));
            for (const Float3& position : own.positions) mesh.points.push_back(placed(part, position));
            std::vector<bool> is_inside(own.triangles.size());
            for (; end != ends.end() && ends_[*end].part == part; ++end) {
                const TubeEnd& joint = ends_[*end];
                if (!joint.partner) continue;
                std::fill_n(is_inside.begin() + static_cast<std::ptrdiff_t>(joint.end.first_triangle),
                            joint.end.triangle_count, true);
                const TubeEnd& other = ends_[*joint.partner];
                const std::size_t count = joint.ring.size();
                for (std::size_t k = 0; k < count && other.part < part; ++k)
                    numbers[joint.end.ring[k]] =
                        first_points[other.part] + other.end.ring[(joint.turn + count - k) % count];
            }
            const std::size_t first = mesh.triangles.size();
            for (std::size_t index = 0; index < own.triangles.size(); ++index) {
                const auto& [a, b, c] = own.triangles[index];
                if (!is_inside[index]) mesh.triangles.push_back({numbers[a], numbers[b], numbers[c]});
            }
            united.parts.push_back(part);
            united.surfaces.push_back({part, first, mesh.triangles.size() - first});
        }
        drop_unused_points(mesh.points, mesh.triangles);
        separate_points(mesh);
        Solid solid{.mesh = in_metres(std::move(mesh), grid_), .grid = grid_};
        solid.box = bounds(solid.mesh).plan;
        united.volume = std::move(solid);
    }

    const Plan& plan_;
    const Layout& layout_;
    const Solids& solids_;
    std::vector<Union>& unions_;
    std::span<const std::uint32_t> likeness_;
    DisjointSets sets_;
    Grid grid_;
    std::vector<TubeEnd> ends_;
};

}  // namespace

void join_sweeps(const Plan& plan, const Layout& layout, std::span<const std::uint32_t> likeness,
                 Collision& collision) {
    SweepJoiner(plan, layout, likeness, collision).run();
}

}  // namespace splinebake
