#include "formats/export/svg_text.hpp"

#include <fmt/format.h>

#include "formats/css/color.hpp"
#include "formats/export/flat_line.hpp"
#include "formats/svg/markup.hpp"
#include "formats/svg/reader.hpp"
#include "text/json_writer.hpp"
#include "text/strings.hpp"

namespace splinebake::formats {
namespace {

/// The size of the character that starts `text` if XML cannot hold it, otherwise 0.
std::size_t barred_size(std::string_view text) {
    if (text.starts_with("\uFFFE") || text.starts_with("\uFFFF")) return 3;
    return static_cast<unsigned char>(text[0]) < ' ' && !contains("\t\n\r", text.substr(0, 1)) ? 1 : 0;
}

std::string point_text(Vec2 point) { return fmt::format("{} {}", length_text(point.x), length_text(point.y)); }

std::string color_attributes(std::string_view name, Color color) {
    std::string text = attribute_text(name, css::color_text({color.red, color.green, color.blue}));
    if (color.alpha != 255) text += fmt::format(" {}-opacity=\"{:.3g}\"", name, color.alpha / 255.0);
    return text;
}

/// The text that a plain data-* attribute would need to give this JSON, if there is any.
std::optional<std::string_view> plain_value(std::string_view json) {
    const std::string_view text = json.starts_with('"') ? json.substr(1, json.size() - 2) : json;
    return property_json(text) == json && fits_xml(text) ? std::optional(text) : std::nullopt;
}

}  // namespace

std::string attribute_text(std::string_view name, std::string_view value) {
    std::string text = fmt::format(" {}=\"", name);
    while (!value.empty()) {
        const char c = value.front();
        const std::size_t barred = barred_size(value);
        switch (c) {
            case '&': text += "&amp;"; break;
            case '<': text += "&lt;"; break;
            case '>': text += "&gt;"; break;
            case '"': text += "&quot;"; break;
            case '\t':
            case '\n':
            case '\r': text += fmt::format("&#{};", static_cast<int>(c)); break;
            default: text += barred > 0 ? ' ' : c;
        }
        value.remove_prefix(std::max<std::size_t>(barred, 1));
    }
    return text += '"';
}

bool fits_xml(std::string_view text) {
    while (!text.empty() && barred_size(text) == 0) text.remove_prefix(1);
    return text.empty();
}

std::string path_data(const Path& path) {
    std::string data;
    for (const Subpath& subpath : path) {
        data.append(data.empty() ? "M" : " M").append(point_text(subpath.knots.front().position));
        for (std::size_t index = 0; index < subpath.span_count(); ++index) {
            const Cubic span = subpath.span(index);
            if (subpath.is_curved(index)) {
                data += fmt::format(" C{} {} {}", point_text(span.p1), point_text(span.p2), point_text(span.p3));
            } else if (subpath.knot_after(index) != 0) {
                data.append(" L").append(point_text(span.p3));
            }
        }
        if (subpath.closed) data += " Z";
    }
    return data;
}

std::string paint_attributes(const Line& line) {
    std::string text = line.fill ? color_attributes("fill", line.fill->color) : attribute_text("fill", "none");
    if (line.fill && line.fill->rule == FillRule::evenodd) text += attribute_text("fill-rule", "evenodd");
    if (line.fill && line.fill_on_top) text += attribute_text("paint-order", "stroke");
    const Stroke& stroke = line.stroke;
    if (stroke.width > 0)
        text += color_attributes("stroke", stroke.color) + attribute_text("stroke-width", number_text(stroke.width));
    if (stroke.join != Join::miter)
        text += attribute_text("stroke-linejoin", join_names[static_cast<int>(stroke.join)]);
    if (stroke.cap != Cap::butt) text += attribute_text("stroke-linecap", cap_names[static_cast<int>(stroke.cap)]);
    if (stroke.miter_limit != Stroke{}.miter_limit)
        text += attribute_text("stroke-miterlimit", number_text(stroke.miter_limit));
    if (!stroke.dashes.empty()) text += attribute_text("stroke-dasharray", lengths_text(stroke.dashes, " "));
    if (stroke.dash_offset != 0) text += attribute_text("stroke-dashoffset", length_text(stroke.dash_offset));
    if (!line.visible) text += attribute_text("visibility", "hidden");
    return text;
}

std::string setting_attributes(const Overrides& settings) {
    std::string text;
    for (const SettingKey& setting : setting_keys()) {
        const std::string value = setting.text(settings);
        if (!value.empty()) text += attribute_text(setting.attribute, value);
    }
    Properties others;
    for (const auto& [name, json] : settings.properties) {
        if (const auto value = plain_value(json); value && svg::is_plain_property(name)) {
            text += attribute_text(fmt::format("data-{}", name), *value);
        } else {
            others[name] = json;
        }
    }
    return others.empty() ? text
                          : text + attribute_text(svg::properties_attribute,
                                                  json_object_of([&](JsonWriter& json) { json.raw_members(others); }));
}

}  // namespace splinebake::formats
