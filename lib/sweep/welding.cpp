#include "sweep/welding.hpp"

#include <map>
#include <set>
#include <unordered_map>

#include "geometry/disjoint_sets.hpp"
#include "mesh/facets.hpp"
#include "mesh/subdivision.hpp"

namespace splinebake {
namespace {

/// Steps. Points of a rim that are nearer than this are one.
constexpr double least_rim_edge = 6;
/// Metres that walls are sunk by, and within which they get there from the end of a seam.
constexpr double sunk_by = 0.03;
/// Metres.
constexpr double least_top_edge = 0.003;
constexpr int most_weld_tries = 5;
constexpr int most_cleaning_rounds = 6;

bool faces_up(const Triangle& triangle, const LatticeMesh& mesh) {
    const Vec3 normal = area_normal(mesh.points[triangle[0]], mesh.points[triangle[1]], mesh.points[triangle[2]]);
    return normal.z > 0 && normal.z > least_top_rise * length(normal);
}

/// For some rims, the points of other rims that face them, each with how far along it does so.
using Guests = std::map<Corner, std::vector<std::pair<double, std::uint32_t>>>;

class Welder {
public:
    Welder(Patchwork& patchwork, const std::function<WeldRule(std::uint32_t)>& rule_of)
        : work_(patchwork), mesh_(patchwork.mesh), rule_of_(rule_of) {}

    void run() {
        if (!tidy(least_rim_edge)) return;
        if (!weld(facing_points(), true)) weld(facing_points(), false);
        // Now that all round them is welded, what was barred is slits in one shell, which are simpler to close.
        if (has_slits_ && tidy(least_top_edge / work_.grid.step())) weld(facing_points(), false);
        for (int round = 0; round < most_weld_tries && zip_wedges(); ++round) {
        }
        // A physics engine loses its digits on a needle, and kicks what rolls over it.
        const double shortest = find_rims() ? std::min(2 * slack_at(rims_[0]), least_top_edge / work_.grid.step()) : 0;
        for (int round = 0; round < 3 && drop_short_edges(shortest); ++round) {
        }
    }

private:
    /// A cut leaves slivers that may face any way, and so make rims where there are none. False if no rim is left.
    bool tidy(double shortest) {
        if (!find_rims()) return false;
        const double thinnest = std::min(slack_at(rims_[0]), least_top_edge / work_.grid.step());
        for (int round = 0; round < most_cleaning_rounds && !rims_.empty(); ++round) {
            const bool has_dropped = drop_short_edges(shortest);
            if (flip_slivers(twins_, thinnest, least_rim_edge, work_) ? !find_rims() : !has_dropped) break;
        }
        return !rims_.empty();
    }

    /// Slivers can make an edge that four faces share, and the rims at such a place are left as they were. If it
    /// `may_retry`, it then only cuts those rims short, and returns false.
    bool weld(Guests guests, bool may_retry) {
        const std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs = add_points_for(guests);
        if (pairs.empty() || !find_rims()) return true;
        DisjointSets places(mesh_.points.size());
        for (const auto& [one, other] : pairs) places.join(one, other);
        // A rim may overshoot at its tip and double back, and then would match no other.
        for (const Corner rim : rims_) {
            if (length(way_of(rim)) < slack_at(rim) / 2) places.join(point_at(rim), point_at(next_corner(rim)));
        }
        std::set<std::uint32_t> barred;
        for (int tries = 0; tries < most_weld_tries && !join(places, barred); ++tries) {
            has_slits_ = !may_retry;
            if (!may_retry) continue;
            cut_short(places, barred);
            return !find_rims();
        }
        return true;
    }

    /// A rim that turns right back on itself leaves a wedge of air, in one floor or between two that have both strayed
    /// by their slack. False if none is closed.
    bool zip_wedges() {
        if (!find_rims()) return false;
        Guests guests;
        for (const Corner in : rims_) {
            Corner out = next_corner(in);
            // The top goes on past the tip of a wedge, but not past that of a thin tongue.
            bool goes_on = false;
            for (; is_top(twins_[out]); out = next_corner(twins_[out])) goes_on |= dot(way_of(in), way_of(out)) > 0;
            if (!goes_on || dot(way_of(in), way_of(out)) >= 0) continue;
            const bool is_in_longer = length(way_of(in)) > length(way_of(out));
            const auto [host, guest] = is_in_longer ? std::pair(in, next_corner(out)) : std::pair(out, in);
            const Vec3 unit = normalized(way_of(host));
            const Vec3 way = place_at(guest) - place_at(host);
            const double mouth = length(cross(way, unit));
            if (mouth <= slack_at(in) + slack_at(out) && 10 * mouth < length(way_of(is_in_longer ? out : in)))
                guests[host].emplace_back(dot(way, unit), point_at(guest));
        }
        if (guests.empty()) return false;
        const double before = rim_length();
        weld(std::move(guests), false);
        return find_rims() && rim_length() < before - least_rim_edge;
    }

    double rim_length() const {
        double sum = 0;
        for (const Corner rim : rims_) sum += length(way_of(rim));
        return sum;
    }

    /// Splits each rim near an end that is at a barred place.
    void cut_short(DisjointSets& places, const std::set<std::uint32_t>& barred) {
        const double stub = 10 * least_top_edge / work_.grid.step();
        std::unordered_map<std::uint64_t, std::uint32_t> splits;
        for (const Corner rim : rims_) {
            const std::array ends{point_at(rim), point_at(next_corner(rim))};
            const double share = stub / length(way_of(rim));
            std::vector<std::uint32_t> chain{ends[0]};
            for (std::size_t end = 0; end < 2 && share < 0.25; ++end) {
                if (barred.contains(places.find(ends[end])))
                    chain.push_back(add_point(place_at(rim) + way_of(rim) * (end == 0 ? share : 1 - share), mesh_));
            }
            chain.push_back(ends[1]);
            list_splits(chain, splits);
        }
        split_edges(splits, work_);
    }

    std::uint32_t point_at(Corner corner) const { return mesh_.triangles[corner / 3][corner % 3]; }
    Vec3 place_at(Corner corner) const { return as_vec3(mesh_.points[point_at(corner)]); }
    Vec3 way_of(Corner side) const { return place_at(next_corner(side)) - place_at(side); }
    WeldRule rule_at(Corner corner) const { return rule_of_(work_.owners[corner / 3]); }
    double slack_at(Corner corner) const { return rule_at(corner).slack / work_.grid.step() + 8; }
    /// Steps that a wall of this owner goes down by.
    double sinking_of(std::uint32_t owner) const {
        return std::min(sunk_by, rule_of_(owner).depth / 3) / work_.grid.step();
    }
    double sinking_at(Corner one, Corner other) const {
        return std::min(sinking_of(work_.owners[one / 3]), sinking_of(work_.owners[other / 3]));
    }
    bool is_top(Corner corner) const { return are_tops_[corner / 3]; }

    bool find_rims() {
        std::vector<std::uint32_t> faults;
        twins_ = twins_of(mesh_.triangles, faults);
        return find_rims_by_twins(faults.empty());
    }

    bool find_rims_by_twins(bool is_closed) {
        are_tops_.clear();
        for (const Triangle& triangle : mesh_.triangles) are_tops_.push_back(faces_up(triangle, mesh_));
        rims_.clear();
        for (Corner side = 0; side < twins_.size() && is_closed; ++side) {
            if (is_top(side) && !is_top(twins_[side])) rims_.push_back(side);
        }
        return !rims_.empty();
    }

    /// Collapses edges between points of the tops, such as a cut leaves, but no two at one point. False if it changes
    /// nothing.
    bool drop_short_edges(double shortest) {
        std::set<std::uint32_t> barred;
        for (int tries = 0; tries < most_weld_tries && !rims_.empty(); ++tries) {
            std::vector<std::uint32_t> ends;
            std::set<std::uint32_t> taken = barred;
            std::vector<bool> has_top(mesh_.points.size());
            for (Corner corner = 0; corner < twins_.size(); ++corner) {
                if (is_top(corner)) has_top[point_at(corner)] = true;
            }
            for (Corner side = 0; side < twins_.size(); ++side) {
                const std::array own{point_at(side), point_at(next_corner(side))};
                if (!has_top[own[0]] || !has_top[own[1]] || dot(way_of(side), way_of(side)) >= shortest * shortest ||
                    taken.contains(own[0]) || taken.contains(own[1]))
                    continue;
                ends.insert(ends.end(), own.begin(), own.end());
                taken.insert(own.begin(), own.end());
            }
            if (ends.empty()) break;
            Patchwork cleaned = work_;
            std::vector<Corner> twins;
            const std::vector<std::uint32_t> faults = collapse_in_turn(std::move(ends), twins, cleaned);
            barred.insert(faults.begin(), faults.end());
            if (!faults.empty()) continue;
            work_ = std::move(cleaned);
            twins_ = std::move(twins);
            return find_rims_by_twins(true);
        }
        return false;
    }

    /// Each point of a rim is the guest of any other rim that passes it.
    Guests facing_points() const {
        DisjointSets shells = shells_among(mesh_);
        std::vector<Box> boxes(rims_.size());
        for (std::size_t rim = 0; rim < rims_.size(); ++rim) {
            for (const Corner corner : {rims_[rim], next_corner(rims_[rim])}) boxes[rim].add(place_at(corner).xy());
            boxes[rim] = boxes[rim].grown(slack_at(rims_[rim]));
        }
        const BoxTree tree(boxes);
        struct Nearest {
            double distance, along;
            Corner side;
        };
        std::map<std::pair<std::uint32_t, std::uint32_t>, Nearest> by_point_and_shell;
        for (const Corner rim : rims_) {
            for (const Corner corner : {rim, next_corner(rim)}) {
                const Vec3 place = place_at(corner);
                tree.for_each_in(Box{place.xy(), place.xy()}.grown(slack_at(rim)), [&](std::uint32_t index) {
                    const Corner side = rims_[index];
                    if (work_.owners[side / 3] == work_.owners[rim / 3] || dot(way_of(side), way_of(rim)) >= 0)
                        return true;
                    const std::uint32_t shell = shells.find(point_at(side));
                    const Vec3 unit = normalized(way_of(side));
                    if ((!has_slits_ && shell == shells.find(point_at(rim))) ||
                        dot(unit, normalized(way_of(rim))) > -0.5)
                        return true;
                    const double along = std::clamp(dot(place - place_at(side), unit), 0.0, length(way_of(side)));
                    const Nearest own{length(place_at(side) + unit * along - place), along, side};
                    if (own.distance > std::max(slack_at(side), slack_at(rim))) return true;
                    Nearest& best = by_point_and_shell.try_emplace({point_at(corner), shell}, own).first->second;
                    if (own.distance < best.distance) best = own;
                    return true;
                });
            }
        }
        Guests guests;
        for (const auto& [key, nearest] : by_point_and_shell)
            guests[nearest.side].emplace_back(nearest.along, key.first);
        return guests;
    }

    /// Gives each guest a point on its rim, and lists those pairs.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> add_points_for(Guests& guests) {
        std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs;
        std::unordered_map<std::uint64_t, std::uint32_t> splits;
        for (auto& [side, list] : guests) {
            std::ranges::sort(list);
            const double whole = length(way_of(side));
            std::vector<std::uint32_t> chain{point_at(side)};
            double reached = 0;
            for (const auto& [along, guest] : list) {
                const bool is_at_end = whole - along < least_rim_edge && whole - along < along - reached;
                if (!is_at_end && along - reached >= least_rim_edge) {
                    chain.push_back(add_point(place_at(side) + way_of(side) * (along / whole), mesh_));
                    reached = along;
                }
                pairs.emplace_back(guest, is_at_end ? point_at(next_corner(side)) : chain.back());
            }
            chain.push_back(point_at(next_corner(side)));
            list_splits(chain, splits);
        }
        split_edges(splits, work_);
        return pairs;
    }

    static void list_splits(std::span<const std::uint32_t> chain,
                            std::unordered_map<std::uint64_t, std::uint32_t>& splits) {
        if (chain.size() < 3) return;
        splits[edge_key(chain.front(), chain.back())] = chain[chain.size() / 2];
        list_splits(chain.first(chain.size() / 2 + 1), splits);
        list_splits(chain.subspan(chain.size() / 2), splits);
    }

    static std::uint32_t add_point(Vec3 steps, LatticeMesh& mesh) {
        mesh.points.push_back(snap_to_lattice(steps, Grid{}));
        return static_cast<std::uint32_t>(mesh.points.size() - 1);
    }

    /// Pairs of rims that have both their ends in the same places.
    std::vector<std::pair<Corner, Corner>> seams_of(DisjointSets& places, const std::set<std::uint32_t>& barred) const {
        std::map<std::pair<std::uint32_t, std::uint32_t>, Corner> waiting;
        std::vector<std::pair<Corner, Corner>> seams;
        for (const Corner rim : rims_) {
            const std::uint32_t from = places.find(point_at(rim));
            const std::uint32_t to = places.find(point_at(next_corner(rim)));
            if (from == to || barred.contains(from) || barred.contains(to)) continue;
            if (const auto other = waiting.extract({to, from})) {
                seams.emplace_back(other.mapped(), rim);
            } else {
                waiting.try_emplace({from, to}, rim);
            }
        }
        return seams;
    }

    /// Gives each top the other as its neighbour, and each wall the other wall. The corners that then lie round one
    /// place are one point, so the shells stay closed.
    bool join(DisjointSets& places, std::set<std::uint32_t>& barred) {
        const std::vector<std::pair<Corner, Corner>> seams = seams_of(places, barred);
        std::vector<Corner> twins = twins_;
        for (const auto& [one, other] : seams) {
            std::tie(twins[one], twins[other]) = std::pair(other, one);
            std::tie(twins[twins_[one]], twins[twins_[other]]) = std::pair(twins_[other], twins_[one]);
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
                sources.push_back(point_at(corner));
                ranks.push_back(SIZE_MAX);
                has_top.push_back(false);
            }
            if (const std::size_t rank = rule_at(corner).rank; rank < ranks[point])
                std::tie(sources[point], ranks[point]) = std::pair(point_at(corner), rank);
            has_top[point] = has_top[point] || is_top(corner);
        }
        for (const std::uint32_t source : sources) joined.mesh.points.push_back(mesh_.points[source]);
        std::map<Corner, Corner> moved;
        for (const auto& [one, other] : seams) sink({twins_[one], twins_[other]}, has_top, sources, moved, joined);
        sink_diagonals(seams, has_top, sources, joined);

        std::vector<std::uint32_t> faults;
        twins_of(joined.mesh.triangles, faults);
        faults = collapse_in_turn(std::move(faults), twins, joined);
        for (const std::uint32_t point : faults) barred.insert(places.find(sources[point]));
        if (faults.empty()) work_ = std::move(joined);
        return faults.empty();
    }

    /// A wall that was divided has points of its own near its top, which would now stand above its ridge.
    void lower_under(const std::vector<std::pair<Corner, Corner>>& seams, const BoxTree& tree,
                     const std::vector<bool>& has_top, Patchwork& joined) const {
        for (std::size_t point = 0; point < has_top.size(); ++point) {
            const Vec3 place = as_vec3(joined.mesh.points[point]);
            tree.for_each_in(has_top[point] ? Box{} : Box{place.xy(), place.xy()}, [&](std::uint32_t seam) {
                const Corner rim = seams[seam].first;
                const Vec3 top = place_at(rim) + way_of(rim) * nearest_share(place.xy(), place_at(rim).xy(),
                                                                             place_at(next_corner(rim)).xy());
                const double depth = sinking_at(rim, seams[seam].second);
                const bool is_in_the_way =
                    length((top - place).xy()) <= slack_at(rim) && std::abs(top.z - place.z) < 0.9 * depth;
                if (is_in_the_way) joined.mesh.points[point][2] = static_cast<std::int32_t>(std::lround(top.z - depth));
                return !is_in_the_way;
            });
        }
    }

    /// A long edge down a wall would stay just under a seam for a while, so it is made to drop at its start.
    void sink_diagonals(const std::vector<std::pair<Corner, Corner>>& seams, const std::vector<bool>& has_top,
                        std::vector<std::uint32_t>& sources, Patchwork& joined) const {
        std::vector<Box> boxes(seams.size());
        for (std::size_t index = 0; index < seams.size(); ++index) {
            const Corner rim = seams[index].first;
            for (const Corner corner : {rim, next_corner(rim)}) boxes[index].add(place_at(corner).xy());
            boxes[index] = boxes[index].grown(slack_at(rim));
        }
        const BoxTree tree(boxes);
        const double reach = sunk_by / work_.grid.step();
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
            const double depth = sinking_of(joined.owners[side / 3]);
            splits[edge_key(from, to)] = add_point(start - Vec3{0, 0, depth}, joined.mesh);
            sources.push_back(sources[from]);
        }
        split_edges(splits, joined);
    }

    /// Collapses the short ones of some edges, and then of those that this leaves with more than two faces. Returns the
    /// ends of such edges as remain. If there are none, `twins` are those of the new mesh.
    std::vector<std::uint32_t> collapse_in_turn(std::vector<std::uint32_t> ends, std::vector<Corner>& twins,
                                                Patchwork& patchwork) const {
        for (int round = 0; round < most_weld_tries && !ends.empty(); ++round) {
            collapse_short_edges(std::exchange(ends, {}), patchwork);
            twins = twins_of(patchwork.mesh.triangles, ends);
            if (ends.empty()) part_fans(twins, patchwork);
        }
        return ends;
    }

    /// Where rims have met within their slack, a sliver may be left with no width. `ends` has two for each edge.
    void collapse_short_edges(const std::vector<std::uint32_t>& ends, Patchwork& joined) const {
        DisjointSets same(joined.mesh.points.size());
        const double slack = slack_at(rims_[0]);
        for (std::size_t end = 0; end < ends.size(); end += 2) {
            if (length(as_vec3(joined.mesh.points[ends[end]]) - as_vec3(joined.mesh.points[ends[end + 1]])) <=
                2 * slack)
                same.join(ends[end], ends[end + 1]);
        }
        merge_points(same, ends, joined);
    }

    /// Gives each fan of faces a point of its own, where a collapse has left two at one. One that has no top is sunk.
    void part_fans(const std::vector<Corner>& twins, Patchwork& joined) const {
        DisjointSets fans = fans_of(twins);
        LatticeMesh& mesh = joined.mesh;
        std::vector<std::uint32_t> counts(mesh.points.size());
        std::vector<bool> has_top(twins.size());
        for (Corner corner = 0; corner < twins.size(); ++corner) {
            if (faces_up(mesh.triangles[corner / 3], mesh)) has_top[fans.find(corner)] = true;
            if (fans.find(corner) == corner) ++counts[mesh.triangles[corner / 3][corner % 3]];
        }
        for (Corner corner = 0; corner < twins.size(); ++corner) {
            std::uint32_t& point = mesh.triangles[corner / 3][corner % 3];
            if (counts[point] < 2) continue;
            const Corner first = fans.find(corner);
            const double depth = has_top[first] ? 0 : sinking_of(joined.owners[corner / 3]);
            point = first < corner ? mesh.triangles[first / 3][first % 3]
                                   : add_point(as_vec3(mesh.points[point]) - Vec3{0, 0, depth}, mesh);
        }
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
        const double share = std::min(0.4, sunk_by / work_.grid.step() / length(places[1] - places[0]));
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

    Patchwork& work_;
    LatticeMesh& mesh_;
    const std::function<WeldRule(std::uint32_t)>& rule_of_;
    bool has_slits_ = false;
    std::vector<Corner> twins_, rims_;
    std::vector<bool> are_tops_;  ///< For each triangle.
};

}  // namespace

void weld_tops(Patchwork& patchwork, const std::function<WeldRule(std::uint32_t owner)>& rule_of) {
    Welder(patchwork, rule_of).run();
}

}  // namespace splinebake
