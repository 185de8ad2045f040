#include "gltf/model_materials.hpp"

#include <cmath>

namespace splinebake::gltf {
namespace {

using nlohmann::json;

std::uint8_t channel_of(double share) {
    return static_cast<std::uint8_t>(std::lround(255 * std::clamp(share, 0.0, 1.0)));
}

std::uint8_t srgb_channel_of(double linear) {
    return channel_of(linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055);
}

class MaterialReader {
public:
    MaterialReader(const File& file, const ModelSink& sink) : file_(file), sink_(sink) {}

    ReadMaterial run(const tinygltf::Material& source, const json& members) {
        const tinygltf::PbrMetallicRoughness& surface = source.pbrMetallicRoughness;
        if (surface.baseColorTexture.index >= 0) uv_set_ = surface.baseColorTexture.texCoord;
        original_.name = source.name;
        copy_members(members, "");
        Material material{.original = std::make_shared<const ModelMaterial>(std::move(original_))};
        // The rest is for the outputs that have no such materials.
        if (const std::vector<double>& color = surface.baseColorFactor; color.size() == 4)
            material.color = {srgb_channel_of(color[0]), srgb_channel_of(color[1]), srgb_channel_of(color[2]),
                              source.alphaMode == "BLEND" ? channel_of(color[3]) : std::uint8_t{255}};
        std::tie(material.texture, material.sampler) = texture_at(surface.baseColorTexture.index);
        material.shading.normal_texture = texture_at(source.normalTexture.index).first;
        return {std::move(material), uv_set_.value_or(0)};
    }

private:
    std::pair<int, TextureSampler> texture_at(std::int64_t index) const {
        if (index < 0) return {no_texture, {}};
        const tinygltf::Texture& texture = item_at(file_->textures, index);
        TextureSampler sampler;
        if (texture.sampler >= 0) {
            const tinygltf::Sampler& own = item_at(file_->samplers, texture.sampler);
            sampler = {own.wrapS == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE && own.wrapT == own.wrapS,
                       own.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST,
                       own.wrapS == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT};
        }
        const std::string_view image = file_.image(texture.source);
        if (image.empty()) throw Refusal({"has a texture in another file", "export it with its images embedded"});
        return {sink_.add_image(texture.source, image), sampler};
    }

    /// A mesh of ours has one set of UVs.
    bool is_kept(const json& texture) {
        const json set = texture.value("texCoord", json(0));
        if (!uv_set_ && set.is_number_unsigned()) uv_set_ = set.get<int>();
        if (set == uv_set_.value_or(0)) return true;
        sink_.warn({"has a texture on a second set of UVs, which is left out", "bake it into the first set"});
        return false;
    }

    void copy_members(const json& members, std::string_view owner) {
        std::string& text = original_.json;
        const std::size_t start = text.size();
        for (const auto& [key, value] : members.items()) {
            const bool is_texture = key.ends_with("Texture") && value.is_object();
            if (key == "texCoord" || (owner.empty() && key == "name") || (is_texture && !is_kept(value))) continue;
            if (owner == "extensions" && !is_material_extension(key)) continue;
            if (owner == "extensions") original_.extensions.push_back(key);
            text += (text.size() > start ? "," : "") + json(key).dump() + ':';
            if (owner.ends_with("Texture") && key == "index") {
                if (!value.is_number_unsigned() || value.get<std::int64_t>() < 0)
                    refuse_damaged("a texture has no index");
                original_.textures.push_back(texture_at(value.get<std::int64_t>()));
                text += ModelMaterial::texture_mark;
            } else if (value.is_object() && key != "extras") {
                text += '{';
                copy_members(value, key.empty() ? "?" : std::string_view(key));
                text += '}';
            } else {
                text += value.dump();
            }
        }
    }

    const File& file_;
    const ModelSink& sink_;
    ModelMaterial original_;
    std::optional<int> uv_set_;
};

}  // namespace

bool is_material_extension(std::string_view name) {
    return name == "KHR_texture_transform" || (name.starts_with("KHR_materials_") && name != "KHR_materials_variants");
}

ReadMaterial read_material(const File& file, int index, const nlohmann::json& json, const ModelSink& sink) {
    return MaterialReader(file, sink).run(item_at(file->materials, index), json);
}

}  // namespace splinebake::gltf
