#include "batch/summary.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace splinebake {
namespace {

constexpr std::size_t most_layers_named = 8;

std::string metres(double size) { return size < 1000 ? fmt::format("{:.4g}", size) : fmt::format("{:.0f}", size); }

}  // namespace

std::string count_of(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

Summary summarise(const BakedLevel& baked) {
    Summary summary{.size = baked.bounds.size(), .hidden_layers = baked.plan.hidden_layers};
    const auto count = [&](Role role) { ++summary.lines_by_role[static_cast<std::size_t>(role)]; };
    for (const Placement& placed : baked.plan.placed) count(baked.plan.items[placed.item].role);
    for (const Marker& marker : baked.plan.markers) count(marker.is_spawn() ? Role::spawn : Role::marker);
    if (baked.play_area) summary.play = {baked.play_area->area, baked.play_area->regions, baked.play_area->holes};
    if (const std::optional<Page>& page = baked.plan.page; page && std::isnormal(page->from_drawing.determinant()))
        summary.to_drawing = page->from_drawing.inverse();
    return summary;
}

std::string describe_level(const Summary& summary) {
    std::size_t lines = 0;
    std::vector<std::string> roles;
    std::string markers;
    for (std::size_t index = 0; index < role_names.size(); ++index) {
        const std::size_t count = summary.lines_by_role[index];
        if (count == 0) continue;
        if (const auto role = static_cast<Role>(index); role == Role::spawn || role == Role::marker) {
            markers += ", " + count_of(count, role_names[index]);
            continue;
        }
        lines += count;
        roles.push_back(fmt::format("{} {}", count, role_names[index]));
    }
    std::string text =
        fmt::format("{} x {} m, {}", metres(summary.size.x), metres(summary.size.y), count_of(lines, "line"));
    if (!roles.empty()) text += fmt::format(" ({})", fmt::join(roles, ", "));
    text += markers;
    if (summary.play && summary.play->regions > 0) text += fmt::format(", play area {} m2", metres(summary.play->area));
    const std::vector<std::string>& hidden = summary.hidden_layers;
    if (hidden.empty()) return text;
    const std::size_t named = std::min(hidden.size(), most_layers_named);
    text += fmt::format(", hidden and left out: \"{}\"", fmt::join(std::span(hidden).first(named), "\", \""));
    return named < hidden.size() ? fmt::format("{} and {} more", text, hidden.size() - named) : text;
}

std::string describe_output(const GltfCounts& written) {
    const double kib = static_cast<double>(written.bytes) / 1024;
    return fmt::format("{}{} triangles, {:.1f} {}", written.render_triangles,
                       written.is_2d ? "" : fmt::format(" render + {} collider", written.collider_triangles),
                       kib < 1024 ? kib : kib / 1024, kib < 1024 ? "KiB" : "MiB");
}

}  // namespace splinebake
