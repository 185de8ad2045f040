// Asks the runtime itself, so that the check and a game's paths agree.
#include <fmt/format.h>

#include "advice/advice.hpp"
#include "enclosure/findings.hpp"
#include "enclosure/outline.hpp"
#include "splinebake/navigator.hpp"

namespace splinebake {
namespace {

/// Where an agent can get to from the spawns.
class Territory {
public:
    Territory(const Plan& plan, const Outline& outline, double radius)
        : navigator_(runtime::World(for_runtime(outline.walls), for_runtime(outline.play_area))), radius_(radius) {
        for (const Marker& marker : plan.markers) {
            const runtime::Point place{marker.position.x, marker.position.y};
            const auto leads_there = [&](runtime::Point start) {
                return navigator_.path(start, place, radius).value.found;
            };
            if (marker.is_spawn() && std::ranges::none_of(starts_, leads_there) && leads_there(place))
                starts_.push_back(place);
        }
    }

    bool empty() const { return starts_.empty(); }

    /// By how far the agent's edge stays short of a point.
    double gap_to(Vec2 point) {
        double least = HUGE_VAL;
        for (const runtime::Point start : starts_) {
            const runtime::Answer<runtime::Point> end = navigator_.closest(start, {point.x, point.y}, radius_);
            if (end.ok()) least = std::min(least, length(Vec2{end.value.x, end.value.y} - point));
        }
        return least - radius_ - default_tolerance;
    }

    bool touches(const Loops& loops) {
        const runtime::World shape({}, for_runtime(loops));
        if (std::ranges::any_of(starts_, [&](runtime::Point start) { return shape.inside(start).value; })) return true;
        for (const std::vector<Vec2>& loop : loops) {
            // No place on the outline is nearer than the last gap, less the way from there.
            double ahead = 0;
            Vec2 from = loop.back();
            for (const Vec2 to : loop) {
                const double size = length(to - from);
                while (ahead < size) {
                    const double gap = gap_to(lerp(from, to, ahead / size));
                    if (gap <= 0) return true;
                    ahead += std::max({gap, radius_ / 8, size / 1000});
                }
                ahead -= size;
                from = to;
            }
        }
        return false;
    }

private:
    runtime::Navigator navigator_;
    double radius_;
    std::vector<runtime::Point> starts_;  ///< One in each room.
};

bool can_move(const Plan& plan, int body) {
    for (; body != no_body; body = plan.bodies[body].parent) {
        if (plan.bodies[body].type == BodyType::moving || plan.bodies[body].type == BodyType::dynamic ||
            plan.bodies[body].route)
            return true;
    }
    return false;
}

Loops loops_of_part(const Part& part, const Volume& volume) {
    const Sheet sheet =
        known_footprint(volume) != nullptr ? *known_footprint(volume) : silhouette_of(std::get<Solid>(volume).mesh);
    Loops loops(sheet.outline.size());
    for (std::size_t ring = 0; ring < loops.size(); ++ring) {
        for (const GridPoint point : sheet.outline[ring])
            loops[ring].push_back(part.to_level.point(sheet.grid.metres(point)));
    }
    return loops;
}

}  // namespace

void advise_on_reach(const Plan& plan, const Layout& layout, const Solids& solids, const PlayArea& play_area,
                     double agent_radius, std::vector<Diagnostic>& diagnostics) {
    const bool has_sensor = std::ranges::count(solids.uses, Solids::Kind::trigger, &Solids::Use::kind) > 0;
    if (play_area.regions == 0 || (!has_sensor && std::ranges::all_of(plan.markers, &Marker::is_spawn))) return;
    Territory territory(plan, make_outline(play_area), agent_radius);
    if (territory.empty()) return;
    Findings findings(plan);
    const auto warn = [&](std::string_view kind, const Findings::Subject& subject, Vec2 place) {
        findings.add(Severity::warning, "out-of-reach",
                     {fmt::format(R"(an agent {} m across cannot get from a spawn to the {} "{}" at {})",
                                  short_number(2 * agent_radius), kind, subject.name, findings.place(place)),
                      "move it, or widen the way there"},
                     place, std::nullopt, {subject});
    };
    for (const Marker& marker : plan.markers) {
        if (!marker.is_spawn() && !can_move(plan, marker.body) && territory.gap_to(marker.position) > marker.radius)
            warn("marker", marker, marker.position);
    }
    // A pickup is had by touching any of its lines.
    std::map<std::pair<int, std::size_t>, std::optional<std::size_t>> first_missed;
    for (std::size_t index = 0; index < layout.parts.size(); ++index) {
        const Part& part = layout.parts[index];
        if (solids.uses[index].kind != Solids::Kind::trigger || can_move(plan, part.body)) continue;
        const bool is_pickup = layout.item_of(part).role == Role::pickup;
        std::optional<std::size_t>& missed =
            first_missed.try_emplace({part.body, is_pickup ? 0 : index + 1}, index).first->second;
        if (missed && territory.touches(loops_of_part(part, solids.of_part(index)))) missed.reset();
    }
    for (const auto& [thing, missed] : first_missed) {
        if (!missed) continue;
        const Part& part = layout.parts[*missed];
        const Wall line{.item = &layout.item_of(part), .instance = plan.groups.enclosing_instance(part.group)};
        warn(name_of(line.item->role), Findings::Subject(line).as_placed(),
             part.to_level.box(box_of(solids.of_part(*missed))).centre());
    }
    std::ranges::move(findings.take(), std::back_inserter(diagnostics));
}

}  // namespace splinebake
