#include "output/gltf/layout.hpp"

#include "threads/parallel.hpp"

namespace splinebake {
namespace {

/// Many readers hold an accessor's offset as a signed 32-bit number.
constexpr std::size_t largest_offset = std::size_t{1} << 30;
/// Bytes. A batch stays in the processor's cache until it is written.
constexpr std::size_t batch_size = 1 << 18;

constexpr std::array mesh_contents{BufferLayout::Content::solid_positions, BufferLayout::Content::positions,
                                   BufferLayout::Content::normals,         BufferLayout::Content::uvs,
                                   BufferLayout::Content::tangents,        BufferLayout::Content::colors,
                                   BufferLayout::Content::wide_indices,    BufferLayout::Content::indices};

std::size_t bytes_of(const BufferLayout::Entry& entry, BufferLayout::Content content) {
    const auto bytes_if = [&](bool is_stored, std::size_t count) {
        return is_stored ? count * BufferLayout::View{content}.stride() : 0;
    };
    switch (content) {
        case BufferLayout::Content::normals: return bytes_if(entry.has_normals && !entry.is_level, entry.vertices);
        case BufferLayout::Content::uvs: return bytes_if(entry.has_uvs, entry.vertices);
        case BufferLayout::Content::tangents: return bytes_if(entry.has_tangents, entry.vertices);
        case BufferLayout::Content::colors: return bytes_if(entry.has_colors, entry.vertices);
        case BufferLayout::Content::wide_indices: return bytes_if(entry.has_wide_indices(), 3 * entry.triangles);
        case BufferLayout::Content::indices: return bytes_if(!entry.has_wide_indices(), 3 * entry.triangles);
        default: return bytes_if(entry.is_solid == (content == BufferLayout::Content::solid_positions), entry.vertices);
    }
}

BufferLayout::Range& range_of(BufferLayout::Entry& entry, BufferLayout::Content content) {
    switch (content) {
        case BufferLayout::Content::solid_positions:
        case BufferLayout::Content::positions: return entry.positions;
        case BufferLayout::Content::normals: return entry.normals;
        case BufferLayout::Content::uvs: return entry.uvs;
        case BufferLayout::Content::tangents: return entry.tangents;
        case BufferLayout::Content::colors: return entry.colors;
        default: return entry.indices;
    }
}

void write_entry(const BufferLayout::Entry& entry, BufferLayout::Content content, Plane plane, Emitter& out) {
    if (bytes_of(entry, content) == 0) return;
    std::uint32_t first_vertex = 0;
    for (const Geometry& piece : entry.primitive->pieces) {
        switch (content) {
            case BufferLayout::Content::solid_positions:
            case BufferLayout::Content::positions: piece.write_positions(plane, out); break;
            case BufferLayout::Content::normals: piece.write_normals(plane, out); break;
            case BufferLayout::Content::uvs: piece.write_uvs(out); break;
            case BufferLayout::Content::tangents: piece.write_tangents(plane, out); break;
            case BufferLayout::Content::colors:
                out.put_each(piece.vertex_count(),
                             [colors = piece.colors()](std::size_t vertex) { return colors[vertex]; });
                break;
            default: piece.write_indices(first_vertex, entry.has_wide_indices(), out);
        }
        first_vertex += static_cast<std::uint32_t>(piece.vertex_count());
    }
}

void write_keys(const scene::Animation& animation, Plane plane, Emitter& out) {
    for (const float time : animation.seconds) out.put(time);
    for (const auto& [x, y, z] : animation.places) out.put(oriented(plane, x, y, z));
}

}  // namespace

std::size_t BufferLayout::View::stride() const {
    constexpr std::array<std::size_t, 11> strides{12, 12, 12, 12, 8, 16, 16, 4, 2, 0, 0};
    return strides[static_cast<std::size_t>(content)];
}

BufferLayout::BufferLayout(const scene::Scene& scene, bool is_unlit)
    : textures_(scene.textures), animations_(scene.animations) {
    entries_.reserve(scene.meshes.size());
    for (const scene::Mesh& mesh : scene.meshes) {
        for (const scene::Primitive& primitive : mesh.primitives) {
            Entry entry{&primitive};
            const Material& material = scene.materials[primitive.material];
            entry.is_solid = primitive.tolerance == 0;
            entry.has_uvs = material.needs_uvs();
            entry.has_normals = !material.is_invisible && (!is_unlit || material.original);
            entry.is_level = entry.has_tangents = entry.has_normals;
            for (const Geometry& piece : primitive.pieces) {
                entry.vertices += piece.vertex_count();
                entry.triangles += piece.triangle_count();

                entry.is_level = entry.is_level && piece.is_level();
                entry.has_tangents = entry.has_tangents && piece.has_tangents();
                entry.has_colors = entry.has_colors && !piece.colors().empty();
            }
            if (entry.is_level) level_normal_count_ = std::max(level_normal_count_, entry.vertices);
            entries_.push_back(entry);
        }
    }
    const Range level_normals =
        level_normal_count_ > 0 ? reserve(Content::level_normals, 12 * level_normal_count_) : Range{};
    for (const Content content : mesh_contents) {
        for (Entry& entry : entries_) {
            if (const std::size_t bytes = bytes_of(entry, content); bytes > 0)
                range_of(entry, content) = reserve(content, bytes);
            if (entry.is_level) entry.normals = level_normals;
        }
    }

    for (const scene::Animation& animation : animations_)
        animation_ranges_.push_back(reserve(Content::animation, 16 * animation.seconds.size()));
    for (const Texture& texture : textures_) views_.push_back({Content::image, size(), texture.bytes.size()});
}

BufferLayout::Range BufferLayout::reserve(Content content, std::size_t bytes) {
    // In WebAssembly the sum would wrap just where it passes the limit of a .glb.
    if (bytes > SIZE_MAX - 4 - size()) throw std::bad_alloc();
    if (views_.empty() || views_.back().content != content || views_.back().length > largest_offset) {
        // Only 16-bit indices can leave the end unaligned, and they may start so.
        views_.push_back({content, content == Content::indices && !views_.empty()
                                       ? views_.back().offset + views_.back().length
                                       : size()});
    }
    const Range range{static_cast<int>(views_.size() - 1), views_.back().length};
    views_.back().length += bytes;
    return range;
}

std::vector<BufferLayout::Batch> BufferLayout::batches() const {
    std::vector<Batch> result{{Content::level_normals}};
    for (const Content content : mesh_contents) {
        for (std::size_t end = 0; end < entries_.size();) {
            const std::size_t first = end;
            for (std::size_t bytes = 0; end < entries_.size() && bytes < batch_size; ++end)
                bytes += bytes_of(entries_[end], content);
            result.push_back({content, first, end});
        }
    }
    result.insert(result.end(), {{Content::animation}, {Content::image}});
    return result;
}

void BufferLayout::write(const Batch& batch, Plane plane, Emitter& out) const {
    for (std::size_t entry = batch.first; entry < batch.end; ++entry)
        write_entry(entries_[entry], batch.content, plane, out);
    if (batch.content == Content::level_normals)
        out.put_each(level_normal_count_, [facing = oriented(plane, 0.0F, 0.0F, 1.0F)](std::size_t) { return facing; });
    if (batch.content == Content::animation) {
        const auto is_odd = [](const Entry& entry) { return !entry.has_wide_indices() && entry.triangles % 2 != 0; };
        if (std::ranges::count_if(entries_, is_odd) % 2 != 0) out.put(std::uint16_t{0});
        for (const scene::Animation& animation : animations_) write_keys(animation, plane, out);
    }
    if (batch.content != Content::image) return;
    for (const Texture& texture : textures_) {
        const std::string& bytes = texture.bytes;
        out.put_each((bytes.size() + 3) / 4 * 4, [&](std::size_t i) { return i < bytes.size() ? bytes[i] : '\0'; });
    }
}

std::string BufferLayout::bytes(Plane plane, unsigned threads) const {
    std::string all;
    all.reserve(size());
    stream(plane, threads, [&](std::string_view more) { all += more; });
    return all;
}

void BufferLayout::stream(Plane plane, unsigned threads, const ByteSink& sink) const {
    const std::vector<Batch> parts = batches();
    parallel_in_turn(parts.size(), size() > 8 * batch_size ? threads : 1,
                     [&](std::size_t index, const std::function<void()>& await_turn) {
                         const ByteSink in_turn = [&](std::string_view bytes) {
                             await_turn();
                             sink(bytes);
                         };
                         Emitter out(in_turn, std::min(2 * batch_size, size() + 256));
                         write(parts[index], plane, out);
                         out.flush();
                     });
}

}  // namespace splinebake
