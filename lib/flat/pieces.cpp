#include "flat/pieces.hpp"

#include "collide/members.hpp"
#include "flat/sturdy.hpp"
#include "geometry/box_tree.hpp"
#include "polygon/convex.hpp"
#include "polygon/region.hpp"

namespace splinebake::flat {
namespace {

/// The part of a shape that is of one substance.
struct Patch {
    const Item* item = nullptr;  ///< The first of them.
    std::size_t members = 0;
    Rings region;
};

/// An engine takes one friction for each piece, so no piece may span two. Where lines overlap, the later has the
/// surface.
std::vector<Patch> patches_of(const Footprints& footprints, const Rings& whole) {
    std::map<std::pair<PhysicsMaterial, double>, std::size_t> numbers;
    std::vector<Patch> patches;
    std::vector<std::size_t> patch_of;
    for (const Wall& wall : footprints.walls) {
        const Properties& properties = wall.item->properties;
        patch_of.push_back(
            numbers.try_emplace({physics_of(properties), density_of(properties)}, numbers.size()).first->second);
        if (patch_of.back() == patches.size()) patches.push_back({wall.item});
        ++patches[patch_of.back()].members;
    }
    Patch& commonest = *std::ranges::max_element(patches, {}, &Patch::members);
    commonest.region = whole;
    if (patches.size() == 1) return patches;

    const Grid grid = footprints.grid;
    // The margin swallows what pokes through where two lines follow one curve.
    std::vector<std::optional<Rings>> grown(footprints.walls.size());
    const auto grown_of = [&](std::size_t wall) -> const Rings& {
        if (std::optional<Rings>& known = grown[wall]) return *known;
        const Rings own = footprints.rings_of(footprints.walls[wall]);
        Rings rings = own;
        add_borders(own, same_surface / grid.step(), rings);
        return grown[wall].emplace(polygon_boolean(rings, Inside::positive, grid));
    };
    const std::vector<Box> boxes = boxes_of(footprints);
    const BoxTree tree(boxes);
    for (std::size_t wall = 0; wall < boxes.size(); ++wall) {
        Patch& patch = patches[patch_of[wall]];
        if (&patch == &commonest) continue;
        Rings rings = footprints.rings_of(footprints.walls[wall]);
        Rings later;
        bool lies_on_another = false;
        tree.for_each_in(boxes[wall].grown(same_surface), [&](std::uint32_t other) {
            if (patch_of[other] != patch_of[wall] && other > wall) later.append(grown_of(other));
            if (other != wall) rings.append(footprints.rings_of(footprints.walls[other]));
            lies_on_another = lies_on_another || other != wall;
            return true;
        });
        if (lies_on_another) {
            rings = polygon_boolean(rings, Inside::positive, grid);
            rings.append(grown_of(wall));
            rings = polygon_boolean(rings, Inside::twice, grid);
            rings.append(later, true);
            rings = polygon_boolean(rings, Inside::positive, grid);
        }
        patch.region.append(rings);
        commonest.region.append(grown_of(wall), true);
        if (!later.empty()) {
            // What a later line took back from this one must not be lost to both.
            Rings back = polygon_boolean(later, Inside::positive, grid);
            back.append(grown_of(wall));
            commonest.region.append(polygon_boolean(back, Inside::twice, grid));
        }
    }
    for (Patch& patch : patches) patch.region = polygon_boolean(patch.region, Inside::positive, grid);
    return patches;
}

void add_mass(const Mass& part, Mass& whole) {
    const double kilograms = whole.kilograms + part.kilograms;
    if (!(kilograms > 0)) return;
    const Vec2 apart = part.centre - whole.centre;
    whole = {kilograms, whole.centre + apart * (part.kilograms / kilograms),
             whole.inertia + part.inertia + dot(apart, apart) * whole.kilograms * part.kilograms / kilograms};
}

Loops in_metres(const Rings& rings, Grid grid) {
    Loops loops(rings.size());
    for (std::size_t ring = 0; ring < rings.size(); ++ring) {
        loops[ring].reserve(rings[ring].size());
        for (const GridPoint point : rings[ring]) loops[ring].push_back(grid.metres(point));
    }
    return loops;
}

}  // namespace

std::vector<Box> boxes_of(const Footprints& footprints) {
    std::vector<Box> boxes(footprints.walls.size(), Box{{}, {}});
    for (std::size_t index = 0; index < boxes.size(); ++index) {
        const Wall& wall = footprints.walls[index];
        if (wall.first_ring < wall.end_ring)
            boxes[index] = footprints.grid.metres(GridBox::around(footprints.points_of(wall)));
    }
    return boxes;
}

Mass mass_of(const Loops& loops, double density) {
    if (loops.empty()) return {};
    const Vec2 origin = loops[0][0];
    double area = 0;
    double second_moment = 0;
    Vec2 moment;
    for (const std::vector<Vec2>& loop : loops) {
        for (std::size_t edge = 0; edge < loop.size(); ++edge) {
            const Vec2 a = loop[edge] - origin;
            const Vec2 b = loop[(edge + 1) % loop.size()] - origin;
            const double fan = cross(a, b) / 2;
            area += fan;
            moment = moment + (a + b) * (fan / 3);
            second_moment += fan * (dot(a, a) + dot(a, b) + dot(b, b)) / 6;
        }
    }
    if (!(area > 0)) return {};
    return {area * density, origin + moment / area, (second_moment - dot(moment, moment) / area) * density};
}

void add_pieces(const Plan& plan, const Footprints& footprints, std::size_t most_corners, Shape& shape) {
    const Grid grid = footprints.grid;
    Rings whole;
    for (const std::vector<Vec2>& loop : shape.loops) {
        for (const Vec2 point : loop) whole.add(grid.snap(point));
        whole.close_ring();
    }
    const EdgeTree tree(whole);
    for (const Patch& patch : patches_of(footprints, whole)) {
        add_mass(mass_of(in_metres(patch.region, grid), density_of(patch.item->properties)), shape.mass);
        const Rings pieces = convex_pieces(patch.region.points, triangulate(patch.region), most_corners);
        for (std::vector<Vec2>& piece : in_metres(made_sturdy(pieces, tree, grid, most_corners), grid))
            shape.convex.push_back(std::move(piece));
        shape.convex_surfaces.resize(shape.convex.size(), static_cast<std::uint32_t>(patch.item - plan.items.data()));
    }
}

}  // namespace splinebake::flat
