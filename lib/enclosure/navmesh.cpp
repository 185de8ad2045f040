#include "enclosure/navmesh.hpp"

#include "polygon/region.hpp"

namespace splinebake {
namespace {

/// Metres between an open level's walls and the rim of its mesh.
constexpr double open_margin = 1;
/// Tangents whose normals have this dot product meet 1% of the radius beyond the arc.
constexpr double widest_arc_step = 0.9607;

/// Shifts loops to their left. Where the shifted ones still wind positively, no edge is nearer than the shift.
class Insetter {
public:
    explicit Insetter(double steps) : steps_(steps) {}

    void add(std::span<const GridPoint> ring) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Vec2 corner = as_vec2(ring[i]);
            const Vec2 in = corner - as_vec2(ring[(i + ring.size() - 1) % ring.size()]);
            const Vec2 out = as_vec2(ring[(i + 1) % ring.size()]) - corner;
            const Vec2 before = left_normal(in), after = left_normal(out);
            const double sine = cross(before, after);
            if (cross(in, out) <= 0) {
                add_arc(corner, before, after);
            } else if (dot(in, out) > 0 && 2 * steps_ * sine < std::min(length(in), length(out))) {
                add_mitre(corner, before, after);
            } else {
                // Going by the corner keeps the winding right, however short the two edges are.
                for (const Vec2 normal : {before, Vec2{}, after}) rings.add(Grid::nearest(corner + normal * steps_));
            }
        }
        rings.close_ring();
    }

    Rings rings;

private:
    static Vec2 left_normal(Vec2 along) { return normalized({-along.y, along.x}); }

    void add_mitre(Vec2 corner, Vec2 before, Vec2 after) {
        rings.add(Grid::nearest(corner + (before + after) * (steps_ / (1 + dot(before, after)))));
    }

    void add_arc(Vec2 corner, Vec2 before, Vec2 after) {
        if (dot(before, after) >= widest_arc_step) return add_mitre(corner, before, after);
        const Vec2 middle = dot(before, after) > 0 ? normalized(before + after) : left_normal(after - before);
        add_arc(corner, before, middle);
        add_arc(corner, middle, after);
    }

    double steps_;
};

}  // namespace

Sheet make_navmesh(const PlayArea& play_area, double radius) {
    const bool is_open = play_area.regions == 0;
    const Rings walls = is_open ? play_area.walls : play_area.loops();
    if (walls.empty()) return {};
    const Box box = bounds(walls, play_area.grid);
    if (!is_open && 2 * radius >= std::min(box.size().x, box.size().y)) return {};
    const Box frame = box.grown(radius + (is_open ? open_margin : 0));
    const Grid grid = play_area.grid.coarser(Grid::reaching(frame.reach() / 1.9));

    Rings moved, free;
    add_moved(walls, play_area.grid, {}, grid, moved);
    free.append(moved, true);
    if (radius > 0) {
        // Each rounding to the grid may move an edge by a step.
        Insetter insetter(radius / grid.step() + 3);
        for (std::size_t ring = 0; ring < free.size(); ++ring) insetter.add(free[ring]);
        free = std::move(insetter.rings);
    }
    if (is_open) free.add_box({grid.snap(frame.low), grid.snap(frame.high)});
    return mesh_region(polygon_boolean(free, Inside::positive, grid), grid);
}

}  // namespace splinebake
