#include "output/gltf/head.hpp"

#include <tiny_gltf.h>

#include <sstream>

#include "output/gltf/materials.hpp"
#include "text/strings.hpp"

namespace splinebake {
namespace {

tinygltf::BufferView convert(const Layout::View& view) {
    tinygltf::BufferView result;
    result.buffer = 0;
    result.byteOffset = view.offset;
    result.byteLength = view.length;
    if (view.content == Layout::Content::image || view.content == Layout::Content::animation) return result;
    const bool holds_indices = view.content == Layout::Content::indices;
    result.target = holds_indices ? TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER : TINYGLTF_TARGET_ARRAY_BUFFER;
    if (!holds_indices)
        result.byteStride = view.content == Layout::Content::uvs        ? 8
                            : view.content == Layout::Content::tangents ? 16
                                                                        : 12;
    return result;
}

/// Our own members are put beside these, so this checks that tinygltf wrote one object and none of them.
std::string members_of(const tinygltf::Model& model) {
    std::ostringstream stream;
    stream.exceptions(std::ios::badbit | std::ios::failbit);
    tinygltf::TinyGLTF writer;
    // Images are in the buffer as they came, and must not be encoded again.
    writer.SetImageWriter(nullptr, nullptr);
    const bool is_written = writer.WriteGltfSceneToStream(&model, stream, false, false);
    std::string json = std::move(stream).str();
    json.erase(json.find_last_not_of('\n') + 1);
    bool is_as_expected = is_written && json.starts_with("{\"") && json.ends_with('}') && contains(json, R"("asset":)");
    for (const char* key :
         {R"("accessors":)", R"("animations":)", R"("meshes":)", R"("nodes":)", R"("scene":)", R"("scenes":)"})
        is_as_expected = is_as_expected && !contains(json, key);
    if (!is_as_expected)
        throw std::logic_error("this version of tinygltf writes a document in a form that we do not know");
    json.pop_back();
    return json.erase(0, 1);
}

}  // namespace

std::string gltf_head(const scene::Scene& scene, const Layout& layout, const GltfOptions& options,
                      std::vector<std::string> extensions_used) {
    tinygltf::Model model;
    model.asset.version = "2.0";
    model.asset.generator = "splinebake " SPLINEBAKE_VERSION;
    model.extensionsUsed = std::move(extensions_used);
    add_materials(scene, options.unlit, model);
    for (std::size_t index = 0; index < scene.textures.size(); ++index) {
        tinygltf::Image& image = model.images.emplace_back();
        image.bufferView = layout.view_of_texture(index);
        image.mimeType = scene.textures[index].media_type;
    }
    for (const Layout::View& view : layout.views()) model.bufferViews.push_back(convert(view));
    if (!options.binary && layout.size() > 0) {
        std::vector<unsigned char>& data = model.buffers.emplace_back().data;
        data.reserve(layout.size());
        layout.stream(options.plane, options.threads,
                      [&](std::string_view bytes) { data.insert(data.end(), bytes.begin(), bytes.end()); });
    }
    return members_of(model);
}

}  // namespace splinebake
