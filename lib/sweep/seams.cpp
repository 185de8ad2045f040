#include "sweep/seams.hpp"

#include <map>

#include "mesh/facets.hpp"
#include "mesh/subdivision.hpp"

namespace splinebake {
namespace {

class SeamJoiner {
public:
    explicit SeamJoiner(Rims& rims) : rims_(rims) {}

    /// Gives each top the other as its neighbour, and each wall the other wall. The corners that then lie round one
    /// place are one point, so the shells stay closed.
    bool join(DisjointSets& places, std::set<std::uint32_t>& barred) {
        const std::vector<std::pair<Corner, Corner>> seams = seams_of(places, barred);
        std::vector<Corner> twins = rims_.twins();
        for (const auto& [one, other] : seams) {
            std::tie(twins[one], twins[other]) = std::pair(other, one);
            std::tie(twins[rims_.twin_of(one)], twins[rims_.twin_of(other)]) =
                std::pair(rims_.twin_of(other), rims_.twin_of(one));
        }
        DisjointSets fans = fans_of(twins);

        Patchwork joined{work_.grid, {{}, mesh_.triangles}, work_.owners};
        std::vector<std::uint32_t> sources;
        std::vector<std::size_t> ranks;
        std::vector<bool> has_top;
        const auto joined_at = [&](Corner corner) -> std::uint32_t& {
            return joined.mesh.triangles[corner / 3][corner % 3];
        };
        for (Corner corner = 0; corner < twins.size(); ++corner) {
            const Corner first = fans.find(corner);
            const std::uint32_t point = joined_at(corner) =
                first == corner ? static_cast<std::uint32_t>(sources.size()) : joined_at(first);
            if (first == corner) {
                sources.push_back(rims_.point_at(corner));
                ranks.push_back(SIZE_MAX);
                has_top.push_back(false);
            }
            if (const std::size_t rank = rims_.rule_at(corner).rank; rank < ranks[point])
                std::tie(sources[point], ranks[point]) = std::pair(rims_.point_at(corner), rank);
            has_top[point] = has_top[point] || rims_.is_top(corner);
        }
        for (const std::uint32_t source : sources) joined.mesh.points.push_back(mesh_.points[source]);
        std::map<Corner, Corner> moved;
        for (const auto& [one, other] : seams)
            sink({rims_.twin_of(one), rims_.twin_of(other)}, has_top, sources, moved, joined);
        sink_diagonals(seams, has_top, sources, joined);

        std::vector<std::uint32_t> faults;
        twins_of(joined.mesh.triangles, faults);
        faults = rims_.collapse_in_turn(std::move(faults), twins, joined);
        for (const std::uint32_t point : faults) barred.insert(places.find(sources[point]));
        if (faults.empty()) work_ = std::move(joined);
        return faults.empty();
    }

private:
    /// Pairs of rims that have both their ends in the same places.
    std::vector<std::pair<Corner, Corner>> seams_of(DisjointSets& places, const std::set<std::uint32_t>& barred) const {
        std::map<std::pair<std::uint32_t, std::uint32_t>, Corner> waiting;
        std::vector<std::pair<Corner, Corner>> seams;
        for (const Corner rim : rims_.sides()) {
            const std::uint32_t from = places.find(rims_.point_at(rim));
            const std::uint32_t to = places.find(rims_.point_at(next_corner(rim)));
            if (from == to || barred.contains(from) || barred.contains(to)) continue;
            if (const auto other = waiting.extract({to, from})) {
                seams.emplace_back(other.mapped(), rim);
            } else {
                waiting.try_emplace({from, to}, rim);
            }
        }
        return seams;
    }

    /// A wall that was divided has points of its own near its top, which would now stand above its ridge.
    void lower_under(const std::vector<std::pair<Corner, Corner>>& seams, const BoxTree& tree,
                     const std::vector<bool>& has_top, Patchwork& joined) const {
        for (std::size_t point = 0; point < has_top.size(); ++point) {
            const Vec3 place = as_vec3(joined.mesh.points[point]);
            tree.for_each_in(has_top[point] ? Box{} : Box{place.xy(), place.xy()}, [&](std::uint32_t seam) {
                const Corner rim = seams[seam].first;
                const Vec3 top =
                    rims_.place_at(rim) + rims_.way_of(rim) * nearest_share(place.xy(), rims_.place_at(rim).xy(),
                                                                            rims_.place_at(next_corner(rim)).xy());
                const double depth = sinking_at(rim, seams[seam].second);
                const bool is_in_the_way =
                    length((top - place).xy()) <= rims_.slack_at(rim) && std::abs(top.z - place.z) < 0.9 * depth;
                if (is_in_the_way) joined.mesh.points[point][2] = static_cast<std::int32_t>(std::lround(top.z - depth));
                return !is_in_the_way;
            });
        }
    }

    /// A long edge down a wall would stay just under a seam for a while, so it is made to drop at its start.
    void sink_diagonals(const std::vector<std::pair<Corner, Corner>>& seams, const std::vector<bool>& has_top,
                        std::vector<std::uint32_t>& sources, Patchwork& joined) const {
        std::vector<Box> boxes(seams.size());
        for (std::size_t index = 0; index < seams.size(); ++index) boxes[index] = rims_.box_of(seams[index].first);
        const BoxTree tree(boxes);
        const double reach = Rims::sunk_by / work_.grid.step();
        lower_under(seams, tree, has_top, joined);
        const auto is_on_top = [&](std::uint32_t point) { return point < has_top.size() && has_top[point]; };
        std::unordered_map<std::uint64_t, std::uint32_t> splits;
        for (Corner side = 0; side < 3 * joined.mesh.triangles.size(); ++side) {
            const Triangle& triangle = joined.mesh.triangles[side / 3];
            const auto [from, to] = std::pair(triangle[side % 3], triangle[(side + 1) % 3]);
            if (!is_on_top(from) || is_on_top(to)) continue;
            const Vec3 top = as_vec3(joined.mesh.points[from]);
            const Vec3 way = as_vec3(joined.mesh.points[to]) - top;
            const double run = length(way.xy());
            if (run < 10 * reach) continue;
            const Vec3 start = top + way * (reach / run);
            Box box;
            for (const Vec3 end : {start, top + way}) box.add(end.xy());
            bool is_under_seam = false;
            tree.for_each_in(box, [&](std::uint32_t /*seam*/) { return !(is_under_seam = true); });
            if (!is_under_seam) continue;
            const double depth = rims_.sinking_of(joined.owners[side / 3]);
            splits[edge_key(from, to)] = add_point(start - Vec3{0, 0, depth}, joined.mesh);
            sources.push_back(sources[from]);
        }
        split_edges(splits, joined);
    }

    /// Lowers the ridge at which two walls now meet. Where it ends on the top, it gets a further point to go down to.
    /// A wall may lie under two seams, so `moved` says which sides have gone to another triangle.
    void sink(std::array<Corner, 2> walls, const std::vector<bool>& has_top, std::vector<std::uint32_t>& sources,
              std::map<Corner, Corner>& moved, Patchwork& joined) const {
        const double depth = sinking_at(walls[0], walls[1]);
        const auto now = [&](Corner side) {
            while (moved.contains(side)) side = moved[side];
            return side;
        };
        std::vector<Triangle>& triangles = joined.mesh.triangles;
        const Corner first = now(walls[0]);
        const std::array ends{triangles[first / 3][first % 3], triangles[first / 3][(first + 1) % 3]};
        const std::array places{as_vec3(mesh_.points[sources[ends[0]]]), as_vec3(mesh_.points[sources[ends[1]]])};
        const double share = std::min(0.4, Rims::sunk_by / work_.grid.step() / length(places[1] - places[0]));
        std::vector<std::uint32_t> ridge{ends[0]};
        for (std::size_t end = 0; end < 2; ++end) {
            if (!has_top[ends[end]]) {
                joined.mesh.points[ends[end]] = snap_to_lattice(places[end] - Vec3{0, 0, depth}, Grid{});
                continue;
            }
            ridge.push_back(add_point(lerp(places[end], places[1 - end], share) - Vec3{0, 0, depth}, joined.mesh));
            sources.push_back(sources[ends[end]]);
        }
        ridge.push_back(ends[1]);
        for (const Corner wall : walls) {
            const Corner side = now(wall);
            const std::uint32_t foot = triangles[side / 3][(side + 2) % 3];
            triangles[side / 3][(side + 1) % 3] = ridge[1];
            for (std::size_t point = 2; point < ridge.size(); ++point)
                triangles.push_back({ridge[point - 1], ridge[point], foot});
            if (ridge.size() > 2) moved[next_corner(side)] = static_cast<Corner>(3 * triangles.size() - 2);
            joined.owners.resize(triangles.size(), work_.owners[wall / 3]);
            std::ranges::reverse(ridge);
        }
    }

    double sinking_at(Corner one, Corner other) const {
        return std::min(rims_.sinking_of(work_.owners[one / 3]), rims_.sinking_of(work_.owners[other / 3]));
    }

    Rims& rims_;
    Patchwork& work_ = rims_.patchwork();
    const LatticeMesh& mesh_ = work_.mesh;
};

}  // namespace

bool join_seams(Rims& rims, DisjointSets& places, std::set<std::uint32_t>& barred) {
    return SeamJoiner(rims).join(places, barred);
}

}  // namespace splinebake
