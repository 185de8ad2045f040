#include "formats/svg/clips.hpp"

#include <fmt/core.h>

#include "formats/svg/shapes.hpp"

namespace splinebake::formats::svg {
namespace {

using SharedClip = std::shared_ptr<const Clip>;

void add_shape(Scene& scene, Path path, const Frame& frame, SharedClip own_clip, Clip& clip) {
    if (path.empty() || frame.own.to_level.determinant() == 0 || cuts_all(own_clip.get())) return;
    Import& import = scene.import();
    import.budget.spend_memory(2 * sizeof(Clip::Shape));
    import.builder.check_reach(path, frame.own.to_level);
    clip.shapes.push_back(
        {transformed(std::move(path), frame.own.to_level), frame.style.clip_rule, std::move(own_clip)});
}

void add_child(Scene& scene, const Frame& child, const SharedClip& outer, Clip& clip) {
    const Element& element = *child.element;
    if (!child.displayed) return;
    if (element.tag == Tag::use) {
        const SharedClip narrowed = narrowed_clip(scene, child, outer);
        scene.for_each_child(child, [&](const Frame& target) { add_child(scene, target, narrowed, clip); });
    } else if (element.is_shape() && child.style.visible) {
        const double arc_error = default_tolerance / 10 / child.own.to_level.largest_stretch();
        add_shape(scene, scene.outline(child, arc_error), child, narrowed_clip(scene, child, outer), clip);
    } else if (!element.is_shape()) {
        const bool is_text = element.tag == Tag::text;
        scene.import().warnings.add(is_text ? "unsupported" : "bad-value", element.place(),
                                    is_text ? "text in a clip path lets nothing through; convert text to paths"
                                            : "only shapes count in a clip path, as in a browser; ungroup its content");
    }
}

SharedClip joined(Scene& scene, Clip clip, SharedClip outer) {
    int length = 1;
    for (const Clip* step = outer.get(); step != nullptr; step = step->outer.get()) ++length;
    scene.import().budget.check_nesting(length, "clip paths");
    scene.import().budget.spend_memory(2 * sizeof(Clip));
    clip.outer = std::move(outer);
    return std::make_shared<const Clip>(std::move(clip));
}

bool is_being_built(const Element* definition, const Frame& frame) {
    for (const Frame* above = &frame; above != nullptr; above = above->parent) {
        if (above->element == definition) return true;
    }
    return false;
}

/// Applies the clip-path of `holder` to `target`. They differ when a clipPath is clipped itself.
SharedClip apply_clip_path(Scene& scene, const Frame& holder, const Frame& target, SharedClip outer) {
    const std::string_view value = holder.style.clip_path;
    if (value.empty()) return outer;
    const auto reference = parse_url(value);
    if (!reference) {
        scene.import().warnings.add("unsupported", "clip shape", holder.element->place(), [&] {
            return fmt::format("the clip-path {} is not applied; use a <clipPath> element", excerpt(value));
        });
        return outer;
    }
    const Element* definition = scene.follow(*reference, *holder.element);
    if (definition == nullptr || definition->tag != Tag::clip_path || is_being_built(definition, holder)) {
        scene.warn_dangling(*reference, holder, "nothing is clipped");
        return outer;
    }
    Frame frame = scene.enter_definition(*definition, holder, target.own);
    if (definition->value("clipPathUnits") == "objectBoundingBox") {
        const Box box = scene.object_box(target);
        const Transform unit_square{{box.size().x, 0}, {0, box.size().y}, box.empty() ? Vec2{} : box.low};
        frame.content = {frame.content.to_level * unit_square, {1, 1}};
    }
    Clip clip;
    scene.for_each_child(frame, [&](const Frame& child) { add_child(scene, child, nullptr, clip); });
    return joined(scene, std::move(clip), apply_clip_path(scene, frame, target, std::move(outer)));
}

}  // namespace

SharedClip narrowed_clip(Scene& scene, const Frame& frame, SharedClip outer) {
    SharedClip clip = apply_clip_path(scene, frame, frame, std::move(outer));
    if (!frame.overflow) return clip;
    Clip viewport;
    add_shape(scene, rectangle(*frame.overflow), frame, nullptr, viewport);
    return joined(scene, std::move(viewport), std::move(clip));
}

bool cuts_all(const Clip* clip) {
    while (clip != nullptr && !clip->shapes.empty()) clip = clip->outer.get();
    return clip != nullptr;
}

}  // namespace splinebake::formats::svg
