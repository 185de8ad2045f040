// The parts of Pictures that read a <pattern>.
#include <fmt/format.h>
#include <cmath>

#include "formats/svg/pictures.hpp"
#include "formats/svg/tile.hpp"

namespace splinebake::formats::svg {
namespace {

constexpr int smallest_tile = 64;
constexpr int largest_tile = 1024;
/// How far an image may fall short of a tile, as a share of it, and still be all of it.
constexpr double tile_slack = 0.002;

bool holds(const Box& outer, const Box& inner) {
    const Box loose = outer.grown(tile_slack);
    return loose.low.x <= inner.low.x && loose.low.y <= inner.low.y && loose.high.x >= inner.high.x &&
           loose.high.y >= inner.high.y;
}

}  // namespace

std::optional<Pictures::Tile> Pictures::tile_of(const Server& server, const Target& target) {
    Metrics metrics = scene_.metrics(target.frame);
    const Transform to_user = parse_transform(server.value("patternTransform"), metrics).value_or(Transform{});
    Space content{{}, metrics.viewport};
    const bool fits_target = server.value("patternUnits") != "userSpaceOnUse";
    if (fits_target) metrics.viewport = {1, 1};
    const Vec2 corner{server.length("x", Axis::x, 0, metrics), server.length("y", Axis::y, 0, metrics)};
    const Vec2 given{server.length("width", Axis::x, 0, metrics), server.length("height", Axis::y, 0, metrics)};
    const Transform from_uv =
        (fits_target ? from_unit_square(target.box) : Transform{}) * Transform{{given.x, 0}, {0, given.y}, corner};
    const Vec2 size{from_uv.x_axis.x, from_uv.y_axis.y};
    if (!(size.x > 0 && size.y > 0) || !std::isnormal((target.frame.own.to_level * to_user * from_uv).determinant()))
        return std::nullopt;

    if (const std::optional<Box> view = parse_view_box(server.value("viewBox"))) {
        content = {fit_view_box(*view, size, server.value("preserveAspectRatio")), view->size()};
    } else if (server.value("patternContentUnits") == "objectBoundingBox") {
        content.to_level = Transform::scaling(target.box.size().x, target.box.size().y);
    }
    content.to_level = Transform::scaling(1 / size.x, 1 / size.y) * content.to_level;
    return Tile{to_user * from_uv, content};
}

/// Figma saves a fill with a photograph as such a pattern. Its file then serves as it is, at its full size.
std::optional<Brush> Pictures::lone_image(const Frame& content, const Transform& to_tile, const Target& target) {
    if (!content.style.clip_path.empty() || !content.style.mask.empty() || content.overflow || content.is_hidden())
        return std::nullopt;
    std::optional<Brush> result;
    if (content.element->tag != Tag::image) {
        int count = 0;
        scene_.for_each_child(content, [&](const Frame& child) {
            result = ++count == 1 ? lone_image(child, to_tile, target) : std::nullopt;
        });
        return result;
    }
    const Transform& placement = content.own.to_level;
    const std::optional<PlacedImage> placed = image(content);
    const Box tile{{0, 0}, {1, 1}};
    if (!placed || placement.x_axis.y != 0 || placement.y_axis.x != 0 || !holds(placement.box(placed->box), tile))
        return result;
    const bool repeats = !holds(tile, (to_tile * target.frame.own.to_level).box(target.box.grown(target.margin)));
    if (repeats && !holds(placed->brush.paint.to_uv.box(tile), tile)) return result;
    result = placed->brush;
    result->paint.to_uv = result->paint.to_uv * to_tile;
    result->paint.sampler.clamps = !repeats;
    result->paint.is_tile = repeats;
    return result;
}

std::optional<Brush> Pictures::pattern(const Element& element, const Target& target) {
    const Server server(element, scene_);
    const Element* holder = server.content();
    const std::optional<Tile> tile = tile_of(server, target);
    // A browser paints nothing with a pattern that has no size, or lies within itself.
    const auto is_zero = [&](std::string_view side) {
        return !(server.length(side, Axis::x, 0, {{1, 1}, {1, 1}}) > 0);
    };
    const bool has_no_size = is_zero("width") || is_zero("height");
    if (has_no_size)
        import_.warnings.add(
            "bad-value", element.place(),
            {"a pattern with no size paints nothing, as in a browser", "give it a width and a height"});
    if (has_no_size || open_patterns_.contains(holder)) return Brush{{{0, 0, 0, 0}}};
    if (holder == nullptr || !tile) return std::nullopt;

    const Transform to_level = target.frame.own.to_level * tile->from_uv;
    const int width = side_for(length(to_level.x_axis) * pixels_a_metre(), smallest_tile, largest_tile);
    const int height = side_for(length(to_level.y_axis) * pixels_a_metre(), smallest_tile, largest_tile);
    const auto enter = [&](const Space& space) {
        Frame frame = scene_.enter_definition(*holder, target.frame, space);
        frame.own = frame.content = space;
        return frame;
    };
    std::optional<Brush> result;
    once_for(*holder, [&] {
        result = lone_image(enter(tile->content), to_level.inverse(), target);
        if (result) return;
        Space space = tile->content;
        space.to_level = Transform::scaling(width / tile_pixels_a_metre, height / tile_pixels_a_metre) * space.to_level;
        const Transform& fit = space.to_level;
        const std::string key =
            fmt::format("{} {:.5g} {:.5g} {:.5g} {:.5g} {:.5g} {:.5g}", fmt::ptr(holder), fit.x_axis.x, fit.y_axis.y,
                        fit.origin.x, fit.origin.y, space.viewport.x, space.viewport.y);
        open_patterns_.insert(holder);
        Picture& picture = drawn(key, width, height, [&] { return draw_tile(enter(space), width, height, *this); });
        open_patterns_.erase(holder);
        result = Brush{{.to_uv = to_level.inverse(), .is_tile = true}, &picture};
    });
    return result;
}

}  // namespace splinebake::formats::svg
