#include "polygon/monotone.hpp"

namespace splinebake {

void MonotoneMesher::add(std::span<const MonotoneCorner> corners) {
    const std::size_t before = triangles_.size();
    if (corners.size() > 4 && zip(corners)) return;
    triangles_.resize(before);
    cut_ears(corners);
}

/// Joins floor to ceiling like a zip fastener, taking the better of the two next triangles each time. For a ribbon that
/// is nearly the Delaunay triangulation, which saves most of the flips. It can get stuck, and then returns false. If it
/// does not, all triangles are positive, and so they cannot overlap.
bool MonotoneMesher::zip(std::span<const MonotoneCorner> corners) {
    floor_.clear();
    ceiling_.assign(1, corners.front().point);
    for (const MonotoneCorner& corner : corners.subspan(1, corners.size() - 2)) {
        (corner.on_floor ? floor_ : ceiling_).push_back(corner.point);
    }
    floor_.push_back(corners.back().point);
    // The two lists are one path from the floor's first corner, round the far end, to the ceiling's first.
    floor_.insert(floor_.end(), ceiling_.rbegin(), ceiling_.rend());
    for (std::size_t low = 0, high = floor_.size() - 1; low + 1 < high;) {
        const GridPoint below = points_[floor_[low]];
        const GridPoint above = points_[floor_[high]];
        const Vec2 a = as_vec2(below);
        const Vec2 b = as_vec2(above);
        const Vec2 next_low = as_vec2(points_[floor_[low + 1]]);
        const Vec2 next_high = as_vec2(points_[floor_[high - 1]]);
        const auto low_area = static_cast<double>(orientation(below, points_[floor_[low + 1]], above));
        const auto high_area = static_cast<double>(orientation(below, points_[floor_[high - 1]], above));
        if (low_area <= 0 && high_area <= 0) return false;
        // The better apex sees the base under the wider angle, which has the lesser cotangent.
        const bool takes_low = high_area <= 0 || (low_area > 0 && dot(a - next_low, b - next_low) * high_area <=
                                                                      dot(a - next_high, b - next_high) * low_area);
        triangles_.push_back({floor_[low], floor_[takes_low ? low + 1 : high - 1], floor_[high]});
        takes_low ? ++low : --high;
    }
    return true;
}

/// The textbook way, which always works (de Berg et al., "Computational Geometry", chapter 3).
void MonotoneMesher::cut_ears(std::span<const MonotoneCorner> corners) {
    uncut_.assign(1, corners.front().point);
    bool on_floor = true;  // Where all but the first of the uncut corners lie.
    for (const MonotoneCorner& corner : corners.subspan(1)) {
        const auto ear_at = [&](std::size_t later) {
            return on_floor ? Triangle{uncut_[later - 1], uncut_[later], corner.point}
                            : Triangle{uncut_[later], uncut_[later - 1], corner.point};
        };
        if (corner.on_floor != on_floor || &corner == &corners.back()) {
            for (std::size_t later = 1; later < uncut_.size(); ++later) triangles_.push_back(ear_at(later));
            uncut_.erase(uncut_.begin(), uncut_.end() - 1);
            on_floor = corner.on_floor;
        }
        for (; uncut_.size() > 1; uncut_.pop_back()) {
            const Triangle ear = ear_at(uncut_.size() - 1);
            if (orientation(points_[ear[0]], points_[ear[1]], points_[ear[2]]) <= 0) break;
            triangles_.push_back(ear);
        }
        uncut_.push_back(corner.point);
    }
}

}  // namespace splinebake
