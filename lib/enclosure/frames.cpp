#include "enclosure/frames.hpp"

#include <map>
#include <set>

#include "enclosure/faces.hpp"

namespace splinebake {
namespace {

std::uint32_t ring_near(const Faces& faces, GridPoint point) {
    const std::optional<Edge> edge = faces.tree().nearest(as_vec2(point));
    return edge ? faces.region().ring_of(edge->from_index) : no_ring;
}

/// The outlines of `others` that have over half the area of a connected set of arena lines in their holes.
std::set<std::uint32_t> outlines_round(const Faces& arenas, const Faces& others, Grid grid) {
    std::map<std::uint32_t, double> wholes;
    for (std::uint32_t ring = 0; ring < arenas.region().size(); ++ring)
        wholes[arenas.outermost(ring)] += signed_area(arenas.region()[ring]);

    Rings rings = arenas.region();
    rings.append(others.region(), true);
    const Faces uncovered(polygon_boolean(rings, Inside::positive, grid));
    // For an arena and a face of the others, the area of the one that lies in the other.
    std::map<std::pair<std::uint32_t, std::uint32_t>, double> shares;
    for (std::uint32_t ring = 0; ring < uncovered.region().size(); ++ring) {
        const std::span<const GridPoint> points = uncovered.region()[ring];
        std::uint32_t face = others.at(points[0]);
        if (face == Faces::solid) face = others.beside(ring_near(others, points[0]));
        if (Faces::is_bounded(face))
            shares[{arenas.outermost(ring_near(arenas, points[0])), face}] += signed_area(points);
    }

    std::set<std::uint32_t> outlines;
    std::map<std::pair<std::uint32_t, std::uint32_t>, double> outermost_shares;
    for (const auto& [key, area] : shares) {
        outermost_shares[{key.first, others.outermost(key.second)}] += area;
        if (2 * area <= wholes[key.first]) continue;
        for (std::uint32_t hole = key.second; hole != no_ring && outlines.insert(others.parent(hole)).second;)
            hole = others.parent(others.parent(hole));
    }
    for (const auto& [key, area] : outermost_shares) {
        if (2 * area > wholes[key.first]) outlines.insert(key.second);
    }
    return outlines;
}

/// Marks the walls on the outlines that surround an arena and lie within none. Returns whether there were any.
bool peel_frames(const Footprints& footprints, const Faces& arenas, std::vector<bool>& is_frame) {
    const Footprints candidates = footprints.rebuilt([&](std::uint32_t wall) {
        return footprints.walls[wall].role == Role::wall && !is_frame[wall]
                   ? footprints.rings_of(footprints.walls[wall])
                   : Rings{};
    });
    const Faces others(polygon_boolean(candidates.rings, Inside::positive, footprints.grid));
    std::vector<GridBox> arena_boxes;
    for (std::uint32_t ring = 0; ring < arenas.region().size(); ++ring) {
        if (arenas.beside(ring) == Faces::outside) arena_boxes.push_back(GridBox::around(arenas.region()[ring]));
    }
    Owners owners(candidates);
    bool found = false;
    for (const std::uint32_t frame : outlines_round(arenas, others, footprints.grid)) {
        const GridBox box = GridBox::around(others.region()[frame]);
        const auto holds_frame = [&](const GridBox& arena) {
            return arena.contains(box.low) && arena.contains(box.high);
        };
        if (std::any_of(arena_boxes.begin(), arena_boxes.end(), holds_frame)) continue;
        GridPoint previous = others.region()[frame].back();
        for (const GridPoint point : others.region()[frame]) {
            is_frame[owners.at((as_vec2(previous) + as_vec2(point)) / 2)] = found = true;
            previous = point;
        }
    }
    return found;
}

}  // namespace

std::optional<Rings> union_without_frames(const Footprints& footprints) {
    if (!footprints.has(Role::arena) || !footprints.has(Role::wall)) return std::nullopt;
    const auto unite = [&](auto keep) {
        return polygon_boolean(footprints.rings_where(keep), Inside::positive, footprints.grid);
    };
    const Faces arenas(unite([&](std::uint32_t wall) { return footprints.walls[wall].role == Role::arena; }));
    std::vector<bool> is_frame(footprints.walls.size());
    bool any = false;
    while (peel_frames(footprints, arenas, is_frame)) any = true;
    return any ? std::optional(unite([&](std::uint32_t wall) { return !is_frame[wall]; })) : std::nullopt;
}

}  // namespace splinebake
