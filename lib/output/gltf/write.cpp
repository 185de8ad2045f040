#include "output/gltf/write.hpp"

#include <fmt/format.h>
#include <utility>

#include "output/gltf/document.hpp"

namespace splinebake {
namespace {

constexpr std::uint32_t glb_magic = 0x46546c67;
constexpr std::uint32_t json_chunk = 0x4e4f534a;
constexpr std::uint32_t binary_chunk = 0x004e4942;
constexpr std::uint64_t largest_glb = 0xffffffff;
/// Readers hold a .gltf as one string, and JavaScript's strings end at 512 MiB.
constexpr std::uint64_t largest_embedded_buffer = std::uint64_t{360} << 20;

void refuse_past(std::uint64_t limit, std::uint64_t size, const scene::Scene& scene, bool binary) {
    if (size <= limit) return;
    throw InputError({scene.file}, "limit",
                     {fmt::format("the meshes take {} MiB, past the limit of {}", size >> 20,
                                  binary ? "4 GiB for a .glb" : "360 MiB for a .gltf (a .glb holds 4 GiB)"),
                      "use a larger tolerance or split the level"});
}

template <std::size_t Count>
void put_words(const std::array<std::size_t, Count>& words, const ByteSink& sink) {
    Emitter out(sink, 4 * Count);
    for (const std::size_t word : words) out.put(static_cast<std::uint32_t>(word));
    out.flush();
}

}  // namespace

GltfCounts write_gltf(const scene::Scene& scene, const GltfOptions& options, const ByteSink& sink) {
    const BufferLayout layout(scene);
    refuse_past(options.binary ? largest_glb : largest_embedded_buffer, layout.size(), scene, options.binary);
    std::string json = gltf_document(scene, layout, options);
    const scene::TriangleCounts triangles = count_triangles(scene);
    if (!options.binary) {
        sink(json);
        return {triangles.render, triangles.collider, json.size()};
    }
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const std::uint64_t total = std::uint64_t{20} + json.size() + (layout.size() > 0 ? 8 + layout.size() : 0);
    refuse_past(largest_glb, total, scene, true);
    const auto bytes = static_cast<std::size_t>(total);
    put_words<5>({glb_magic, 2, bytes, json.size(), json_chunk}, sink);
    sink(std::exchange(json, {}));
    if (layout.size() > 0) put_words<2>({layout.size(), binary_chunk}, sink);
    layout.stream(scene.plane, options.threads, sink);
    return {triangles.render, triangles.collider, bytes};
}

}  // namespace splinebake
