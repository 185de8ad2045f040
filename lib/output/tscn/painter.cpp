#include "output/tscn/painter.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "output/figures.hpp"

namespace splinebake::tscn {

void append_indices(std::span<const std::uint32_t> indices, std::string& text) {
    text += text.empty() ? "[PackedInt32Array(" : ",PackedInt32Array(";
    for (const std::uint32_t index : indices) {
        append_decimal(index, 0, text);
        text += ',';
    }
    text.back() = ')';
}

Painter::Painter(const Plan& plan, const flat::Art& art, std::string folder, const SideFileSink& add_file)
    : plan_(plan), art_(art), folder_(std::move(folder) + '/'), add_file_(add_file) {
    for (std::size_t image = 0; image < art.textures.size(); ++image)
        add_file(folder_ + image_name(image), plan.textures[art.textures[image]].bytes);
}

std::string Painter::image_name(std::size_t image) const {
    return fmt::format("image{}.{}", image + 1,
                       plan_.textures[art_.textures[image]].media_type == "image/png" ? "png" : "jpg");
}

void Painter::set_mesh(const flat::Mesh& mesh, const std::string& folder, SceneText& scene) const {
    const Material& material = mesh.material;
    const auto [red, green, blue, alpha] = material.color;
    scene.set("color", fmt::format("Color({},{},{},{})", number(red / 255.0), number(green / 255.0),
                                   number(blue / 255.0), number(alpha / 255.0)));
    scene.set("polygon", scene.vectors(mesh.points));
    std::string text;
    for (const Triangle& triangle : mesh.triangles) append_indices(triangle, text);
    scene.set("polygons", text += ']');
    if (material.texture == no_texture) return;
    const Texture& texture = plan_.textures[material.texture];
    scene.set("texture", scene.file("Texture2D", folder + image_name(art_.image_of(mesh))));
    scene.set("texture_repeat", material.sampler.clamps ? "1" : "2");
    if (material.sampler.is_pixelated) scene.set("texture_filter", "1");
    text = "PackedVector2Array(";
    for (const Uv uv : mesh.uvs) {
        append_point({double{uv.u} * texture.width, double{uv.v} * texture.height}, 3, text);
        text += ',';
    }
    text.back() = ')';
    scene.set("uv", text);
}

/// Its first mesh is the node itself, and the others are children, which Godot draws later.
void Painter::add_drawing(const flat::Drawing& drawing, const NodePath& parent, const std::string& folder,
                          SceneText& scene, const std::function<void()>& place) const {
    const NodePath own = scene.node(drawing.name, "Polygon2D", parent);
    place();
    set_mesh(drawing.meshes[0], folder, scene);
    for (const flat::Mesh& mesh : std::span(drawing.meshes).subspan(1)) {
        scene.node(drawing.name, "Polygon2D", own);
        set_mesh(mesh, folder, scene);
    }
}

void Painter::add(const flat::Sprite& sprite, const NodePath& parent, Vec2 origin, SceneText& scene) {
    const flat::Drawing& drawing = art_.drawings[sprite.drawing];
    const auto place = [&] {
        const auto& [x_axis, y_axis, position] = sprite.to_level;
        scene.set_position(position - origin);
        scene.set_turn(x_axis);
        if (const Vec2 scale{length(x_axis), length(y_axis)}; length(scale - Vec2{1, 1}) > 1e-9)
            scene.set("scale", fmt::format("Vector2({},{})", number(scale.x), number(scale.y)));
        if (sprite.is_foreground) scene.set("z_index", "1");
    };
    if (drawing.uses == 1) return add_drawing(drawing, parent, folder_, scene, place);
    const auto [known, is_new] = prefab_files_.try_emplace(sprite.drawing);
    if (is_new) {
        SceneText prefab(plan_.pixels_per_unit);
        add_drawing(drawing, {}, {}, prefab, [] {});
        known->second = fmt::format("{}prefab{}.tscn", folder_, prefab_files_.size());
        add_file_(known->second, fmt::format("{}", fmt::join(prefab.text(), "")));
    }
    scene.instance(drawing.name, known->second, parent);
    place();
}

}  // namespace splinebake::tscn
