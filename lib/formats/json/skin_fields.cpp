#include "formats/json/skin_fields.hpp"

#include <fmt/format.h>
#include <cmath>

#include "formats/css/color.hpp"

namespace splinebake::formats::json {
namespace {

constexpr std::size_t max_skin_edges = 64;
constexpr double default_strip_width = 0.25;

// An edge has all the keys of a material, and then some of its own.
constexpr std::array<std::string_view, 8> material_keys{"texture",  "color",    "normalTexture", "roughness",
                                                        "metallic", "emissive", "alphaCutoff",   "size"};
constexpr auto edge_keys = [] {
    std::array<std::string_view, 14> keys{"facing", "width", "offset", "start", "end", "side"};
    std::copy_backward(material_keys.begin(), material_keys.end(), keys.end());
    return keys;
}();

double number_within(Value value, double low, double high) {
    const double number = value.number();
    if (number < low || number > high)
        value.fail("setting", fmt::format("is {}; it must be from {} to {}", number_text(number), low, high));
    return number;
}

double skin_length(Value value) { return number_within(value, 0.001, 1000); }

class SkinReader {
public:
    SkinReader(const SourceFile* from, Import& reading) : from_(from), import_(reading) {}

    TerrainSkin read(Value value) {
        constexpr std::array<std::string_view, 3> keys{"fill", "edges", "corners"};
        const auto [fill, edges, corners] = read_fields(value, keys, import_);
        TerrainSkin skin;
        skin.fill = material(fill, {}, std::nullopt);
        if (edges && edges->size() > max_skin_edges)
            edges->fail("limit", {fmt::format("passes the limit of {} edges", max_skin_edges), "merge some"});
        if (edges) edges->for_each_item([&](Value item) { skin.edges.push_back(edge(item)); });
        if (!corners) return skin;

        constexpr std::array<std::string_view, 2> corner_keys{"outer", "inner"};
        const auto [outer, inner] = read_fields(*corners, corner_keys, import_);
        double height = skin.edges.empty() ? default_strip_width : 0;
        SkinMaterial like;
        for (const SkinEdge& each : skin.edges) {
            height = std::max(height, each.width);
            if (!like.shading.alpha_cutoff) like.shading.alpha_cutoff = each.material.shading.alpha_cutoff;
        }
        skin.outer_corner = material(outer, like, height);
        skin.inner_corner = material(inner, like, height);
        return skin;
    }

private:
    int texture(Value path) {
        const std::string reference = path.string();
        return from_ == nullptr || reference == "none" ? no_texture
                                                       : import_.textures.load(reference, *from_, path.place());
    }

    /// A CSS colour, or three numbers from 0 to 1.
    Color color(Value value) {
        if (value.type() != Type::array) return read_color(value, import_);
        if (value.size() != 3) value.fail_type("a CSS colour, or three numbers from 0 to 1");
        std::vector<std::uint8_t> channels;
        value.for_each_item([&](Value item) { channels.push_back(css::to_channel(number_within(item, 0, 1))); });
        return {channels[0], channels[1], channels[2]};
    }

    /// `fields` go by material_keys. With no size, an image that is `height` metres high keeps its shape.
    SkinMaterial material_of(const Fields<8>& fields, const SkinMaterial& like, std::optional<double> height) {
        const auto& [image, tint, normals, roughness, metallic, emissive, cutoff, size] = fields;
        SkinMaterial result{like.color, image ? texture(*image) : no_texture, like.shading};
        if (tint) result.color = color(*tint);
        if (!tint && !image && result.color == no_tint) result.color = Color{};
        SurfaceShading& shading = result.shading;
        shading.normal_texture = normals ? texture(*normals) : no_texture;
        if (roughness) shading.roughness = number_within(*roughness, 0, 1);
        if (metallic) shading.metallic = number_within(*metallic, 0, 1);
        if (emissive) shading.emissive = color(*emissive);
        if (cutoff) shading.alpha_cutoff = number_within(*cutoff, 0, 1);
        if (result.texture != no_texture) {
            const Texture& stored = import_.textures[result.texture];
            result.aspect = static_cast<double>(stored.width) / stored.height;
            result.has_holes = stored.has_alpha;
        }
        result.size = size ? skin_length(*size) : height ? *height * result.aspect : 1;
        return result;
    }

    /// An object, or an image's path alone. What it leaves out is as in `like`.
    std::optional<SkinMaterial> material(const std::optional<Value>& value, const SkinMaterial& like,
                                         std::optional<double> height) {
        if (!value) return std::nullopt;
        return material_of(
            value->type() == Type::string ? Fields<8>{value} : read_fields(*value, material_keys, import_), like,
            height);
    }

    SkinEdge edge(Value value) {
        const Fields<14> fields = read_fields(value, edge_keys, import_);
        const auto [facing, width, offset, start, end, side] =
            Fields<6>{fields[0], fields[1], fields[2], fields[3], fields[4], fields[5]};
        Fields<8> own;
        std::copy(fields.end() - own.size(), fields.end(), own.begin());
        SkinEdge result{.width = width ? skin_length(*width) : default_strip_width,
                        .offset = offset ? number_within(*offset, -1000, 1000) : 0};
        if (facing) read_facing(*facing, result);
        result.material = material_of(own, {}, result.width);
        SkinMaterial like = result.material;
        if (!own[1]) like.color = no_tint;
        result.start = material(start, like, result.width);
        result.end = material(end, like, result.width);
        like.shading.alpha_cutoff.reset();
        result.side = material(side, like, std::nullopt);
        return result;
    }

    /// It runs clockwise from the first angle to the second, so [130, -130] faces down.
    static void read_facing(Value value, SkinEdge& edge) {
        if (value.type() != Type::array || value.size() != 2)
            value.fail_type("two angles in degrees, such as [-50, 50]");
        std::vector<double> angles;
        value.for_each_item([&](Value item) { angles.push_back(number_within(item, -720, 720)); });
        const double span = angles[1] - angles[0];
        edge.facing_from = angles[0];
        edge.facing_span = span >= 0 ? std::min(span, 360.0) : 360 + std::fmod(span, 360);
    }

    const SourceFile* from_;
    Import& import_;
};

}  // namespace

TerrainSkin read_skin(Value value, const SourceFile* from, Import& reading) {
    return SkinReader(from, reading).read(value);
}

}  // namespace splinebake::formats::json
