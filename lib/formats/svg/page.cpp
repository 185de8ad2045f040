#include <fmt/format.h>

#include "formats/svg/reader.hpp"
#include "formats/svg/scene.hpp"

namespace splinebake::formats::svg {
namespace {

/// What browsers give a drawing that states no size.
constexpr Vec2 default_viewport{300, 150};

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
Vec2 origin_pixel(const Element& root, Origin origin, const std::optional<Vec2>& page) {
    if (origin == Origin::top_left) return marked_origin(root);
    if (!page) {
        root.place().fail("setting",
                          "--origin needs a page, but the drawing has no size; give it a width and a height");
    }
    return origin == Origin::center ? *page / 2 : Vec2{0, page->y};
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

    const double scale = 1 / pixels_per_unit(element, import_.options);
    from_pixels_ = Transform::scaling(scale, -scale) *
                   Transform::translation(-origin_pixel(element, import_.options.origin, page));
    root.own = root.content = {from_pixels_, page_size_};
    if (!root.style.transform.empty()) root.own.to_level = from_pixels_ * own_transform(root);
    if (view) {
        root.own = {root.own.to_level * fit_view_box(*view, page_size_, element.value("preserveAspectRatio")),
                    view->size()};
    }
    root.content = root.own;
    if (page) import_.builder.level().page = Page{from_pixels_.box({{}, *page}), root.content.to_level};
    return root;
}

}  // namespace splinebake::formats::svg
