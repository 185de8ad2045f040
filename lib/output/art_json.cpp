#include "output/art_json.hpp"

#include "output/figures.hpp"
#include "text/escape.hpp"

namespace splinebake {
namespace {

/// A hundredth of a millimetre, or of a pixel in a texture of 1,000.
constexpr int art_decimals = 5;

template <class Range, class Append>
void write_list(const char* key, const Range& items, JsonWriter& json, Append append) {
    std::string text = "[";
    for (const auto& item : items) {
        append(item, text);
        text += ',';
    }
    text.back() = ']';
    json.member(key, RawJson{text});
}

void write_mesh(const flat::Art& art, const flat::Mesh& mesh, JsonWriter& json) {
    const Material& material = mesh.material;
    json.member("color", std::array<int, 4>{material.color.red, material.color.green, material.color.blue,
                                            material.color.alpha});
    write_list("points", mesh.points, json,
               [](Vec2 point, std::string& text) { append_point(point, art_decimals, text); });
    write_list("triangles", mesh.triangles, json, [](const Triangle& triangle, std::string& text) {
        for (const std::uint32_t vertex : triangle) {
            append_decimal(vertex, 0, text);
            text += ',';
        }
        text.pop_back();
    });
    if (material.texture == no_texture) return;
    write_list("uvs", mesh.uvs, json, [](Uv uv, std::string& text) { append_point({uv.u, uv.v}, art_decimals, text); });
    json.member("image", art.image_of(mesh));
    if (material.sampler.clamps) json.member("clamps", true);
    if (material.sampler.is_pixelated) json.member("pixelated", true);
}

void write_sprite(const flat::Sprite& sprite, JsonWriter& json) {
    const auto& [x_axis, y_axis, origin] = sprite.to_level;
    json.member("drawing", sprite.drawing);
    if (origin != Vec2{}) json.member("position", to_micrometres(origin));
    if (x_axis != Vec2{1, 0} || y_axis != Vec2{0, 1}) json.member("axes", std::array{x_axis, y_axis});
    if (sprite.body != flat::none) json.member("body", sprite.body);
    if (sprite.pickup != flat::none) json.member("pickup", sprite.pickup);
    if (sprite.parallax != 1) json.member("layerParallax", sprite.parallax);
    if (sprite.is_foreground) json.member("foreground", true);
}

}  // namespace

void write_art(const Plan& plan, const flat::Art& art, JsonWriter& json) {
    std::vector<std::string> drawings(art.drawings.size());
    parallel_ranges(drawings.size(), 64, [&](std::size_t first, std::size_t end) {
        for (std::size_t index = first; index < end; ++index) {
            drawings[index] = json_object_of([&](JsonWriter& own) {
                own.member("name", art.drawings[index].name);
                own.key("meshes").array_of(art.drawings[index].meshes, [&](const flat::Mesh& mesh) {
                    own.object([&] { write_mesh(art, mesh, own); });
                });
            });
        }
    });
    json.member("pixelsPerUnit", plan.pixels_per_unit);
    json.key("sprites").array_of(
        art.sprites, [&](const flat::Sprite& sprite) { json.object([&] { write_sprite(sprite, json); }); },
        JsonWriter::column);
    json.key("drawings")
        .array_of(
            drawings, [&](const std::string& text) { json.raw(text); }, JsonWriter::column);
    json.key("images").array_of(
        art.textures,
        [&](int texture) { json.value(data_uri(plan.textures[texture].media_type, plan.textures[texture].bytes)); },
        JsonWriter::column);
}

}  // namespace splinebake
