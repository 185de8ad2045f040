#include "look/finisher.hpp"

#include "shape/placed_model.hpp"

#include "look/stacking.hpp"
#include "look/two_tone.hpp"
#include "polygon/region.hpp"
#include "shape/forms.hpp"
#include "terrain/block.hpp"
#include "terrain/strips.hpp"

namespace splinebake {
namespace {

double stretch_of(const Mould& mould) { return mould.frame.distortion.mean_stretch() * mould.item->course.plan_scale; }

/// A coat in the space of one mould.
struct FittedCoat {
    FittedCoat(const Coat& coat, const Mould& mould) : material(coat.material), is_blank(coat.is_blank) {
        const ShapeFrame& frame = mould.frame;
        if (!coat.picture) return;
        if (coat.picture->is_skin) {
            // The lengths of a skin grow with an instance, but keep their shape.
            const double shrink = 1 / stretch_of(mould);
            to_uv = coat.picture->to_uv * Transform::scaling(shrink, shrink) * frame.upright.rigid();
            return;
        }
        to_uv = coat.picture->to_uv * frame.distortion.inverse();
        wall_scale = coat.picture->is_tile ? to_uv->mean_stretch() : 0;
    }

    Surface on(Surface surface) const {
        if (to_uv) map_through(*to_uv, surface);
        surface.wall_scale = wall_scale;
        return surface;
    }

    void project_on(TriangleMesh& mesh) const {
        for (std::size_t vertex = 0; to_uv && vertex < mesh.uvs.size(); ++vertex)
            mesh.uvs[vertex] = uv_at(to_uv->point(as_vec3(mesh.positions[vertex]).xy()));
    }

    Material material;
    bool is_blank;
    std::optional<Transform> to_uv;  ///< In place of the surface's own UVs.
    double wall_scale = 1;           ///< As in a Surface.
};

bool needs_tangents(const Material& material) { return material.shading.normal_texture != no_texture; }

TriangleMesh mesh_of(const Geometry& geometry) {
    TriangleMesh mesh;
    geometry.append_to(mesh, Plane::xy);
    return mesh;
}

/// Finishes one form.
class Finisher {
public:
    Finisher(Shaper& shaper, const Coating& coating, const SkinSetting& setting)
        : shaper_(shaper),
          setting_(setting),
          frame_(shaper.mould().frame),
          coating_(coating),
          span_(coating.figure.span),
          coat_(coating.coat, shaper.mould()) {}

    Look run(Form& form) {
        if (const auto* sweep = std::get_if<Sweep>(&form)) {
            TriangleMesh mesh = seen_mesh(*sweep, coating_.uv_length);
            coat_.project_on(mesh);
            if (!coat_.is_blank) add({std::move(mesh), sweep->box, {}, true}, coat_.material, span_);
        } else if (auto& region = std::get<Region>(form); !region.surface.sheet.empty()) {
            map_ = std::move(region.map);
            std::visit([&](const auto& finish) { add(std::move(region.surface), finish); }, coating_.finish);
            if (region.ground) lay_on(*region.ground);
        }
        for (Visual& visual : look_) {
            auto* modelled = std::get_if<Modelled>(&visual.form);
            if (modelled != nullptr && needs_tangents(visual.material)) add_tangents(modelled->mesh);
        }
        return std::move(look_);
    }

private:
    BlockPlan block_plan(double bevel, const FittedCoat& coat) const {
        return {span_.bottom,
                span_.top,
                bevel,
                stretch_of(shaper_.mould()),
                coating_.figure.fineness.tolerance,
                [this, &coat](Sheet sheet) { return coat.on(map_(std::move(sheet))); }};
    }

    void add(Modelled modelled, const Material& material, Heights span, int layer = 0) {
        if (!modelled.mesh.triangles.empty()) look_.push_back({std::move(modelled), material, span, layer});
    }

    void add_block(TriangleMesh mesh, Sheet sheet, const FittedCoat& coat) {
        if (coat.wall_scale == 0) coat.project_on(mesh);
        sheet.triangles = std::vector<Triangle>();
        add({std::move(mesh), sheet.box, std::move(sheet)}, coat.material, span_);
    }

    void add(Surface surface, Plain /*finish*/) {
        if (coat_.is_blank) return;
        surface = coat_.on(std::move(surface));
        if (!coat_.material.needs_uvs()) surface.uvs = std::vector<Uv>();
        if (needs_tangents(coat_.material)) {
            if (!coat_.to_uv || (span_.size() > 0 && surface.has_walls) || !surface.heights.empty()) {
                TriangleMesh mesh = mesh_of(Geometry::seen(surface, span_.bottom, span_.top));
                return add_block(std::move(mesh), std::move(surface.sheet), coat_);
            }
            surface.tangent = normalized(coat_.to_uv->inverse().x_axis);
        }
        look_.push_back({std::move(surface), coat_.material, span_});
    }

    void add(Surface surface, const Bevelled& finish) {
        // Each tone is cut from a whole block in its own coat, so that its walls have that coat's UVs.
        const auto block = [&](const FittedCoat& coat) {
            return std::move(block_meshes(coat.on(surface), block_plan(finish.radius, coat))[0]);
        };
        if (!finish.fill) {
            if (!coat_.is_blank) add_block(block(coat_), surface.sheet, coat_);
            return;
        }
        const Grid grid = surface.sheet.grid;
        Rings inner = shaper_.area(coating_.figure, grid);
        if (!finish.is_fill_on_top) {
            inner.append(shaper_.stroke_sheet(shaper_.strips(coating_.figure), grid, nullptr).outline, true);
            inner = polygon_boolean(inner, Inside::positive, grid);
        }
        // The two meet edge to edge, so neither is lifted.
        const FittedCoat fill(*finish.fill, shaper_.mould());
        add_block(std::move(split_by_region(block(fill), inner, grid)[0]), {.grid = grid, .box = surface.sheet.box},
                  fill);
        add_block(std::move(split_by_region(block(coat_), inner, grid)[1]), surface.sheet, coat_);
    }

    void add(Surface surface, const Skinned& finish) {
        if (setting_.sheet && setting_.sheet->empty()) return;
        if (setting_.sheet) surface = map_(*setting_.sheet);
        const TerrainSkin& skin = *finish.skin;
        Dressing dressing =
            dress(surface, skin, {frame_.upright, stretch_of(shaper_.mould()), span_.top, setting_.find_bare});
        if (span_.size() == 0) {
            add(std::move(surface), Plain{});
        } else {
            BlockPlan plan = block_plan(finish.bevel, coat_);
            for (const SkinEdge& edge : skin.edges)
                plan.covers.push_back(
                    {edge.side ? 1 / edge.side->size : 1, edge.side.value_or(edge.material).has_holes});
            plan.covers_of_edges = std::move(dressing.wall_edges);
            // Plain faces can be streamed, and need not be kept at full size.
            plan.has_faces = finish.bevel > 0;
            surface = coat_.on(std::move(surface));
            std::vector<TriangleMesh> blocks = block_meshes(surface, plan);
            const Box box = surface.sheet.box;
            Sheet sheet{.grid = surface.sheet.grid, .box = box};
            if (plan.has_faces) {
                sheet = std::move(surface.sheet);
            } else {
                surface.has_walls = false;
                add(std::move(surface), Plain{});
            }
            add_block(std::move(blocks[0]), std::move(sheet), coat_);
            for (std::size_t index = 0; index < skin.edges.size(); ++index)
                add({std::move(blocks[index + 1]), box},
                    material_of(skin.edges[index].side.value_or(skin.edges[index].material)), span_);
        }
        for (Decal& decal : dressing.decals)
            add({std::move(decal.mesh), decal.box}, decal.material, {}, 1 + decal.layer);
    }

    void lay_on(const Ground& ground) {
        for (Visual& visual : look_) {
            if (auto* surface = std::get_if<Surface>(&visual.form)) {
                if (ground.is_plane() && !surface->tangent) {
                    surface->heights = ground.heights_of(surface->sheet);
                    continue;
                }
                Modelled modelled{mesh_of(visual.geometry(0, 0)), visual.box(), visual.sheet()};
                visual.form = std::move(modelled);
            }
            TriangleMesh& mesh = std::get<Modelled>(visual.form).mesh;
            mesh = ground.under(mesh);
        }
        std::erase_if(look_, [](const Visual& visual) { return visual.geometry(0, 0).triangle_count() == 0; });
    }

    Shaper& shaper_;
    const SkinSetting& setting_;
    const ShapeFrame& frame_;
    const Coating& coating_;
    Heights span_;
    FittedCoat coat_;
    std::function<Surface(Sheet)> map_;
    Look look_;
};

Look look_of_model(const Mould& mould) {
    Look look;
    for (Model::Piece& piece : model_of(mould).pieces) {
        TriangleMesh mesh{std::move(piece.positions), std::move(piece.normals), {}, std::move(piece.triangles), {},
                          std::move(piece.colors)};
        for (const auto& [u, v] : piece.uvs) mesh.uvs.push_back({u, v});
        if (piece.material.shading.normal_texture != no_texture) add_tangents(mesh);
        const MeshBounds box = bounds(mesh);
        look.push_back({Modelled{std::move(mesh), box.plan, {Grid::reaching(box.plan.reach())}, true},
                        piece.material,
                        {box.heights.low.x, box.heights.high.x}});
    }
    return look;
}

}  // namespace

Look look_of(Shaper& shaper, std::optional<Vec3>& tight_bend, const SkinSetting& setting) {
    if (const Item& item = *shaper.mould().item; item.model && !item.look.empty()) return look_of_model(shaper.mould());
    Look look;
    for (const Coating& coating : shaper.mould().item->look) {
        Look passes;
        for (Form& form : forms_of(shaper, coating)) {
            if (const auto* sweep = std::get_if<Sweep>(&form); sweep != nullptr && !tight_bend)
                tight_bend = sweep->tight_bend();
            add_clear_of(Finisher(shaper, coating, setting).run(form), passes);
        }
        add_above(std::move(passes), look);
    }
    return look;
}

}  // namespace splinebake
