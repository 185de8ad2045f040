#include "resolve/clones.hpp"

#include <map>
#include <set>
#include <span>

namespace splinebake {
namespace {

/// Clones of one element can differ in their styles. So many kinds of them are compared.
constexpr std::size_t most_clone_kinds = 16;

bool are_near(const Transform& one, const Transform& other) {
    const double scale = one.largest_stretch();
    return length(one.x_axis - other.x_axis) + length(one.y_axis - other.y_axis) <= 1e-9 * scale &&
           length(one.origin - other.origin) <= 1e-9 * std::max(1.0, length(one.origin));
}

/// Whatever depends on where it lies in the level rules that out.
bool can_be_shared(const Item& item) {
    const auto is_free = [](const Coating& coating) {
        const auto* bevelled = std::get_if<Bevelled>(&coating.finish);
        const bool is_mapped_flat =
            coating.coat.material.needs_uvs() && !coating.coat.picture && coating.figure.area != Area::none;
        return !is_mapped_flat && (bevelled == nullptr || !bevelled->fill || !bevelled->fill->material.needs_uvs());
    };
    return item.role != Role::route && item.role != Role::cutout && !item.clip && !item.host && !item.veil &&
           !item.is_skinned() && std::ranges::all_of(item.look, is_free);
}

/// A length in metres keeps its size in a clone, but would grow with a placing.
bool can_be_scaled(const Item& item) {
    const auto is_unitless = [](const Figure& figure) {
        return !figure.swept && !(figure.nib && figure.nib->in_metres);
    };
    return (!item.solid || is_unitless(item.solid->figure)) &&
           std::ranges::all_of(item.look, [&](const Coating& coating) {
               return is_unitless(coating.figure) && !coating.is_tiled && std::holds_alternative<Plain>(coating.finish);
           });
}

/// Whether `copy` is just `first`, moved.
bool is_copy(const Item& first, const Item& copy, const Transform& move) {
    if (first.role != copy.role || first.is_dynamic != copy.is_dynamic || first.is_block != copy.is_block ||
        first.solid != copy.solid || first.look.size() != copy.look.size() ||
        !are_near(copy.course.transform, move * first.course.transform) ||
        (!are_near(move, move.rigid()) && !can_be_scaled(first)))
        return false;
    Course course = copy.course;
    std::tie(course.transform, course.corner_reach) = std::pair(first.course.transform, first.course.corner_reach);
    return course == first.course && std::ranges::equal(first.look, copy.look, [&](const Coating& one, Coating other) {
               std::optional<Coat::Picture>& picture = other.coat.picture;
               if (picture && one.coat.picture && are_near(one.coat.picture->to_uv, picture->to_uv * move))
                   picture->to_uv = one.coat.picture->to_uv;
               const auto* own = std::get_if<Bevelled>(&one.finish);
               auto* theirs = std::get_if<Bevelled>(&other.finish);
               if (own != nullptr && theirs != nullptr && own->fill && theirs->fill && *own->fill == *theirs->fill)
                   theirs->fill = own->fill;
               return one == other;
           });
}

/// The items that lie directly in a group.
struct Clone {
    int group = no_group;
    std::vector<std::uint32_t> items;
    Transform move;  ///< From the first of its kind.
};

std::vector<Clone> clones_of(const Plan& plan) {
    std::vector<Clone> clones(plan.groups.size());
    for (std::size_t index = 0; index < clones.size(); ++index) {
        const Group& group = plan.groups[index];
        const bool is_within = group.is_clone || (group.parent != no_group && clones[group.parent].group != no_group);
        if (is_within && plan.groups.enclosing_instance(static_cast<int>(index)) == nullptr)
            clones[index].group = static_cast<int>(index);
    }
    std::set<std::uint32_t> hosts;
    for (const Item& item : plan.items) {
        if (item.host) hosts.insert(*item.host);
    }
    for (const Group& group : plan.groups) {
        if (group.scattered) hosts.insert(group.scattered->line);
    }
    for (const Placement& placed : plan.placed) {
        if (placed.group == no_group || clones[placed.group].group == no_group) continue;
        clones[placed.group].items.push_back(placed.item);
        if (placed.cuts != 0 || hosts.contains(placed.item) || !can_be_shared(plan.items[placed.item]))
            clones[placed.group].group = no_group;
    }
    std::erase_if(clones, [](const Clone& clone) { return clone.group == no_group || clone.items.empty(); });
    return clones;
}

void share(const std::vector<Clone>& alike, Plan& plan) {
    const Transform anchor = Transform::translation(plan.items[alike[0].items[0]].course.transform.origin);
    for (const std::uint32_t index : alike[0].items) {
        Item& item = plan.items[index];
        item.course.transform = anchor.inverse() * item.course.transform;
        for (Coating& coating : item.look) {
            if (coating.coat.picture) coating.coat.picture->to_uv = coating.coat.picture->to_uv * anchor;
        }
    }
    plan.groups[alike[0].group].placement = anchor;
    for (const Clone& clone : std::span(alike).subspan(1)) {
        plan.groups[clone.group].placement = clone.move * anchor;
        for (std::size_t index = 0; index < clone.items.size(); ++index) {
            Item& item = plan.items[clone.items[index]];
            const Item& twin = plan.items[item.twin.emplace(alike[0].items[index])];
            std::tie(item.course, item.look, item.widest) = std::tie(twin.course, twin.look, twin.widest);
        }
    }
}

}  // namespace

void share_clones(Plan& plan) {
    if (std::ranges::none_of(plan.groups, &Group::is_clone)) return;
    std::map<std::tuple<int, int, std::size_t>, std::vector<std::vector<Clone>>> by_element;
    for (Clone& clone : clones_of(plan)) {
        const Item& own = plan.items[clone.items[0]];
        std::vector<std::vector<Clone>>& kinds =
            by_element[{own.location.line, own.location.column, clone.items.size()}];
        const auto kind = std::ranges::find_if(kinds, [&](const std::vector<Clone>& alike) {
            const Transform& first = plan.items[alike[0].items[0]].course.transform;
            clone.move = own.course.transform * first.inverse();
            if (const Transform shift = Transform::translation(own.course.transform.origin - first.origin);
                are_near(clone.move, shift))
                clone.move = shift;
            return std::ranges::equal(alike[0].items, clone.items, [&](std::uint32_t one, std::uint32_t other) {
                return is_copy(plan.items[one], plan.items[other], clone.move);
            });
        });
        if (kind != kinds.end()) {
            kind->push_back(std::move(clone));
        } else if (kinds.size() < most_clone_kinds) {
            kinds.push_back({std::move(clone)});
        }
    }
    for (const auto& [element, kinds] : by_element) {
        for (const std::vector<Clone>& alike : kinds) {
            if (alike.size() > 1) share(alike, plan);
        }
    }
}

}  // namespace splinebake
