// tinygltf does not write this. It builds a tree of all that it writes, at kilobytes a node, which would take a quarter
// of a large bake.
#include "output/gltf/document.hpp"

#include <map>

#include "output/gltf/materials.hpp"
#include "output/gltf/physics_extensions.hpp"
#include "text/escape.hpp"
#include "threads/parallel.hpp"

namespace splinebake {
namespace {

// OpenGL's names for types, as glTF numbers them.
constexpr int gl_unsigned_short = 5123;
constexpr int gl_unsigned_int = 5125;
constexpr int gl_float = 5126;
constexpr int gl_array_buffer = 34962;
constexpr int gl_element_array_buffer = 34963;

/// Writes meshes and animations, and beside them the accessors that they name.
class MeshWriter {
public:
    MeshWriter(const BufferLayout& layout, Plane plane) : entry_(layout.entries().begin()), plane_(plane) {}

    void write(const scene::Mesh& mesh) {
        meshes.object([&] {
            meshes.member("name", mesh.name);
            meshes.key("primitives").array_of(mesh.primitives, [&](const scene::Primitive&) { write(*entry_++); });
        });
    }

    void write(const scene::Animation& animation, BufferLayout::Range range) {
        const std::size_t count = animation.seconds.size();
        const auto write_sampler = [&] {
            animations.member("input", add_accessor(range, "SCALAR", count, gl_float, [&] {
                                  accessors.member("min", std::array{animation.seconds.front()});
                                  accessors.member("max", std::array{animation.seconds.back()});
                              }));
            animations.member("interpolation", "LINEAR");
            animations.member("output", add_accessor({range.view, range.offset + 4 * count}, "VEC3", count, gl_float));
        };
        const auto write_channel = [&] {
            animations.member("sampler", 0);
            animations.key("target").object([&] {
                animations.member("node", animation.node);
                animations.member("path", "translation");
            });
        };
        animations.object([&] {
            animations.member("name", animation.name);
            animations.key("samplers").array([&] { animations.object(write_sampler); });
            animations.key("channels").array([&] { animations.object(write_channel); });
        });
    }

    JsonWriter meshes, animations, accessors;

private:
    void write(const BufferLayout::Entry& entry) {
        meshes.object([&] {
            meshes.key("attributes").object([&] {
                meshes.member("POSITION", add_accessor(entry.positions, "VEC3", entry.vertices, gl_float,
                                                       [&] { write_bounds(*entry.primitive); }));
                if (entry.has_normals) meshes.member("NORMAL", add_normals(entry));
                if (entry.has_uvs)
                    meshes.member("TEXCOORD_0", add_accessor(entry.uvs, "VEC2", entry.vertices, gl_float));
                if (entry.has_tangents)
                    meshes.member("TANGENT", add_accessor(entry.tangents, "VEC4", entry.vertices, gl_float));
                if (entry.has_colors)
                    meshes.member("COLOR_0", add_accessor(entry.colors, "VEC4", entry.vertices, gl_float));
            });
            meshes.member("indices", add_accessor(entry.indices, "SCALAR", 3 * entry.triangles,
                                                  entry.has_wide_indices() ? gl_unsigned_int : gl_unsigned_short));
            meshes.member("material", entry.primitive->material);
            meshes.member("mode", 4);
        });
    }

    int add_normals(const BufferLayout::Entry& entry) {
        if (!entry.is_level) return add_accessor(entry.normals, "VEC3", entry.vertices, gl_float);
        const auto [shared, is_new] = level_normals_.try_emplace(entry.vertices);
        if (is_new) shared->second = add_accessor(entry.normals, "VEC3", entry.vertices, gl_float);
        return shared->second;
    }

    void write_bounds(const scene::Primitive& primitive) {
        constexpr float endless = std::numeric_limits<float>::infinity();
        Float3 low{endless, endless, endless};
        Float3 high{-endless, -endless, -endless};
        for (const Geometry& piece : primitive.pieces) piece.extend_bounds(plane_, low, high);
        accessors.member("min", low);
        accessors.member("max", high);
    }

    int add_accessor(BufferLayout::Range range, std::string_view type, std::size_t count, int component,
                     const std::function<void()>& write_more = {}) {
        accessors.object([&] {
            accessors.member("bufferView", range.view);
            if (range.offset > 0) accessors.member("byteOffset", range.offset);
            accessors.member("componentType", component);
            accessors.member("count", count);
            accessors.member("type", type);
            if (write_more) write_more();
        });
        return accessor_count_++;
    }

    std::vector<BufferLayout::Entry>::const_iterator entry_;
    Plane plane_;
    int accessor_count_ = 0;
    std::map<std::size_t, int> level_normals_;
};

void write_node(const scene::Node& node, std::span<const int> children, Plane plane, PhysicsExtensions& physics,
                JsonWriter& json) {
    json.object([&] {
        json.member("name", node.name);
        if (node.mesh != scene::Node::none) json.member("mesh", node.mesh);
        if (!children.empty()) json.member("children", children);
        const scene::Pose pose = pose_of(node, plane);
        if (pose.translation != scene::Pose{}.translation) json.member("translation", pose.translation);
        if (pose.rotation != scene::Pose{}.rotation) json.member("rotation", pose.rotation);
        if (pose.scale != scene::Pose{}.scale) json.member("scale", pose.scale);
        physics.write_node(node, children, json);
        json.member("extras", RawJson{node.extras});
    });
}

void write_range(int buffer, const BufferLayout::View& view, JsonWriter& json) {
    json.member("buffer", buffer);
    if (view.offset > 0) json.member("byteOffset", view.offset);
    json.member("byteLength", view.length);
}

/// `stored` is where it lies in a compressed buffer, if there is one. It is then decoded into a second.
void write_view(const BufferLayout::View& view, const BufferLayout::View* stored, JsonWriter& json) {
    if (view.stride() == 0) return write_range(0, stored != nullptr ? *stored : view, json);
    write_range(stored != nullptr ? 1 : 0, view, json);
    if (!view.holds_indices()) json.member("byteStride", view.stride());
    json.member("target", view.holds_indices() ? gl_element_array_buffer : gl_array_buffer);
    if (stored == nullptr) return;
    json.key("extensions").object([&] {
        json.key(meshopt_extension).object([&] {
            write_range(0, *stored, json);
            json.member("byteStride", view.stride());
            json.member("count", view.length / view.stride());
            json.member("mode", view.holds_indices() ? "TRIANGLES" : "ATTRIBUTES");
            if (has_exponents(view)) json.member("filter", "EXPONENTIAL");
        });
    });
}

void write_buffers(const BufferLayout& layout, const CompressedBuffer* compressed, Plane plane,
                   const GltfOptions& options, JsonWriter& json) {
    json.key("bufferViews").array([&] {
        for (std::size_t index = 0; index < layout.views().size(); ++index)
            json.object([&] {
                write_view(layout.views()[index], compressed != nullptr ? &compressed->views[index] : nullptr, json);
            });
    });
    json.key("buffers").array([&] {
        json.object([&] {
            json.member("byteLength", compressed != nullptr ? compressed->bytes.size() : layout.size());
            if (options.binary) return;
            json.member("uri",
                        data_uri("application/octet-stream",
                                 compressed != nullptr ? compressed->bytes : layout.bytes(plane, options.threads)));
        });
        if (compressed == nullptr) return;
        json.object([&] {
            json.member("byteLength", layout.size());
            json.key("extensions").object([&] {
                json.key(meshopt_extension).object([&] { json.member("fallback", true); });
            });
        });
    });
}

}  // namespace

std::vector<std::string> gltf_document(const scene::Scene& scene, const BufferLayout& layout,
                                       const CompressedBuffer* compressed, const GltfOptions& options) {
    std::vector<int> roots;
    std::vector<std::vector<int>> children(scene.nodes.size());
    for (std::size_t index = 0; index < scene.nodes.size(); ++index) {
        const int parent = scene.nodes[index].parent;
        (parent == scene::Node::none ? roots : children[parent]).push_back(static_cast<int>(index));
    }
    MeshWriter meshes(layout, scene.plane);
    JsonWriter nodes;
    // Room that is not used costs no memory, while growing would copy it all.
    nodes.reserve(200 * scene.nodes.size());
    meshes.meshes.reserve(200 * layout.entries().size());
    meshes.accessors.reserve(400 * layout.entries().size());
    PhysicsExtensions physics(profile_of(scene.engine).physics, scene.plane);
    parallel_for(2, scene.nodes.size() > 500 ? options.threads : 1, [&](std::size_t task) {
        if (task == 0) {
            for (const scene::Mesh& mesh : scene.meshes) meshes.write(mesh);
            for (std::size_t index = 0; index < scene.animations.size(); ++index)
                meshes.write(scene.animations[index], layout.range_of_animation(index));
            return;
        }
        for (std::size_t index = 0; index < scene.nodes.size(); ++index)
            write_node(scene.nodes[index], children[index], scene.plane, physics, nodes);
    });

    std::vector<std::string> parts(1);
    parts[0] = json_object_of([&](JsonWriter& json) {
        json.key("asset").object([&] {
            json.member("generator", "splinebake " SPLINEBAKE_VERSION);
            json.member("version", "2.0");
        });
        std::vector<std::string> extensions = physics.names_used();
        write_materials(scene, options.unlit, extensions, json);
        if (compressed != nullptr)
            json.member("extensionsRequired", std::array{extensions.emplace_back(meshopt_extension)});
        if (!extensions.empty()) json.member("extensionsUsed", extensions);
        physics.write_root(json);
        if (!scene.textures.empty()) {
            json.key("images").array_of(scene.textures, [&](const Texture& texture) {
                json.object([&] {
                    json.member("bufferView", layout.view_of_texture(&texture - scene.textures.data()));
                    json.member("mimeType", texture.media_type);
                });
            });
        }
        if (layout.size() > 0) write_buffers(layout, compressed, scene.plane, options, json);
        json.member("scene", 0);
        json.key("scenes").array([&] {
            json.object([&] {
                json.member("name", "level");
                if (!roots.empty()) json.member("nodes", roots);
                json.member("extras", RawJson{scene.extras});
            });
        });
    });
    // These are most of it, and are not copied.
    parts[0].pop_back();
    for (const auto& [name, items] : {std::pair("nodes", &nodes),
                                      {"meshes", &meshes.meshes},
                                      {"animations", &meshes.animations},
                                      {"accessors", &meshes.accessors}}) {
        std::string text = items->take();
        if (text.empty()) continue;
        parts.back() += std::string(",\"") + name + "\":[";
        parts.push_back(std::move(text));
        parts.emplace_back("]");
    }
    parts.back() += '}';
    return parts;
}

}  // namespace splinebake
