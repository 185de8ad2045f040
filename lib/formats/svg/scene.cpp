#include "formats/svg/scene.hpp"

#include "formats/text/uri.hpp"

#include <fmt/format.h>

namespace splinebake::formats::svg {
namespace {

constexpr std::size_t steps_a_frame = 100;

/// The language is always English, so that a bake does not depend on who runs it.
bool meets_conditions(const Element& element) {
    if (element.find("requiredExtensions") != nullptr) return false;
    if (element.find("systemLanguage") == nullptr) return true;
    for (std::string_view languages = element.value("systemLanguage"); !languages.empty();) {
        const std::string_view language = take_word(languages, ",");
        if (equals_any_case(language, "en") || starts_any_case(language, "en-")) return true;
    }
    return false;
}

}  // namespace

Scene::Loaded::Loaded(const SourceFile& file, Import& reading)
    : document(file, reading.budget, reading.warnings), cascade(document, reading.budget, reading.warnings) {}

const Document& Scene::load(const SourceFile& file) {
    return documents_.try_emplace(&file, file, import_).first->second.document;
}

Style Scene::style_of(const Element& element, const Style& parent) {
    import_.budget.move_to(element.place());
    import_.budget.spend_steps(steps_a_frame);
    return documents_.at(&element.document->file()).cascade.compute(element, parent);
}

Style Scene::style_where_written(const Element* element) {
    std::vector<const Element*> ancestors;
    for (; element != nullptr; element = element->parent) ancestors.push_back(element);
    Style style;
    std::for_each(ancestors.rbegin(), ancestors.rend(), [&](const Element* next) { style = style_of(*next, style); });
    return style;
}

Frame Scene::enter(const Element& element, const Frame& parent) {
    Frame frame{&element, &parent, parent.depth + 1, style_of(element, parent.style)};
    import_.budget.check_nesting(frame.depth, "groups, clones and clip paths");
    frame.opacity = parent.opacity * frame.style.opacity;
    frame.displayed = parent.displayed && (frame.style.displayed || element.tag == Tag::symbol);
    frame.own = frame.content = parent.content;
    // As in SVG 1.1, a symbol has no transform.
    if (!frame.style.transform.empty() && element.tag != Tag::symbol) {
        frame.own.to_level = frame.own.to_level * own_transform(frame);
    }
    if (element.tag == Tag::use) {
        const Vec2 offset{length(frame, "x", Axis::x).value_or(0), length(frame, "y", Axis::y).value_or(0)};
        frame.own.to_level = frame.own.to_level * Transform::translation(offset);
    }
    frame.content = frame.own;
    if (element.tag == Tag::svg || element.tag == Tag::symbol) open_viewport(frame);
    return frame;
}

Frame Scene::enter_definition(const Element& definition, const Frame& user, const Space& space) {
    Frame context{definition.parent, &user, user.depth, style_where_written(definition.parent)};
    context.content = space;
    Frame frame = enter(definition, context);
    frame.parent = &user;
    frame.displayed = true;
    frame.opacity = 1;
    return frame;
}

Transform Scene::carried(const Frame& frame) {
    const Frame* root = &frame;
    bool is_clone = false;
    for (; root->parent != nullptr; root = root->parent) is_clone = is_clone || root->parent->element->tag == Tag::use;
    if (!is_clone) return {};
    std::vector<const Element*> way;
    for (const Element* element = frame.element; element->parent != nullptr; element = element->parent) {
        if (element->tag != Tag::symbol) way.push_back(element);
    }
    std::deque<Frame> written{*root};
    for (auto element = way.rbegin(); element != way.rend(); ++element)
        written.push_back(enter(**element, written.back()));
    const Transform& original = written.back().content.to_level;
    return std::isnormal(original.determinant()) ? frame.content.to_level * original.inverse() : Transform{};
}

Transform Scene::own_transform(const Frame& frame) {
    const Style& style = frame.style;
    Metrics reference = metrics(frame);
    Vec2 origin;
    if (const Box box = style.transforms_own_box ? object_box(frame) : Box{}; !box.empty()) {
        origin = box.low;
        reference.viewport = box.size();
    }
    if (!style.transform_origin.empty())
        origin = origin + parse_origin(style.transform_origin, reference).value_or(Vec2{});
    import_.budget.spend_steps(4 * style.transform.size() + style.transform_origin.size());
    const Transform transform = parse_transform(style.transform, reference).value_or(Transform{});
    return Transform::translation(origin) * transform * Transform::translation(-origin);
}

void Scene::open_viewport(Frame& frame) {
    const Frame* use =
        frame.parent->element != nullptr && frame.parent->element->tag == Tag::use ? frame.parent : nullptr;
    const auto extent = [&](std::string_view attribute, Axis axis, double whole) {
        const auto given = use != nullptr ? length(*use, attribute, axis) : std::nullopt;
        return std::max(0.0, given ? *given : length(frame, attribute, axis).value_or(whole));
    };
    const Vec2 corner{length(frame, "x", Axis::x).value_or(0), length(frame, "y", Axis::y).value_or(0)};
    const Vec2 size{extent("width", Axis::x, frame.own.viewport.x), extent("height", Axis::y, frame.own.viewport.y)};
    frame.content = {frame.own.to_level * Transform::translation(corner), size};
    if (const auto view = view_box(*frame.element)) {
        const Transform fit = fit_view_box(*view, size, frame.element->value("preserveAspectRatio"));
        frame.content = {frame.content.to_level * fit, view->size()};
    }
    if (size.x == 0 || size.y == 0) frame.content.to_level = Transform::scaling(0, 0);
    if (!frame.style.overflow_visible) frame.overflow = Box{corner, corner + size};
}

std::optional<Box> Scene::view_box(const Element& element) {
    const std::string_view text = element.value("viewBox");
    const auto box = parse_view_box(text);
    if (!box && !text.empty()) {
        import_.warnings.add("bad-value", "viewBox", element.place(), [&] {
            return Message{fmt::format("the viewBox {} is ignored", excerpt(text)), "give x, y, width and height"};
        });
    }
    return box;
}

void Scene::for_each_child(const Frame& frame, const std::function<void(const Frame&)>& visit) {
    const Element& element = *frame.element;
    if (element.tag == Tag::use) return visit_target(frame, visit);
    for (const Element* child = element.first_child; child != nullptr; child = child->next_sibling) {
        import_.budget.spend_steps(4 + 2 * child->attributes.size() + child->value("systemLanguage").size());
        if (!child->is_drawn() || !meets_conditions(*child)) continue;
        visit(enter(*child, frame));
        if (element.tag == Tag::switch_) return;
    }
}

void Scene::visit_target(const Frame& use, const std::function<void(const Frame&)>& visit) {
    const Element* target = follow(use.element->href(), *use.element);
    if (target == nullptr) return warn_dangling(use.element->href(), use, "the clone is left out");
    import_.budget.spend_steps(use.depth + target->value("systemLanguage").size() + 2 * target->attributes.size());
    if (use.lies_in(target)) {
        return import_.warnings.add("bad-value", use.element->place(),
                                    {"a clone contains itself and is left out, as in a browser", "break the cycle"});
    }
    if (target->tag == Tag::symbol || (target->is_drawn() && meets_conditions(*target))) visit(enter(*target, use));
}

const Element* Scene::follow(std::string_view reference, const Element& from) {
    import_.budget.spend_steps(40 + 2 * reference.size());
    const std::size_t hash = std::min(reference.find('#'), reference.size());
    const Document* document = from.document;
    if (hash > 0) {
        document =
            &load(import_.files.follow(percent_decoded(reference.substr(0, hash)), document->file(), from.place()));
        if (hash == reference.size()) return &document->root();
    }
    if (reference.empty()) return nullptr;
    const Element* target = document->find(reference.substr(hash + 1));
    return target != nullptr ? target : document->find(percent_decoded(reference.substr(hash + 1)));
}

void Scene::warn_dangling(std::string_view reference, const Frame& frame, std::string_view outcome) {
    if (frame.is_hidden()) return;
    import_.warnings.add("bad-value", outcome, frame.element->place(), [&] {
        return Message{fmt::format("the reference {} leads to nothing usable, so {}", excerpt(reference), outcome),
                       "correct or remove it"};
    });
}

Metrics Scene::metrics(const Frame& frame) const {
    return {frame.own.viewport, page_size_, frame.style.font_size.value, root_font_size_};
}

std::optional<double> Scene::length(const Frame& frame, std::string_view attribute, Axis axis) {
    const std::string_view text = frame.geometry(attribute);
    if (text.empty() || text == "auto") return std::nullopt;
    if (const auto parsed = parse_length(text)) return metrics(frame).resolve(*parsed, axis);
    import_.warnings.add("bad-value", attribute, frame.element->place(*frame.element->find(attribute)), [&] {
        return Message{fmt::format("{}={} is no length and is ignored", attribute, excerpt(text)),
                       "write a number with a decimal point"};
    });
    return std::nullopt;
}

Box Scene::object_box(const Frame& frame) {
    Frame local = frame;
    local.own.to_level = {};
    local.content = local.own;
    if (frame.element->tag == Tag::svg || frame.element->tag == Tag::symbol) {
        if (frame.parent != nullptr) open_viewport(local);
    }
    Box box;
    add_to_box(local, box);
    return box;
}

void Scene::add_to_box(const Frame& frame, Box& box) {
    if (frame.element->is_shape()) return box.add(bounds(outline(frame, any_arc_error), frame.own.to_level));
    if (frame.element->tag == Tag::image) {
        const Vec2 corner{length(frame, "x", Axis::x).value_or(0), length(frame, "y", Axis::y).value_or(0)};
        const std::optional<double> width = length(frame, "width", Axis::x);
        const std::optional<double> height = length(frame, "height", Axis::y);
        if (width > 0.0 && height > 0.0) box.add(frame.own.to_level.box({corner, corner + Vec2{*width, *height}}));
        if (!width || !height)
            import_.warnings.add("unsupported", frame.element->place(),
                                 {"an image with no size does not count in the box that a mask or a clip is fitted to",
                                  "give it a width and a height"});
        return;
    }
    for_each_child(frame, [&](const Frame& child) {
        if (child.style.displayed) add_to_box(child, box);
    });
}

}  // namespace splinebake::formats::svg
