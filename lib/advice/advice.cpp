#include "advice/advice.hpp"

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
double solid_share_of_page(const Layout& layout, const Solids& solids, const Box& page) {
    const Vec2 cell = page.size() / raster_side;
    const auto first_at = [](double place) {
        return static_cast<int>(std::ceil(std::clamp<double>(place, 0, raster_side)));
    };
    std::bitset<static_cast<std::size_t>(raster_side) * raster_side> solid;
    for (std::size_t index = 0; index < layout.parts.size(); ++index) {
        const Part& part = layout.parts[index];
        if (!solids.uses[index].is_wall() || known_footprint(solids.of_part(index)) == nullptr) continue;
        const Sheet& sheet = *known_footprint(solids.of_part(index));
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
double depth_of_level(const Layout& layout, const Solids& solids) {
    double depth = 0;
    for (std::size_t index = 0; index < layout.parts.size(); ++index) {
        // A section has no depth.
        const std::optional<Solidity>& solid = layout.item_of(layout.parts[index]).solid;
        if (!solid || !solids.uses[index].is_collider() || solid->follows_heights || solid->figure.swept) continue;
        const double own = solid->figure.span.size();
        depth = depth == 0 || depth == own ? own : std::min({depth, own, default_depth});
    }
    return depth;
}

/// The fills with no role that look like backgrounds, or else the largest, if colliders cover nearly all the page.
std::vector<const Item*> find_page_blockers(const Layout& layout, const Solids& solids, const Box& page) {
    const double page_area = page.size().x * page.size().y;
    std::vector<const Item*> backgrounds;
    const Item* largest = nullptr;
    double largest_area = 0;
    double total = 0;
    for (std::size_t index = 0; index < layout.parts.size(); ++index) {
        // Only fills get there, and this spares a level of strokes the sums.
        const Mould& mould = layout.moulds[layout.parts[index].mould];
        const Item& line = *mould.item;
        if (!line.fill_color || !solids.uses[index].is_wall() || known_footprint(solids.of_part(index)) == nullptr)
            continue;
        const Sheet& sheet = *known_footprint(solids.of_part(index));
        const double area = signed_area(sheet.outline) * sheet.grid.step() * sheet.grid.step();
        total += area;
        if (!line.is_solid_by_default || mould.cuts.rim) continue;
        if (area > nearly_all * page_area && backgrounds.size() < most_named) backgrounds.push_back(&line);
        if (area <= largest_area) continue;
        largest = &line;
        largest_area = area;
    }
    if (largest == nullptr || total <= page_area / 2 || !(page_area > 0) ||
        solid_share_of_page(layout, solids, page) < nearly_all)
        return {};
    return backgrounds.empty() ? std::vector{largest} : backgrounds;
}

/// A selector that matches no other fill and is safe within a shell's quotes; empty if there is none.
std::string selector_of(const Item& line, const Plan& plan) {
    const auto is_plain = [](unsigned char c) {
        return c >= ' ' && std::string_view("'\"\\[]()").find(static_cast<char>(c)) == std::string_view::npos;
    };
    const auto has_name = [&](const auto& other) { return other.name == line.name; };
    // A line with no name is called after its kind and its number, which is no label.
    const auto number = std::count_if(plan.items.data(), &line, std::not_fn(&Item::is_image)) + 1;
    const bool is_made_up = line.name.ends_with(fmt::format("-{}", number));
    if (!is_made_up && std::ranges::all_of(line.name, is_plain) && std::ranges::count_if(plan.items, has_name) == 1 &&
        std::ranges::none_of(plan.groups, has_name))
        return fmt::format("[label={}]", line.name);
    const auto hue = [](const Item& any) {
        return any.fill_color ? any.fill_color->red << 16 | any.fill_color->green << 8 | any.fill_color->blue : -1;
    };
    return std::ranges::count(plan.items, hue(line), hue) == 1 ? fmt::format("[fill=#{:06x}]", hue(line)) : "";
}

/// Names only the blockers, since --fills decor would take a filled ground's collider too.
Diagnostic solid_page_warning(const std::vector<const Item*>& blockers, const Plan& plan) {
    std::string remedy = "use";
    for (const Item* blocker : blockers) {
        const std::string selector = selector_of(*blocker, plan);
        remedy += fmt::format(" --rule '{}: fillSolid=false'", selector);
        if (!selector.empty()) continue;
        remedy = "give it data-fill-solid=\"false\"";
        break;
    }
    return {Severity::warning,
            "solid-page",
            {fmt::format("colliders cover nearly all the page, \"{}\" most of all", blockers[0]->name),
             {"if that is only scenery, " + remedy, remedy.starts_with("use") ? "--rule" : ""}},
            blockers[0]->location};
}

}  // namespace

void advise_on_level(const Plan& plan, const Layout& layout, const Solids& solids, const Box& box,
                     std::vector<Diagnostic>& advice) {
    const auto warn = [&](const char* code, const Message& message, const Location& location) {
        advice.push_back({Severity::warning, code, message, location});
    };
    const std::vector<bool>& is_used = layout.is_cutout_used;
    for (std::size_t index = 0; index < is_used.size(); ++index) {
        const Item& item = plan.items[plan.cutouts[index].item];
        if (is_used[index] || item.allows("unused-cutout")) continue;
        warn("unused-cutout",
             {fmt::format("the cut-out \"{}\" cuts nothing", item.name),
              "draw it over a line, after that line and in the same group"},
             item.location);
    }

    if (box.empty()) {
        if (!plan.markers.empty() || !plan.routes.empty()) return;
        const Message nothing{"there is nothing to bake",
                              plan.hidden_layers.empty() ? "draw lines with a stroke or a fill" : "show a hidden layer",
                              {plan.hidden_layers.empty() ? "give them a role with --rule"
                                                          : "make it solid with --rule '[label=NAME]: role=wall'",
                               "--rule"}};
        return warn("empty", nothing, {plan.file});
    }
    if (const double depth = depth_of_level(layout, solids); std::max(box.size().x, box.size().y) < depth) {
        warn("small-level",
             {fmt::format("the level is {:.3g} x {:.3g} m, smaller than its depth of {:g} m", box.size().x,
                          box.size().y, depth),
              plan.page ? Remedy{"use --pixels-per-unit or --depth", "--pixels-per-unit"} : use_flag("--depth")},
             {plan.file});
    }
    const auto has_bad_physics = [](const Item& item) {
        const PhysicsMaterial physics = physics_of(item.properties);
        return (item.properties.contains("friction") && !physics.friction) ||
               (item.properties.contains("restitution") && !physics.restitution);
    };
    if (const auto bad = std::ranges::find_if(plan.items, has_bad_physics); bad != plan.items.end())
        warn("bad-value",
             {fmt::format("\"{}\" gets no physics material", bad->name),
              "friction and restitution must be numbers of 0 or more"},
             bad->location);
    if (!plan.page) return;
    if (const auto blockers = find_page_blockers(layout, solids, plan.page->box); !blockers.empty())
        advice.push_back(solid_page_warning(blockers, plan));
}

}  // namespace splinebake
