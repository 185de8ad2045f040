#include "sweep/welding.hpp"

#include <map>
#include <set>
#include <unordered_map>

#include "geometry/disjoint_sets.hpp"
#include "mesh/facets.hpp"
#include "mesh/subdivision.hpp"
#include "sweep/seams.hpp"

namespace splinebake {
namespace {

/// For some rims, the points of other rims that face them, each with how far along it does so.
using Guests = std::map<Corner, std::vector<std::pair<double, std::uint32_t>>>;

class Welder {
public:
    Welder(Patchwork& patchwork, const std::function<WeldRule(std::uint32_t)>& rule_of)
        : work_(patchwork), mesh_(patchwork.mesh), rims_(patchwork, rule_of) {}

    void run() {
        if (!rims_.tidy(Rims::least_edge)) return;
        if (!weld(facing_points(), true)) weld(facing_points(), false);
        // Now that all round them is welded, what was barred is slits in one shell, which are simpler to close.
        if (has_slits_ && rims_.tidy(Rims::least_top_edge / work_.grid.step())) weld(facing_points(), false);
        if (!rims_.find()) return;
        for (int round = 0; round < Rims::most_tries && zip_wedges(); ++round) {
        }
        if (rims_.sides().empty()) return;
        // A physics engine loses its digits on a needle, and kicks what rolls over it.
        const double shortest =
            std::min(2 * rims_.slack_at(rims_.sides()[0]), Rims::least_top_edge / work_.grid.step());
        for (int round = 0; round < 3 && rims_.drop_short_edges(shortest); ++round) {
        }
    }

private:
    /// Slivers can make an edge that four faces share, and the rims at such a place are left as they were. If it
    /// `may_retry`, it then only cuts those rims short, and returns false.
    bool weld(Guests guests, bool may_retry) {
        const std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs = add_points_for(guests);
        if (pairs.empty() || !rims_.find()) return true;
        DisjointSets places(mesh_.points.size());
        for (const auto& [one, other] : pairs) places.join(one, other);
        // A rim may overshoot at its tip and double back, and then would match no other.
        for (const Corner rim : rims_.sides()) {
            if (length(rims_.way_of(rim)) < rims_.slack_at(rim) / 2)
                places.join(rims_.point_at(rim), rims_.point_at(next_corner(rim)));
        }
        std::set<std::uint32_t> barred;
        for (int tries = 0; tries < Rims::most_tries && !join_seams(rims_, places, barred); ++tries) {
            has_slits_ = !may_retry;
            if (!may_retry) continue;
            cut_short(places, barred);
            return !rims_.find();
        }
        return true;
    }

    /// A rim that turns right back on itself leaves a wedge of air, in one floor or between two that have both strayed
    /// by their slack. False if none is closed. It takes and leaves the rims up to date.
    bool zip_wedges() {
        Guests guests;
        for (const Corner in : rims_.sides()) {
            Corner out = next_corner(in);
            // The top goes on past the tip of a wedge, but not past that of a thin tongue.
            bool goes_on = false;
            for (; rims_.is_top(rims_.twin_of(out)); out = next_corner(rims_.twin_of(out)))
                goes_on |= dot(rims_.way_of(in), rims_.way_of(out)) > 0;
            if (!goes_on || dot(rims_.way_of(in), rims_.way_of(out)) >= 0) continue;
            const bool is_in_longer = length(rims_.way_of(in)) > length(rims_.way_of(out));
            const auto [host, guest] = is_in_longer ? std::pair(in, next_corner(out)) : std::pair(out, in);
            const Vec3 unit = normalized(rims_.way_of(host));
            const Vec3 way = rims_.place_at(guest) - rims_.place_at(host);
            const double mouth = length(cross(way, unit));
            if (mouth <= rims_.slack_at(in) + rims_.slack_at(out) &&
                10 * mouth < length(rims_.way_of(is_in_longer ? out : in)))
                guests[host].emplace_back(dot(way, unit), rims_.point_at(guest));
        }
        if (guests.empty()) return false;
        const double before = rims_.total_length();
        weld(std::move(guests), false);
        return rims_.find() && rims_.total_length() < before - Rims::least_edge;
    }

    /// Splits each rim near an end that is at a barred place.
    void cut_short(DisjointSets& places, const std::set<std::uint32_t>& barred) {
        const double stub = 10 * Rims::least_top_edge / work_.grid.step();
        std::unordered_map<std::uint64_t, std::uint32_t> splits;
        for (const Corner rim : rims_.sides()) {
            const std::array ends{rims_.point_at(rim), rims_.point_at(next_corner(rim))};
            const double share = stub / length(rims_.way_of(rim));
            std::vector<std::uint32_t> chain{ends[0]};
            for (std::size_t end = 0; end < 2 && share < 0.25; ++end) {
                if (barred.contains(places.find(ends[end])))
                    chain.push_back(
                        add_point(rims_.place_at(rim) + rims_.way_of(rim) * (end == 0 ? share : 1 - share), mesh_));
            }
            chain.push_back(ends[1]);
            list_splits(chain, splits);
        }
        split_edges(splits, work_);
    }

    /// Each point of a rim is the guest of any other rim that passes it.
    Guests facing_points() const {
        DisjointSets shells = shells_among(mesh_);
        std::vector<Box> boxes(rims_.sides().size());
        for (std::size_t rim = 0; rim < boxes.size(); ++rim) boxes[rim] = rims_.box_of(rims_.sides()[rim]);
        const BoxTree tree(boxes);
        struct Nearest {
            double distance, along;
            Corner side;
        };
        std::map<std::pair<std::uint32_t, std::uint32_t>, Nearest> by_point_and_shell;
        for (const Corner rim : rims_.sides()) {
            for (const Corner corner : {rim, next_corner(rim)}) {
                const Vec3 place = rims_.place_at(corner);
                tree.for_each_in(Box{place.xy(), place.xy()}.grown(rims_.slack_at(rim)), [&](std::uint32_t index) {
                    const Corner side = rims_.sides()[index];
                    if (work_.owners[side / 3] == work_.owners[rim / 3] ||
                        dot(rims_.way_of(side), rims_.way_of(rim)) >= 0)
                        return true;
                    const std::uint32_t shell = shells.find(rims_.point_at(side));
                    const Vec3 unit = normalized(rims_.way_of(side));
                    if ((!has_slits_ && shell == shells.find(rims_.point_at(rim))) ||
                        dot(unit, normalized(rims_.way_of(rim))) > -0.5)
                        return true;
                    const double along =
                        std::clamp(dot(place - rims_.place_at(side), unit), 0.0, length(rims_.way_of(side)));
                    const Nearest own{length(rims_.place_at(side) + unit * along - place), along, side};
                    if (own.distance > std::max(rims_.slack_at(side), rims_.slack_at(rim))) return true;
                    Nearest& best = by_point_and_shell.try_emplace({rims_.point_at(corner), shell}, own).first->second;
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
            const double whole = length(rims_.way_of(side));
            std::vector<std::uint32_t> chain{rims_.point_at(side)};
            double reached = 0;
            for (const auto& [along, guest] : list) {
                const bool is_at_end = whole - along < Rims::least_edge && whole - along < along - reached;
                if (!is_at_end && along - reached >= Rims::least_edge) {
                    chain.push_back(add_point(rims_.place_at(side) + rims_.way_of(side) * (along / whole), mesh_));
                    reached = along;
                }
                pairs.emplace_back(guest, is_at_end ? rims_.point_at(next_corner(side)) : chain.back());
            }
            chain.push_back(rims_.point_at(next_corner(side)));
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

    Patchwork& work_;
    LatticeMesh& mesh_;
    Rims rims_;
    bool has_slits_ = false;
};

}  // namespace

void weld_tops(Patchwork& patchwork, const std::function<WeldRule(std::uint32_t owner)>& rule_of) {
    Welder(patchwork, rule_of).run();
}

}  // namespace splinebake
