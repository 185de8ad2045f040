// Tiles are drawn here because the polygon kernel has already reduced each shape to a region, and a graphics library
// would not give the same bytes on every system.
#include "formats/svg/tile.hpp"

#include <cmath>

#include "formats/svg/areas.hpp"
#include "formats/svg/shapes.hpp"
#include "image/canvas.hpp"

namespace splinebake::formats::svg {
namespace {

constexpr std::uint64_t steps_a_sampled_pixel = 6;
/// Samples a side, for a pixel that covers many of an image's.
constexpr double most_samples_across = 4;

class TilePainter {
public:
    TilePainter(int width, int height, Pictures& pictures)
        : canvas_(width, height), pictures_(pictures), scene_(pictures.scene()), import_(scene_.import()) {}

    Bitmap run(const Frame& pattern) {
        scene_.for_each_child(pattern, [&](const Frame& child) { draw(child, nullptr); });
        return canvas_.finish();
    }

private:
    void draw(const Frame& frame, const SharedClip& outer) {
        const Element& element = *frame.element;
        if (!frame.displayed || frame.opacity == 0 || !std::isnormal(frame.own.to_level.determinant())) return;
        const SharedClip narrowed = pictures_.clipper().narrowed(frame, outer);
        const std::optional<SharedClip> masked = pictures_.clipper().masked(frame, narrowed);
        const SharedClip clip = masked.value_or(narrowed);
        const bool is_text = element.tag >= Tag::text && element.tag != Tag::image && element.has_text;
        if (!masked || !frame.style.filter.empty() || is_text || frame.has_markers())
            import_.warnings.add(
                "unsupported", element.place(),
                {"text, markers, filters and soft masks in a pattern are left out", "draw them as paths"});

        if (element.tag < Tag::text && !element.is_shape()) {
            scene_.for_each_child(frame, [&](const Frame& child) { draw(child, clip); });
        } else if (frame.style.visible && element.is_shape()) {
            draw_shape(frame, clip);
        } else if (frame.style.visible && element.tag == Tag::image) {
            if (const std::optional<PlacedImage> image = pictures_.image(frame)) {
                const Path edge = rectangle(image->box);
                import_.builder.check_reach(edge, frame.own.to_level);
                paint(filled_area(edge, FillRule::nonzero, frame.own.to_level, import_.budget), image->brush, clip);
            }
        }
    }

    void draw_shape(const Frame& shape, const SharedClip& clip) {
        const Style& style = shape.style;
        const Transform& to_level = shape.own.to_level;
        const Colors colors = pictures_.painter().colors(shape);
        const Path path = scene_.outline(shape, default_tolerance / to_level.largest_stretch());
        if (path.empty()) return;
        import_.builder.check_reach(path, to_level);
        const Stroke pen = pictures_.painter().stroke(shape, path);
        const Box box = bounds(path);
        const auto brush = [&](const Paint& paint, Color color, double opacity, double margin) {
            return pictures_.brush(paint, opacity * shape.opacity, {shape, box, margin}).value_or(Brush{{color}});
        };
        for (const bool is_fill : {!style.fill_on_top, style.fill_on_top}) {
            if (is_fill && colors.fill)
                paint(filled_area(path, style.fill_rule, to_level, import_.budget),
                      brush(style.fill, *colors.fill, style.fill_opacity, 0), clip);
            if (!is_fill && colors.stroke && pen.width > 0 && pen.width * to_level.largest_stretch() <= max_coordinate)
                paint(stroked_area(path, pen, to_level, import_.budget),
                      brush(style.stroke, *colors.stroke, style.stroke_opacity, reach_of(pen)), clip);
        }
    }

    Coverage coverage_of(const CoveredArea& area) {
        const double scale = area.grid.step() * tile_pixels_a_metre;
        double travel = 0;
        for (std::size_t ring = 0; ring < area.rings.size(); ++ring)
            travel +=
                std::min(perimeter(area.rings[ring]) * scale, 2048.0 * static_cast<double>(area.rings[ring].size()));
        import_.budget.spend_steps(4 * static_cast<std::uint64_t>(travel) + 100 * area.rings.points.size());
        Coverage coverage(area.rings, Transform::scaling(scale, scale), canvas_.width(), canvas_.height());
        import_.budget.spend_steps(2 * coverage.size());
        return coverage;
    }

    void cut(Coverage& coverage, const SharedClip& clip) {
        if (!clip) return;
        const Coverage& kept = coverage_of(clip);
        coverage.for_each([&](int x, int y, float& share) { share *= kept.at(x, y); });
    }

    const Coverage& coverage_of(const SharedClip& clip) {
        if (const auto known = clips_.find(clip); known != clips_.end()) return known->second;
        Box box;
        for (const Clip::Shape& shape : clip->shapes)
            box.add(bounds(shape.path, Transform::scaling(tile_pixels_a_metre, tile_pixels_a_metre)));
        Coverage kept(box, canvas_.width(), canvas_.height());
        for (const Clip::Shape& shape : clip->shapes) {
            import_.budget.spend_steps(4 * kept.size());
            Coverage own = coverage_of(filled_area(shape.path, shape.rule, {}, import_.budget));
            cut(own, shape.clip);
            kept.for_each([&](int x, int y, float& share) {
                share = shape.subtracts ? share * (1 - own.at(x, y)) : std::min(1.0F, share + own.at(x, y));
            });
        }
        cut(kept, clip->outer);
        return clips_.emplace(clip, std::move(kept)).first->second;
    }

    void paint(const CoveredArea& area, const Brush& brush, const SharedClip& clip) {
        Coverage coverage = coverage_of(area);
        cut(coverage, clip);
        const Premultiplied tint = Premultiplied::of(brush.paint.tint);
        if (brush.picture == nullptr) return canvas_.paint(std::move(coverage), [&](Vec2 /*pixel*/) { return tint; });

        const Bitmap& bitmap = pictures_.pixels_of(*brush.picture);
        const Transform to_uv =
            brush.paint.to_uv * Transform::scaling(1 / tile_pixels_a_metre, 1 / tile_pixels_a_metre);
        const double shrinking =
            bitmap.height == 1 ? 1 : (Transform::scaling(bitmap.width, bitmap.height) * to_uv).largest_stretch();
        const int count = shrinking < most_samples_across ? static_cast<int>(std::max(1.0, shrinking + 0.5))
                                                          : static_cast<int>(most_samples_across);
        import_.budget.spend_steps(steps_a_sampled_pixel * count * count * coverage.size());
        canvas_.paint(std::move(coverage), [&](Vec2 pixel) {
            Premultiplied sum;
            for (int y = 1 - count; y < count; y += 2) {
                for (int x = 1 - count; x < count; x += 2)
                    sum = sum + bitmap.sample(to_uv.point(pixel + Vec2{0.5 * x, 0.5 * y} / count), brush.paint.sampler);
            }
            return sum * (tint.alpha / static_cast<float>(count * count));
        });
    }

    Canvas canvas_;
    Pictures& pictures_;
    Scene& scene_;
    Import& import_;
    std::map<SharedClip, Coverage> clips_;
};

}  // namespace

Bitmap draw_tile(const Frame& pattern, int width, int height, Pictures& pictures) {
    try {
        return TilePainter(width, height, pictures).run(pattern);
    } catch (const TooComplex& error) {
        pattern.element->place().fail("limit", error.message());
    }
}

}  // namespace splinebake::formats::svg
