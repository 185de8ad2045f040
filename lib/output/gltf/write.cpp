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

std::size_t write_file(const scene::Scene& scene, const GltfOptions& options, const ByteSink& sink) {
    const BufferLayout layout(scene, options.unlit);
    refuse_past(options.binary ? largest_glb : largest_embedded_buffer, layout.size(), scene, options.binary);
    std::optional<CompressedBuffer> compressed;
    if (options.compresses && !scene.meshes.empty()) compressed.emplace(layout, scene.plane, options.threads);
    std::vector<std::string> json = gltf_document(scene, layout, compressed ? &*compressed : nullptr, options);
    std::size_t json_size = 0;
    for (const std::string& part : json) json_size += part.size();
    for (; options.binary && json_size % 4 != 0; ++json_size) json.back() += ' ';
    const std::size_t data_size = !options.binary ? 0 : compressed ? compressed->bytes.size() : layout.size();
    const std::uint64_t total =
        std::uint64_t{options.binary ? 20U : 0U} + json_size + (data_size > 0 ? 8 + data_size : 0);
    if (options.binary) {
        refuse_past(largest_glb, total, scene, true);
        put_words<5>({glb_magic, 2, static_cast<std::size_t>(total), json_size, json_chunk}, sink);
    }
    for (std::string& part : json) sink(std::exchange(part, {}));
    if (data_size > 0) {
        put_words<2>({data_size, binary_chunk}, sink);
        compressed ? sink(compressed->bytes) : layout.stream(scene.plane, options.threads, sink);
    }
    return static_cast<std::size_t>(total);
}

}  // namespace

GltfCounts write_gltf(const scene::Scene& scene, const GltfOptions& options, const ByteSink& sink) {
    const scene::TriangleCounts triangles = count_triangles(scene);
    if (!options.compresses) return {triangles.render, triangles.collider, write_file(scene, options, sink)};
    scene::Scene rounded = scene;
    ready_for_compression(rounded, options.threads);
    return {triangles.render, triangles.collider, write_file(rounded, options, sink)};
}

}  // namespace splinebake
