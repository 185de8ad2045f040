#include "collide/volumes.hpp"

#include "mesh/cutting.hpp"
#include "mesh/geometry.hpp"
#include "polygon/region.hpp"
#include "shape/placed_model.hpp"

namespace splinebake {
namespace {

/// A section may lie wholly to one side of its line.
std::vector<CentreLine> middles_of(const Mould& mould, const Figure& figure) {
    const std::optional<Sweep> sweep = sweep_of(mould, figure, {});
    std::vector<CentreLine> centres;
    for (const Tubes& tubes : sweep ? std::span(sweep->runs) : std::span<const Tubes>{}) {
        CentreLine& centre = centres.emplace_back(CentreLine{.closed = tubes.is_ring});
        for (const Tube& tube : tubes.tubes) {
            TubeWalker walker(tubes, tube, sweep->section.points);
            for (std::size_t rib = tube.first; rib <= tube.last; ++rib) {
                std::vector<Vec2> points;
                for (std::size_t rail = 0; rail < sweep->section.points.size(); ++rail)
                    points.push_back(walker.at(rib, rail).place.xy());
                const auto [right, left] =
                    std::ranges::minmax(points, {}, [&](Vec2 point) { return dot(point, tubes.ribs[rib].left.xy()); });
                centre.points.push_back(sweep->placement.transform.point((right + left) / 2));
            }
        }
    }
    return centres;
}

/// A model that is flat, such as a sign, is given the least depth that a physics engine can use.
Solid hull_of_model(const Mould& mould, bool wants_piece) {
    constexpr double least_depth = 0.01;
    TriangleMesh all;
    for (const Model::Piece& piece : model_of(mould).pieces)
        std::ranges::copy(piece.positions, std::back_inserter(all.positions));
    const Grid grid = finest_grid_of(all).coarser(Grid::reaching(bounds(all).plan.reach() + 1));
    std::vector<LatticePoint> points;
    const auto add_points = [&](Vec3 shift) {
        for (const Float3& place : all.positions) points.push_back(snap_to_lattice(as_vec3(place) + shift, grid));
    };
    add_points({});
    LatticeMesh hull = convex_hull(points);
    if (hull.triangles.empty()) {
        for (const Vec3 shift : {Vec3{least_depth, 0, 0}, Vec3{0, least_depth, 0}, Vec3{0, 0, least_depth}})
            add_points(shift);
        hull = convex_hull(points);
    }
    SolidBuilder builder(grid, wants_piece);
    builder.add_shell(hull);
    if (wants_piece) builder.add_piece(hull.points);
    return builder.finish();
}

class VolumeMaker {
public:
    VolumeMaker(Shaper& shaper, const Solidity& solid, PieceLimit pieces)
        : shaper_(shaper), mould_(shaper.mould()), solid_(solid), figure_(solid.figure), pieces_(pieces) {}

    Volume run(std::optional<Vec3>& tight_bend) {
        if (mould_.item->model) return hull_of_model(mould_, pieces_.has_value());
        const std::optional<Sweep> sweep = sweep_of(mould_, figure_, pieces_);
        if (!sweep && !solid_.follows_heights) return prism(mould_.shared ? copied_sheet() : shaper_.solid_sheet());
        if (sweep && !tight_bend) tight_bend = sweep->tight_bend();

        Figure flat = figure_;
        if (sweep) flat.nib.reset();
        Sheet sheet = !sweep ? shaper_.solid_sheet() : flat.area != Area::none ? shaper_.sheet(flat) : Sheet{};
        Solid solid = following_heights(sheet, flat, sweep ? &*sweep : nullptr);
        if (solid.empty() && mould_.cuts.spans) return Prism{};
        if (solid.empty()) return prism(sweep && sweep->clip == nullptr ? shaper_.solid_sheet() : std::move(sheet));
        if (solid_.follows_heights) return solid;
        const Box heights = bounds(solid.mesh).heights;
        return Prism{footprint_of(solid), {heights.low.x, heights.high.x}};
    }

private:
    Prism prism(Sheet sheet) const {
        const Box heights = z_range(mould_.item->course.path);
        return {std::move(sheet), {heights.low.x + figure_.span.bottom, heights.high.x + figure_.span.top}};
    }

    /// A collider whose placement goes into its vertices is a copy of the one that instances would share. Sampled
    /// afresh, it would round differently, and the same level would answer queries differently from one engine to the
    /// next.
    Sheet copied_sheet() const {
        const Sheet shared = Shaper(*mould_.shared).solid_sheet();
        const Grid grid = mould_.frame.finest_grid.coarser(Grid::reaching(mould_.from_shared.box(shared.box).reach()));
        Rings rings;
        add_moved(shared.outline, shared.grid, mould_.from_shared, grid, rings);
        return mesh_region(polygon_boolean(rings, Inside::positive, grid), grid);
    }

    Solid following_heights(const Sheet& sheet, const Figure& flat, const Sweep* sweep) {
        Grid grid = sheet.grid.coarser(Grid::reaching(z_range(mould_.item->course.path).reach() + flat.span.size()));
        if (sweep != nullptr) grid = sheet.empty() ? sweep->placement.grid : grid.coarser(sweep->placement.grid);
        SolidBuilder builder(grid, pieces_.has_value());
        if (!sheet.empty()) add_slab(sheet, flat, grid, builder);
        if (sweep == nullptr) return builder.finish();

        SolidBuilder uncut(grid, pieces_.has_value());
        for (const Tubes& tubes : sweep->runs)
            (sweep->clip != nullptr ? uncut : builder).add_sweep(tubes, sweep->section, sweep->placement.transform);
        if (sweep->clip != nullptr) builder.add(cut_solid(uncut.finish(), sweep->clip->kept_of(sweep->box, grid)));
        return builder.finish();
    }

    void add_slab(const Sheet& sheet, const Figure& flat, Grid grid, SolidBuilder& builder) {
        Rings region;
        add_moved(sheet.outline, sheet.grid, {}, grid, region);
        if (grid != sheet.grid) region = polygon_boolean(region, Inside::positive, grid);
        const std::shared_ptr<const Ground> ground = shaper_.ground(flat);
        if (!ground) {
            const Surface top = shaper_.sloping_fill(mesh_region(std::move(region), grid), flat);
            builder.add_slab(top.sheet, top.heights, flat.span.bottom, flat.span.top);
        } else if (ground->is_plane()) {
            const Sheet top = mesh_region(std::move(region), grid);
            builder.add_slab(top, ground->heights_of(top), flat.span.bottom, flat.span.top);
        } else {
            SolidBuilder whole(grid, pieces_.has_value());
            whole.add_slab(ground->surface().sheet, ground->surface().heights, flat.span.bottom, flat.span.top);
            builder.add(cut_solid(whole.finish(), shrunk_by_a_hair(region, grid)));
        }
    }

    Shaper& shaper_;
    const Mould& mould_;
    const Solidity& solid_;
    const Figure& figure_;
    PieceLimit pieces_;
};

}  // namespace

const Sheet* known_footprint(const Volume& volume) {
    if (const auto* prism = std::get_if<Prism>(&volume)) return &prism->sheet;
    const std::optional<Sheet>& footprint = std::get<Solid>(volume).footprint;
    return footprint ? &*footprint : nullptr;
}

TriangleMesh mesh_of(const Volume& volume) {
    const auto* prism = std::get_if<Prism>(&volume);
    if (prism == nullptr) return std::get<Solid>(volume).mesh;
    TriangleMesh mesh;
    Geometry(Extrusion::solid(prism->sheet, prism->span.bottom, prism->span.top, prism->faces))
        .append_to(mesh, Plane::xy);
    return mesh;
}

double depth_of(const Item& item) {
    if (!item.solid) return 0;
    const Figure& figure = item.solid->figure;
    return figure.swept && figure.nib ? section_box(item.course, figure).size().y : figure.span.size();
}

Grid grid_of(const Volume& volume) {
    return known_footprint(volume) != nullptr ? known_footprint(volume)->grid : std::get<Solid>(volume).grid;
}
Box box_of(const Volume& volume) {
    return known_footprint(volume) != nullptr ? known_footprint(volume)->box : std::get<Solid>(volume).box;
}

Volume volume_of(Shaper& shaper, PieceLimit pieces, std::optional<Vec3>& tight_bend) {
    const std::optional<Solidity>& solid = shaper.mould().item->solid;
    return solid ? VolumeMaker(shaper, *solid, pieces).run(tight_bend) : Prism{};
}

std::vector<CentreLine> centres_of(const Mould& mould) {
    const Item& item = *mould.item;
    if (item.role != Role::arena || item.is_block || !item.solid || !item.solid->figure.nib) return {};
    if (has_polygon(item.solid->figure)) return middles_of(mould, item.solid->figure);
    const bool is_copy = mould.shared && !item.solid->follows_heights && !item.solid->figure.swept;
    std::vector<CentreLine> centres;
    for (const Polyline& polyline : Shaper(is_copy ? *mould.shared : mould).centres(item.solid->figure))
        centres.push_back(centre_line_of(polyline, is_copy ? mould.from_shared : Transform{}));
    return centres;
}

Solids::Solids(const Layout& layout, std::vector<Volume> by_mould) : volumes(std::move(by_mould)) {
    uses.reserve(layout.parts.size());
    for (const Part& part : layout.parts) {
        const Role role = layout.item_of(part).role;
        uses.push_back({part.mould, box_of(volumes[part.mould]).empty() ? Kind::none
                                    : is_sensor(role)                   ? Kind::trigger
                                    : part.body != no_body              ? Kind::body
                                    : role == Role::floor               ? Kind::floor
                                                                        : Kind::wall});
    }
}

Grid Solids::grid(const Layout& layout) const {
    Grid result = Grid::reaching(0);
    for (std::size_t part = 0; part < uses.size(); ++part) {
        if (!uses[part].is_static()) continue;
        const Transform& to_level = layout.parts[part].to_level;
        result = result.coarser(to_level == Transform{} ? grid_of(of_part(part))
                                                        : Grid::reaching(to_level.box(box_of(of_part(part))).reach()));
    }
    return result;
}

Footprints Solids::footprints(const Layout& layout, std::span<const std::uint32_t> parts, Grid grid) const {
    Footprints result{grid};
    result.walls.resize(parts.size());
    std::size_t point_count = 0;
    for (const std::uint32_t part : parts) point_count += known_footprint(of_part(part))->outline.points.size();
    refuse_many_points(point_count);
    result.rings.points.reserve(point_count);
    for (std::size_t index = 0; index < parts.size(); ++index) {
        result.walls[index].first_ring = static_cast<std::uint32_t>(result.rings.size());
        add_footprint(layout, parts[index], grid, result.rings);
        result.walls[index].end_ring = static_cast<std::uint32_t>(result.rings.size());
    }
    return result;
}

void Solids::add_footprint(const Layout& layout, std::size_t part, Grid grid, Rings& rings) const {
    if (const Sheet* sheet = known_footprint(of_part(part)))
        add_moved(sheet->outline, sheet->grid, layout.parts[part].to_level, grid, rings);
}

}  // namespace splinebake
