#include "bake/finisher.hpp"

#include <cmath>

#include "bake/two_tone.hpp"
#include "scene/geometry.hpp"
#include "terrain/strips.hpp"

namespace splinebake {
namespace {

Surface coated(Surface surface, const Coat& coat) {
    if (coat.to_uv) map_through(*coat.to_uv, surface);
    surface.wall_scale = coat.wall_scale;
    return surface;
}

void map_through(const Transform& to_uv, TriangleMesh& mesh) {
    for (std::size_t vertex = 0; vertex < mesh.uvs.size(); ++vertex)
        mesh.uvs[vertex] = uv_at(to_uv.point({mesh.positions[vertex][0], mesh.positions[vertex][1]}));
}

RenderMesh stored_mesh(TriangleMesh mesh, const Box& box, const scene::Material& material, double depth,
                       int layer = 0) {
    if (material.shading.normal_texture != no_texture) add_tangents(mesh);
    return {.material = material, .depth = depth, .layer = layer, .stored = std::move(mesh), .stored_box = box};
}

/// It keeps the outline, by which its walls are found.
RenderMesh block_mesh(TriangleMesh mesh, Sheet sheet, const Coat& coat, double depth) {
    if (coat.to_uv && coat.wall_scale == 0) map_through(*coat.to_uv, mesh);
    RenderMesh result = stored_mesh(std::move(mesh), sheet.box, coat.material, depth);
    sheet.triangles = std::vector<Triangle>();
    result.surface.sheet = std::move(sheet);
    return result;
}

}  // namespace

double Finisher::scale() const { return std::sqrt(std::abs(frame_.distortion.determinant())); }

double Finisher::cost() const {
    const double bevel = has_bevel()
                             ? 2 * (1 + bevel_bands(std::min(line_.settings.render_bevel.value_or(0), depth() / 2),
                                                    line_.settings.tolerance.value_or(default_tolerance)))
                             : 1;
    return bevel + (frame_.skin == nullptr ? 0 : depth() > 0 ? 4 : 1);
}

/// A texture takes the colour's place: multiplied by a black stroke, it would not be seen.
Coat Finisher::coat_of(Color color, int texture, const PicturePaint* picture) const {
    if (texture != no_texture) return {{Color{255, 255, 255, color.alpha}, texture}};
    if (picture == nullptr) return {{color}};
    if (picture->texture == no_texture) return {.material = {picture->tint}, .is_blank = picture->tint.alpha == 0};
    color.alpha = 255;
    const Transform to_uv = picture->to_uv * frame_.distortion.inverse();
    return {{.color = picture->tint, .texture = picture->texture, .sampler = picture->sampler, .swatch = color},
            to_uv,
            picture->is_tile ? std::sqrt(std::abs(to_uv.determinant())) : 0};
}

std::optional<Coat> Finisher::skin_coat() const {
    if (frame_.skin == nullptr || !frame_.skin->fill) return std::nullopt;
    const SkinMaterial& fill = *frame_.skin->fill;
    const double repeats = 1 / (fill.size * scale());
    return Coat{scene::material_of(fill),
                Transform::scaling(repeats, -repeats * fill.aspect) * rigid_frame(frame_.upright)};
}

Coat Finisher::own_fill_coat() const {
    return coat_of(line_.fill.value_or(Fill{}).color, line_.settings.fill_texture ? line_.fill_texture : line_.texture,
                   line_.fill_picture.get());
}

Coat Finisher::fill_coat() const {
    return line_.fill_texture != no_texture ? own_fill_coat() : skin_coat().value_or(own_fill_coat());
}

Coat Finisher::stroke_coat() const {
    // A width that is given to a bare fill draws a rim in the fill's paint.
    const bool is_rim = line_.stroke.width == 0 && line_.fill;
    return skin_coat().value_or(is_rim ? coat_of(line_.fill->color, line_.texture, line_.fill_picture.get())
                                       : coat_of(line_.stroke.color, line_.texture, line_.stroke_picture.get()));
}

BlockPlan Finisher::plan_for(double depth, const Coat& coat, const Mapper& map) const {
    const Heights span = depth_span(depth, line_.role == Role::floor, frame_.plane);
    return {span.bottom,
            span.top,
            line_.settings.render_bevel.value_or(0),
            scale(),
            line_.settings.tolerance.value_or(default_tolerance),
            [&coat, &map](Sheet sheet) { return coated(map(std::move(sheet)), coat); }};
}

std::vector<RenderMesh> Finisher::plain(Surface surface, const Coat& coat, double depth, const Mapper& map) const {
    std::vector<RenderMesh> meshes;
    if (surface.sheet.empty() || coat.is_blank) return meshes;
    surface = coated(std::move(surface), coat);
    const bool needs_tangents = coat.material.shading.normal_texture != no_texture;
    if (needs_tangents && coat.to_uv && (depth == 0 || !surface.has_walls) && surface.heights.empty())
        surface.tangent = normalized(coat.to_uv->inverse().x_axis);
    TriangleMesh mesh;
    if (depth > 0 && has_bevel()) {
        mesh = std::move(block_meshes(surface, plan_for(depth, coat, map))[0]);
    } else if (needs_tangents && !surface.tangent) {
        const BlockPlan plan = plan_for(depth, coat, map);
        scene::Geometry::seen(surface, plan.back, plan.front).append_to(mesh, Plane::xy);
    } else {
        meshes.push_back({std::move(surface), coat.material, depth});
        return meshes;
    }
    meshes.push_back(block_mesh(std::move(mesh), std::move(surface.sheet), coat, depth));
    return meshes;
}

std::vector<RenderMesh> Finisher::two_tone(Surface surface, const Coat& coat, const Rings& inner,
                                           const Coat& inner_coat, const Mapper& map) const {
    std::vector<RenderMesh> meshes;
    if (surface.sheet.empty()) return meshes;
    // Each part is cut from a whole block in its own coat, so that its walls have that coat's UVs.
    const auto part = [&](const Coat& own, std::size_t which) {
        return std::move(split_by_region(block_meshes(coated(surface, own), plan_for(depth(), own, map))[0], inner,
                                         surface.sheet.grid)[which]);
    };
    TriangleMesh within = part(inner_coat, 0);
    TriangleMesh without = part(coat, 1);
    // The two meet edge to edge, so neither is lifted.
    const Sheet& sheet = surface.sheet;
    if (!within.triangles.empty())
        meshes.push_back(block_mesh(std::move(within), {.grid = sheet.grid, .box = sheet.box}, inner_coat, depth()));
    if (!without.triangles.empty())
        meshes.push_back(block_mesh(std::move(without), std::move(surface.sheet), coat, depth()));
    return meshes;
}

std::vector<RenderMesh> Finisher::skinned(Surface surface, const Coat& coat, const Mapper& map) const {
    if (surface.sheet.empty()) return {};
    const TerrainSkin& skin = *frame_.skin;
    BlockPlan plan = plan_for(depth(), coat, map);
    Dressing dressing = dress(surface, skin, {frame_.upright, scale(), plan.front});
    std::vector<RenderMesh> meshes;
    if (depth() == 0) {
        meshes = plain(std::move(surface), coat, 0, map);
    } else {
        for (const SkinEdge& edge : skin.edges)
            plan.covers.push_back({edge.side ? 1 / edge.side->size : 1, edge.side.value_or(edge.material).has_holes});
        plan.covers_of_edges = std::move(dressing.wall_edges);
        surface = coated(std::move(surface), coat);
        // Plain faces can be streamed, and need not be kept at full size.
        plan.has_faces = has_bevel();
        std::vector<TriangleMesh> blocks = block_meshes(surface, plan);
        const Box box = surface.sheet.box;
        Sheet sheet{.grid = surface.sheet.grid, .box = box};
        if (plan.has_faces) {
            sheet = std::move(surface.sheet);
        } else {
            surface.has_walls = false;
            meshes = plain(std::move(surface), coat, depth(), map);
        }
        if (!blocks[0].triangles.empty())
            meshes.push_back(block_mesh(std::move(blocks[0]), std::move(sheet), coat, depth()));
        for (std::size_t index = 0; index < skin.edges.size(); ++index) {
            const SkinEdge& edge = skin.edges[index];
            if (!blocks[index + 1].triangles.empty())
                meshes.push_back(stored_mesh(std::move(blocks[index + 1]), box,
                                             scene::material_of(edge.side.value_or(edge.material)), depth()));
        }
    }

    for (Decal& decal : dressing.decals)
        meshes.push_back(stored_mesh(std::move(decal.mesh), decal.box, decal.material, 0, 1 + decal.layer));
    return meshes;
}

RenderMesh Finisher::swept(TriangleMesh mesh, const Box& box, const Coat& coat, double depth) {
    if (coat.to_uv) map_through(*coat.to_uv, mesh);
    RenderMesh result = stored_mesh(std::move(mesh), box, coat.material, depth);
    result.is_sweep = true;
    return result;
}

}  // namespace splinebake
