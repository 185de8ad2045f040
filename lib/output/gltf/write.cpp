#include "output/gltf/write.hpp"

#include <fmt/format.h>

#include "output/gltf/document.hpp"

namespace splinebake {
namespace {

constexpr std::uint32_t glb_magic = 0x46546c67;
constexpr std::uint32_t json_chunk = 0x4e4f534a;
constexpr std::uint32_t binary_chunk = 0x004e4942;
constexpr std::uint64_t largest_glb = 0xffffffff;
/// Readers hold a .gltf as one string, and JavaScript's strings end at 512 MiB.
constexpr std::uint64_t largest_embedded_buffer = std::uint64_t{360} << 20;

GltfCounts count_triangles(const Scene& scene) {
    GltfCounts counts;
    for (const Node& node : scene.nodes) {
        if (node.mesh == Node::none) continue;
        std::size_t& count = node.kind == NodeKind::render ? counts.render_triangles : counts.collider_triangles;
        for (const Primitive& primitive : scene.meshes[node.mesh].primitives) {
            for (const Slab& slab : primitive.slabs) count += slab.triangle_count();
        }
    }
    return counts;
}

void refuse_past(std::uint64_t limit, std::uint64_t size, const Level& level, bool binary) {
    if (size <= limit) return;
    throw InputError(
        {level.file}, "limit",
        fmt::format("the meshes take {} MiB, past the limit of {}; use a larger tolerance or split the level",
                    size >> 20, binary ? "4 GiB for a .glb" : "360 MiB for a .gltf (a .glb holds 4 GiB)"));
}

}  // namespace

GltfCounts count_triangles(const BakedLevel& baked, const GltfOptions& options) {
    return count_triangles(build_scene(baked, options));
}

GltfCounts write_gltf(const BakedLevel& baked, const GltfOptions& options, const ByteSink& sink) {
    const Scene scene = build_scene(baked, options);
    const Layout layout(scene);
    refuse_past(options.binary ? largest_glb : largest_embedded_buffer, layout.size(), baked.level, options.binary);
    std::string json = gltf_document(scene, layout, options);
    GltfCounts counts = count_triangles(scene);
    if (!options.binary) {
        sink(json);
        counts.bytes = json.size();
        return counts;
    }

    json.resize((json.size() + 3) / 4 * 4, ' ');
    counts.bytes = 20 + json.size() + (layout.size() > 0 ? 8 + layout.size() : 0);
    refuse_past(largest_glb, counts.bytes, baked.level, true);
    const auto word = [](std::size_t value) { return static_cast<std::uint32_t>(value); };
    Emitter out(sink);
    out.put(std::array{glb_magic, word(2), word(counts.bytes), word(json.size()), json_chunk});
    out.put_each(json.size(), [text = json.data()](std::size_t i) { return text[i]; });
    if (layout.size() > 0) out.put(std::array{word(layout.size()), binary_chunk});
    layout.write(options.plane, out);
    out.flush();
    return counts;
}

}  // namespace splinebake
