// The stages of a bake as passes over one BakedLevel, and outputs that take one.
#include "bake/advice.hpp"
#include "bake/collider_modes.hpp"
#include "bake/layers.hpp"
#include "bake/meshing.hpp"
#include "bake/sealing.hpp"
#include "enclosure/bridges.hpp"
#include "output/gltf/layout.hpp"
#include "output/preview.hpp"

namespace splinebake {

Bridges find_snap_bridges(const Enclosure& enclosure, double snap);

namespace {

LevelMeshes take_meshes(BakedLevel& baked) {
    return {std::move(baked.shapes), std::move(baked.parts), baked.layer_height};
}

void put_meshes(LevelMeshes meshes, BakedLevel& baked) {
    baked.shapes = std::move(meshes.shapes);
    baked.parts = std::move(meshes.parts);
    baked.layer_height = meshes.layer_height;
}

}  // namespace

void mesh_lines(BakedLevel& baked, const BakeOptions& options) { put_meshes(mesh_level(baked.level, options), baked); }

std::vector<Diagnostic> find_likely_mistakes(const BakedLevel& baked) {
    return find_likely_mistakes(baked.level, {baked.shapes, baked.parts});
}

void seal_and_check(BakedLevel& baked, const BakeOptions& options) {
    Sealed sealed = seal_level(baked.level, take_meshes(baked), options);
    put_meshes(std::move(sealed.meshes), baked);
    baked.play_area = std::move(sealed.play_area);
    baked.is_sealed = sealed.stores_bridges;
    baked.diagnostics.insert(baked.diagnostics.end(), sealed.diagnostics.begin(), sealed.diagnostics.end());
}

bool colliders_are_alike(const BakedLevel& baked) {
    return colliders_are_alike(baked.level, {baked.shapes, baked.parts});
}

void apply_collider_mode(BakedLevel& baked, const BakeOptions& options) {
    put_meshes(with_collider_mode(baked.level, take_meshes(baked), baked.play_area, options), baked);
    baked.has_colliders = options.colliders != Colliders::none;
}

void assign_layers(BakedLevel& baked) { put_meshes(with_layers(take_meshes(baked)), baked); }

Bridges find_bridges(const Footprints& footprints, const WallUnion& united, double snap) {
    Bridges bridges = find_seam_bridges(footprints, united, snap);
    for (const auto& [wall, patches] : find_outer_bridges(footprints, united.faces, snap))
        bridges[wall].append(patches);
    return bridges;
}

Bridges find_outer_bridges(const Footprints& footprints, const Faces& walls, double snap) {
    return snap > default_snap ? find_snap_bridges(Enclosure(footprints, walls, {}), snap) : Bridges{};
}

Scene build_scene(const BakedLevel& baked, const GltfOptions& options) {
    Scene result{make_scene(baked, options.plane)};
    for (const Finish& finish : result.scene::Scene::materials)
        result.materials.push_back({finish.is_invisible ? std::nullopt : std::optional(finish)});
    return result;
}

void Layout::write(Plane plane, Emitter& out) const {
    for (const Batch& batch : batches()) write(batch, plane, out);
}

GltfCounts count_triangles(const BakedLevel& baked, const GltfOptions& options) {
    const scene::TriangleCounts counts = count_triangles(make_scene(baked, options.plane));
    return {counts.render, counts.collider};
}

GltfCounts write_gltf(const BakedLevel& baked, const GltfOptions& options, const ByteSink& sink) {
    // These callers expect the sink on their own thread.
    return write_gltf(make_scene(baked, options.plane), {options.binary, options.plane, options.unlit}, sink);
}

std::string preview_svg(const BakedLevel& baked) { return preview_svg(baked, make_scene(baked, Plane::xy)); }

}  // namespace splinebake
