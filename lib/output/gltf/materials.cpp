#include "output/gltf/materials.hpp"

#include <fmt/format.h>
#include <cmath>
#include <map>

namespace splinebake {
namespace {

constexpr const char* unlit_extension = "KHR_materials_unlit";

/// Rounded, so that the last bits of the C library's pow() never reach the file.
double linear_from_srgb(std::uint8_t channel) {
    const double c = channel / 255.0;
    return std::round((c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4)) * 1e6) / 1e6;
}

std::vector<double> linear_channels(Color color) {
    return {linear_from_srgb(color.red), linear_from_srgb(color.green), linear_from_srgb(color.blue)};
}

class MaterialWriter {
public:
    MaterialWriter(std::span<const Texture> images, tinygltf::Model& model) : images_(images), model_(model) {}

    tinygltf::Material convert(const scene::Material& material) {
        tinygltf::Material result;
        tinygltf::PbrMetallicRoughness& surface = result.pbrMetallicRoughness;
        const SurfaceShading& shading = material.shading;
        surface.metallicFactor = shading.metallic;
        surface.roughnessFactor = shading.roughness;
        if (material.is_invisible) {
            result.name = "invisible";
            result.alphaMode = "MASK";
            surface.baseColorFactor = {0, 0, 0, 0};
            return result;
        }
        const Color color = material.color;
        result.name = name_of(material);
        surface.baseColorFactor = linear_channels(color);
        surface.baseColorFactor.push_back(std::round(color.alpha / 0.255) / 1000);
        surface.baseColorTexture.index = texture_of(material.texture, material.sampler);
        result.normalTexture.index = texture_of(shading.normal_texture, material.sampler);
        if (shading.emissive != SurfaceShading{}.emissive) result.emissiveFactor = linear_channels(shading.emissive);
        if (shading.alpha_cutoff) {
            result.alphaMode = "MASK";
            result.alphaCutoff = *shading.alpha_cutoff;
        } else if (color.alpha < 255 || (material.texture != no_texture && images_[material.texture].has_alpha)) {
            result.alphaMode = "BLEND";
        }
        return result;
    }

private:
    /// Some importers take materials of one name to be the same.
    std::string name_of(const scene::Material& material) {
        const Color color = material.color;
        std::string name = fmt::format("color_{:02x}{:02x}{:02x}", color.red, color.green, color.blue);
        if (color.alpha < 255) name += fmt::format("{:02x}", color.alpha);
        if (material.texture != no_texture) name += fmt::format("_texture{}", material.texture);
        const int uses = ++uses_of_names_[name];
        return uses == 1 ? name : fmt::format("{}_{}", name, uses);
    }

    int texture_of(int image, TextureSampler sampler) {
        if (image == no_texture) return -1;
        const auto [known, is_new] = textures_.try_emplace({image, sampler}, static_cast<int>(textures_.size()));
        if (is_new) {
            tinygltf::Texture& texture = model_.textures.emplace_back();
            texture.source = image;
            if (sampler != TextureSampler{}) texture.sampler = sampler_of(sampler);
        }
        return known->second;
    }

    int sampler_of(TextureSampler wanted) {
        const auto [known, is_new] = samplers_.try_emplace(wanted, static_cast<int>(samplers_.size()));
        if (is_new) {
            tinygltf::Sampler& sampler = model_.samplers.emplace_back();
            sampler.wrapS = sampler.wrapT =
                wanted.clamps ? TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE : TINYGLTF_TEXTURE_WRAP_REPEAT;
            sampler.magFilter = wanted.is_pixelated ? TINYGLTF_TEXTURE_FILTER_NEAREST : TINYGLTF_TEXTURE_FILTER_LINEAR;
            sampler.minFilter = TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_LINEAR;
        }
        return known->second;
    }

    std::span<const Texture> images_;
    tinygltf::Model& model_;
    std::map<std::pair<int, TextureSampler>, int> textures_;
    std::map<TextureSampler, int> samplers_;
    std::map<std::string, int> uses_of_names_;
};

}  // namespace

void add_materials(const scene::Scene& scene, bool unlit, tinygltf::Model& model) {
    MaterialWriter writer(scene.textures, model);
    bool has_unlit = false;
    for (const scene::Material& material : scene.materials) {
        tinygltf::Material& added = model.materials.emplace_back(writer.convert(material));
        if (!unlit || material.is_invisible) continue;
        added.extensions[unlit_extension] = tinygltf::Value(tinygltf::Value::Object{});
        has_unlit = true;
    }
    if (has_unlit) model.extensionsUsed.emplace_back(unlit_extension);
}

}  // namespace splinebake
