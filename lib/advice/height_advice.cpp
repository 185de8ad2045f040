#include <fmt/format.h>

#include <map>

#include "advice/advice.hpp"
#include "enclosure/findings.hpp"

namespace splinebake {
namespace {

constexpr int most_of_a_kind = 8;

bool loses_edges(const Coating& coating) {
    const auto* skinned = std::get_if<Skinned>(&coating.finish);
    return coating.figure.swept && skinned != nullptr && !skinned->skin->edges.empty();
}

bool looks_like_a_floor(const Item& item, const Volume& volume) {
    if (item.role != Role::wall || !item.solid || !has_slope(item.course.path)) return false;
    const Figure& figure = item.solid->figure;
    if (figure.swept && !std::holds_alternative<Swept::Slab>(figure.swept->section)) return false;
    const Vec2 size = box_of(volume).size();
    return (figure.area == Area::none ? section_box(item.course, figure).size().x : std::min(size.x, size.y)) >
           figure.span.size();
}

}  // namespace

void advise_on_heights(const Plan& plan, const Layout& layout, const Solids& solids,
                       std::span<const std::optional<Vec3>> tight_bends, std::vector<Diagnostic>& advice) {
    std::map<std::string, int> counts;
    std::vector<bool> is_seen(plan.items.size());
    for (const Part& part : layout.parts) {
        const Item& item = layout.item_of(part);
        if (is_seen[plan.placed[part.placed].item]) continue;
        is_seen[plan.placed[part.placed].item] = true;
        const auto add = [&](Severity severity, const char* code, int most, const Message& message,
                             std::optional<Vec2> position = {}) {
            if (item.allows(code) || ++counts[code] > most) return;
            advice.push_back({severity, code, message, item.location, position, {}, {{item.name, item.location}}});
        };
        if (const std::optional<Vec3>& bend = tight_bends[part.mould]) {
            const Vec2 position = part.to_level.point(bend->xy());
            add(Severity::warning, "tight-bend", most_of_a_kind,
                {fmt::format("\"{}\" bends too tightly for its section at {}, and overlaps itself there", item.name,
                             Findings(plan).place(position)),
                 "widen the bend or narrow the section"},
                position);
        }
        if (std::ranges::any_of(item.look, loses_edges)) {
            add(Severity::warning, "unsupported", most_of_a_kind,
                {fmt::format("\"{}\" is swept, so it takes the fill of its skin but not the edges", item.name),
                 "lay the edges as lines that ride on it"});
        }
        if (item.role == Role::floor && plan.plane == Plane::xy) {
            add(Severity::note, "upright-floor", 1,
                {fmt::format("the floor \"{}\" stands upright, like a back wall", item.name),
                 {"use --plane xz to lay the level flat", "--plane", "xz"},
                 "the role wall for a platformer's ground"});
        }
        if (looks_like_a_floor(item, solids.volumes[part.mould])) {
            add(Severity::note, "sloping-wall", most_of_a_kind,
                {fmt::format("the wall \"{}\" slopes and is wider than it is deep", item.name),
                 fmt::format("if it is a road or a ramp, give it the role floor{}",
                             plan.plane == Plane::xy ? " and lay the level flat" : "")});
        }
    }
}

}  // namespace splinebake
