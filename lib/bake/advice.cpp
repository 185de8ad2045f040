#include "bake/advice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>
#include <functional>

namespace splinebake {
namespace {

constexpr double nearly_all = 0.9;
constexpr std::size_t most_named = 4;
constexpr int raster_side = 48;

/// Estimated from a raster of points, which is far cheaper than a union.
double solid_share_of_page(const LevelMeshes& meshes, const Box& page) {
    const Vec2 cell = page.size() / raster_side;
    const auto first_at = [](double place) {
        return static_cast<int>(std::ceil(std::clamp<double>(place, 0, raster_side)));
    };
    std::bitset<static_cast<std::size_t>(raster_side) * raster_side> solid;
    for (const Part& part : meshes.parts) {
        if (!meshes.is_wall(part)) continue;
        const Sheet& sheet = meshes.shape_of(part).solid;
        const Transform to_raster = Transform::translation({-0.5, -0.5}) * Transform::scaling(1 / cell.x, 1 / cell.y) *
                                    Transform::translation(-page.low) * part.to_level;
        for (const Triangle& triangle : sheet.triangles) {
            std::array<Vec2, 3> corners;
            Box box;
            for (int i = 0; i < 3; ++i)
                box.add(corners[i] = to_raster.point(sheet.grid.metres(sheet.outline.points[triangle[i]])));
            for (int row = first_at(box.low.y); row < raster_side && row <= box.high.y; ++row) {
                for (int column = first_at(box.low.x); column < raster_side && column <= box.high.x; ++column) {
                    const Vec2 p{static_cast<double>(column), static_cast<double>(row)};
                    const auto is_left = [&](int from, int to) {
                        return cross(corners[to] - corners[from], p - corners[from]) >= 0;
                    };
                    if (is_left(0, 1) && is_left(1, 2) && is_left(2, 0)) solid.set(row * raster_side + column);
                }
            }
        }
    }
    return static_cast<double>(solid.count()) / static_cast<double>(solid.size());
}

/// The depth that all colliders share. Depths that were chosen line by line say nothing about the level's scale.
double depth_of_level(const LevelMeshes& meshes) {
    double depth = 0;
    for (const Part& part : meshes.parts) {
        // A section has no depth.
        if (!meshes.is_collider(part) || !meshes.shape_of(part).swept.empty()) continue;
        const double own = meshes.shape_of(part).depth;
        depth = depth == 0 || depth == own ? own : std::min({depth, own, default_depth});
    }
    return depth;
}

/// The fills with no role that look like backgrounds, or else the largest, if colliders cover nearly all the page.
std::vector<const Line*> find_page_blockers(const Level& level, const LevelMeshes& meshes, const Box& page) {
    const double page_area = page.size().x * page.size().y;
    std::vector<const Line*> backgrounds;
    const Line* largest = nullptr;
    double largest_area = 0;
    double total = 0;
    for (const Part& part : meshes.parts) {
        // Only fills get there, and this spares a level of strokes the sums.
        const Line& line = level.lines[meshes.shape_of(part).line];
        if (!meshes.is_wall(part) || !line.fill) continue;
        const Sheet& sheet = meshes.shape_of(part).solid;
        const double area = signed_area(sheet.outline) * sheet.grid.step() * sheet.grid.step();
        total += area;
        if (line.role_given || !line.fill->solid || line.carving) continue;
        if (area > nearly_all * page_area && backgrounds.size() < most_named) backgrounds.push_back(&line);
        if (area <= largest_area) continue;
        largest = &line;
        largest_area = area;
    }
    if (largest == nullptr || total <= page_area / 2 || !(page_area > 0) ||
        solid_share_of_page(meshes, page) < nearly_all)
        return {};
    return backgrounds.empty() ? std::vector{largest} : backgrounds;
}

/// A selector that matches no other fill and is safe within a shell's quotes; empty if there is none.
std::string selector_of(const Line& line, const Level& level) {
    const auto is_plain = [](unsigned char c) {
        return c >= ' ' && std::string_view("'\"\\[]()").find(static_cast<char>(c)) == std::string_view::npos;
    };
    const auto has_name = [&](const auto& other) { return other.name == line.name; };
    // A line with no name is called after its kind and its number, which is no label.
    const auto number = std::count_if(level.lines.data(), &line, std::not_fn(&Line::is_image)) + 1;
    const bool is_made_up = line.name.ends_with(fmt::format("-{}", number));
    if (!is_made_up && std::ranges::all_of(line.name, is_plain) && std::ranges::count_if(level.lines, has_name) == 1 &&
        std::ranges::none_of(level.groups, has_name))
        return fmt::format("[label={}]", line.name);
    const auto hue = [](const Line& any) {
        return any.fill ? any.fill->color.red << 16 | any.fill->color.green << 8 | any.fill->color.blue : -1;
    };
    return std::ranges::count(level.lines, hue(line), hue) == 1 ? fmt::format("[fill=#{:06x}]", hue(line)) : "";
}

/// Names only the blockers, since --fills decor would take a filled ground's collider too.
Diagnostic solid_page_warning(const std::vector<const Line*>& blockers, const Level& level) {
    std::string remedy = "use";
    for (const Line* blocker : blockers) {
        const std::string selector = selector_of(*blocker, level);
        remedy += fmt::format(" --rule '{}: fillSolid=false'", selector);
        if (!selector.empty()) continue;
        remedy = "give it data-fill-solid=\"false\"";
        break;
    }
    return {Severity::warning,
            "solid-page",
            {fmt::format("colliders cover nearly all the page, \"{}\" most of all", blockers[0]->name),
             fmt::format("if that is only scenery, {}", remedy)},
            blockers[0]->location};
}

}  // namespace

std::vector<Diagnostic> find_likely_mistakes(const Level& level, const LevelMeshes& meshes) {
    const Box box = bounds_of(meshes.shapes, meshes.parts);
    if (box.empty()) {
        if (!level.markers.empty() || std::ranges::count(level.lines, Role::route, &Line::role) > 0) return {};
        const char* remedy = level.hidden_layers.empty()
                                 ? "draw lines with a stroke or a fill, or give them a role with --rule"
                                 : "show a hidden layer, or make it solid with --rule '[label=NAME]: role=wall'";
        return {{Severity::warning, "empty", {"there is nothing to bake", remedy}, {level.file}}};
    }
    std::vector<Diagnostic> warnings;
    const double depth = depth_of_level(meshes);
    if (std::max(box.size().x, box.size().y) < depth) {
        warnings.push_back({Severity::warning,
                            "small-level",
                            {fmt::format("the level is {:.3g} x {:.3g} m, smaller than its depth of {:g} m",
                                         box.size().x, box.size().y, depth),
                             fmt::format("use {}", level.page ? "--pixels-per-unit or --depth" : "--depth")},
                            {level.file}});
    }
    const auto has_bad_physics = [](const Line& line) {
        const Properties& properties = line.settings.properties;
        const PhysicsMaterial physics = physics_of(properties);
        return (properties.contains("friction") && !physics.friction) ||
               (properties.contains("restitution") && !physics.restitution);
    };
    if (const auto bad = std::find_if(level.lines.begin(), level.lines.end(), has_bad_physics);
        bad != level.lines.end()) {
        warnings.push_back({Severity::warning,
                            "bad-value",
                            {fmt::format("\"{}\" gets no physics material", bad->name),
                             "friction and restitution must be numbers of 0 or more"},
                            bad->location});
    }
    if (!level.page) return warnings;
    if (const auto blockers = find_page_blockers(level, meshes, level.page->box); !blockers.empty())
        warnings.push_back(solid_page_warning(blockers, level));
    return warnings;
}

}  // namespace splinebake
