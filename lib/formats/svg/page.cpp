#include <fmt/format.h>

#include "formats/svg/reader.hpp"
#include "formats/svg/scene.hpp"

namespace splinebake::formats::svg {
namespace {

/// What browsers give a drawing that states no size.
constexpr Vec2 default_viewport{300, 150};
/// How many labels of pages a message gives.
constexpr std::size_t listed_pages = 8;
/// The share of a page that a shape of its neighbour may reach into.
constexpr double overhang = 0.02;

double distance(Vec2 point, const Box& box) {
    return length({std::max({box.low.x - point.x, point.x - box.high.x, 0.0}),
                   std::max({box.low.y - point.y, point.y - box.high.y, 0.0})});
}

double pixels_per_unit(const Element& root, const ReadOptions& options) {
    const Attribute* attribute = root.find(scale_attribute);
    if (attribute == nullptr) return options.pixels_per_unit.value_or(default_pixels_per_unit);
    const std::optional<double> own = parse_typed_number(attribute->value);
    if (!own || !is_sensible_scale(*own)) {
        root.place(*attribute)
            .fail("setting",
                  fmt::format("{} is {}; it must be {}", scale_attribute, excerpt(attribute->value), sensible_scale));
    }
    return options.pixels_per_unit.value_or(*own);
}

Vec2 marked_origin(const Element& root) {
    const Attribute* attribute = root.find(origin_attribute);
    if (attribute == nullptr) return {};
    std::string_view text = attribute->value;
    const auto x = parse_typed_number(take_word(text));
    const auto y = parse_typed_number(text);
    if (!x || !y || !std::isfinite(*x + *y)) {
        root.place(*attribute)
            .fail("setting", fmt::format("{} is {}; it must be two numbers of pixels, such as \"0 600\"",
                                         origin_attribute, excerpt(attribute->value)));
    }
    return {*x, *y};
}

/// The pixel that becomes the level's origin.
Vec2 origin_pixel(const Element& root, Origin origin, const std::optional<Box>& page) {
    if (origin == Origin::top_left) return marked_origin(root) + (page ? page->low : Vec2{});
    if (!page) {
        root.place().fail("setting",
                          {"--origin needs a page, but the drawing has no size", "give it a width and a height"});
    }
    return origin == Origin::center ? page->centre() : Vec2{page->low.x, page->high.y};
}

}  // namespace

/// The page's size in CSS pixels. A side that is missing or a percentage comes from the viewBox.
std::optional<Vec2> Scene::measure_page(const Frame& root, const std::optional<Box>& view) {
    const auto side = [&](std::string_view attribute, Axis axis) {
        const bool is_relative = root.element->value(attribute).ends_with('%');
        const double size = is_relative ? 0 : length(root, attribute, axis).value_or(0);
        return std::isfinite(size) ? size : 0;
    };
    const Vec2 size{side("width", Axis::x), side("height", Axis::y)};
    if (size.x > 0 && size.y > 0) return size;
    const Vec2 shape = view ? view->size() : Vec2{};
    if (shape.x == 0 || shape.y == 0) return std::nullopt;
    return shape * (size.x > 0 ? size.x / shape.x : size.y > 0 ? size.y / shape.y : 1);
}

Frame Scene::enter_root(const Document& document) {
    const Element& element = document.root();
    Frame root{&element, nullptr, 0, style_of(element, Style{})};
    root.opacity = root.style.opacity;
    root.displayed = root.style.displayed;
    root_font_size_ = root.style.font_size.value;
    const std::optional<Box> view = view_box(element);
    const std::optional<Vec2> page = measure_page(root, view);
    page_size_ = page.value_or(default_viewport);

    const Transform fit = view ? fit_view_box(*view, page_size_, element.value("preserveAspectRatio")) : Transform{};
    // Inkscape gives its pages in user units, but from the corner of the viewBox.
    list_pages(element, {fit.x_axis, fit.y_axis, {}});
    std::optional<Box> sheet;
    if (page) sheet = Box{{}, *page};
    if (only_page_) sheet = pages_[*only_page_];

    const double scale = 1 / (import_.builder.level().pixels_per_unit = pixels_per_unit(element, import_.options));
    from_pixels_ = Transform::scaling(scale, -scale) *
                   Transform::translation(-origin_pixel(element, import_.options.origin, sheet));
    root.own = root.content = {from_pixels_, page_size_};
    if (!root.style.transform.empty()) root.own.to_level = from_pixels_ * own_transform(root);
    if (view) root.own = {root.own.to_level * fit, view->size()};
    root.content = root.own;
    if (!sheet) return root;
    Page& result = import_.builder.level().page.emplace(Page{from_pixels_.box(*sheet), root.content.to_level});
    if (only_page_) return root;
    for (const Box& other : pages_) result.others.push_back(from_pixels_.box(other));
    return root;
}

void Scene::list_pages(const Element& root, const Transform& to_pixels) {
    const std::string& wanted = import_.options.page;
    std::optional<std::size_t> by_label;
    std::string labels;
    for (const Element& element : root.document->elements()) {
        if (element.name != "inkscape:page") continue;
        const auto number = [&](std::string_view name) { return parse_number(element.value(name)).value_or(0); };
        const Vec2 corner{number("x"), number("y")};
        const Box box = to_pixels.box({corner, corner + Vec2{number("width"), number("height")}});
        if (!std::isnormal(box.size().x * box.size().y)) continue;
        const std::string_view label = element.value("inkscape:label");
        if (!label.empty() && pages_.size() < listed_pages) labels += ", " + excerpt(label);
        if (!by_label && label == wanted) by_label = pages_.size();
        pages_.push_back(box);
    }
    const std::size_t count = std::max<std::size_t>(pages_.size(), 1);
    const std::string choices = count == 1 ? "--page 1"
                                           : fmt::format("--page with a number from 1 to {}{}", count,
                                                         labels.empty() ? "" : " or a label: " + labels.substr(2));
    if (wanted.empty()) {
        if (count > 1) {
            import_.warnings.add(
                "several-pages", root.place(),
                {fmt::format("all {} pages are read as one level", count), fmt::format("for one, use {}", choices)});
        }
        return;
    }
    const double number = parse_number(wanted).value_or(0);
    const bool is_number = number >= 1 && number <= static_cast<double>(count) && number == std::floor(number);
    if (!is_number && !by_label)
        root.place().fail("setting",
                          {fmt::format("the drawing has no page {}", excerpt(wanted)), fmt::format("use {}", choices)});
    if (!pages_.empty()) only_page_ = is_number ? static_cast<std::size_t>(number) - 1 : by_label;
}

/// A thing belongs to each page that it reaches into, and to the nearest, so that what lies off all pages is kept.
bool Scene::lies_on_another_page(const Frame& frame) {
    const Element& element = *frame.element;
    if (!only_page_ || (!element.is_shape() && element.tag < Tag::text)) return false;
    const Transform to_pixels = from_pixels_.inverse() * frame.own.to_level;
    Box box = element.is_shape() ? bounds(outline(frame, any_arc_error), to_pixels) : Box{};
    if (box.empty()) {
        const auto first = [&](std::string_view name) {
            std::string_view list = element.value(name);
            return parse_number(take_word(list, ",")).value_or(0);
        };
        const Vec2 corner{first("x") + first("cx"), first("y") + first("cy")};
        box = to_pixels.box({corner, corner + Vec2{first("width"), first("height")}});
    }
    const Box& own = pages_[*only_page_];
    if (box.overlaps({own.low + own.size() * overhang, own.high - own.size() * overhang})) return false;
    import_.budget.spend_steps(4 * pages_.size());
    return std::any_of(pages_.begin(), pages_.end(),
                       [&](const Box& page) { return distance(box.centre(), page) < distance(box.centre(), own); });
}

}  // namespace splinebake::formats::svg
