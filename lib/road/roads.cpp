#include "road/roads.hpp"

#include <fmt/format.h>

#include "enclosure/findings.hpp"
#include "plan/blame.hpp"
#include "road/roadside.hpp"

namespace splinebake::road {
namespace {

/// Metres round its place that a scattered thing is taken to need.
constexpr double scattered_reach = 0.25;

/// A gutter or a pipe has sides that would shut a junction, and a camber has none.
bool is_road(const Item& item, const Part& part) {
    if (item.role != Role::floor || part.body != no_body || item.host || !item.solid || item.model) return false;
    const Box section = section_box(item.course, item.solid->figure);
    return section.high.y <= 0.02 + 0.03 * section.size().x;
}

void warn_of_steep_ones(const Plan& plan, const Paver& paver, std::span<const Track> tracks, const Junctions& junctions,
                        std::vector<Diagnostic>& diagnostics) {
    int left = 20;
    for (const Junction& junction : junctions.all) {
        const Item& later = paver.item_of(tracks[junction.later].part);
        const Item& earlier = paver.item_of(tracks[junction.earlier].part);
        if (!junction.is_too_steep || later.allows("steep-junction") || earlier.allows("steep-junction") || left-- <= 0)
            continue;
        diagnostics.push_back(
            {Severity::warning,
             "steep-junction",
             {fmt::format("\"{}\" meets \"{}\" at {} too steeply to be eased, and leaves a step of {:.2f} m",
                          later.name, earlier.name, Findings(plan).place(junction.position), junction.step),
              "give the two more nearly the same slope there"},
             later.location,
             junction.position,
             junction.step,
             {{later.name, later.location}, {earlier.name, earlier.location}}});
    }
}

/// Fits all that rides on a level's roads to them.
class Riders {
public:
    Riders(Plan& plan, const Layout& layout, const std::map<std::uint32_t, Road>& roads)
        : plan_(plan), layout_(layout) {
        for (const auto& [part, road] : roads)
            sides_.try_emplace(key_of(plan.placed[layout.parts[part].placed].item, layout.parts[part].group), road);
    }

    void run(const Paver& paver, Changes& changes) {
        for (std::uint32_t index = 0; index < layout_.parts.size(); ++index) {
            const Part& part = layout_.parts[index];
            const Item& item = layout_.item_of(part);
            const Roadside* side = item.host && part.body == no_body ? side_of(*item.host, part.group) : nullptr;
            if (side == nullptr) continue;
            blaming(item, [&] {
                const std::vector<Track> tracks = tracks_of(plan_, layout_, index);
                if (std::optional<Remade> remade = tracks.empty() ? std::nullopt : side->refit(tracks, paver))
                    changes.remade.push_back(std::move(*remade));
            });
        }
        for (Route& route : plan_.routes) {
            if (const Roadside* side = side_of(route.item, route.group)) side->refit(route);
        }
        move_scattered(changes);
    }

private:
    using Key = std::pair<std::uint32_t, std::array<double, 6>>;

    /// What is done to a scattered thing.
    struct Fate {
        double rise = 0;
        bool is_dropped = false;
    };

    /// A line and all that rides on it are in one instance.
    Key key_of(std::uint32_t item, int group) const {
        const auto [x, y, origin] = plan_.groups.placement(group);
        return {plan_.items[item].host.value_or(item), {x.x, x.y, y.x, y.y, origin.x, origin.y}};
    }

    const Roadside* side_of(std::uint32_t item, int group) const {
        const auto found = sides_.find(key_of(item, group));
        return found == sides_.end() ? nullptr : &found->second;
    }

    Fate fate_of(const Scattered* scattered, int parent, const Transform& frame, double z) const {
        const Roadside* side = scattered == nullptr ? nullptr : side_of(scattered->line, parent);
        if (side == nullptr) return parent == no_group ? Fate{} : fates_[parent];
        const Vec2 heading = normalized(frame.x_axis);
        const auto blocks = [&](Vec2 way) {
            return side->is_in_the_way(with_z(frame.origin + way * scattered_reach, z), heading);
        };
        return {
            side->rise_at(with_z(frame.origin, z), heading),
            std::ranges::any_of(std::array{heading, -heading, turned_left(heading), -turned_left(heading)}, blocks)};
    }

    void move_scattered(Changes& changes) {
        for (Group& group : plan_.groups) {
            fates_.push_back(fate_of(group.scattered.get(), group.parent, group.placement, group.z));
            group.z += fates_.back().rise;
        }
        std::vector<bool> is_raised(plan_.bodies.size());
        for (const Part& part : layout_.parts) {
            const Fate fate = part.group == no_group ? Fate{} : fates_[part.group];
            changes.is_dropped.push_back(fate.is_dropped && layout_.item_of(part).role != Role::trigger);
            if (part.body == no_body || is_raised[part.body]) continue;
            is_raised[part.body] = true;
            plan_.bodies[part.body].pivot.z += fate.rise;
        }
        for (Marker& marker : std::exchange(plan_.markers, {})) {
            Transform frame = Transform::rotation(marker.rotation);
            frame.origin = marker.position;
            const Fate fate = fate_of(marker.scattered.get(), marker.group, frame, marker.z);
            marker.z += fate.rise;
            if (!fate.is_dropped || marker.is_spawn()) plan_.markers.push_back(std::move(marker));
        }
    }

    Plan& plan_;
    const Layout& layout_;
    std::map<Key, Roadside> sides_;
    std::vector<Fate> fates_;  ///< For each group.
};

}  // namespace

Changes join_roads(Plan& plan, const Layout& layout, const Paver& paver, std::vector<Diagnostic>& diagnostics) {
    std::vector<Track> tracks;
    for (std::uint32_t part = 0; part < layout.parts.size(); ++part) {
        const Item& item = paver.item_of(part);
        if (is_road(item, layout.parts[part]))
            blaming(item, [&] { std::ranges::move(tracks_of(plan, layout, part), std::back_inserter(tracks)); });
    }
    Junctions junctions;
    try {
        junctions = find_junctions(tracks);
    } catch (const TooComplex& error) {
        diagnostics.push_back(
            {Severity::warning, "not-joined", "no junctions are made, since " + error.message(), {plan.file}});
    }
    if (junctions.all.empty()) return {};
    warn_of_steep_ones(plan, paver, tracks, junctions, diagnostics);
    std::map<std::uint32_t, Road> roads = fit_roads(tracks, junctions, paver);
    Changes changes;
    Riders(plan, layout, roads).run(paver, changes);
    for (auto& [part, road] : roads) {
        if (road.is_changed) changes.remade.push_back(paver.joined(std::move(road.legs)));
    }
    return changes;
}

}  // namespace splinebake::road
