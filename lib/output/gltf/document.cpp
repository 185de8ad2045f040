#include "output/gltf/document.hpp"

#include <fmt/format.h>
#include <tiny_gltf.h>

#include "output/gltf/physics.hpp"
#include "output/gltf/serialise.hpp"

namespace splinebake {
namespace {

constexpr std::size_t batch_size = 64;
constexpr std::size_t batches_at_once = 32;
constexpr const char* unlit_extension = "KHR_materials_unlit";

/// Rounded, so that the last bits of the C library's pow() never reach the file.
double linear_from_srgb(std::uint8_t channel) {
    const double c = channel / 255.0;
    return std::round((c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4)) * 1e6) / 1e6;
}

tinygltf::Material convert(const Material& material, std::span<const Texture> textures, bool unlit) {
    tinygltf::Material result;
    result.pbrMetallicRoughness.metallicFactor = 0;
    if (!material.finish) {
        result.name = "invisible";
        result.alphaMode = "MASK";
        result.pbrMetallicRoughness.baseColorFactor = {0, 0, 0, 0};
        return result;
    }
    const auto [color, texture] = *material.finish;
    result.name = fmt::format("color_{:02x}{:02x}{:02x}", color.red, color.green, color.blue);
    result.pbrMetallicRoughness.baseColorFactor = {linear_from_srgb(color.red), linear_from_srgb(color.green),
                                                   linear_from_srgb(color.blue),
                                                   std::round(color.alpha / 0.255) / 1000};
    if (color.alpha < 255) {
        result.name += fmt::format("{:02x}", color.alpha);
        result.alphaMode = "BLEND";
    }
    if (texture != no_texture) {
        result.name += fmt::format("_texture{}", texture);
        result.pbrMetallicRoughness.baseColorTexture.index = texture;
        if (textures[texture].has_alpha) result.alphaMode = "BLEND";
    }
    if (unlit) result.extensions[unlit_extension] = tinygltf::Value(tinygltf::Value::Object{});
    return result;
}

tinygltf::BufferView convert(const Layout::View& view) {
    tinygltf::BufferView result;
    result.buffer = 0;
    result.byteOffset = view.offset;
    result.byteLength = view.length;
    if (view.content == Layout::Content::image) return result;
    const bool holds_indices = view.content == Layout::Content::indices;
    result.target = holds_indices ? TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER : TINYGLTF_TARGET_ARRAY_BUFFER;
    if (!holds_indices) result.byteStride = view.content == Layout::Content::uvs ? 8 : 12;
    return result;
}

void set_transform(const Node& node, Plane plane, tinygltf::Node& result) {
    if (node.frame.origin != Vec2{} || node.z != 0) {
        const auto [x, y, z] = oriented(plane, node.frame.origin.x, node.frame.origin.y, node.z);
        result.translation = {x, y, z};
    }
    if (const Vec2 axis = node.frame.x_axis; axis.x < 0 || std::abs(axis.y) > 1e-15) {
        // Both forms point along half the angle; each loses precision where the other is best.
        const Vec2 half = normalized(axis.x >= 0 ? Vec2{1 + axis.x, axis.y} : Vec2{axis.y, 1 - axis.x});
        const auto [x, y, z] = oriented(plane, 0.0, 0.0, half.y);
        result.rotation = {x, y, z, half.x};
    }
    if (node.scale != Vec2{1, 1}) {
        const auto [x, y, z] = oriented(plane, node.scale.x, node.scale.y, 1.0);
        result.scale = {x, y, std::abs(z)};
    }
}

class DocumentWriter {
public:
    DocumentWriter(const Scene& scene, const Layout& layout, const GltfOptions& options)
        : scene_(scene), layout_(layout), options_(options) {}

    std::string run() {
        model_.asset.version = "2.0";
        model_.asset.generator = "splinebake " SPLINEBAKE_VERSION;
        model_.defaultScene = 0;
        model_.scenes.emplace_back().name = "level";
        model_.scenes[0].extras = tinygltf::Value(true);
        add_materials();
        for (const Layout::View& view : layout_.views()) model_.bufferViews.push_back(convert(view));
        add_meshes();
        add_nodes();
        add_physics(scene_, scene_.engine, model_);
        const std::string nodes = take_nodes();
        if (!options_.binary && layout_.size() > 0) embed_buffer();

        std::string json = with_extras(to_json(model_), {&scene_.extras});
        json.erase(json.rfind('}'));
        const std::string buffers =
            options_.binary && layout_.size() > 0 ? fmt::format(R"({{"byteLength":{}}})", layout_.size()) : "";
        json.reserve(json.size() + nodes.size() + meshes_.size() + accessors_.size() + 128);
        using List = std::pair<const char*, std::string_view>;
        for (const auto& [key, items] :
             {List{"nodes", nodes}, List{"meshes", meshes_}, List{"accessors", accessors_}, List{"buffers", buffers}}) {
            if (!items.empty()) json.append(",\"").append(key).append("\":[").append(items).append("]");
        }
        json += '}';
        return json;
    }

private:
    void embed_buffer() {
        std::vector<unsigned char>& data = model_.buffers.emplace_back().data;
        data.reserve(layout_.size());
        const ByteSink keep = [&](std::string_view bytes) { data.insert(data.end(), bytes.begin(), bytes.end()); };
        Emitter out(keep);
        layout_.write(options_.plane, out);
        out.flush();
    }

    std::string take_nodes() {
        std::string items;
        std::vector<const std::string*> extras;
        std::vector<tinygltf::Model> batches;
        for (std::size_t index = 0; index < scene_.nodes.size(); ++index) {
            if (index % (batch_size * batches_at_once) == 0) append_items(batches, options_.threads, items);
            if (index % batch_size == 0) batches.emplace_back();
            batches.back().nodes.push_back(std::move(model_.nodes[index]));
            extras.push_back(&scene_.nodes[index].extras);
        }
        append_items(batches, options_.threads, items);
        model_.nodes = {};
        return with_extras(items, extras);
    }

    void flush_meshes() {
        append_items(mesh_batches_, options_.threads, meshes_);
        append_items(accessor_batches_, options_.threads, accessors_);
    }

    tinygltf::Mesh& new_mesh() {
        if (mesh_batches_.empty() || mesh_batches_.back().meshes.size() == batch_size) {
            if (mesh_batches_.size() == batches_at_once) flush_meshes();
            mesh_batches_.emplace_back();
            accessor_batches_.emplace_back().accessors.reserve(std::min(4 * batch_size, 4 * scene_.meshes.size()));
        }
        return mesh_batches_.back().meshes.emplace_back();
    }

    void add_materials() {
        for (const Material& material : scene_.materials) {
            model_.materials.push_back(convert(material, scene_.textures, options_.unlit));
            if (options_.unlit && material.finish) model_.extensionsUsed = {unlit_extension};
        }
        for (std::size_t index = 0; index < scene_.textures.size(); ++index) {
            model_.textures.emplace_back().source = static_cast<int>(index);
            tinygltf::Image& image = model_.images.emplace_back();
            image.bufferView = layout_.view_of_texture(index);
            image.mimeType = scene_.textures[index].media_type;
        }
    }

    int add_accessor(Layout::Range range, int type, std::size_t count, int component = TINYGLTF_COMPONENT_TYPE_FLOAT) {
        tinygltf::Accessor& accessor = accessor_batches_.back().accessors.emplace_back();
        accessor.bufferView = range.view;
        accessor.byteOffset = range.offset;
        accessor.type = type;
        accessor.count = count;
        accessor.componentType = component;
        return accessor_count_++;
    }

    int add_positions(const Layout::Entry& entry) {
        constexpr float endless = std::numeric_limits<float>::infinity();
        Float3 low{endless, endless, endless};
        Float3 high{-endless, -endless, -endless};
        for (const Slab& slab : entry.primitive->slabs) slab.extend_bounds(options_.plane, low, high);
        const int index = add_accessor(entry.positions, TINYGLTF_TYPE_VEC3, entry.vertices);
        accessor_batches_.back().accessors.back().minValues.assign(low.begin(), low.end());
        accessor_batches_.back().accessors.back().maxValues.assign(high.begin(), high.end());
        return index;
    }

    int add_normals(const Layout::Entry& entry) {
        if (!entry.is_level) return add_accessor(entry.normals, TINYGLTF_TYPE_VEC3, entry.vertices);
        const auto [shared, is_new] = level_normals_.try_emplace(entry.vertices);
        if (is_new) shared->second = add_accessor(entry.normals, TINYGLTF_TYPE_VEC3, entry.vertices);
        return shared->second;
    }

    void add_meshes() {
        auto entry = layout_.entries().begin();
        for (const Mesh& mesh : scene_.meshes) {
            tinygltf::Mesh& result = new_mesh();
            result.name = mesh.name;
            result.primitives.resize(mesh.primitives.size());
            for (tinygltf::Primitive& primitive : result.primitives) {
                primitive.mode = TINYGLTF_MODE_TRIANGLES;
                primitive.material = entry->primitive->material;
                primitive.attributes["POSITION"] = add_positions(*entry);
                if (entry->is_seen) {
                    primitive.attributes["NORMAL"] = add_normals(*entry);
                    primitive.attributes["TEXCOORD_0"] = add_accessor(entry->uvs, TINYGLTF_TYPE_VEC2, entry->vertices);
                }
                primitive.indices = add_accessor(entry->indices, TINYGLTF_TYPE_SCALAR, 3 * entry->triangles,
                                                 entry->has_wide_indices() ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT
                                                                           : TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT);
                ++entry;
            }
        }
        flush_meshes();
    }

    void add_nodes() {
        model_.nodes.resize(scene_.nodes.size());
        for (std::size_t index = 0; index < scene_.nodes.size(); ++index) {
            const Node& node = scene_.nodes[index];
            tinygltf::Node& result = model_.nodes[index];
            result.name = node.name;
            result.mesh = node.mesh;
            result.extras = tinygltf::Value(true);
            set_transform(node, options_.plane, result);
            (node.parent == Node::none ? model_.scenes[0].nodes : model_.nodes[node.parent].children)
                .push_back(static_cast<int>(index));
        }
    }

    const Scene& scene_;
    const Layout& layout_;
    const GltfOptions& options_;
    tinygltf::Model model_;
    std::vector<tinygltf::Model> mesh_batches_, accessor_batches_;
    std::string meshes_, accessors_;  ///< The items of the batches so far.
    int accessor_count_ = 0;
    std::map<std::size_t, int> level_normals_;
};

}  // namespace

std::string gltf_document(const Scene& scene, const Layout& layout, const GltfOptions& options) {
    return DocumentWriter(scene, layout, options).run();
}

}  // namespace splinebake
