#include "output/gltf/layout.hpp"

namespace splinebake {
namespace {

/// tinygltf writes an accessor's offset as a signed 32-bit number.
constexpr std::size_t largest_offset = std::size_t{1} << 30;

}  // namespace

Layout::Layout(const Scene& scene) : textures_(scene.textures) {
    for (const Mesh& mesh : scene.meshes) {
        for (const Primitive& primitive : mesh.primitives) {
            Entry entry{&primitive};
            for (const Slab& slab : primitive.slabs) {
                entry.vertices += slab.vertex_count();
                entry.triangles += slab.triangle_count();
                entry.is_seen = slab.is_seen();
                entry.is_level = entry.is_level && slab.is_level();
            }
            if (entry.is_level) level_normal_count_ = std::max(level_normal_count_, entry.vertices);
            entries_.push_back(entry);
        }
    }
    const Range level_normals =
        level_normal_count_ > 0 ? reserve(Content::level_normals, 12 * level_normal_count_) : Range{};
    for (Entry& entry : entries_) entry.positions = reserve(Content::positions, 12 * entry.vertices);
    for (Entry& entry : entries_) {
        if (entry.is_seen)
            entry.normals = entry.is_level ? level_normals : reserve(Content::normals, 12 * entry.vertices);
    }
    for (Entry& entry : entries_) {
        if (entry.is_seen) entry.uvs = reserve(Content::uvs, 8 * entry.vertices);
    }
    for (Entry& entry : entries_) {
        const std::size_t bytes =
            entry.has_wide_indices() ? 12 * entry.triangles : 6 * entry.triangles + 2 * (entry.triangles % 2);
        entry.indices = reserve(Content::indices, bytes);
    }
    for (const Texture& texture : textures_) views_.push_back({Content::image, size(), texture.bytes.size()});
}

Layout::Range Layout::reserve(Content content, std::size_t bytes) {
    if (views_.empty() || views_.back().content != content || views_.back().length > largest_offset) {
        views_.push_back({content, size()});
    }
    const Range range{static_cast<int>(views_.size() - 1), views_.back().length};
    views_.back().length += bytes;
    return range;
}

void Layout::write(Plane plane, Emitter& out) const {
    const Float3 facing = oriented(plane, 0.0F, 0.0F, 1.0F);
    out.put_each(level_normal_count_, [facing](std::size_t) { return facing; });
    const auto for_each_slab = [&](auto write_slab) {
        for (const Entry& entry : entries_) {
            for (const Slab& slab : entry.primitive->slabs) write_slab(entry, slab);
        }
    };
    for_each_slab([&](const Entry&, const Slab& slab) { slab.write_positions(plane, out); });
    for_each_slab([&](const Entry& entry, const Slab& slab) {
        if (entry.is_seen && !entry.is_level) slab.write_normals(plane, out);
    });
    for_each_slab([&](const Entry& entry, const Slab& slab) {
        if (entry.is_seen) slab.write_uvs(out);
    });
    for (const Entry& entry : entries_) {
        std::size_t first_vertex = 0;
        for (const Slab& slab : entry.primitive->slabs) {
            slab.write_indices(static_cast<std::uint32_t>(first_vertex), entry.has_wide_indices(), out);
            first_vertex += slab.vertex_count();
        }
        if (!entry.has_wide_indices() && entry.triangles % 2 != 0) out.put(std::uint16_t{0});
    }
    for (const Texture& texture : textures_) {
        const std::string& bytes = texture.bytes;
        out.put_each((bytes.size() + 3) / 4 * 4, [&](std::size_t i) { return i < bytes.size() ? bytes[i] : '\0'; });
    }
}

}  // namespace splinebake
