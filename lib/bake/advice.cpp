#include "bake/advice.hpp"

#include <fmt/format.h>

#include <bitset>

namespace splinebake {
namespace {

constexpr double nearly_all = 0.9;
constexpr int raster_side = 48;

/// Estimated from a raster of points, which is far cheaper than a union.
double solid_share_of_page(const BakedLevel& baked, const Box& page) {
    const Vec2 cell = page.size() / raster_side;
    const auto first_at = [](double place) {
        return static_cast<int>(std::ceil(std::clamp<double>(place, 0, raster_side)));
    };
    std::bitset<static_cast<std::size_t>(raster_side) * raster_side> solid;
    for (const Part& part : baked.parts) {
        if (!baked.is_collider(part)) continue;
        const Sheet& sheet = baked.shape_of(part).solid;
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

/// The largest collider with no role of its own, if colliders cover nearly all the page.
const Line* find_page_blocker(const BakedLevel& baked, const Box& page) {
    const Line* largest = nullptr;
    double largest_area = 0;
    double total = 0;
    for (const Part& part : baked.parts) {
        // Only fills get there, and this spares a level of strokes the sums.
        if (!baked.is_collider(part) || !baked.line_of(part).fill) continue;
        const Sheet& sheet = baked.shape_of(part).solid;
        const double area = signed_area(sheet.outline) * sheet.grid.step() * sheet.grid.step();
        total += area;
        if (area <= largest_area || baked.line_of(part).role_given) continue;
        largest = &baked.line_of(part);
        largest_area = area;
    }
    const double page_area = page.size().x * page.size().y;
    return page_area > 0 && total > page_area / 2 && solid_share_of_page(baked, page) >= nearly_all ? largest : nullptr;
}

}  // namespace

std::vector<Diagnostic> find_likely_mistakes(const BakedLevel& baked) {
    const Level& level = baked.level;
    const Box box = baked.bounds();
    if (box.empty()) {
        if (!level.markers.empty()) return {};
        const char* remedy = level.hidden_layers.empty()
                                 ? "draw lines with a stroke or a fill, or give them a role with --rule"
                                 : "show a hidden layer, or make it solid with --rule '[label=NAME]: role=wall'";
        return {{Severity::warning, "empty", fmt::format("there is nothing to bake; {}", remedy), {level.file}}};
    }
    std::vector<Diagnostic> warnings;
    double depth = 0;
    for (const Part& part : baked.parts) {
        if (baked.is_collider(part)) depth = std::max(depth, baked.shape_of(part).depth);
    }
    if (std::max(box.size().x, box.size().y) < depth) {
        warnings.push_back(
            {Severity::warning,
             "small-level",
             fmt::format("the level is {:.3g} x {:.3g} m, smaller than its depth of {:g} m; use {}", box.size().x,
                         box.size().y, depth, level.page ? "--pixels-per-unit or --depth" : "--depth"),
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
        warnings.push_back(
            {Severity::warning, "bad-value",
             fmt::format("\"{}\" gets no physics material; friction and restitution must be numbers of 0 or more",
                         bad->name),
             bad->location});
    }
    if (const Line* blocker = level.page ? find_page_blocker(baked, level.page->box) : nullptr) {
        warnings.push_back({Severity::warning, "solid-page",
                            fmt::format("colliders cover nearly all the page, \"{}\" most of all; if fills are only "
                                        "scenery, use --fills decor",
                                        blocker->name),
                            blocker->location});
    }
    return warnings;
}

}  // namespace splinebake
