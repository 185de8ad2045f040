#include "resolve/cutouts.hpp"

#include "geometry/box_tree.hpp"
#include "resolve/items.hpp"

namespace splinebake {
namespace {

/// A group holds what its inner groups hold. What is in no group, in a level or a prefab, stands beside the groups.
bool is_within(const Groups& groups, int group, int holder) {
    const auto is_plain = [&](int any) { return any != no_group && !groups[any].instance; };
    while (group != holder && is_plain(group) && is_plain(holder)) group = groups[group].parent;
    return group == holder;
}

/// Otherwise it comes from a group or a flag, and is there for the rock.
bool is_width_meant_for(const Line& cutout) {
    const Mention* width = formats::find_mention(cutout.settings, "renderWidth");
    const Mention* role = formats::find_mention(cutout.settings, "role");
    const auto is_at = [&](int line, int column) { return width->line == line && width->column == column; };
    return width != nullptr && width->line > 0 &&
           (width->file == nullptr || is_at(cutout.location.line, cutout.location.column) ||
            (role != nullptr && is_at(role->line, role->column)));
}

/// The inside of a cut-out where it is closed or filled, and its stroke where it is open.
std::vector<Item> shapes_of(const Line& cutout) {
    Line area{.path = cutout.path,
              .transform = cutout.transform,
              .clip = cutout.clip,
              .settings = {.resolution = cutout.settings.resolution, .tolerance = cutout.settings.tolerance}};
    for (Subpath& subpath : area.path) {
        for (KnotProfile& knot : subpath.profile) knot = {.width = knot.width};
    }
    Line tunnel = area;
    area.fill = Fill{.rule = cutout.fill.value_or(Fill{}).rule};
    if (!cutout.fill) std::erase_if(area.path, [](const Subpath& subpath) { return !subpath.closed; });

    tunnel.stroke = cutout.stroke;
    if (cutout.settings.render_width >
        (is_width_meant_for(cutout) ? 0 : cutout.stroke.width * cutout.transform.largest_stretch()))
        tunnel.settings.render_width = cutout.settings.render_width;
    std::erase_if(tunnel.path,
                  [&](const Subpath& subpath) { return subpath.closed || (cutout.fill && cutout.stroke.width == 0); });

    std::vector<Item> shapes;
    for (Line* line : {&area, &tunnel}) {
        if (!line->path.empty()) shapes.push_back(item_of(std::move(*line), Plane::xy));
    }
    return shapes;
}

bool holds(const Item& shape, Vec2 point) {
    const Course& course = shape.course;

    if (shape.fill_color) return is_in_fill(course.path, course.rule, course.transform.inverse().point(point));
    bool is_near = false;
    for (const Subpath& subpath : transformed(course.path, course.transform)) {
        for_each_chord(subpath, [&](Vec2 from, Vec2 to) {
            is_near = is_near || 2 * length(nearest_on_segment(point, from, to) - point) < shape.widest;
        });
    }
    return is_near;
}

}  // namespace

std::vector<Cutout> cutouts_of(const Level& level) {
    std::vector<bool> is_listed(level.lines.size());
    std::vector<Cutout> cutouts;
    for (const PlacedLine& placed : level.placed) {
        if (level.lines[placed.line].role != Role::cutout || is_listed[placed.line]) continue;
        is_listed[placed.line] = true;
        Cutout& cutout = cutouts.emplace_back(Cutout{placed.line, shapes_of(level.lines[placed.line])});
        for (const Item& shape : cutout.shapes) cutout.box.add(reach_box(shape));
    }
    return cutouts;
}

void assign_cutouts(Plan& plan) {
    if (plan.cutouts.empty()) return;
    std::map<std::uint32_t, std::uint32_t> by_item;
    for (const Cutout& cutout : plan.cutouts) by_item.emplace(cutout.item, by_item.size());
    std::vector<std::size_t> cutters;
    std::vector<Box> boxes;
    for (std::size_t index = 0; index < plan.placed.size(); ++index) {
        const auto cutout = by_item.find(plan.placed[index].item);
        if (cutout == by_item.end()) continue;
        cutters.push_back(index);
        boxes.push_back(plan.groups.placement(plan.placed[index].group).box(plan.cutouts[cutout->second].box));
    }

    const BoxTree tree(boxes);
    std::map<std::vector<std::uint32_t>, std::uint32_t> lists{{{}, 0}};
    for (std::size_t index = 0; index < plan.placed.size(); ++index) {
        Placement& placed = plan.placed[index];
        const Item& item = plan.items[placed.item];
        if (item.role == Role::route || item.role == Role::cutout || item.model) continue;
        std::vector<std::uint32_t> list;
        tree.for_each_in(plan.groups.placement(placed.group).box(reach_box(item)), [&](std::size_t found) {
            const Placement& cutter = plan.placed[cutters[found]];
            if (cutters[found] > index && is_within(plan.groups, placed.group, cutter.group))
                list.push_back(by_item[cutter.item]);
            return true;
        });
        std::sort(list.begin(), list.end());
        const auto [known, is_new] = lists.try_emplace(list, lists.size());
        if (is_new) plan.cut_lists.push_back(std::move(list));
        placed.cuts = known->second;
    }
    std::erase_if(plan.placed, [&](const Placement& placed) { return by_item.contains(placed.item); });
}

bool is_cut_out(const Level& level, std::size_t placed, Vec2 point) {
    const auto cuts = [&](const PlacedLine& other) {
        const Line& line = level.lines[other.line];
        if (line.role != Role::cutout || !is_within(level.groups, level.placed[placed].group, other.group))
            return false;
        const Vec2 own = level.groups.placement(other.group).inverse().point(point);
        return std::ranges::any_of(shapes_of(line), [&](const Item& shape) { return holds(shape, own); });
    };
    return std::ranges::any_of(std::span(level.placed).subspan(placed), cuts);
}

}  // namespace splinebake
