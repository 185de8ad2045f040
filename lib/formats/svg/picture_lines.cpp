#include "formats/svg/picture_lines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "formats/import/measure.hpp"
#include "formats/svg/tile.hpp"

namespace splinebake::formats::svg {

std::vector<Message> add_pictures(const Frame& shape, const Overrides& settings, Pictures& pictures, Line& line) {
    std::vector<Message> losses;
    const auto picture = [&](const Paint& paint, double opacity, double margin) {
        std::shared_ptr<const PicturePaint> result;
        if (paint.server.empty() && paint.kind < Paint::Kind::context_fill) return result;
        if (const std::string_view server = pictures.painter().foreign_server(paint, shape); !server.empty()) {
            losses.emplace_back(fmt::format("a {} is baked as one flat colour", lowered(server)),
                                "use a linear or radial gradient, or a pattern");
            return result;
        }
        if (pictures.scene().import().options.flat_paint) {
            if (pictures.painter().is_pattern(paint, shape))
                losses.emplace_back(Message{"with --flat-paint, a pattern is baked as one flat colour, with no gaps",
                                            "use data-texture for its picture, or a flat colour"});
            return result;
        }
        const auto fault = pictures.attempt([&] {
            // A stroke that does not scale has moved the path out of its own space.
            const Box box =
                bounds(line.path,
                       shape.style.non_scaling_stroke ? shape.own.to_level.inverse() * line.transform : Transform{});
            if (box.empty()) return;
            const double scale = line.transform.largest_stretch() / shape.own.to_level.smallest_stretch();
            if (const auto brush = pictures.brush(paint, opacity * shape.opacity, {shape, box, margin * scale}))
                result = pictures.embed(*brush);
        });
        if (fault) losses.push_back("a gradient or a pattern is baked as one flat colour, since " + fault->message);
        return result;
    };
    const bool has_texture = settings.texture && *settings.texture != "none";
    if (line.fill && (settings.fill_texture || !has_texture))
        line.fill_picture = picture(shape.style.fill, shape.style.fill_opacity, 0);
    if (line.stroke.width > 0 && !settings.color && !has_texture) {
        Stroke widest = line.stroke;
        widest.width = std::max(widest.width, settings.render_width.value_or(0) / line.transform.smallest_stretch());
        line.stroke_picture = picture(shape.style.stroke, shape.style.stroke_opacity, reach_of(widest));
    }
    return losses;
}

void shape_as_image(const Frame& frame, bool is_drawn, const Transform& placement, Pictures& pictures, Line& line) {
    const auto take = [&](const Box& box) {
        if (!(box.size().x > 0 && box.size().y > 0)) return;
        check_reach(rectangle(box), placement * frame.own.to_level, frame.element->place());
        line.path = rectangle(box);
    };
    const auto length = [&](std::string_view name, Axis axis) {
        return pictures.scene().length(frame, name, axis).value_or(0);
    };
    line.transform = frame.own.to_level;
    line.fill.emplace();
    const Vec2 corner{length("x", Axis::x), length("y", Axis::y)};
    take({corner, corner + Vec2{length("width", Axis::x), length("height", Axis::y)}});
    const std::optional<PlacedImage> image = pictures.image(frame);
    line.path.clear();
    if (!image) return;
    take(image->box);
    if (is_drawn) line.fill_picture = pictures.embed(image->brush);
}

Overrides image_settings(Overrides above, Role role) {
    for (const std::string_view key : {"renderWidth", "texture", "fillTexture", "terrainSkin", "color", "uvLength",
                                       "crossSection", "pointTilts", "alongLine", "renderBevel"})
        find_setting(key)->clear(above);
    if (role == Role::decor) above.scatter_item.reset();
    above.role = role;
    return above;
}

}  // namespace splinebake::formats::svg
