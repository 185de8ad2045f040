#include "enclosure/play_area.hpp"

#include "enclosure/frames.hpp"
#include "enclosure/heights.hpp"
#include "polygon/hull.hpp"

namespace splinebake {

namespace {

/// By convex hulls, so that a star is as much of an enclosure as a square.
bool rooms_are_most_of(const Rings& walls, const std::vector<bool>& is_room) {
    Rings rooms, whole;
    for (std::size_t ring = 0; ring < walls.size(); ++ring) {
        if (is_room[ring]) add_hull({walls[ring].begin(), walls[ring].end()}, rooms);
    }
    if (!rooms.empty()) add_hull(walls.points, whole);
    return 2 * signed_area(rooms) > signed_area(whole);
}

}  // namespace

std::uint32_t face_of_spawn(const Faces& faces, Vec2 steps) {
    const std::uint32_t face = faces.at(Grid::nearest(steps));
    const std::optional<Edge> edge = face == Faces::solid ? faces.tree().nearest(steps) : std::nullopt;
    return edge ? faces.beside(*edge) : face;
}

bool is_room(const Faces& faces, std::uint32_t face, Grid grid) {
    return Faces::is_bounded(face) && faces.is_hole(face) && !faces.is_crack(face, default_tolerance / grid.step());
}

Rings PlayArea::loops() const {
    Rings rings;
    for (std::size_t ring = 0; ring < walls.size(); ++ring) {
        if (bounds_play[ring]) rings.add_ring(walls[ring]);
    }
    return rings;
}

Enclosure::Enclosure(const Footprints& footprints, const Faces& walls, std::span<const Marker> markers)
    : footprints_(footprints), walls_(walls), in_play_(walls.region().size()) {
    std::vector<Vec2> places;
    for (const Marker& marker : markers) {
        if (!marker.is_spawn()) continue;
        spawns_.push_back(&marker);
        places.push_back(footprints.grid.steps(marker.position));
    }
    if (std::optional<Rings> sealing =
            footprints.has(Role::arena) ? union_without_frames(footprints) : union_by_height(footprints, places))
        seal_ = std::make_unique<Faces>(std::move(*sealing));

    for (const Vec2 place : places) {
        const std::uint32_t face = face_of_spawn(walls, place);
        if (Faces::is_bounded(face) && Faces::is_bounded(face_of_spawn(seal(), place))) in_play_[face] = true;
    }
    for (std::uint32_t ring = 0; ring < in_play_.size() && spawns_.empty(); ++ring) {
        if (!is_room(walls, ring, footprints.grid)) continue;
        const std::uint32_t face = seal_ ? seal_->at(Grid::nearest(walls.inner_point(ring))) : ring;
        in_play_[ring] = Faces::is_bounded(face) && seal().depth(face) % 2 == 1;
    }
    if (spawns_.empty() && !footprints.must_be_enclosed && !rooms_are_most_of(walls.region(), in_play_))
        in_play_.assign(in_play_.size(), false);
}

PlayArea Enclosure::play_area() const {
    const Grid grid = footprints_.grid;
    PlayArea result{grid, walls_.region()};
    for (const Wall& wall : footprints_.walls) {
        if (!wall.is_left_out) continue;
        result.has_all_walls = false;
        result.remnants.append(footprints_.rings_of(wall));
    }

    for (std::uint32_t ring = 0; ring < in_play_.size(); ++ring) {
        result.bounds_play.push_back(is_in_play(walls_.beside(ring)));
        if (!result.bounds_play.back()) continue;
        ++(walls_.is_hole(ring) ? result.regions : result.holes);
        if (!walls_.is_hole(ring)) continue;
        result.area += walls_.area(ring) * grid.step() * grid.step();
        result.seeds.push_back(grid.metres(Grid::nearest(walls_.inner_point(ring))));
    }
    return result;
}

}  // namespace splinebake
