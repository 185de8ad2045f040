#include "enclosure/play_area.hpp"

#include <map>
#include <set>

namespace splinebake {
namespace {

constexpr std::size_t outline_probes = 31;

/// The outermost ring of `others` that has most of an arena's outline in its holes, if any.
std::uint32_t ring_round(std::span<const GridPoint> outline, const Faces& others) {
    std::map<std::uint32_t, std::size_t> votes;
    for (std::size_t probe = 0; probe < outline_probes; ++probe) {
        const std::uint32_t face = others.at(outline[probe * outline.size() / outline_probes]);
        if (Faces::is_bounded(face) && 2 * ++votes[others.outermost(face)] > outline_probes)
            return others.outermost(face);
    }
    return no_ring;
}

/// Marks the outermost walls that surround an arena and lie within none. Returns whether there were any.
bool peel_frames(const Footprints& footprints, const Faces& arenas, std::vector<bool>& is_frame) {
    Footprints candidates{footprints.grid};
    std::vector<std::uint32_t> source;
    for (std::uint32_t wall = 0; wall < footprints.walls.size(); ++wall) {
        if (footprints.walls[wall].role != Role::wall || is_frame[wall]) continue;
        candidates.rings.append(footprints.rings_of(footprints.walls[wall]));
        candidates.walls.push_back({.end_ring = static_cast<std::uint32_t>(candidates.rings.size())});
        source.push_back(wall);
    }
    const Faces others(resolve(candidates.rings, Inside::positive, footprints.grid));
    std::set<std::uint32_t> frames;
    std::vector<GridBox> arena_boxes;
    for (std::uint32_t ring = 0; ring < arenas.region().size(); ++ring) {
        if (arenas.beside(ring) != Faces::outside) continue;
        arena_boxes.push_back(GridBox::around(arenas.region()[ring]));
        frames.insert(ring_round(arenas.region()[ring], others));
    }
    frames.erase(no_ring);
    std::erase_if(frames, [&](std::uint32_t frame) {
        const GridBox box = GridBox::around(others.region()[frame]);
        return std::any_of(arena_boxes.begin(), arena_boxes.end(),
                           [&](const GridBox& arena) { return arena.contains(box.low) && arena.contains(box.high); });
    });
    Owners owners(candidates);
    for (const std::uint32_t frame : frames) {
        GridPoint previous = others.region()[frame].back();
        for (const GridPoint point : others.region()[frame]) {
            is_frame[source[owners.at((as_vec2(previous) + as_vec2(point)) / 2)]] = true;
            previous = point;
        }
    }
    return !frames.empty();
}

std::unique_ptr<Faces> without_frames(const Footprints& footprints) {
    if (!footprints.has(Role::arena) || !footprints.has(Role::wall)) return nullptr;
    const auto unite = [&](auto keep) {
        return resolve(footprints.rings_where(keep), Inside::positive, footprints.grid);
    };
    const Faces arenas(unite([&](std::uint32_t wall) { return footprints.walls[wall].role == Role::arena; }));
    std::vector<bool> is_frame(footprints.walls.size());
    bool any = false;
    while (peel_frames(footprints, arenas, is_frame)) any = true;
    return any ? std::make_unique<Faces>(unite([&](std::uint32_t wall) { return !is_frame[wall]; })) : nullptr;
}

}  // namespace

Rings PlayArea::loops() const {
    Rings rings;
    for (std::size_t ring = 0; ring < walls.size(); ++ring) {
        if (bounds_play[ring]) rings.add_ring(walls[ring]);
    }
    return rings;
}

Enclosure::Enclosure(const Footprints& footprints, const Faces& walls, std::span<const Marker> markers)
    : footprints_(footprints), walls_(walls), unframed_(without_frames(footprints)), in_play_(walls.region().size()) {
    for (const Marker& marker : markers) {
        if (!marker.is_spawn()) continue;
        spawns_.push_back(&marker);
        const GridPoint point = footprints.grid.snap(marker.position);
        const std::uint32_t face = walls.at(point);
        if (Faces::is_bounded(face) && Faces::is_bounded(seal().at(point))) in_play_[face] = true;
    }
    for (std::uint32_t ring = 0; ring < in_play_.size() && spawns_.empty(); ++ring) {
        if (!walls.is_hole(ring)) continue;
        // A crack between two walls that are bridged at both ends is no room.
        if (2 * walls.area(ring) * footprints.grid.step() < default_tolerance * perimeter(walls.region()[ring]))
            continue;
        const std::uint32_t face = unframed_ ? unframed_->at(Grid::nearest(walls.inner_point(ring))) : ring;
        in_play_[ring] = Faces::is_bounded(face) && seal().depth(face) % 2 == 1;
    }
}

PlayArea Enclosure::play_area() const {
    const Grid grid = footprints_.grid;
    PlayArea result{grid, walls_.region()};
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
