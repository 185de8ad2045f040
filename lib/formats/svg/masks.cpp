
#include "formats/import/measure.hpp"
#include "formats/svg/areas.hpp"
#include "formats/svg/clips.hpp"
#include "formats/svg/shapes.hpp"
#include "ribbon/fill.hpp"

namespace splinebake::formats::svg {
namespace {

/// How far a channel may be from 0 or 255 and still count as that; Sketch writes white as #FFFFFE.
constexpr int channel_slack = 5;

enum class Effect { none, shows, hides, fades };

Effect effect_of(const std::optional<Color>& paint, bool by_alpha) {
    if (!paint || paint->alpha <= channel_slack) return Effect::none;
    if (paint->alpha < 255 - channel_slack) return Effect::fades;
    const auto [darkest, lightest] = std::minmax({paint->red, paint->green, paint->blue});
    if (by_alpha || darkest >= 255 - channel_slack) return Effect::shows;
    return lightest <= channel_slack ? Effect::hides : Effect::fades;
}

/// As straight edges. Throws TooComplex.
Path stroke_area(const Path& path, const Stroke& style, const Transform& to_level, Budget& budget) {
    const auto [rings, grid] = stroked_area(path, style, to_level, budget);
    budget.spend_memory(rings.points.size() * sizeof(Knot));
    return path_of(rings, grid);
}

/// The box outside which a mask hides everything, in the user space of what it masks.
Box mask_region(const Element& mask, Metrics metrics, const Box& object) {
    const bool fits_object = mask.value("maskUnits") != "userSpaceOnUse";
    if (fits_object) metrics.viewport = {1, 1};
    const auto side = [&](std::string_view name, Axis axis, double percent) {
        return metrics.resolve(parse_length(mask.value(name)).value_or(Length{percent, Length::Unit::percent}), axis);
    };
    const Vec2 low{side("x", Axis::x, -10), side("y", Axis::y, -10)};
    const Box region{
        low, low + Vec2{std::max(0.0, side("width", Axis::x, 120)), std::max(0.0, side("height", Axis::y, 120))}};
    return fits_object ? from_unit_square(object).box(region) : region;
}

}  // namespace

std::optional<SharedClip> Clipper::masked(const Frame& frame, SharedClip outer) {
    if (frame.style.mask.empty()) return outer;
    const auto reference = parse_url(frame.style.mask);
    // A gradient, or a picture in a file or an address.
    if (!reference || !contains(*reference, "#") || contains(reference->substr(0, reference->find('#')), ":"))
        return std::nullopt;
    const Element* mask = scene_.follow(*reference, *frame.element);
    if (mask == nullptr || mask->name != "mask" || frame.lies_in(mask)) {
        scene_.warn_dangling(*reference, frame, "nothing is masked");
        return outer;
    }
    const bool content_fits = mask->value("maskContentUnits") == "objectBoundingBox";
    const Box object = content_fits || mask->value("maskUnits") != "userSpaceOnUse" ? scene_.object_box(frame) : Box{};
    Frame content = scene_.enter_definition(*mask, frame, frame.own);
    content.own = content.content =
        content_fits ? Space{frame.own.to_level * from_unit_square(object), {1, 1}} : frame.own;
    const bool by_alpha =
        frame.style.masks_by_alpha.value_or(content.style.is_alpha_mask || frame.style.mask.ends_with(" alpha"));
    std::optional<SharedClip> painted = mask_content(content, by_alpha, std::move(outer));
    if (!painted) return std::nullopt;

    const Box region = mask_region(*mask, scene_.metrics(frame), object);
    Clip cut;
    if (region.size().x > 0 && region.size().y > 0) {
        const Path edge = rectangle(region);
        const Box& extent = last_masks_[{mask, by_alpha}].extent;
        if (covers(edge, frame.own.to_level, FillRule::nonzero, extent.grown(-min_tolerance))) return painted;
        add_shape(edge, frame, nullptr, cut);
    }
    return joined(std::move(cut), *painted);
}

std::optional<SharedClip> Clipper::mask_content(const Frame& mask, bool by_alpha, SharedClip outer) {
    LastMask& last = last_masks_[{mask.element, by_alpha}];
    if (last.fades) return std::nullopt;
    if (open_definitions_ == 0 && last.clip && last.clip->outer == outer && last.space == mask.own) return last.clip;
    Clip clip;
    ++open_definitions_;
    last.fades = !paint_children(mask, by_alpha, nullptr, clip);
    --open_definitions_;
    if (last.fades) return std::nullopt;
    last = {mask.own};
    for (const Clip::Shape& shape : clip.shapes) {
        if (!shape.subtracts) last.extent.add(bounds(shape.path));
    }
    return last.clip = joined(std::move(clip), std::move(outer));
}

bool Clipper::paint_children(const Frame& parent, bool by_alpha, const SharedClip& outer, Clip& clip) {
    bool is_plain = true;
    scene_.for_each_child(parent, [&](const Frame& child) {
        if (!is_plain || !child.displayed || child.opacity == 0) return;
        const std::optional<SharedClip> own = masked(child, narrowed(child, outer));
        is_plain = own && child.style.filter.empty() && child.element->tag < Tag::text &&
                   (child.element->is_shape() ? paint_shape(child, by_alpha, *own, clip)
                                              : paint_children(child, by_alpha, *own, clip));
    });
    return is_plain;
}

bool Clipper::paint_shape(const Frame& shape, bool by_alpha, const SharedClip& own_clip, Clip& clip) {
    const Style& style = shape.style;
    Transform to_level = shape.own.to_level;
    if (!style.visible || to_level.determinant() == 0 || cuts_all(own_clip.get())) return true;
    const Colors colors = painter_.colors(shape);
    const Effect fill = effect_of(colors.fill, by_alpha);
    const Effect stroke = effect_of(colors.stroke, by_alpha);
    if (fill == Effect::fades || stroke == Effect::fades || painter_.is_pattern(style.fill, shape) ||
        painter_.is_pattern(style.stroke, shape))
        return false;
    Path path = scene_.outline(shape, default_tolerance / 10 / to_level.largest_stretch());
    if (path.empty()) return true;
    import_.builder.check_reach(path, to_level);
    const auto add = [&](Path area, FillRule rule, Effect effect) {
        if (effect == Effect::none || area.empty() || (effect == Effect::hides && clip.shapes.empty())) return;
        import_.budget.spend_memory(2 * sizeof(Clip::Shape));
        import_.builder.check_reach(area, {});
        clip.shapes.push_back({std::move(area), rule, own_clip, effect == Effect::hides});
    };
    const Path filled = transformed(path, to_level);
    if (!style.fill_on_top) add(filled, style.fill_rule, fill);
    if (stroke != Effect::none) {
        if (style.non_scaling_stroke) {
            to_level = scene_.from_pixels();
            path = transformed(filled, to_level.inverse());
        }
        const Stroke pen = painter_.stroke(shape, path);
        if (!(pen.width * to_level.largest_stretch() <= max_coordinate)) return false;
        try {
            if (pen.width > 0) add(stroke_area(path, pen, to_level, import_.budget), FillRule::nonzero, stroke);
        } catch (const TooComplex& error) {
            shape.element->place().fail("limit", error.message());
        }
    }
    if (style.fill_on_top) add(filled, style.fill_rule, fill);
    return true;
}

}  // namespace splinebake::formats::svg
