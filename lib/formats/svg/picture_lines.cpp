#include "formats/svg/picture_lines.hpp"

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

void shape_as_image(const Frame& frame, const Overrides& settings, const Transform& placement, Pictures& pictures,
                    Line& line) {
    const std::optional<PlacedImage> image = pictures.image(frame);
    if (!image) return;
    line.path = rectangle(image->box);
    line.transform = frame.own.to_level;
    check_reach(line.path, placement * line.transform, frame.element->place());
    line.fill_picture = pictures.embed(image->brush);
    line.fill.emplace();
    line.is_image = true;
    const std::optional<NodeValues>& heights = settings.point_heights;
    if (heights && std::ranges::adjacent_find(heights->values, std::not_equal_to{}) == heights->values.end())
        line.path[0].profile.assign(line.path[0].knots.size(), {.z = heights->values[0]});
}

Overrides image_settings(const Overrides& above) {
    Overrides settings{{.render_depth = above.render_depth,
                        .allow = above.allow,
                        .properties = above.properties,
                        .body_type = above.body_type,
                        .pivot_point = above.pivot_point,
                        .follow_route = above.follow_route,
                        .follow_seconds = above.follow_seconds}};
    settings.role = Role::decor;
    return settings;
}

}  // namespace splinebake::formats::svg
