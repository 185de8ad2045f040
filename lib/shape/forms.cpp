#include "shape/forms.hpp"

#include "mesh/cutting.hpp"
#include "mesh/geometry.hpp"
#include "polygon/silhouette.hpp"
#include "ribbon/tiling.hpp"

namespace splinebake {
namespace {

/// Cuts the triangles themselves, so that they keep their heights, also where the surface passes over itself.
Surface cut_surface(const Surface& whole, const ClipRegion& clip) {
    const Grid grid = whole.sheet.grid;
    TriangleMesh mesh;
    Geometry::seen(whole, 0, 0).append_to(mesh, Plane::xy);
    mesh = cut_mesh(mesh, clip.kept_of(whole.sheet.box, grid), grid);

    // Vertices in one place are one point of the outline, with copies for their other UVs.
    std::map<Float3, std::uint32_t> places;
    std::vector<std::uint32_t> welded;
    for (const Float3& position : mesh.positions)
        welded.push_back(places.try_emplace(position, welded.size()).first->second);
    std::vector<Triangle> triangles = mesh.triangles;
    for (Triangle& triangle : triangles) triangle = {welded[triangle[0]], welded[triangle[1]], welded[triangle[2]]};

    Surface surface{.sheet = {grid}};
    Rings& outline = surface.sheet.outline;
    std::map<std::uint32_t, std::uint32_t> points, vertices;
    const auto add_point = [&](std::uint32_t vertex) {
        points.emplace(vertex, outline.points.size());
        outline.points.push_back(grid.snap(as_vec3(mesh.positions[vertex]).xy()));
        surface.heights.push_back(mesh.positions[vertex][2]);
        surface.uvs.push_back(mesh.uvs[vertex]);
    };
    for (const std::vector<std::uint32_t>& loop : rim_loops(mesh.positions.size(), triangles)) {
        for (const std::uint32_t vertex : loop) add_point(vertex);
        outline.end_line();
    }
    for (Triangle triangle : mesh.triangles) {
        if (!std::ranges::all_of(triangle, [&](std::uint32_t vertex) { return points.contains(welded[vertex]); }))
            continue;
        for (std::uint32_t& corner : triangle) {
            const std::uint32_t point = points[welded[corner]];
            const Uv uv = mesh.uvs[corner];
            const bool is_alike = std::abs(uv.u - surface.uvs[point].u) + std::abs(uv.v - surface.uvs[point].v) < 1e-3;
            const auto [known, is_new] = vertices.try_emplace(corner, is_alike ? point : surface.uvs.size());
            if (is_new && !is_alike) {
                surface.copies.push_back(point);
                surface.uvs.push_back(uv);
            }
            corner = known->second;
        }
        surface.sheet.triangles.push_back(triangle);
    }
    surface.sheet.box = bounds(outline, grid);
    return surface;
}

class RegionMaker {
public:
    RegionMaker(Shaper& shaper, const Coating& coating)
        : shaper_(shaper), coating_(coating), figure_(coating.figure), ground_(shaper.ground(figure_)) {}

    std::vector<Form> run() {
        if (figure_.area != Area::none) {
            add_fill();
        } else if (coating_.is_tiled) {
            add_tiled_stroke();
        } else {
            add_stroke(plain_stroke(), [&shaper = shaper_, &figure = figure_]() -> const std::vector<Strip>& {
                return shaper.strips(figure);
            });
        }
        return std::move(forms_);
    }

private:
    void add_fill() {
        const bool has_heights = !ground_ && has_profile(shaper_.mould().path());
        const auto map = [&shaper = shaper_, &coating = coating_, has_heights](Sheet sheet) {
            return map_flat(std::move(sheet), has_heights ? shaper.strips(coating.figure) : std::span<const Strip>{},
                            coating.uv_length.value_or(1));
        };
        Sheet sheet = shaper_.sheet(figure_);
        forms_.emplace_back(Region{has_heights
                                       ? shaper_.sloping_fill(std::move(sheet), figure_, coating_.uv_length.value_or(1))
                                       : map(std::move(sheet)),
                                   map, ground_});
    }

    template <class Strips>
    void add_stroke(Surface surface, Strips strips) {
        const auto map = [strips, is_level = ground_ != nullptr](Sheet sheet) {
            Surface mapped = map_along(std::move(sheet), strips(), {});
            if (is_level) mapped.heights.clear();
            return mapped;
        };
        if (ground_) surface.heights.clear();
        forms_.emplace_back(Region{std::move(surface), map, ground_});
    }

    bool keeps_overlaps() const { return coating_.overlap == Coating::Overlap::kept && !ground_; }

    Surface stroke_surface(const Shaper& shaper, std::span<const Strip> strips) const {
        const Box box = bounds(strips);
        const Grid grid = shaper.grid_for(box);
        const ClipRegion::Effect effect = shaper.clip_effect(box);
        if (effect == ClipRegion::Effect::cuts && !ground_ && has_slope(shaper.mould().path())) {
            const Mould whole = uncut(shaper.mould());
            return cut_surface(stroke_surface(Shaper(whole), strips), *shaper.mould().frame.clip);
        }
        std::vector<RibTip> tips;
        if (keeps_overlaps() && effect == ClipRegion::Effect::keeps_all) {
            if (std::optional<Sheet> cells = mesh_cells(strips, grid, &tips))
                return map_along(std::move(*cells), strips, tips);
            tips.clear();
        }
        Sheet sheet = shaper.stroke_sheet(strips, grid, &tips);
        if (tips.empty()) sheet = shaper.with_height_points(std::move(sheet), strips);
        return map_along(std::move(sheet), strips, tips);
    }

    Surface plain_stroke() {
        if (keeps_overlaps()) return stroke_surface(shaper_, shaper_.strips(figure_));
        const bool is_bare = coating_.is_plain() && !has_profile(shaper_.mould().path());
        std::vector<RibTip> tips;
        Sheet sheet;
        try {
            sheet = shaper_.sheet(figure_, is_bare ? nullptr : &tips);
        } catch (const TooComplex&) {
            // A scribble that is only to be seen is better drawn over itself than refused.
            const std::span<const Strip> strips = shaper_.strips(figure_);
            tips.clear();
            std::optional<Sheet> cells = mesh_cells(strips, shaper_.grid_for(bounds(strips)), &tips);
            if (!cells || shaper_.mould().frame.clip != nullptr) throw;
            sheet = std::move(*cells);
        }
        return is_bare ? Surface{std::move(sheet)} : map_along(std::move(sheet), shaper_.strips(figure_), tips);
    }

    void add_tiled_stroke() {
        std::vector<std::vector<Strip>> groups(1);
        for (const Strip& strip : shaper_.strips(figure_))
            groups[0].push_back(ready_for_texture(strip, coating_.uv_length));
        if (coating_.overlap == Coating::Overlap::stacked)
            groups = split_at_overlaps(groups[0], shaper_.grid_for(bounds(groups[0])));
        for (std::vector<Strip>& group : groups) {
            const auto own = std::make_shared<const std::vector<Strip>>(std::move(group));
            add_stroke(stroke_surface(shaper_, *own), [own]() -> const std::vector<Strip>& { return *own; });
        }
    }

    Shaper& shaper_;
    const Coating& coating_;
    const Figure& figure_;
    std::shared_ptr<const Ground> ground_;
    std::vector<Form> forms_;
};

}  // namespace

std::vector<Form> forms_of(Shaper& shaper, const Coating& coating) {
    std::optional<Sweep> sweep = sweep_of(shaper.mould(), coating.figure, {});
    if (!sweep) return RegionMaker(shaper, coating).run();
    std::vector<Form> forms;
    forms.emplace_back(std::move(*sweep));
    return forms;
}

}  // namespace splinebake
