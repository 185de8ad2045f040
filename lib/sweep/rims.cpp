#include "sweep/rims.hpp"

#include <set>
#include <utility>

#include "mesh/facets.hpp"

namespace splinebake {
namespace {

constexpr int most_cleaning_rounds = 6;

bool faces_up(const Triangle& triangle, const LatticeMesh& mesh) {
    const Vec3 normal = area_normal(mesh.points[triangle[0]], mesh.points[triangle[1]], mesh.points[triangle[2]]);
    return normal.z > 0 && normal.z > least_top_rise * length(normal);
}

}  // namespace

bool Rims::find() {
    std::vector<std::uint32_t> faults;
    twins_ = twins_of(work_.mesh.triangles, faults);
    return find_by_twins(faults.empty());
}

bool Rims::find_by_twins(bool is_closed) {
    are_tops_.clear();
    for (const Triangle& triangle : work_.mesh.triangles) are_tops_.push_back(faces_up(triangle, work_.mesh));
    sides_.clear();
    for (Corner side = 0; side < twins_.size() && is_closed; ++side) {
        if (is_top(side) && !is_top(twins_[side])) sides_.push_back(side);
    }
    return !sides_.empty();
}

double Rims::total_length() const {
    double sum = 0;
    for (const Corner rim : sides_) sum += length(way_of(rim));
    return sum;
}

Box Rims::box_of(Corner side) const {
    Box box;
    for (const Corner corner : {side, next_corner(side)}) box.add(place_at(corner).xy());
    return box.grown(slack_at(side));
}

bool Rims::tidy(double shortest) {
    if (!find()) return false;
    const double thinnest = std::min(slack_at(sides_[0]), least_top_edge / work_.grid.step());
    for (int round = 0; round < most_cleaning_rounds && !sides_.empty(); ++round) {
        const bool has_dropped = drop_short_edges(shortest);
        if (flip_slivers(twins_, thinnest, least_edge, work_) ? !find() : !has_dropped) break;
    }
    return !sides_.empty();
}

bool Rims::drop_short_edges(double shortest) {
    std::set<std::uint32_t> barred;
    for (int tries = 0; tries < most_tries && !sides_.empty(); ++tries) {
        std::vector<std::uint32_t> ends;
        std::set<std::uint32_t> taken = barred;
        std::vector<bool> has_top(work_.mesh.points.size());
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
        return find_by_twins(true);
    }
    return false;
}

std::vector<std::uint32_t> Rims::collapse_in_turn(std::vector<std::uint32_t> ends, std::vector<Corner>& twins,
                                                  Patchwork& patchwork) const {
    for (int round = 0; round < most_tries && !ends.empty(); ++round) {
        collapse_short_edges(std::exchange(ends, {}), patchwork);
        twins = twins_of(patchwork.mesh.triangles, ends);
        if (ends.empty()) part_fans(twins, patchwork);
    }
    return ends;
}

void Rims::collapse_short_edges(const std::vector<std::uint32_t>& ends, Patchwork& joined) const {
    DisjointSets same(joined.mesh.points.size());
    const double slack = slack_at(sides_[0]);
    for (std::size_t end = 0; end < ends.size(); end += 2) {
        if (length(as_vec3(joined.mesh.points[ends[end]]) - as_vec3(joined.mesh.points[ends[end + 1]])) <= 2 * slack)
            same.join(ends[end], ends[end + 1]);
    }
    merge_points(same, ends, joined);
}

void Rims::part_fans(const std::vector<Corner>& twins, Patchwork& joined) const {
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

}  // namespace splinebake
