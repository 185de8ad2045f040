#include "output/preview.hpp"

#include <fmt/format.h>

#include "text/escape.hpp"
#include "text/strings.hpp"

namespace splinebake {
namespace {

// Sizes in pixels.
constexpr double page_width = 1100;
constexpr double tallest_map = 800;
constexpr double margin = 48;
constexpr double line_height = 20;
constexpr std::size_t characters_a_line = 125;
constexpr std::size_t most_listed = 40;

constexpr const char* ink = "#1b2733";
constexpr const char* play_style = R"(fill="#35c46a" fill-opacity="0.3")";
constexpr const char* collider_style = R"(fill="#1b2733" fill-opacity="0.12" stroke="#1b2733" stroke-linejoin="round")";
constexpr const char* trigger_style = R"(fill="#8e4ec6" fill-opacity="0.15" stroke="#8e4ec6" stroke-dasharray="5 3")";
constexpr const char* navmesh_style = R"(fill="#2f7de1" fill-opacity="0.2" stroke="#2f7de1" stroke-width="0.5")";
constexpr const char* marker_style = R"(fill="#ffd233" fill-opacity="0.8" stroke="#1b2733")";

const char* colour_of(const Diagnostic& diagnostic) {
    return diagnostic.severity == Severity::error ? "#d91e2a" : "#c76a00";
}

/// Breaks at spaces, or within a very long word between two of its characters.
std::vector<std::string_view> wrapped(std::string_view text) {
    std::vector<std::string_view> lines;
    while (text.size() > characters_a_line) {
        std::size_t cut = text.rfind(' ', characters_a_line);
        if (cut == std::string_view::npos || cut < characters_a_line / 2) cut = characters_a_line;
        while (cut > 1 && (static_cast<unsigned char>(text[cut]) & 0xC0) == 0x80) --cut;
        lines.push_back(text.substr(0, cut));
        text.remove_prefix(text[cut] == ' ' ? cut + 1 : cut);
    }
    lines.push_back(text);
    return lines;
}

class PreviewPainter {
public:
    PreviewPainter(const BakedLevel& baked, const scene::Scene& scene) : baked_(baked), scene_(scene) {
        Box box = baked.bounds;
        for (const Marker& marker : baked.plan.markers)
            box.add(Box{marker.position, marker.position}.grown(marker.radius));
        if (baked.navmesh && !baked.navmesh->polygons.empty()) box.add(baked.navmesh->surface.sheet.box);
        if (box.empty()) box.add(Vec2{});
        box = box.grown(0.01);
        scale_ = std::min((page_width - 2 * margin) / box.size().x, tallest_map / box.size().y);
        cursor_ = 2 * margin + box.size().y * scale_;
        to_page_ = Transform::translation({page_width / 2, cursor_ / 2}) * Transform::scaling(scale_, -scale_) *
                   Transform::translation(-box.centre());
    }

    std::string run() {
        draw_level();
        draw_markers();
        draw_diagnostics();
        draw_legend();
        list_diagnostics();
        return fmt::format(
            R"(<svg xmlns="http://www.w3.org/2000/svg" {0} width="{1}" height="{2:.0f}" viewBox="0 0 {1} {2:.0f}" font-family="sans-serif" font-size="14">)"
            "\n<rect width=\"100%\" height=\"100%\" fill=\"#f7f8fa\"/>\n{3}</svg>\n",
            preview_attribute, page_width, cursor_ + line_height, body_);
    }

private:
    template <class... Arguments>
    void add(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        fmt::format_to(std::back_inserter(body_), format, std::forward<Arguments>(arguments)...);
    }

    void add_rings(const Rings& rings, Grid grid, const Transform& to_level, std::string_view style,
                   std::string_view title) {
        const Transform transform = to_page_ * to_level;
        add("<path {} d=\"", style);
        for (std::size_t ring = 0; ring < rings.size(); ++ring) {
            char command = 'M';
            for (const GridPoint point : rings[ring]) {
                const Vec2 place = transform.point(grid.metres(point));
                add("{}{:.2f} {:.2f}", command, place.x, place.y);
                command = ' ';
            }
            add("Z");
        }
        add("\"><title>{}</title></path>\n", xml_text(title));
    }

    /// With a halo, so that it can be read on any background.
    void add_label(Vec2 place, std::string_view text, const char* colour) {
        // A label steps down until it is clear of the latest others.
        const auto is_taken = [&](Vec2 other) {
            return std::abs(other.x - place.x) < 150 && std::abs(other.y - place.y) < 16;
        };
        for (int step = 0; step < 8 && std::any_of(labels_.begin(), labels_.end(), is_taken); ++step) place.y += 16;
        if (labels_.size() == 2 * most_listed) labels_.erase(labels_.begin());
        labels_.push_back(place);
        const bool leftwards = place.x > page_width - 200;
        for (const char* paint : {R"(stroke="#fff" stroke-width="4" stroke-linejoin="round" aria-hidden="true")", ""}) {
            add("<text x=\"{:.1f}\" y=\"{:.1f}\" fill=\"{}\" font-weight=\"bold\" text-anchor=\"{}\" {}>{}</text>\n",
                place.x + (leftwards ? -24 : 24), place.y + 5, colour, leftwards ? "end" : "start", paint,
                xml_text(text));
        }
    }

    void add_footprint(const scene::Footprint& shape, std::string_view style) {
        add_rings(shape.sheet.outline, shape.sheet.grid, shape.to_level, style, shape.node.label);
    }

    void draw_level() {
        for_each_footprint(scene_, NodeKind::render, [&](const scene::Footprint& shape) {
            Color color = shape.material.swatch.value_or(shape.material.color);
            color.alpha = std::min(color.alpha, shape.material.color.alpha);
            // Paled, so that the play area and the diagnostics stand out on any drawing.
            const auto pale = [](int channel) { return (channel * 45 + 255 * 55) / 100; };
            add_footprint(shape, fmt::format(R"(fill="#{:02x}{:02x}{:02x}" fill-opacity="{:.2f}")", pale(color.red),
                                             pale(color.green), pale(color.blue), color.alpha / 255.0));
        });
        if (baked_.play_area && baked_.play_area->regions > 0)
            add_rings(baked_.play_area->loops(), baked_.play_area->grid, {}, play_style, "play area");
        if (baked_.navmesh)
            add_rings(baked_.navmesh->polygons, baked_.navmesh->surface.sheet.grid, {}, navmesh_style,
                      "navigation mesh");
        for_each_footprint(scene_, NodeKind::collider,
                           [&](const scene::Footprint& shape) { add_footprint(shape, collider_style); });
        for_each_footprint(scene_, NodeKind::trigger,
                           [&](const scene::Footprint& shape) { add_footprint(shape, trigger_style); });
    }

    void draw_markers() {
        for (const Marker& marker : baked_.plan.markers) {
            const Vec2 place = to_page_.point(marker.position);
            add("<circle cx=\"{:.2f}\" cy=\"{:.2f}\" r=\"{:.2f}\" {}><title>{}</title></circle>\n", place.x, place.y,
                std::max(4.0, marker.radius * scale_), marker_style, xml_text(marker.name));
            if (baked_.plan.markers.size() <= most_listed) add_label(place, marker.name, ink);
        }
    }

    void draw_diagnostics() {
        int number = 0;
        for (const Diagnostic& diagnostic : baked_.diagnostics) {
            ++number;
            if (!diagnostic.position) continue;
            const Vec2 place = to_page_.point(*diagnostic.position);
            add("<circle cx=\"{:.2f}\" cy=\"{:.2f}\" r=\"18\" fill=\"none\" stroke=\"{}\" "
                "stroke-width=\"3\"><title>{}</title></circle>\n",
                place.x, place.y, colour_of(diagnostic), xml_text(diagnostic.message.text()));
            const char* unit = diagnostic.code == "unreachable" ? "m²" : "m";
            add_label(
                place,
                fmt::format("{}. {}{}", number, diagnostic.code,
                            diagnostic.size ? fmt::format(" {} {}", short_number(*diagnostic.size, 3), unit) : ""),
                colour_of(diagnostic));
        }
    }

    void draw_legend() {
        // The longest of 1, 2 or 5 times a power of ten that fits.
        double metres = 0.001;
        for (int step = 0; metres * scale_ < 60; ++step) metres *= step % 3 == 1 ? 2.5 : 2;
        add("<path d=\"M{} {:.1f}v6h{:.2f}v-6\" fill=\"none\" stroke=\"{}\" stroke-width=\"2\"/>\n", margin,
            cursor_ - 8, metres * scale_, ink);
        add("<text x=\"{:.1f}\" y=\"{:.1f}\" fill=\"{}\">{} m</text>\n", margin + metres * scale_ + 8, cursor_, ink,
            short_number(metres));
        const double area = baked_.play_area ? baked_.play_area->area : 0;
        const std::string play = area > 0 ? fmt::format("play area, {} m²", short_number(area, 2)) : "no play area";
        double x = baked_.navmesh ? 320 : 440;
        for (const auto& [style, name] :
             std::initializer_list<std::pair<const char*, std::string_view>>{{collider_style, "collider"},
                                                                             {trigger_style, "trigger"},
                                                                             {marker_style, "marker"},
                                                                             {navmesh_style, "navmesh"},
                                                                             {play_style, play}}) {
            if (name == "navmesh" && !baked_.navmesh) continue;
            add("<rect x=\"{}\" y=\"{:.1f}\" width=\"18\" height=\"14\" {}/><text x=\"{}\" y=\"{:.1f}\" "
                "fill=\"{}\">{}</text>\n",
                x, cursor_ - 12, style, x + 26, cursor_, ink, name);
            x += 120;
        }
    }

    void list_diagnostics() {
        const std::vector<Diagnostic>& diagnostics = baked_.diagnostics;
        const auto add_lines = [&](const std::string& text, const char* colour) {
            cursor_ += line_height / 2;
            for (const std::string_view line : wrapped(text)) {
                cursor_ += line_height;
                add("<text x=\"{}\" y=\"{:.1f}\" fill=\"{}\">{}</text>\n", margin, cursor_, colour, xml_text(line));
            }
        };
        for (std::size_t index = 0; index < std::min(diagnostics.size(), most_listed); ++index) {
            const Diagnostic& each = diagnostics[index];
            add_lines(fmt::format("{}. {}{}", index + 1,
                                  each.location.line > 0 ? fmt::format("line {}: ", each.location.line) : "",
                                  each.message.text()),
                      colour_of(each));
        }
        if (diagnostics.size() > most_listed)
            add_lines(fmt::format("and {} more", diagnostics.size() - most_listed), ink);
    }

    const BakedLevel& baked_;
    const scene::Scene& scene_;
    double scale_ = 1;
    double cursor_ = 0;  ///< The baseline of the latest text under the map.
    Transform to_page_;
    std::string body_;
    std::vector<Vec2> labels_;
};

}  // namespace

std::string preview_svg(const BakedLevel& baked, const scene::Scene& scene) {
    return PreviewPainter(baked, scene).run();
}

}  // namespace splinebake
