#include "enclosure/doors.hpp"

#include <numeric>

#include "enclosure/bridges.hpp"
#include "polygon/region.hpp"
#include "polygon/snap_round.hpp"

namespace splinebake {
namespace {

Rings rings_on(Grid grid, const Loops& loops) {
    Rings rings;
    for (const std::vector<Vec2>& loop : loops) {
        for (const Vec2 point : loop) rings.add(grid.snap(point));
        rings.close_ring();
    }
    return rings;
}

/// Shuts the gaps that would be shut if the doors were walls. The patches are parts of the doors.
void bridge_doors(const Rings& walls, Grid grid, std::vector<Rings>& doors) {
    Footprints only_doors{grid};
    const auto add = [](Footprints& footprints, const Rings& rings) {
        const auto first = static_cast<std::uint32_t>(footprints.rings.size());
        footprints.rings.append(rings);
        footprints.walls.push_back(
            {.first_ring = first, .end_ring = static_cast<std::uint32_t>(footprints.rings.size())});
    };
    for (const Rings& door : doors) add(only_doors, door);
    Footprints all = only_doors;
    add(all, walls);
    Owners owners(only_doors);
    for (const auto& [wall, patches] : find_seam_bridges(all, WallUnion(all), default_snap)) {
        for (std::size_t ring = 0; ring < patches.size(); ++ring) {
            const Vec2 middle = Grid{}.metres(GridBox::around(patches[ring])).centre();
            if (const std::optional<Edge> edge = owners.tree().nearest(middle, default_snap / grid.step() + 2))
                doors[only_doors.wall_of_point(edge->from_index)].add_ring(patches[ring]);
        }
    }
    for (Rings& door : doors) door = polygon_boolean(door, Inside::positive, grid);
}

/// A door may cover another's gap until it opens. So those that overlap are also bridged apart, in a few rounds.
void bridge_overlapping_doors(const Rings& walls, Grid grid, std::vector<Rings>& doors) {
    constexpr int most_rounds = 8;
    std::vector<Box> boxes;
    boxes.reserve(doors.size());
    for (const Rings& door : doors)
        boxes.push_back(door.size() == 0 ? Box{} : grid.metres(GridBox::around(door.points)).grown(default_snap));
    const auto overlaps_any = [&](std::size_t door, std::span<const std::size_t> others) {
        return std::ranges::any_of(
            others, [&](std::size_t other) { return other != door && boxes[door].overlaps(boxes[other]); });
    };
    std::vector<std::size_t> all(doors.size()), left;
    std::iota(all.begin(), all.end(), 0);
    std::ranges::copy_if(all, std::back_inserter(left), [&](std::size_t door) { return overlaps_any(door, all); });
    for (int round = 0; round < most_rounds && !left.empty(); ++round) {
        std::vector<std::size_t> chosen, later;
        for (const std::size_t door : left) (overlaps_any(door, chosen) ? later : chosen).push_back(door);
        std::vector<Rings> apart;
        apart.reserve(chosen.size());
        for (const std::size_t door : chosen) apart.push_back(std::move(doors[door]));
        bridge_doors(walls, grid, apart);
        for (std::size_t i = 0; i < chosen.size(); ++i) doors[chosen[i]] = std::move(apart[i]);
        left = std::move(later);
    }
}

}  // namespace

void fit_doors(Outline& outline, std::vector<Loops>& doors) {
    std::vector<Loops*> lists{&outline.walls, &outline.play_area};
    for (Loops& door : doors) lists.push_back(&door);
    Box box;
    for (const Loops* loops : lists) {
        for (const std::vector<Vec2>& loop : *loops) {
            for (const Vec2 point : loop) box.add(point);
        }
    }
    if (doors.empty() || box.empty()) return;
    const Grid grid = Grid::reaching(box.reach());
    std::vector<Rings> regions;
    regions.reserve(doors.size());
    for (const Loops& door : doors) regions.push_back(polygon_boolean(rings_on(grid, door), Inside::positive, grid));
    Rings all = rings_on(grid, outline.walls);
    bridge_overlapping_doors(all, grid, regions);
    bridge_doors(all, grid, regions);

    regions.insert(regions.begin(), rings_on(grid, outline.play_area));
    std::vector<std::size_t> ends{all.size()};
    for (const Rings& region : regions) {
        all.append(region);
        ends.push_back(all.size());
    }
    const Rings met = snap_round(all).rings;
    for (std::size_t list = 0, ring = 0; list < lists.size(); ++list) {
        for (lists[list]->clear(); ring < ends[list]; ++ring) {
            std::vector<Vec2>& loop = lists[list]->emplace_back();
            for (const GridPoint point : met[ring]) loop.push_back(grid.metres(point));
        }
    }
}

}  // namespace splinebake
