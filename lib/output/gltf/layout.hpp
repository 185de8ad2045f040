#pragma once

#include "scene/scene.hpp"

namespace splinebake {

/// Where each primitive's data lies in the one glTF buffer. Like data shares a view, which keeps the JSON short.
class BufferLayout {
public:
    enum class Content {
        level_normals,
        solid_positions,
        positions,
        normals,
        uvs,
        tangents,
        colors,
        wide_indices,
        indices,
        animation,
        image
    };

    struct View {
        Content content;
        std::size_t offset = 0, length = 0;

        bool holds_indices() const { return content == Content::indices || content == Content::wide_indices; }
        /// The bytes of a vertex or an index. 0 for what is no mesh.
        std::size_t stride() const;
    };
    struct Range {
        int view = -1;
        std::size_t offset = 0;
    };
    struct Entry {
        const scene::Primitive* primitive = nullptr;
        std::size_t vertices = 0, triangles = 0;
        bool is_level = true;  ///< Its normals are all alike, and come from a run that such primitives share.
        bool is_solid = false;
        bool has_normals = false, has_uvs = false, has_tangents = true, has_colors = true;
        Range positions, normals, uvs, tangents, colors, indices;

        /// 65535 is reserved for restarting a strip.
        bool has_wide_indices() const { return vertices > 65535; }
    };

    /// It leaves out what no material needs.
    BufferLayout(const scene::Scene& scene, bool is_unlit);

    const std::vector<View>& views() const { return views_; }
    /// One for each primitive of each mesh, in order.
    const std::vector<Entry>& entries() const { return entries_; }
    /// Where an animation's times are. Its places follow them.
    Range range_of_animation(std::size_t index) const { return animation_ranges_[index]; }
    /// The last views are those of the scene's textures.
    int view_of_texture(std::size_t texture) const {
        return static_cast<int>(views_.size() - textures_.size() + texture);
    }
    std::size_t size() const { return views_.empty() ? 0 : (views_.back().offset + views_.back().length + 3) / 4 * 4; }

    /// Passes the whole buffer to a sink, in order. Threads prepare the next parts while one is being taken.
    void stream(Plane plane, unsigned threads, const ByteSink& sink) const;
    std::string bytes(Plane plane, unsigned threads) const;

private:
    /// Some entries' data of one kind, which lie side by side.
    struct Batch {
        Content content;
        std::size_t first = 0, end = 0;
    };

    Range reserve(Content content, std::size_t bytes);
    std::vector<Batch> batches() const;
    void write(const Batch& batch, Plane plane, Emitter& out) const;

    std::vector<View> views_;
    std::vector<Entry> entries_;
    std::span<const Texture> textures_;
    std::size_t level_normal_count_ = 0;
    std::span<const scene::Animation> animations_;
    std::vector<Range> animation_ranges_;
};

}  // namespace splinebake
