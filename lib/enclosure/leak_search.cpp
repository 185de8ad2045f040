// Finds leaks in walls that have no ends, such as fills. A gate is a pair of points on the walls that are nearer to
// each other than the points beside them, with no wall in the circle between them. Shutting all gates cuts the free
// space into cells. From the widest gate on, each cell that is small for the width of its entrance counts as outside:
// it is a porch, and no room. The leaks are the gates that then lie between the outside and an intended room.
#include "enclosure/leak_search.hpp"

#include <queue>

#include "enclosure/cells.hpp"

namespace splinebake {
namespace {

// The space behind a gate is a room, and no mere porch, if its area is this many times the gate's width squared.
// A line's end is strong evidence of a gap; in a marked arena, a gate with no end is nearly always a bay.
constexpr double room_behind_an_end = 1;
constexpr double room_behind_a_bend = 8;
constexpr double room_behind_a_marked_bend = 50;
/// The share of an exposed line that a room must border to be the one that the line was meant to enclose.
constexpr double least_help = 0.09;

class Search {
public:
    Search(Rings outlines, Grid grid, const Exposure& exposure, const LineEnds& ends)
        : faces_(std::move(outlines)),
          ends_(ends),
          cells_(faces_.region(), gates_and_openings(), grid),
          exposure_(exposure),
          is_out_(cells_.count()),
          has_spawn_(cells_.count()) {}

    LeakSearch run() {
        for (const Vec2 spawn : exposure_.spawns) {
            if (const std::uint32_t cell = cells_.at(spawn); cell != Cells::none) has_spawn_[cell] = true;
        }
        for (const std::uint32_t cell : cells_.flood(Cells::outside, [](auto...) { return true; })) {
            if (cell != Cells::outside) area_left_ += cells_.area(cell);
        }
        give_up({Cells::outside});
        while (!frontier_.empty()) {
            const std::uint32_t door = frontier_.top().second;
            frontier_.pop();
            give_up(porch_behind(door));
        }
        return choose_rooms();
    }

private:
    double width(std::uint32_t door) const { return cells_.doors()[door].gate.width(); }

    bool is_at_an_end(std::uint32_t door) const { return ends_.at(cells_.doors()[door].gate) != nullptr; }

    std::vector<Gate> gates_and_openings() const {
        std::vector<Gate> gates = find_gates(faces_, 4.0 * grid_limit);
        add_hull_openings(faces_, ends_, gates);
        return gates;
    }

    /// Counts cells as outside from now on.
    void give_up(const std::vector<std::uint32_t>& cells) {
        for (const std::uint32_t cell : cells) {
            is_out_[cell] = true;
            if (cell != Cells::outside) area_left_ -= cells_.area(cell);
            for (const std::uint32_t door : cells_.doors_of(cell)) frontier_.emplace(width(door), door);
        }
    }

    /// A small cell whose inner doors are narrower in all than its outer ones.
    bool is_funnel(std::uint32_t cell, double mouth) const {
        if (has_spawn_[cell] || cells_.area(cell) > std::min(mouth * mouth, area_left_ / 2)) return false;
        double outer = 0;
        double inner = 0;
        for (const std::uint32_t door : cells_.doors_of(cell))
            (is_out_[cells_.doors()[door].beyond(cell)] ? outer : inner) += width(door);
        return inner < 0.9 * outer;
    }

    /// The cells behind a door, as far as the next much narrower doors, if they are too little to be worth sealing.
    std::vector<std::uint32_t> porch_behind(std::uint32_t mouth) {
        const Cells::Door& door = cells_.doors()[mouth];
        if (is_out_[door.left] == is_out_[door.right]) return {};
        const std::uint32_t first = is_out_[door.left] ? door.right : door.left;
        // With no arena lines to go by, two loose ends that face each other are the gap, whatever lies behind them.
        if (!exposure_.is_marked && is_opening(door.gate, faces_.region(), ends_)) return {};
        if (is_funnel(first, width(mouth))) return {first};

        const bool is_marked_bend = exposure_.is_marked && !is_at_an_end(mouth);
        const double ratio = is_at_an_end(mouth) ? room_behind_an_end
                             : is_marked_bend    ? room_behind_a_marked_bend
                                                 : room_behind_a_bend;
        const double room = std::min(ratio * width(mouth) * width(mouth), area_left_ / 2);
        double area = 0;
        const auto enter = [&](std::uint32_t cell) {
            area += has_spawn_[cell] ? 2 * room : cells_.area(cell);
            return area < room;
        };
        if (!enter(first)) return {};
        const std::vector<std::uint32_t> porch = cells_.flood(first, [&](std::uint32_t inner, std::uint32_t next) {
            return area < room && !is_out_[next] && width(inner) > width(mouth) / 2 &&
                   !(is_marked_bend && is_at_an_end(inner)) && enter(next);
        });
        return area < room ? porch : std::vector<std::uint32_t>{};
    }

    struct Room {
        double area = 0;
        double door_width = 0;  ///< Of all its doors together.
        bool has_spawn = false;
        std::vector<std::uint32_t> doors;
        std::vector<std::pair<std::size_t, std::size_t>> probes;  ///< Of exposed lines: the line, and which probe.
    };

    bool has_opening(const Room& room) const {
        return !exposure_.is_marked && std::any_of(room.doors.begin(), room.doors.end(), [&](std::uint32_t door) {
            return room.area > width(door) * width(door) &&
                   is_opening(cells_.doors()[door].gate, faces_.region(), ends_);
        });
    }

    /// The connected spaces that are left behind the outside's doors.
    std::vector<Room> find_rooms(std::vector<std::uint32_t>& room_of) const {
        std::vector<Room> rooms;
        room_of.assign(cells_.count(), Cells::none);
        for (std::uint32_t index = 0; index < cells_.doors().size(); ++index) {
            const Cells::Door& door = cells_.doors()[index];
            if (is_out_[door.left] == is_out_[door.right]) continue;
            const std::uint32_t first = is_out_[door.left] ? door.right : door.left;
            if (room_of[first] == Cells::none) {
                Room& room = rooms.emplace_back();
                for (const std::uint32_t cell :
                     cells_.flood(first, [&](std::uint32_t, std::uint32_t next) { return !is_out_[next]; })) {
                    room_of[cell] = static_cast<std::uint32_t>(rooms.size() - 1);
                    room.area += cells_.area(cell);
                    room.has_spawn = room.has_spawn || has_spawn_[cell];
                }
            }
            rooms[room_of[first]].doors.push_back(index);
            rooms[room_of[first]].door_width += width(index);
        }
        return rooms;
    }

    /// The middle of a slot between flat sides, unless that is a corridor, whose gap is its mouth.
    Vec2 middle_of(const Gate& gate, const Room& room) const {
        const Slot slot = slot_of(gate, faces_);
        const auto is_wider_than_end = [&](Vec2 side) {
            const LineEnd* end = ends_.at(side);
            return end != nullptr && slot.half_length > end->width;
        };
        const bool is_corridor = 3 * slot.half_length * gate.width() > room.area ||
                                 (is_wider_than_end(gate.from) && is_wider_than_end(gate.to));
        return is_corridor ? gate.middle() : slot.middle;
    }

    /// Seals the rooms with a spawn or an opening, and then the best closed others for as long as an exposed line needs
    /// them.
    LeakSearch choose_rooms() const {
        std::vector<std::uint32_t> room_of;
        std::vector<Room> rooms = find_rooms(room_of);
        const auto room_at = [&](Vec2 point) {
            const std::uint32_t cell = cells_.at(point);
            return cell == Cells::none ? cell : room_of[cell];
        };
        LeakSearch result;
        for (std::size_t spawn = 0; spawn < exposure_.spawns.size(); ++spawn) {
            if (room_at(exposure_.spawns[spawn]) == Cells::none) result.unexplained_spawns.push_back(spawn);
        }
        const std::vector<ExposedLine>& lines = exposure_.lines;
        std::vector<std::vector<bool>> is_open;
        std::vector<double> open_length(lines.size());
        std::vector<double> whole_length;
        for (std::size_t line = 0; line < lines.size(); ++line) {
            is_open.emplace_back(lines[line].open_sides.size(), true);
            for (std::size_t probe = 0; probe < lines[line].open_sides.size(); ++probe) {
                open_length[line] += lines[line].length_of(probe);
                for (const Vec2 side : lines[line].open_sides[probe]) {
                    if (const std::uint32_t room = room_at(side); room != Cells::none)
                        rooms[room].probes.emplace_back(line, probe);
                }
            }
            whole_length.push_back(lines[line].lengths.empty() ? static_cast<double>(lines[line].probe_count)
                                                               : open_length[line]);
        }
        const auto is_exposed = [&](std::size_t line) { return 2 * open_length[line] > whole_length[line]; };

        // An exposed line has its own room on one side, and perhaps a larger, wide-open space on the other.
        const auto rank = [&](const Room& room) {
            return std::pair{room.has_spawn,
                             lines.empty() ? room.area : room.area / (room.door_width * room.door_width)};
        };
        std::stable_sort(rooms.begin(), rooms.end(), [&](const Room& a, const Room& b) { return rank(a) > rank(b); });
        for (const Room& room : rooms) {
            const bool is_largest = exposure_.spawns.empty() && lines.empty() && &room == rooms.data();
            double help = 0;
            for (const auto& [line, probe] : room.probes) {
                if (is_open[line][probe] && is_exposed(line)) help += lines[line].length_of(probe) / whole_length[line];
            }
            if (!room.has_spawn && !is_largest && !has_opening(room) && help < least_help) continue;
            for (const auto& [line, probe] : room.probes) {
                if (is_open[line][probe]) open_length[line] -= lines[line].length_of(probe);
                is_open[line][probe] = false;
            }

            for (const std::uint32_t door : room.doors) {
                const Gate& gate = cells_.doors()[door].gate;
                result.leaks.push_back({gate, middle_of(gate, room)});
            }
        }
        for (std::size_t line = 0; line < lines.size(); ++line) {
            if (is_exposed(line) && lines[line].is_whole) result.unexplained_walls.push_back(lines[line].wall);
        }
        return result;
    }

    Faces faces_;
    const LineEnds& ends_;
    Cells cells_;
    const Exposure& exposure_;

    std::vector<bool> is_out_, has_spawn_;
    std::priority_queue<std::pair<double, std::uint32_t>> frontier_;  ///< Doors, widest first.
    double area_left_ = 0;
};

}  // namespace

LeakSearch search_for_leaks(Rings outlines, Grid grid, const Exposure& exposure, const LineEnds& ends) {
    return Search(std::move(outlines), grid, exposure, ends).run();
}

}  // namespace splinebake
