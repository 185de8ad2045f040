#include <fmt/format.h>
#include <map>

#include "enclosure/cells.hpp"
#include "enclosure/checks.hpp"
#include "enclosure/heights.hpp"
#include "enclosure/relief.hpp"
#include "geometry/trig.hpp"
#include "polygon/triangulate.hpp"

namespace splinebake {
namespace {

/// Looks for a place in a triangle that is a given distance from all walls. Offsetting the walls would find them all,
/// at a cost that grows with the square of that distance.
class ClearanceSearch {
public:
    ClearanceSearch(const EdgeTree& walls, double reach)
        : walls_(walls), slack_(std::max(reach / 400, 0.5)), reach_(reach - slack_) {}

    std::optional<Vec2> place_in(std::array<Vec2, 3> corners, std::optional<Edge> known = std::nullopt) const {
        if (known && furthest(corners, *known, *known) < reach_ + slack_) return std::nullopt;
        const Vec2 centre = (corners[0] + corners[1] + corners[2]) / 3;
        const std::optional<Edge> nearest = walls_.nearest(centre, reach_);
        if (!nearest) return centre;
        // The wall that is nearest further out is the other side of a corridor.
        const Vec2 foot = nearest->nearest_to(centre);
        if (furthest(corners, *nearest, *nearest) < reach_ + slack_) return std::nullopt;
        const Edge opposite = walls_.nearest(foot + normalized(centre - foot) * (reach_ + slack_)).value_or(*nearest);
        if (furthest(corners, *nearest, opposite) < reach_ + slack_) return std::nullopt;

        const auto side = [&](int from) { return length(corners[(from + 1) % 3] - corners[from]); };
        const int longest = side(0) >= std::max(side(1), side(2)) ? 0 : side(1) >= side(2) ? 1 : 2;
        std::rotate(corners.begin(), corners.begin() + longest, corners.end());
        const Vec2 middle = (corners[0] + corners[1]) / 2;
        const std::optional<Vec2> place = place_in({corners[0], middle, corners[2]}, nearest);
        return place ? place : place_in({middle, corners[1], corners[2]}, nearest);
    }

private:
    /// A bound on the clearance in a triangle: the mean distance to two edges is convex, and so is largest at a corner.
    static double furthest(const std::array<Vec2, 3>& corners, const Edge& one, const Edge& other) {
        double most = 0;
        for (const Vec2 corner : corners)
            most = std::max(most,
                            (length(one.nearest_to(corner) - corner) + length(other.nearest_to(corner) - corner)) / 2);
        return most;
    }

    const EdgeTree& walls_;
    double slack_, reach_;
};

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
        find_standing_places();

        report_pinches();
        report_cramped_rooms();
        if (!enclosure_.spawns().empty()) report_unreachable();
    }

private:
    void find_standing_places() {
        const Faces& walls = enclosure_.walls();
        const Faces& rooms = cells_.faces();
        const ClearanceSearch search(walls.tree(), reach_);
        std::map<std::uint32_t, Rings> outlines;
        for (std::uint32_t ring = 0; ring < rooms.region().size(); ++ring) {
            if (Faces::is_bounded(rooms.beside(ring)))
                outlines[rooms.beside(ring)].add_ring(rooms.region()[ring], true);
        }
        for (const auto& [face, outline] : outlines) {
            const Vec2 inner = rooms.inner_point(face);
            if (!enclosure_.is_in_play(walls.at(Grid::nearest(inner)))) continue;
            std::optional<Vec2>& place = standing_place_[face + 1];
            for (const Vec2 guess : {Grid{}.metres(GridBox::around(outline.points)).centre(), inner}) {
                if (!place && cells_.at(guess) == face + 1 && !walls.tree().nearest(guess, reach_)) place = guess;
            }
            for (const auto& [a, b, c] : place ? std::vector<Triangle>{} : triangulate(outline)) {
                place = search.place_in(
                    {as_vec2(outline.points[a]), as_vec2(outline.points[b]), as_vec2(outline.points[c])});
                if (place) break;
            }
        }
    }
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
        findings_.add(
            Severity::warning, "pinch",
            {fmt::format("the gap at {} is {} m {}, too narrow for an agent {} m across", findings_.place(position),
                         short_number(width), Findings::between(*one, *other), short_number(2 * radius_)),
             "widen it or close it"},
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
                          {fmt::format("an agent {} m across cannot get from a spawn to the {} m2 round {}",
                                       short_number(2 * radius_), short_number(area, 2), findings_.place(position)),
                           "widen the way in, or wall it off"},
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

void check_spawns(const Footprints& footprints, std::span<const Marker> markers, Severity severity, Findings& findings,
                  Plane plane) {
    const Grid grid = footprints.grid;
    Owners owners(footprints);
    for (const Marker& spawn : markers) {
        if (!spawn.is_spawn()) continue;
        const Vec2 centre = grid.steps(spawn.position);
        // A ball that rests on a curve may be in its collider by the tolerance.
        const double radius = std::max(0.0, spawn.radius - default_tolerance);
        const auto heights_of = [&](const Wall& wall) {
            return std::ranges::min(heights_near(wall, centre), {},
                                    [&](const Heights& each) { return each.distance_to(spawn.z); });
        };
        const auto is_at_its_height = [&](const Wall& wall) {
            const Heights heights = heights_of(wall);
            const bool is_marking =
                plane == Plane::xz && heights.top < spawn.z + lowest_wall && heights.bottom >= spawn.z;
            return !is_marking && heights.distance_to(spawn.z) <= radius;
        };

        const Wall* blocker = nullptr;
        double overlap = 0;
        for (const std::uint32_t index : owners.all_over(grid.snap(spawn.position))) {
            if (is_at_its_height(footprints.walls[index])) blocker = &footprints.walls[index];
        }
        if (const std::optional<Edge> edge = blocker != nullptr ? owners.tree().nearest(centre) : std::nullopt) {
            const double above = heights_of(*blocker).distance_to(spawn.z);
            overlap = spawn.radius + (above > 0 ? -above : length(edge->nearest_to(centre) - centre) * grid.step());
        } else {
            const GridPoint point = Grid::nearest(centre);
            owners.tree().for_each_in(
                GridBox{point, point}.grown(
                    static_cast<std::int32_t>(std::min(radius / grid.step(), 2.0 * grid_limit)) + 1),
                [&](const Edge& side) {
                    const Wall& wall = footprints.walls[footprints.wall_of_point(side.from_index)];
                    const double distance = length({length(side.nearest_to(centre) - centre) * grid.step(),
                                                    heights_of(wall).distance_to(spawn.z)});
                    if (!is_at_its_height(wall) || distance >= radius || spawn.radius - distance <= overlap) return;
                    overlap = spawn.radius - distance;
                    blocker = &wall;
                });
        }
        if (blocker == nullptr) continue;
        findings.add(severity, "spawn-blocked",
                     {fmt::format(R"(the spawn "{}" at {} is {} m into "{}")", spawn.name,
                                  findings.place(spawn.position), short_number(overlap), blocker->name()),
                      "move it clear"},
                     spawn.position, overlap, {spawn, *blocker});
    }
}

void check_passages(const Enclosure& enclosure, double agent_radius, Findings& findings) {
    if (!enclosure.is_empty()) PassageChecker(enclosure, agent_radius, findings).run();
}

}  // namespace splinebake
