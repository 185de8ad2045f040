// The parts of ShapeBuilder that make what is seen.
#include <algorithm>
#include <numeric>

#include "bake/finisher.hpp"
#include "bake/shape_builder.hpp"
#include "bake/sweep_builder.hpp"
#include "polygon/region.hpp"
#include "ribbon/tiling.hpp"

namespace splinebake {
namespace {

/// In periods of a dash pattern. Caps that reach further cross so many others that they are slow to unite.
constexpr double crowded_half_width = 2;

/// Puts `above` over `below`.
std::vector<RenderMesh> stacked(std::vector<RenderMesh> below, std::vector<RenderMesh> above) {
    const int first_free = below.empty() ? 0 : std::ranges::max_element(below, {}, &RenderMesh::layer)->layer + 1;
    for (RenderMesh& mesh : above) {
        mesh.layer += first_free;
        below.push_back(std::move(mesh));
    }
    return below;
}

}  // namespace

/// Overlap is meant where a line passes over itself. In a crowd of flat, opaque dashes it is merely put up with.
bool ShapeBuilder::may_overlap() const {
    const Stroke& stroke = line_.stroke;
    if (has_slope(line_.path)) return true;
    if (stroke.dashes.empty() || stroke.cap == Cap::butt || stroke.color.alpha < 255 ||
        line_.settings.render_depth > 0.0 || is_tiled())
        return false;
    const double width =
        line_.settings.render_width ? *line_.settings.render_width / line_.transform.largest_stretch() : stroke.width;
    return width / 2 > crowded_half_width * std::accumulate(stroke.dashes.begin(), stroke.dashes.end(), 0.0);
}

Surface ShapeBuilder::stroke_surface(std::span<const Strip> strips) const {
    const Box box = bounds(strips);
    const Grid grid = grid_for(box);
    std::vector<RibTip> tips;
    if (may_overlap() && clip_effect(box) == ClipRegion::Effect::keeps_all) {
        if (std::optional<Sheet> cells = mesh_cells(strips, grid, &tips))
            return map_along(std::move(*cells), strips, tips);
        tips.clear();
    }
    Sheet sheet = stroke_sheet(strips, grid, &tips);
    if (tips.empty() && has_slope(line_.path))
        sheet = mesh_region(with_height_points(std::move(sheet.outline), grid, strips), grid);
    return map_along(std::move(sheet), strips, tips);
}

Surface ShapeBuilder::plain_stroke_surface(const StrokeRecipe& recipe) {
    if (may_overlap()) return stroke_surface(strips_for(recipe));
    std::vector<RibTip> tips;
    Sheet sheet;
    try {
        sheet = seen_cover({recipe}, &tips);
    } catch (const TooComplex&) {
        // A scribble that is only to be seen is better drawn over itself than refused.
        const std::span<const Strip> strips = strips_for(recipe);
        tips.clear();
        std::optional<Sheet> cells = mesh_cells(strips, grid_for(bounds(strips)), &tips);
        if (!cells || frame_.clip != nullptr) throw;
        sheet = std::move(*cells);
    }
    return map_along(std::move(sheet), strips_for(recipe), tips);
}

Surface ShapeBuilder::flat_surface(Sheet sheet, const StrokeRecipe& edge) {
    const auto is_flat = [](const Subpath& subpath) { return subpath.profile.empty(); };
    return map_flat(std::move(sheet),
                    std::ranges::all_of(line_.path, is_flat) ? std::span<const Strip>{} : strips_for(edge),
                    line_.settings.uv_length.value_or(1));
}

std::vector<RenderMesh> ShapeBuilder::fill_meshes(const Finisher& finisher) {
    constexpr StrokeRecipe edge{.closes_all = true};
    const Grid grid = grid_for(path_box_);
    Rings region = clipped(area(SolidArea::fill, grid), grid);
    if (has_slope(line_.path)) region = with_height_points(std::move(region), grid, strips_for(edge));
    const auto map = [&](Sheet sheet) { return flat_surface(std::move(sheet), edge); };
    const bool is_floor = line_.role == Role::arena && !line_.is_block;
    return finisher.plain(map(mesh_region(std::move(region), grid)),
                          is_floor ? finisher.own_fill_coat() : finisher.fill_coat(), is_floor ? 0 : finisher.depth(),
                          map);
}

std::vector<RenderMesh> ShapeBuilder::stroke_meshes(const StrokeRecipe& recipe, const Finisher& finisher) {
    const Coat coat = finisher.stroke_coat();
    std::vector<RenderMesh> meshes;
    if (const std::optional<Sweep> sweep = sweeping_.sweeps_seen ? sweep_for(recipe, SweepUse::seen) : std::nullopt) {
        // A sweep has no outline for strips, so a skin gives it only its fill, which is to follow it.
        Coat along = coat;
        std::optional<double> uv_length = line_.settings.uv_length;
        if (frame_.skin != nullptr && frame_.skin->fill) {
            along.to_uv.reset();
            uv_length = frame_.skin->fill->size;
        }
        RenderMesh mesh = Finisher::swept(seen_mesh(*sweep, uv_length), sweep->box, along, finisher.depth());
        if (mesh.is_stored() && !coat.is_blank) meshes.push_back(std::move(mesh));
        return meshes;
    }
    const auto finish = [&](Surface surface, std::span<const Strip> strips) {
        const auto map = [&](Sheet sheet) { return map_along(std::move(sheet), strips, {}); };
        return frame_.skin != nullptr ? finisher.skinned(std::move(surface), coat, map)
                                      : finisher.plain(std::move(surface), coat, finisher.depth(), map);
    };
    if (!is_tiled() || coat.to_uv) return finish(plain_stroke_surface(recipe), strips_for(recipe));

    std::vector<std::vector<Strip>> groups(1);
    for (const Strip& strip : strips_for(recipe))
        groups[0].push_back(ready_for_texture(strip, line_.settings.uv_length));
    // A point has only one place in a texture, so where the line crosses itself, one pass has to lie above the other.
    if (!may_overlap() && coat.material.color.alpha == 255 && frame_.skin == nullptr && !finisher.has_bevel())
        groups = split_at_overlaps(groups[0], grid_for(bounds(groups[0])));
    if (groups.size() == 1) return finish(stroke_surface(groups[0]), groups[0]);
    for (const std::vector<Strip>& group : groups) {
        for (RenderMesh& mesh : finish(stroke_surface(group), group)) {
            const auto clashes = [&](const RenderMesh& other) {
                return other.layer == mesh.layer && other.box().overlaps(mesh.box());
            };
            while (std::any_of(meshes.begin(), meshes.end(), clashes)) ++mesh.layer;
            meshes.push_back(std::move(mesh));
        }
    }
    return meshes;
}

/// A skin or a bevel goes round all that the fill and the stroke cover together.
std::vector<RenderMesh> ShapeBuilder::united_meshes(const Finisher& finisher) {
    const StrokeRecipe edge = recipe_.seen_stroke.value_or(StrokeRecipe{.closes_all = true});
    Sheet whole = seen_cover({recipe_.seen_stroke, SolidArea::fill});
    const Grid grid = whole.grid;
    if (has_slope(line_.path))
        whole = mesh_region(with_height_points(std::move(whole.outline), grid, strips_for(edge)), grid);
    const auto map = [&](Sheet sheet) { return flat_surface(std::move(sheet), edge); };
    const Coat fill = finisher.fill_coat();
    const Coat stroke = finisher.stroke_coat();
    if (frame_.skin != nullptr) return finisher.skinned(map(std::move(whole)), fill, map);
    if (!recipe_.seen_stroke || (fill.material == stroke.material && fill.to_uv == stroke.to_uv))
        return finisher.plain(map(std::move(whole)), fill, finisher.depth(), map);

    Rings inner = area(SolidArea::fill, grid);
    if (!line_.fill_on_top) {
        inner.append(stroke_sheet(strips_for(edge), grid, nullptr).outline, true);
        inner = polygon_boolean(inner, Inside::positive, grid);
    }
    return finisher.two_tone(map(std::move(whole)), stroke, inner, fill, map);
}

std::vector<RenderMesh> ShapeBuilder::build_meshes() {
    const Finisher finisher(line_, frame_);
    const bool has_floor =
        line_.role == Role::arena && !line_.is_block && (recipe_.seen_stroke || frame_.skin == nullptr);
    if (recipe_.seen_fill && !has_floor && !(sweeping_.sweeps_seen && recipe_.seen_stroke)) {
        const auto is_solid_paint = [](const Coat& coat) {
            return coat.is_planar() && coat.material.color.alpha == 255;
        };
        if (frame_.skin != nullptr ||
            (finisher.has_bevel() && is_solid_paint(finisher.stroke_coat()) && !finisher.fill_coat().is_blank))
            return united_meshes(finisher);
    }
    std::vector<RenderMesh> below;
    std::vector<RenderMesh> above;
    if (recipe_.seen_fill) below = fill_meshes(finisher);
    if (recipe_.seen_stroke) above = stroke_meshes(*recipe_.seen_stroke, finisher);
    if (line_.fill_on_top) below.swap(above);
    return stacked(std::move(below), std::move(above));
}

}  // namespace splinebake
