#include "formats/svg/painter.hpp"

#include <numeric>

#include "formats/css/color.hpp"
#include "formats/import/measure.hpp"

namespace splinebake::formats::svg {
namespace {

bool is_foreign_server(const Element* element) {
    constexpr std::array<std::string_view, 4> names{"meshgradient", "mesh", "hatch", "solidcolor"};
    return element != nullptr && find_keyword<int>(element->name, names);
}

bool is_server(const Element* element) {
    return is_foreign_server(element) ||
           (element != nullptr && element->tag >= Tag::linear_gradient && element->tag <= Tag::pattern);
}

std::optional<Color> faded(std::optional<Color> color, double opacity) {
    if (color) color->alpha = css::to_channel(color->alpha * opacity / 255);
    return color;
}

}  // namespace

Colors Painter::colors(const Frame& frame) {
    const Style& style = frame.style;
    Colors result;
    if (style.stroke_width.value > 0)
        result.stroke = faded(resolve(style.stroke, frame), style.stroke_opacity * frame.opacity);
    // A straight line has no inside to fill.
    if (frame.element->tag != Tag::line)
        result.fill = faded(resolve(style.fill, frame), style.fill_opacity * frame.opacity);
    return result;
}

bool Painter::is_pattern(const Paint& paint, const Frame& frame) {
    const Element* server = paint.server.empty() ? nullptr : scene_.follow(paint.server, *frame.element);
    return server != nullptr && server->tag == Tag::pattern;
}

std::string_view Painter::foreign_server(const Paint& paint, const Frame& frame) {
    const Element* server = paint.server.empty() ? nullptr : scene_.follow(paint.server, *frame.element);
    return is_foreign_server(server) ? server->name : std::string_view();
}

std::optional<Color> Painter::resolve(const Paint& paint, const Frame& frame) {
    if (!paint.server.empty()) {
        const Element* server = scene_.follow(paint.server, *frame.element);
        if (is_server(server)) return server_color(*server, frame);
        if (paint.kind == Paint::Kind::none) scene_.warn_dangling(paint.server, frame, "that paint is left out");
    }
    if (paint.kind == Paint::Kind::none) return std::nullopt;
    if (paint.kind == Paint::Kind::color) return paint.color;
    if (paint.kind == Paint::Kind::current_color) return frame.style.color.color;
    for (const Frame* above = frame.parent; above != nullptr; above = above->parent) {
        if (above->element == nullptr || above->element->tag != Tag::use) continue;
        return resolve(paint.kind == Paint::Kind::context_fill ? above->style.fill : above->style.stroke, *above);
    }
    return std::nullopt;
}

std::optional<Color> Painter::server_color(const Element& server, const Frame& user) {
    // While its colour is being found, a server paints nothing, which ends any cycle.
    const auto [known, is_new] = server_colors_.try_emplace(&server);
    if (!is_new) return known->second;
    const Frame frame = scene_.enter_definition(server, user, user.own);
    std::optional<Color> color = server.tag == Tag::pattern ? first_color(frame) : gradient_color(frame);
    if (!color) {
        const Element* model = scene_.follow(server.href(), server);
        if (is_server(model)) color = server_color(*model, frame);
    }
    if (!color && is_foreign_server(&server)) color = css::parse_color(server.value("solid-color")).value_or(Color{});
    return known->second = color;
}

Color Painter::stop_color(const Frame& stop) {
    return faded(resolve(stop.style.stop_color, stop), stop.style.stop_opacity).value_or(black);
}

/// Those of a mesh gradient lie in its rows and patches, where one that an earlier patch shares has no colour.
void Painter::for_each_stop(const Frame& holder, const std::function<void(const Frame&)>& visit) {
    for (const Element* child = holder.element->first_child; child != nullptr; child = child->next_sibling) {
        if (starts_any_case(child->name, "mesh")) for_each_stop(scene_.enter(*child, holder), visit);
        const bool is_shared = child->find("path") != nullptr && child->find("stop-color") == nullptr &&
                               !contains(child->value("style"), "stop-color");
        if (child->tag == Tag::stop && !is_shared) visit(scene_.enter(*child, holder));
    }
}

/// The mean of the stops, each weighted by its opacity.
std::optional<Color> Painter::gradient_color(const Frame& gradient) {
    std::array<double, 3> sums{};
    double weight = 0;
    int count = 0;
    for_each_stop(gradient, [&](const Frame& stop) {
        const Color color = resolve(stop.style.stop_color, stop).value_or(black);
        const double opacity = color.alpha / 255.0 * stop.style.stop_opacity;
        sums = {sums[0] + color.red * opacity, sums[1] + color.green * opacity, sums[2] + color.blue * opacity};
        weight += opacity;
        ++count;
    });
    if (count == 0) return std::nullopt;
    const auto mean = [&](double sum) { return css::to_channel(weight > 0 ? sum / weight / 255 : 0); };
    return Color{mean(sums[0]), mean(sums[1]), mean(sums[2]), css::to_channel(weight / count)};
}

/// The first paint to be seen in a pattern; grey for text and images.
std::optional<Color> Painter::first_color(const Frame& frame) {
    if (frame.element->is_shape()) {
        const Colors own = colors(frame);
        for (const std::optional<Color>& color : {own.fill, own.stroke}) {
            if (color && color->alpha > 0 && !frame.is_hidden()) return color;
        }
        return std::nullopt;
    }
    if (frame.element->tag >= Tag::text && frame.element->tag <= Tag::foreign_object) return Color{};
    std::optional<Color> first;
    scene_.for_each_child(frame, [&](const Frame& child) {
        if (!first) first = first_color(child);
    });
    return first;
}

Stroke Painter::stroke(const Frame& shape, const Path& outline) {
    const Style& style = shape.style;
    const Metrics metrics = scene_.metrics(shape);
    Stroke result{metrics.resolve(style.stroke_width, Axis::diagonal), {}, style.join, style.cap, style.miter_limit};
    if (style.dashes.empty()) return result;
    scene_.import().budget.spend_steps(8 * style.dashes.size());
    const std::vector<double> dashes = parse_dashes(style.dashes, metrics).value_or(std::vector<double>{});
    const double stated_length = parse_number(shape.element->value("pathLength")).value_or(0);
    const double scale = stated_length > 0 ? path_length(outline) / stated_length : 1;
    const double period = 2 * std::accumulate(dashes.begin(), dashes.end(), 0.0) * scale;
    const double offset = metrics.resolve(style.dash_offset, Axis::diagonal) * scale;
    if (!(period > 0) || !std::isfinite(period + offset)) return result;
    // An odd count of lengths is gone through twice.
    const std::size_t count = dashes.size() * (1 + dashes.size() % 2);
    for (std::size_t index = 0; index < count; ++index) result.dashes.push_back(dashes[index % dashes.size()] * scale);
    result.dash_offset = offset;
    return result;
}

}  // namespace splinebake::formats::svg
