#include "output/gltf/materials.hpp"

#include <fmt/format.h>
#include <cmath>
#include <map>
#include <set>

namespace splinebake {
namespace {

constexpr const char* unlit_extension = "KHR_materials_unlit";

// OpenGL's names for the ways to read a texture, as glTF numbers them.
constexpr int gl_nearest = 9728;
constexpr int gl_linear = 9729;
constexpr int gl_linear_mipmap_linear = 9987;
constexpr int gl_repeat = 10497;
constexpr int gl_clamp_to_edge = 33071;
constexpr int gl_mirrored_repeat = 33648;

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
    MaterialWriter(std::span<const Texture> images, bool unlit) : images_(images), unlit_(unlit) {}

    void copy(const ModelMaterial& original) {
        std::string text = "{\"name\":" + json_string(unique(original.name.empty() ? "material" : original.name));
        if (!original.json.empty()) text += ',';
        auto texture = original.textures.begin();
        for (const char letter : original.json) {
            text += letter == ModelMaterial::texture_mark ? std::to_string(texture_of(texture->first, texture->second))
                                                          : std::string{letter};
            texture += letter == ModelMaterial::texture_mark ? 1 : 0;
        }
        materials.value(RawJson{text + '}'});
        extensions.insert(original.extensions.begin(), original.extensions.end());
    }

    void write(const Material& material) {
        const SurfaceShading& shading = material.shading;
        materials.member("name", material.is_invisible ? "invisible" : name_of(material));
        materials.key("pbrMetallicRoughness").object([&] { write_surface(material); });
        if (!unlit_) write_texture("normalTexture", shading.normal_texture, material.sampler);
        if (shading.emissive != SurfaceShading{}.emissive)
            materials.member("emissiveFactor", linear_channels(shading.emissive));
        if (shading.alpha_cutoff || material.is_invisible) {
            materials.member("alphaMode", "MASK");
            if (shading.alpha_cutoff != 0.5) materials.member("alphaCutoff", shading.alpha_cutoff);
        } else if (material.color.alpha < 255 ||
                   (material.texture != no_texture && images_[material.texture].has_alpha)) {
            materials.member("alphaMode", "BLEND");
        }
        if (!unlit_ || material.is_invisible) return;
        materials.key("extensions").object([&] { materials.key(unlit_extension).object([] {}); });
        extensions.insert(unlit_extension);
    }

    JsonWriter materials, textures, samplers;
    std::set<std::string> extensions;

private:
    void write_surface(const Material& material) {
        std::vector<double> color = linear_channels(material.color);
        color.push_back(std::round(material.color.alpha / 0.255) / 1000);
        if (material.color != no_tint)
            materials.member("baseColorFactor", material.is_invisible ? std::vector(4, 0.0) : color);
        write_texture("baseColorTexture", material.texture, material.sampler);
        if (material.shading.metallic != 1) materials.member("metallicFactor", material.shading.metallic);
        if (material.shading.roughness != 1) materials.member("roughnessFactor", material.shading.roughness);
    }

    std::string name_of(const Material& material) {
        const Color color = material.color;
        std::string name = fmt::format("color_{:02x}{:02x}{:02x}", color.red, color.green, color.blue);
        if (color.alpha < 255) name += fmt::format("{:02x}", color.alpha);
        if (material.texture != no_texture) name += fmt::format("_texture{}", material.texture);
        return unique(name);
    }

    /// Some importers take materials of one name to be the same.
    std::string unique(const std::string& name) {
        const int uses = ++uses_of_names_[name];
        return uses == 1 ? name : unique(fmt::format("{}_{}", name, uses));
    }

    void write_texture(const char* key, int image, TextureSampler sampler) {
        if (image != no_texture)
            materials.key(key).object([&] { materials.member("index", texture_of(image, sampler)); });
    }

    int texture_of(int image, TextureSampler sampler) {
        const auto [known, is_new] = textures_.try_emplace({image, sampler}, static_cast<int>(textures_.size()));
        if (!is_new) return known->second;
        textures.object([&] {
            textures.member("source", image);
            if (sampler != TextureSampler{}) textures.member("sampler", sampler_of(sampler));
        });
        return known->second;
    }

    int sampler_of(TextureSampler wanted) {
        const auto [known, is_new] = samplers_.try_emplace(wanted, static_cast<int>(samplers_.size()));
        if (!is_new) return known->second;
        samplers.object([&] {
            samplers.member("magFilter", wanted.is_pixelated ? gl_nearest : gl_linear);
            samplers.member("minFilter", gl_linear_mipmap_linear);
            for (const char* key : {"wrapS", "wrapT"})
                samplers.member(key, wanted.clamps    ? gl_clamp_to_edge
                                     : wanted.mirrors ? gl_mirrored_repeat
                                                      : gl_repeat);
        });
        return known->second;
    }

    std::span<const Texture> images_;
    bool unlit_;
    std::map<std::pair<int, TextureSampler>, int> textures_;
    std::map<TextureSampler, int> samplers_;
    std::map<std::string, int> uses_of_names_;
};

}  // namespace

void write_materials(const scene::Scene& scene, bool unlit, std::vector<std::string>& extensions, JsonWriter& json) {
    MaterialWriter writer(scene.textures, unlit);
    for (const Material& material : scene.materials) {
        if (material.original) {
            writer.copy(*material.original);
        } else {
            writer.materials.object([&] { writer.write(material); });
        }
    }
    json.list("materials", writer.materials);
    json.list("textures", writer.textures);
    json.list("samplers", writer.samplers);
    extensions.insert(extensions.end(), writer.extensions.begin(), writer.extensions.end());
}

}  // namespace splinebake
