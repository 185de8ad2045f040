#include "formats/svg/length.hpp"

#include "formats/css/syntax.hpp"
#include "geometry/trig.hpp"

namespace splinebake::formats::svg {
namespace {

using Unit = Length::Unit;

constexpr double inch = 96;

/// With no font at hand, an ex and a ch are half an em, as CSS prescribes.
constexpr std::array<std::pair<std::string_view, Length>, 16> units{{
    {"", {1}},
    {"px", {1}},
    {"mm", {inch / 25.4}},
    {"cm", {inch / 2.54}},
    {"in", {inch}},
    {"pt", {inch / 72}},
    {"pc", {inch / 6}},
    {"q", {inch / 101.6}},
    {"em", {1, Unit::em}},
    {"ex", {0.5, Unit::em}},
    {"ch", {0.5, Unit::em}},
    {"rem", {1, Unit::rem}},
    {"vw", {1, Unit::vw}},
    {"vh", {1, Unit::vh}},
    {"vmin", {1, Unit::vmin}},
    {"vmax", {1, Unit::vmax}},
}};

/// The arguments of one transform function.
class Arguments {
public:
    Arguments(Scanner& scanner, const Metrics& metrics) : scanner_(scanner), metrics_(metrics) {}

    bool more() {
        scanner_.skip_separator();
        return scanner_.peek() != ')';
    }
    bool finish() { return !more() && scanner_.take(')') && valid_; }

    double number() {
        double value = 0;
        valid_ = more() && scanner_.take_number(value) && valid_;
        return scanner_.take('%') ? value / 100 : value;
    }
    double length(Axis axis) { return metrics_.resolve(checked(more() ? take_length(scanner_) : std::nullopt), axis); }
    double degrees() { return checked(more() ? css::take_degrees(scanner_) : std::nullopt); }
    double slope() {
        const Vec2 unit = unit_at_degrees(degrees());
        return unit.y / unit.x;
    }

private:
    template <class Value>
    Value checked(const std::optional<Value>& value) {
        valid_ = valid_ && value;
        return value.value_or(Value{});
    }

    Scanner& scanner_;
    const Metrics& metrics_;
    bool valid_ = true;
};

std::optional<Transform> take_function(std::string_view name, Arguments& take) {
    const auto is = [&](std::string_view wanted) { return equals_any_case(name, wanted); };
    // Braces take their items from left to right, which the arguments of a call do not.
    if (is("matrix")) {
        return Transform{
            {take.number(), take.number()}, {take.number(), take.number()}, {take.number(), take.number()}};
    }
    if (is("translate")) return Transform::translation({take.length(Axis::x), take.more() ? take.length(Axis::y) : 0});
    if (is("translateX")) return Transform::translation({take.length(Axis::x), 0});
    if (is("translateY")) return Transform::translation({0, take.length(Axis::y)});
    if (is("scaleX")) return Transform::scaling(take.number(), 1);
    if (is("scaleY")) return Transform::scaling(1, take.number());
    if (is("skewY")) return Transform{{1, take.slope()}};
    if (is("scale")) {
        const double x = take.number();
        return Transform::scaling(x, take.more() ? take.number() : x);
    }
    if (is("skewX") || is("skew")) {
        const double x = take.slope();
        return Transform{{1, is("skew") && take.more() ? take.slope() : 0}, {x, 1}};
    }
    if (!is("rotate") && !is("rotateZ")) return std::nullopt;
    const Transform turn = Transform::rotation(take.degrees());
    const Vec2 centre = take.more() ? Vec2{take.length(Axis::x), take.length(Axis::y)} : Vec2{};
    return Transform::translation(centre) * turn * Transform::translation(-centre);
}

std::optional<Length> parse_origin_part(std::string_view word, Axis axis) {
    if (word.empty() || word == "center") return Length{50, Unit::percent};
    if (word == (axis == Axis::x ? "left" : "top")) return Length{};
    if (word == (axis == Axis::x ? "right" : "bottom")) return Length{100, Unit::percent};
    return parse_length(word);
}

}  // namespace

double Metrics::resolve(Length length, Axis axis) const {
    switch (length.unit) {
        case Unit::user: return length.value;
        case Unit::em: return length.value * font_size;
        case Unit::rem: return length.value * root_font_size;
        case Unit::vw: return length.value * page.x / 100;
        case Unit::vh: return length.value * page.y / 100;
        case Unit::vmin: return length.value * std::min(page.x, page.y) / 100;
        case Unit::vmax: return length.value * std::max(page.x, page.y) / 100;
        case Unit::percent: break;
    }
    const double whole = axis == Axis::x   ? viewport.x
                         : axis == Axis::y ? viewport.y
                                           : std::sqrt(dot(viewport, viewport) / 2);
    return length.value * whole / 100;
}

std::optional<Length> take_length(Scanner& scanner) {
    double value = 0;
    if (!scanner.take_number(value)) return std::nullopt;
    if (scanner.take('%')) return Length{value, Unit::percent};
    const std::string_view suffix = scanner.take_while(is_letter);
    for (const auto& [name, one] : units) {
        if (equals_any_case(suffix, name)) return Length{value * one.value, one.unit};
    }
    return std::nullopt;
}

std::optional<Length> parse_length(std::string_view text) {
    Scanner scanner(trimmed(text));
    const auto length = take_length(scanner);
    return scanner.done() ? length : std::nullopt;
}

std::optional<Transform> parse_transform(std::string_view text, const Metrics& metrics) {
    Transform result;
    if (text == "none") return result;
    Scanner scanner(text);
    for (scanner.skip_space(); !scanner.done(); scanner.skip_separator()) {
        const std::string_view name = scanner.take_while(is_letter);
        scanner.skip_space();
        if (!scanner.take('(')) return std::nullopt;
        Arguments arguments(scanner, metrics);
        const auto step = take_function(name, arguments);
        if (!step || !arguments.finish()) return std::nullopt;
        result = result * *step;
    }
    return result;
}

std::optional<Vec2> parse_origin(std::string_view text, const Metrics& metrics) {
    std::string_view first = take_word(text, ",");
    std::string_view second = take_word(text, ",");
    if (first == "top" || first == "bottom" || second == "left" || second == "right") std::swap(first, second);
    const auto x = parse_origin_part(first, Axis::x);
    const auto y = parse_origin_part(second, Axis::y);
    if (!x || !y) return std::nullopt;
    return Vec2{metrics.resolve(*x, Axis::x), metrics.resolve(*y, Axis::y)};
}

std::optional<Box> parse_view_box(std::string_view text) {
    Scanner scanner(trimmed(text));
    std::array<double, 4> numbers{};
    for (double& number : numbers) {
        if (!scanner.take_number(number) || !std::isfinite(number)) return std::nullopt;
        scanner.skip_separator();
    }
    const auto [x, y, width, height] = numbers;
    if (!scanner.done() || width < 0 || height < 0) return std::nullopt;
    return Box{{x, y}, {x + width, y + height}};
}

Transform fit_view_box(const Box& view, Vec2 size, std::string_view aspect) {
    const Vec2 view_size = view.size();
    if (view_size.x == 0 || view_size.y == 0) return Transform::scaling(0, 0);
    Vec2 scale{size.x / view_size.x, size.y / view_size.y};
    if (!contains(aspect, "none")) {
        scale.x = scale.y = contains(aspect, "slice") ? std::max(scale.x, scale.y) : std::min(scale.x, scale.y);
    }
    const auto share = [&](std::string_view low, std::string_view high) {
        return contains(aspect, low) ? 0 : contains(aspect, high) ? 1 : 0.5;
    };
    const Vec2 offset{(size.x - view_size.x * scale.x) * share("xMin", "xMax"),
                      (size.y - view_size.y * scale.y) * share("YMin", "YMax")};
    return Transform::translation(offset) * Transform::scaling(scale.x, scale.y) * Transform::translation(-view.low);
}

}  // namespace splinebake::formats::svg
