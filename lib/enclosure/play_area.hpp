#pragma once

#include <memory>

#include "enclosure/faces.hpp"
#include "enclosure/footprints.hpp"

namespace splinebake {

/// A level's 2D data. Free space lies to the right of every edge, and no two edges touch.
struct PlayArea {
    Grid grid;
    Rings walls;                    ///< The union of all colliders.
    std::vector<bool> bounds_play;  ///< For each ring of `walls`.
    double area = 0;
    std::size_t regions = 0, holes = 0;
    std::vector<Vec2> seeds;    ///< A point in each region, in metres.
    bool has_all_walls = true;  ///< False if `walls` lacks colliders at another height than the arena.
    Rings remnants;             ///< What does count of the colliders that are left out in places.

    Rings loops() const;
};

/// The face that a spawn is in. Over a wall, that is the nearest face.
std::uint32_t face_of_spawn(const Faces& faces, Vec2 steps);
/// Whether a face is bounded, and more than a crack between two walls.
bool is_room(const Faces& faces, std::uint32_t face, Grid grid);
/// Decides which free space is in play.
class Enclosure {
public:
    /// `walls` is the union of the footprints. Both must outlive this.
    Enclosure(const Footprints& footprints, const Faces& walls, std::span<const Marker> markers);

    const Footprints& footprints() const { return footprints_; }
    const Faces& walls() const { return walls_; }
    /// The walls that can seal: all but a frame drawn round the arena, or a wall that only passes over the others.
    const Faces& seal() const { return seal_ ? *seal_ : walls_; }
    const std::vector<const Marker*>& spawns() const { return spawns_; }
    bool is_in_play(std::uint32_t face) const { return Faces::is_bounded(face) && in_play_[face]; }
    bool is_empty() const { return std::find(in_play_.begin(), in_play_.end(), true) == in_play_.end(); }
    PlayArea play_area() const;

private:
    const Footprints& footprints_;
    const Faces& walls_;
    std::unique_ptr<Faces> seal_;
    std::vector<const Marker*> spawns_;
    std::vector<bool> in_play_;
};

}  // namespace splinebake
