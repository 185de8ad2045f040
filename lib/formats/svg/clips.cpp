#include "formats/svg/clips.hpp"

#include <fmt/format.h>

#include "formats/svg/shapes.hpp"

namespace splinebake::formats::svg {

SharedClip Clipper::narrowed(const Frame& frame, SharedClip outer) {
    SharedClip clip = apply_clip_path(frame, frame, std::move(outer));
    if (!frame.overflow) return clip;
    Clip viewport;
    add_shape(rectangle(*frame.overflow), frame, nullptr, viewport);
    return joined(std::move(viewport), std::move(clip));
}

/// Applies the clip-path of `holder` to `target`. They differ when a clipPath is clipped itself.
SharedClip Clipper::apply_clip_path(const Frame& holder, const Frame& target, SharedClip outer) {
    const Element* definition = holder.style.clip_path.empty() ? nullptr : find_definition(holder);
    if (definition == nullptr) return outer;
    LastUse& last = last_uses_[definition];
    // Sharing within a clip path would let a few of them stand for more clipping than the budget has counted.
    const bool may_share = open_definitions_ == 0;
    if (may_share && last.clip && last.clip->outer == outer && last.space == target.own) return last.clip;

    Frame frame = scene_.enter_definition(*definition, holder, target.own);
    const bool fits_target = definition->value("clipPathUnits") == "objectBoundingBox";
    if (fits_target) frame.content = {frame.content.to_level * from_unit_square(scene_.object_box(target)), {1, 1}};
    Clip clip;
    ++open_definitions_;
    scene_.for_each_child(frame, [&](const Frame& child) { add_child(child, nullptr, clip); });
    SharedClip result = joined(std::move(clip), apply_clip_path(frame, target, std::move(outer)));
    --open_definitions_;
    if (!fits_target && frame.style.clip_path.empty()) last = {target.own, result};
    return result;
}

const Element* Clipper::find_definition(const Frame& holder) {
    const auto reference = parse_url(holder.style.clip_path);
    if (!reference) {
        import_.warnings.add("unsupported", "clip shape", holder.element->place(), [&] {
            return Message{fmt::format("the clip-path {} is not applied", excerpt(holder.style.clip_path)),
                           "use a <clipPath> element"};
        });
        return nullptr;
    }
    const Element* definition = scene_.follow(*reference, *holder.element);
    if (definition != nullptr && definition->tag == Tag::clip_path && !holder.lies_in(definition)) return definition;
    scene_.warn_dangling(*reference, holder, "nothing is clipped");
    return nullptr;
}

void Clipper::add_child(const Frame& child, const SharedClip& outer, Clip& clip) {
    const Element& element = *child.element;
    if (!child.displayed) return;
    if (element.tag == Tag::use) {
        const SharedClip own = narrowed(child, outer);
        scene_.for_each_child(child, [&](const Frame& target) { add_child(target, own, clip); });
    } else if (element.is_shape() && child.style.visible) {
        const double arc_error = default_tolerance / 10 / child.own.to_level.largest_stretch();
        SharedClip own = narrowed(child, outer);
        add_shape(scene_.outline(child, arc_error), child, std::move(own), clip);
    } else if (!element.is_shape()) {
        const bool is_text = element.tag == Tag::text;
        import_.warnings.add(is_text ? "unsupported" : "bad-value", element.place(),
                             is_text
                                 ? Message{"text in a clip path lets nothing through", "convert text to paths"}
                                 : Message{"only shapes count in a clip path, as in a browser", "ungroup its content"});
    }
}

void Clipper::add_shape(Path path, const Frame& frame, SharedClip own_clip, Clip& clip) {
    if (path.empty() || frame.own.to_level.determinant() == 0 || cuts_all(own_clip.get())) return;
    import_.budget.spend_memory(2 * sizeof(Clip::Shape));
    import_.builder.check_reach(path, frame.own.to_level);
    clip.shapes.push_back(
        {transformed(std::move(path), frame.own.to_level), frame.style.clip_rule, std::move(own_clip)});
}

SharedClip Clipper::joined(Clip clip, SharedClip outer) {
    int length = 1;
    for (const Clip* step = outer.get(); step != nullptr; step = step->outer.get()) ++length;
    import_.budget.check_nesting(length, "clip paths");
    import_.budget.spend_memory(2 * sizeof(Clip));
    clip.outer = std::move(outer);
    return std::make_shared<const Clip>(std::move(clip));
}

Transform from_unit_square(const Box& box) {
    return {{box.size().x, 0}, {0, box.size().y}, box.empty() ? Vec2{} : box.low};
}

bool cuts_all(const Clip* clip) {
    while (clip != nullptr && !clip->shapes.empty()) clip = clip->outer.get();
    return clip != nullptr;
}

}  // namespace splinebake::formats::svg
