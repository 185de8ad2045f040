#include "collide/walls.hpp"

#include "enclosure/relief.hpp"
#include "polygon/region.hpp"
#include "threads/parallel.hpp"

namespace splinebake {
namespace {

void add_relief(const Solid& solid, const Figure& figure, Grid grid, Wall& wall) {
    const Course& course = wall.item->course;
    const Box heights = bounds(solid.mesh).heights;
    const Box line = z_range(course.path);
    wall.heights = {wall.z + heights.low.x, wall.z + heights.high.x};
    const Box section = section_box(course, figure);
    const double side = std::max(-section.low.x, section.high.x);
    // A tilt lifts one side, but never past the mesh's own bounds.
    const double lean = has_tilt(course.path) ? side : 0;
    const Heights round_line{std::max(section.low.y - lean, std::min(section.low.y, heights.low.x - line.low.x)),
                             std::min(section.high.y + lean, std::max(section.high.y, heights.high.x - line.high.x))};
    wall.relief = std::make_shared<Relief>(wall, grid, round_line,
                                           1.5 * side * (wall.to_level * course.transform.inverse()).largest_stretch());
}

const Figure& solid_figure(const Item& item) {
    return item.solid->figure;  // NOLINT(bugprone-unchecked-optional-access): it has a volume.
}

Wall placed_line(const Plan& plan, const Mould& mould, const Part& part) {
    const Item& item = *mould.item;
    return {.role = item.role,
            .item = &item,
            .instance = plan.groups.enclosing_instance(part.group),
            .to_level = plan.groups.placement(part.group) * item.course.transform,
            .has_area = solid_figure(item).area != Area::none,
            .depth = solid_figure(item).span.size(),
            .path = &mould.path(),
            .clip = mould.cuts.clip,
            .z = plan.groups.z(part.group)};
}

Wall describe_wall(const Plan& plan, const Mould& mould, const Part& part, const Volume& volume, Grid grid) {
    const Figure& figure = solid_figure(*mould.item);
    const Transform placement = plan.groups.placement(part.group);
    Wall wall = placed_line(plan, mould, part);
    wall.centres = centres_of(mould);
    if (const auto* prism = std::get_if<Prism>(&volume)) {
        wall.heights = prism->span.raised(wall.z);
    } else {
        add_relief(std::get<Solid>(volume), figure, grid, wall);
    }
    for (CentreLine& centre : wall.centres) {
        for (Vec2& point : centre.points) point = part.to_level.point(point);
    }
    if (!figure.nib) return wall;

    const Box widths = width_range(mould.path());
    if (has_polygon(figure)) {
        const Box section = section_box(mould.item->course, figure);
        wall.lift = std::max(0.0, section.low.y);
        wall.widest_stroke = section.size().x * placement.largest_stretch();
        wall.stroke_width = section.size().x * placement.smallest_stretch() * widths.low.x / widths.high.x;
        return wall;
    }
    const Transform& stretch = figure.nib->in_metres ? placement : wall.to_level;
    wall.stroke_width = figure.nib->width * widths.low.x * stretch.smallest_stretch();
    wall.widest_stroke = figure.nib->width * widths.high.x * stretch.largest_stretch();
    return wall;
}

}  // namespace

Floors floors_of(const Plan& plan, const Layout& layout, const Solids& solids) {
    std::vector<Wall> lines;
    std::vector<Floors::Facet> facets;
    for (std::size_t index = 0; index < layout.parts.size() && plan.plane == Plane::xz; ++index) {
        if (solids.uses[index].kind != Solids::Kind::floor) continue;
        const Part& part = layout.parts[index];
        const auto floor = static_cast<std::uint32_t>(lines.size());
        const double z = lines.emplace_back(placed_line(plan, layout.moulds[part.mould], part)).z;
        const auto add = [&](const auto& triangles, auto place_of) {
            for (const Triangle& triangle : triangles) {
                Floors::Facet facet{{place_of(triangle[0]), place_of(triangle[1]), place_of(triangle[2])}, floor};
                for (Vec3& corner : facet.corners) corner = with_z(part.to_level.point(corner.xy()), corner.z + z);
                if (normalized(cross(facet.corners[1] - facet.corners[0], facet.corners[2] - facet.corners[0])).z > 0.1)
                    facets.push_back(facet);
            }
        };
        if (const auto* prism = std::get_if<Prism>(&solids.of_part(index))) {
            add(prism->sheet.triangles, [&](std::uint32_t point) {
                return with_z(prism->sheet.grid.metres(prism->sheet.outline.points[point]), prism->span.top);
            });
        } else {
            const TriangleMesh& mesh = std::get<Solid>(solids.of_part(index)).mesh;
            add(mesh.triangles, [&](std::uint32_t point) { return as_vec3(mesh.positions[point]); });
        }
    }
    return {std::move(lines), std::move(facets)};
}

Walls::Walls(const Plan& plan, const Layout& layout, Solids& solids, bool wants_pieces, bool must_be_enclosed)
    : layout_(layout),
      solids_(solids),
      wants_pieces_(wants_pieces),
      described_{.grid = solids.grid(layout), .must_be_enclosed = must_be_enclosed} {
    std::vector<bool> is_wall(solids.volumes.size());
    for (std::uint32_t part = 0; part < solids.uses.size(); ++part) {
        if (!solids.uses[part].is_wall()) continue;
        is_wall[solids.uses[part].volume] = true;
        parts_.push_back(part);
    }
    parallel_ranges(is_wall.size(), 256, [&](std::size_t first, std::size_t end) {
        for (std::size_t index = first; index < end; ++index) {
            if (auto* solid = std::get_if<Solid>(&solids.volumes[index]); solid != nullptr && is_wall[index])
                solid->footprint = footprint_of(*solid);
        }
    });
    described_.walls.resize(parts_.size());
    parallel_ranges(parts_.size(), 256, [&](std::size_t first, std::size_t end) {
        for (std::size_t wall = first; wall < end; ++wall) {
            const Part& part = layout.parts[parts_[wall]];
            described_.walls[wall] =
                describe_wall(plan, layout.moulds[part.mould], part, solids.of_part(parts_[wall]), described_.grid);
        }
    });
}

const Volume& Walls::volume_of(std::uint32_t wall) const {
    const auto patched = patched_.find(wall);
    return patched != patched_.end() ? patched->second : solids_.of_part(parts_[wall]);
}

Footprints Walls::footprints() const {
    std::size_t point_count = 0;
    for (std::uint32_t wall = 0; wall < parts_.size(); ++wall)
        point_count += known_footprint(volume_of(wall))->outline.points.size();
    refuse_many_points(point_count);

    Footprints footprints = described_;
    footprints.rings.points.reserve(point_count);
    for (std::uint32_t wall = 0; wall < parts_.size(); ++wall) {
        const Sheet& sheet = *known_footprint(volume_of(wall));
        footprints.walls[wall].first_ring = static_cast<std::uint32_t>(footprints.rings.size());
        add_moved(sheet.outline, sheet.grid, layout_.parts[parts_[wall]].to_level, footprints.grid, footprints.rings);
        footprints.walls[wall].end_ring = static_cast<std::uint32_t>(footprints.rings.size());
    }
    return footprints;
}

void Walls::patch(std::uint32_t wall, const Rings& patches, Grid patch_grid) {
    if (patches.empty()) return;
    const Sheet& sheet = *known_footprint(volume_of(wall));
    const Transform to_mould = layout_.parts[parts_[wall]].to_level.inverse();
    // A bridge can reach further than the mould's grid does.
    const Grid grid = sheet.grid.coarser(Grid::reaching(to_mould.box(bounds(patches, patch_grid)).reach() / 1.9));
    Rings rings, moved;
    add_moved(sheet.outline, sheet.grid, {}, grid, rings);
    add_moved(patches, patch_grid, to_mould, grid, moved);
    rings.append(moved);
    Sheet footprint = mesh_region(polygon_boolean(rings, Inside::positive, grid), grid);
    if (const auto* prism = std::get_if<Prism>(&volume_of(wall))) {
        patched_[wall] = Prism{std::move(footprint), prism->span};
        return;
    }
    Solid solid = patched_sweep(wall, mesh_region(polygon_boolean(moved, Inside::positive, grid), grid));
    solid.footprint = std::move(footprint);
    patched_[wall] = std::move(solid);
}

/// With a shell of its own for the patches, at the heights that the wall has there.
Solid Walls::patched_sweep(std::uint32_t wall, const Sheet& patches) const {
    const Relief& relief = *described_.walls[wall].relief;
    std::vector<float> heights;
    for (const GridPoint point : patches.outline.points) {
        const Vec2 place = layout_.parts[parts_[wall]].to_level.point(patches.grid.metres(point));
        heights.push_back(static_cast<float>(relief.line_z(described_.grid.steps(place)) - described_.walls[wall].z));
    }
    SolidBuilder builder(patches.grid, wants_pieces_);
    builder.add(std::get<Solid>(volume_of(wall)));
    builder.add_slab(patches, heights, relief.round_line().bottom, relief.round_line().top);
    return builder.finish();
}

void Walls::store_patches() {
    for (auto& [wall, volume] : std::exchange(patched_, {})) {
        std::uint32_t& index = solids_.uses[parts_[wall]].volume;
        if (index < layout_.moulds.size() && layout_.moulds[index].uses > 1) {
            index = static_cast<std::uint32_t>(solids_.volumes.size());
            solids_.volumes.emplace_back();
        }
        solids_.volumes[index] = std::move(volume);
    }
}

}  // namespace splinebake
