#include "fuzz/baking.hpp"
#include "output/gltf/write.hpp"
#include "query/baked_file.hpp"
#include "scene/builder.hpp"

namespace {

using namespace splinebake;

void check_pieces(const Prism& shape, std::size_t max_vertices) {
    double area = 0;
    for (const Sheet& piece : shape.pieces) {
        const std::vector<GridPoint>& points = piece.outline.points;
        fuzz::require(points.size() <= max_vertices, "a piece keeps to its limit of corners");
        for (std::size_t i = 0; i < points.size(); ++i) {
            fuzz::require(orientation(points[i], points[(i + 1) % points.size()], points[(i + 2) % points.size()]) >= 0,
                          "a piece is convex");
        }
        fuzz::check_sheet(piece);
        area += signed_area(piece.outline);
    }
    fuzz::require(shape.pieces.empty() || area == signed_area(shape.sheet.outline), "the pieces tile the collider");
}

}  // namespace

/// Merged and convex colliders, for every engine. The input's size picks the options, so any level is a seed.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    std::optional<Level> level = fuzz::read_coarsely(data, size);
    if (!level) return 0;
    BakeOptions options;
    options.colliders = size % 8 == 2   ? Colliders::joined
                        : size % 2 != 0 ? Colliders::convex
                        : size % 4 == 0 ? Colliders::merged
                                        : Colliders::seamless;
    level->plane = size % 11 < 6 ? Plane::xz : Plane::xy;
    options.engine = static_cast<Engine>(size % 5);
    options.merge_render = size % 3 == 0;
    options.max_convex_vertices = 3 + size % 7;
    options.check = false;
    try {
        const BakedLevel baked = bake(std::move(*level), options);
        fuzz::for_each_volume(baked, [&](const Volume& volume) {
            fuzz::check_volume(volume);
            if (const auto* prism = std::get_if<Prism>(&volume)) check_pieces(*prism, options.max_convex_vertices);
        });
        std::string bytes;
        write_gltf(make_scene(baked), {}, [&](std::string_view more) { bytes += more; });
        if (baked.has_colliders) play_area_of_baked_file(bytes, "a.glb", {});
    } catch (const InputError& error) {
        fuzz::require(error.diagnostic().code == "limit", error.what());
    }
    return 0;
}
