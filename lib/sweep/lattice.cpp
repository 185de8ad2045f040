#include "sweep/lattice.hpp"

#include <bit>
#include <numeric>
#include <utility>

namespace splinebake {
namespace {

std::uint64_t scrambled(std::uint64_t bits) {
    bits = (bits ^ bits >> 31) * 0x9e3779b97f4a7c15;
    return (bits ^ bits >> 29) * 0xbf58476d1ce4e5b9;
}

/// The places that points have or have had. It is flat, since a standard set would take most of a sweep's time.
class TakenPlaces {
public:
    explicit TakenPlaces(std::size_t count) : slots_(std::bit_ceil(2 * count + 8)) {}

    /// False if the place was taken already. A false alarm, at one in 2^64, only moves a point by a step.
    bool take(const LatticePoint& point) {
        const auto bits = [&](int axis) { return std::uint64_t{static_cast<std::uint32_t>(point[axis])}; };
        return take(scrambled(scrambled(bits(0) << 32 | bits(1)) + bits(2)) | 1);
    }

private:
    bool take(std::uint64_t key) {
        if (4 * ++count_ > 3 * slots_.size()) {
            count_ = 1;
            for (const std::uint64_t old : std::exchange(slots_, std::vector<std::uint64_t>(2 * slots_.size()))) {
                if (old != 0) take(old);
            }
        }
        std::size_t slot = key >> 32;
        while (slots_[slot &= slots_.size() - 1] != 0 && slots_[slot] != key) ++slot;
        return std::exchange(slots_[slot], key) == 0;
    }

    std::vector<std::uint64_t> slots_;
    std::size_t count_ = 0;
};

/// Tries places near a point, further and further away, until one is accepted.
template <class Accept>
void nudge(LatticePoint& point, std::uint32_t seed, Accept accept) {
    const LatticePoint home = point;
    for (std::uint64_t attempt = 0;; ++attempt) {
        const std::uint64_t reach = 1 + attempt / 8;
        const std::uint64_t bits = scrambled(std::uint64_t{seed} << 32 | (attempt + 1));
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const auto shift = static_cast<std::int32_t>((bits >> (4 + 20 * axis) & 0xfffff) % (2 * reach + 1)) -
                               static_cast<std::int32_t>(reach);
            point[axis] = std::clamp(home[axis] + shift, -grid_limit, grid_limit);
        }
        if (accept()) return;
    }
}

}  // namespace

void separate_points(LatticeMesh& mesh) {
    std::vector<LatticePoint>& points = mesh.points;
    TakenPlaces taken(points.size());
    std::vector<std::uint32_t> repeated;
    for (std::uint32_t index = 0; index < points.size(); ++index) {
        if (!taken.take(points[index])) repeated.push_back(index);
    }
    for (const std::uint32_t index : repeated) nudge(points[index], index, [&] { return taken.take(points[index]); });

    const auto is_flat = [&](const Triangle& triangle) {
        return area_normal(points[triangle[0]], points[triangle[1]], points[triangle[2]]) == Vec3{};
    };
    if (std::none_of(mesh.triangles.begin(), mesh.triangles.end(), is_flat)) return;
    std::vector<std::size_t> ends(points.size() + 1);
    for (const Triangle& triangle : mesh.triangles) {
        for (const std::uint32_t corner : triangle) ++ends[corner + 1];
    }
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    std::vector<std::uint32_t> around(3 * mesh.triangles.size());
    for (std::uint32_t index = 0; index < mesh.triangles.size(); ++index) {
        for (const std::uint32_t corner : mesh.triangles[index]) around[ends[corner]++] = index;
    }
    for (const Triangle& triangle : mesh.triangles) {
        if (!is_flat(triangle)) continue;
        const std::uint32_t moved = triangle[1];
        const std::size_t begin = moved == 0 ? 0 : ends[moved - 1];
        const std::span own = std::span(around).subspan(begin, ends[moved] - begin);
        nudge(points[moved], moved, [&] {
            return std::none_of(own.begin(), own.end(),
                                [&](std::uint32_t index) { return is_flat(mesh.triangles[index]); }) &&
                   taken.take(points[moved]);
        });
    }
}

double signed_volume(std::span<const LatticePoint> points, std::span<const Triangle> triangles) {
    double sum = 0;
    for (const auto& [a, b, c] : triangles)
        sum += dot(area_normal(points[a], points[b], points[c]), as_vec3(points[a]) - as_vec3(points[triangles[0][0]]));
    return sum;
}

}  // namespace splinebake
