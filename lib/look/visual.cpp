#include "look/visual.hpp"

namespace splinebake {

void Visual::add_silhouette(const Transform& transform, Grid grid, Rings& rings) const {
    if (modelled() == nullptr) return add_moved(sheet().outline, sheet().grid, transform, grid, rings);
    const Sheet silhouette = silhouette_of(modelled()->mesh);
    add_moved(silhouette.outline, silhouette.grid, transform, grid, rings);
}

void Visual::move_by(Vec3 shift) {
    if (auto* own = std::get_if<Modelled>(&form)) {
        splinebake::move_by(shift.xy(), own->walls);
        splinebake::move_by(shift, own->mesh);
        own->box = {own->box.low + shift.xy(), own->box.high + shift.xy()};
        return;
    }
    splinebake::move_by(shift.xy(), std::get<Surface>(form).sheet);
    span = span.raised(shift.z);
}

Geometry Visual::geometry(double z, double lift) const {
    if (const Modelled* own = modelled()) return StoredMesh(own->mesh, z + lift);
    const auto& surface = std::get<Surface>(form);
    const double front = span.top + lift;
    // Walls that are a mesh of their own are lifted whole, and the back must stay on them.
    const double back = is_thick() ? span.bottom + (surface.has_walls ? -lift : lift) : front;
    return Geometry::seen(surface, z + back, z + front);
}

TriangleMesh Visual::mesh() const {
    if (const Modelled* own = modelled()) return own->mesh;
    TriangleMesh whole;
    geometry(0, 0).append_to(whole, Plane::xy);
    return whole;
}

void Visual::remodel(TriangleMesh changed) {
    if (material.shading.normal_texture != no_texture) add_tangents(changed);
    form = Modelled{std::move(changed), box(), {sheet().grid}, is_sweep()};
}

void drop_empty(Look& look) {
    std::erase_if(look, [](const Visual& visual) {
        return visual.modelled() != nullptr && visual.modelled()->mesh.triangles.empty();
    });
}

bool is_opaque(const Material& material, std::span<const Texture> textures) {
    return material.color.alpha == 255 && (material.texture == no_texture || !textures[material.texture].has_alpha);
}

}  // namespace splinebake
