#include <fmt/format.h>

#include "enclosure/cells.hpp"
#include "enclosure/checks.hpp"
#include "geometry/trig.hpp"
#include "ribbon/strip_outline.hpp"

namespace splinebake {
namespace {

/// Where the centre of a circle can be in the free space that these loops bound.
Rings room_for_centre(const Rings& loops, double radius, Grid grid) {
    Rings walls;
    const Sampling sampling{.tolerance = radius / 200, .half_width = radius};
    for (std::size_t ring = 0; ring < loops.size(); ++ring) {
        Subpath outline{.closed = true};
        for (const GridPoint point : loops[ring]) outline.knots.push_back({grid.metres(point)});
        add_outline(stroke(sample(outline, sampling), {radius, Join::round, Cap::round, 4, sampling.tolerance}, {}),
                    grid, walls);
    }
    Rings rings;
    rings.append(loops, true);
    rings.append(walls, true);
    return resolve(rings, Inside::positive, grid);
}

class PassageChecker {
public:
    PassageChecker(const Enclosure& enclosure, double radius, Findings& findings)
        : enclosure_(enclosure),
          grid_(enclosure.footprints().grid),
          radius_(radius),
          reach_(radius / grid_.step()),
          findings_(findings),
          owners_(enclosure.footprints()),
          cells_(enclosure.walls().region(), gates_in_play(), grid_),
          standing_place_(cells_.count()) {}

    void run() {
        const Rings room = room_for_centre(enclosure_.play_area().loops(), radius_, grid_);
        for (std::size_t ring = 0; ring < room.size(); ++ring) {
            if (signed_area(room[ring]) < 0) continue;
            const Vec2 centre = Grid{}.metres(GridBox::around(room[ring])).centre();
            for (const GridPoint point : room[ring]) {
                const std::uint32_t cell = cells_.at(as_vec2(point));
                if (cell != Cells::none && !fits(cell))
                    standing_place_[cell] = cells_.at(centre) == cell ? centre : as_vec2(point);
            }
        }
        report_pinches();
        report_cramped_rooms();
        if (!enclosure_.spawns().empty()) report_unreachable();
    }

private:
    std::vector<Gate> gates_in_play() const {
        const Faces& walls = enclosure_.walls();
        std::vector<Gate> gates = find_gates(walls, 2 * reach_ - 2);
        std::erase_if(gates, [&](const Gate& gate) {
            return !enclosure_.is_in_play(walls.beside(walls.region().ring_of(gate.from_index)));
        });
        return gates;
    }

    bool fits(std::uint32_t cell) const { return standing_place_[cell].has_value(); }
    const Wall& owner(Vec2 point) { return enclosure_.footprints().walls[owners_.at(point)]; }

    /// Gates with no room for the agent between them are one tight spot, reported at its narrowest.
    void report_pinches() {
        const std::vector<Cells::Door>& doors = cells_.doors();
        std::vector<bool> taken(doors.size());
        std::vector<Gate> spots = cells_.inner_gates();
        for (std::uint32_t first = 0; first < doors.size(); ++first) {
            if (taken[first]) continue;
            const std::uint32_t tight = fits(doors[first].left) ? doors[first].right : doors[first].left;
            if (fits(tight)) {
                spots.push_back(doors[first].gate);
                continue;
            }
            const Gate* narrowest = &doors[first].gate;
            int mouths = 0;
            double area = 0;
            for (const std::uint32_t cell :
                 cells_.flood(tight, [&](std::uint32_t, std::uint32_t next) { return !fits(next); })) {
                area += cell == Cells::outside ? 0 : cells_.area(cell);
                for (const std::uint32_t door : cells_.doors_of(cell)) {
                    taken[door] = true;
                    mouths += fits(doors[door].beyond(cell)) ? 1 : 0;
                    if (doors[door].gate.width() < narrowest->width()) narrowest = &doors[door].gate;
                }
            }
            // A small dead end is only a rough corner.
            if (mouths > 1 || area > pi * reach_ * reach_) spots.push_back(*narrowest);
        }
        for (const Gate& gate : spots) report_pinch(slot_of(gate, enclosure_.walls()).middle, gate.from, gate.to);
    }

    /// A room that is too narrow all over need have no gate.
    void report_cramped_rooms() {
        const Faces& walls = enclosure_.walls();
        std::vector<bool> has_gate(walls.region().size());
        const auto note = [&](const Gate& gate) {
            has_gate[walls.beside(walls.region().ring_of(gate.from_index))] = true;
        };
        for (const Cells::Door& door : cells_.doors()) note(door.gate);
        for (const Gate& gate : cells_.inner_gates()) note(gate);
        for (std::uint32_t face = 0; face < has_gate.size(); ++face) {
            if (!enclosure_.is_in_play(face) || has_gate[face]) continue;
            // With no spawn in it, a small one is only a pocket between walls.
            if (enclosure_.spawns().empty() && walls.area(face) < pi * reach_ * reach_) continue;
            const Vec2 middle = walls.inner_point(face);
            const std::uint32_t cell = cells_.at(middle);
            const std::optional<Edge> edge = walls.tree().nearest(middle, reach_ - 1);
            if (cell == Cells::none || fits(cell) || !edge) continue;
            const Vec2 side = edge->nearest_to(middle);
            report_pinch(middle, side, middle * 2 - side);
        }
    }

    void report_pinch(Vec2 middle, Vec2 from, Vec2 to) {
        const Vec2 position = middle * grid_.step();
        const double width = length(to - from) * grid_.step();
        const Wall* one = &owner(from);
        const Wall* other = &owner(to);
        if (other < one) std::swap(one, other);
        findings_.add(Severity::warning, "pinch",
                      fmt::format("the gap at {} is {} m {}, too narrow for an agent {} m across; widen it or close it",
                                  findings_.place(position), short_number(width), Findings::between(*one, *other),
                                  short_number(2 * radius_)),
                      position, width, {*one, *other});
    }

    void report_unreachable() {
        std::vector<bool> reached(cells_.count());
        for (const Marker* spawn : enclosure_.spawns()) {
            if (const std::uint32_t cell = cells_.at(grid_.steps(spawn->position)); cell != Cells::none)
                reached[cell] = true;
        }
        for (std::uint32_t cell = 1; cell < cells_.count(); ++cell) {
            const std::optional<Vec2> place = standing_place_[cell];
            if (!place || reached[cell]) continue;
            const Vec2 position = *place * grid_.step();
            const double area = cells_.area(cell) * grid_.step() * grid_.step();
            findings_.add(Severity::warning, "unreachable",
                          fmt::format("an agent {} m across cannot get from a spawn to the {} m2 round {}; widen the "
                                      "way in, or wall it off",
                                      short_number(2 * radius_), short_number(area, 2), findings_.place(position)),
                          position, area, {owner(*place)});
        }
    }

    const Enclosure& enclosure_;
    Grid grid_;
    double radius_;
    double reach_;  ///< The radius in steps.
    Findings& findings_;
    Owners owners_;
    Cells cells_;
    std::vector<std::optional<Vec2>> standing_place_;  ///< For each cell that the agent fits in.
};

}  // namespace

void check_spawns(const Footprints& footprints, std::span<const Marker> markers, Severity severity,
                  Findings& findings) {
    if (std::none_of(markers.begin(), markers.end(), [](const Marker& marker) { return marker.is_spawn(); })) return;
    const Grid grid = footprints.grid;
    Owners owners(footprints);
    const EdgeTree& tree = owners.tree();
    for (const Marker& spawn : markers) {
        if (!spawn.is_spawn()) continue;
        const Vec2 centre = grid.steps(spawn.position);
        const Wall* cover = owners.over(grid.snap(spawn.position));
        const bool is_buried = cover != nullptr;
        // A ball that rests on a curve may be in its collider by the tolerance.
        const double reach = std::max(0.0, spawn.radius - default_tolerance) / grid.step();
        const std::optional<Edge> edge = is_buried ? tree.nearest(centre) : tree.nearest(centre, reach);
        if (!edge) continue;
        const double distance = length(edge->nearest_to(centre) - centre) * grid.step();
        const double overlap = spawn.radius + (is_buried ? distance : -distance);
        const Wall& wall = is_buried ? *cover : footprints.walls[footprints.wall_of_point(edge->from_index)];
        findings.add(severity, "spawn-blocked",
                     fmt::format(R"(the spawn "{}" at {} is {} m into "{}"; move it clear)", spawn.name,
                                 findings.place(spawn.position), short_number(overlap), wall.name()),
                     spawn.position, overlap, {spawn, wall});
    }
}

void check_passages(const Enclosure& enclosure, double agent_radius, Findings& findings) {
    if (!enclosure.is_empty()) PassageChecker(enclosure, agent_radius, findings).run();
}

}  // namespace splinebake
