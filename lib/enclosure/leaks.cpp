#include <fmt/format.h>

#include <set>

#include "enclosure/checks.hpp"
#include "enclosure/leak_search.hpp"

namespace splinebake {
namespace {

constexpr std::size_t probes_per_line = 33;
constexpr std::size_t most_paired_ends = 200;
/// Points. In a larger level, the search starts with the large walls alone.
constexpr std::size_t small_level = 50'000;
/// Metres. A wider gap wants a wall, not a larger snap distance.
constexpr double widest_snap = 1;

class LeakChecker {
public:
    LeakChecker(const Enclosure& enclosure, Findings& findings)
        : enclosure_(enclosure),
          footprints_(enclosure.footprints()),
          seal_(enclosure.seal()),
          grid_(footprints_.grid),
          findings_(findings),
          owners_(footprints_) {}

    bool run() {
        exposure_.is_marked = footprints_.has(Role::arena);
        for (const Marker* spawn : enclosure_.spawns()) {
            if (seal_.at(grid_.snap(spawn->position)) != Faces::outside) continue;
            exposure_.spawns.push_back(grid_.steps(spawn->position));
            exposed_spawns_.push_back(spawn);
        }
        for (std::uint32_t wall = 0; wall < footprints_.walls.size(); ++wall) {
            if (footprints_.walls[wall].role == Role::arena) probe_line(wall);
        }
        const bool has_cause =
            !exposure_.spawns.empty() || std::any_of(exposure_.lines.begin(), exposure_.lines.end(),
                                                     [](const ExposedLine& line) { return line.is_whole; });
        const bool seems_sealed = !has_cause && (!enclosure_.is_empty() || !enclosure_.spawns().empty());
        if (seems_sealed && exposure_.lines.empty()) return false;

        const LineEnds ends(ends_of_lines(footprints_), seal_);
        const LeakSearch search = locate(ends);
        if (seems_sealed && search.leaks.empty()) return false;
        for (const Leak& leak : search.leaks)
            report_gap(owners_.at(leak.gate.from), owners_.at(leak.gate.to), leak.middle, leak.gate.width());
        const bool has_wide_gap = report_loose_lines(search.unexplained_walls, ends);
        for (const std::size_t spawn : search.unexplained_spawns) {
            // A maze's start is often drawn just outside its entrance.
            const auto is_beside = [&](const Leak& leak) {
                return length(leak.middle - exposure_.spawns[spawn]) < 2 * leak.gate.width();
            };
            if (!has_wide_gap && std::none_of(search.leaks.begin(), search.leaks.end(), is_beside))
                report_spawn(*exposed_spawns_[spawn]);
        }
        if (!has_cause && search.leaks.empty() && !has_wide_gap) {
            const Box box = bounds(footprints_.rings, grid_);
            findings_.add(Severity::error, "leak", "nothing is enclosed; draw walls all the way round the play area",
                          box.empty() ? Vec2{} : box.centre(), std::nullopt, {});
        }
        return true;
    }

private:
    void probe_line(std::uint32_t index) {
        const Wall& wall = footprints_.walls[index];
        const std::vector<Polyline> polylines = centre_lines(*wall.line, wall.to_level);
        if (probe(polylines, {index, probes_per_line}) || polylines.size() == 1) return;
        for (const Polyline& polyline : polylines) {
            if (!polyline.closed) probe({&polyline, 1}, {index, probes_per_line, false});
        }
    }

    /// Looks to both sides at even distances along a line, and notes it if it is exposed.
    bool probe(std::span<const Polyline> polylines, ExposedLine line) {
        walk_evenly(polylines, line.probe_count, [&](Vec2 point, Vec2 heading) {
            const auto left = seal_.emerge(grid_.steps(point), turned_left(heading));
            const auto right = seal_.emerge(grid_.steps(point), -turned_left(heading));
            if (left.second == Faces::outside && right.second == Faces::outside)
                line.open_sides.push_back({left.first, right.first});
        });
        const bool is_exposed = 2 * line.open_sides.size() > line.probe_count;
        if (is_exposed) exposure_.lines.push_back(std::move(line));
        return is_exposed;
    }

    /// The outlines in which a leak is most likely: the arena's own, or the large ones of a large level.
    std::set<std::uint32_t> likely_outlines() const {
        const Rings& region = seal_.region();
        std::set<std::uint32_t> rings;
        for (const Wall& wall : footprints_.walls) {
            if (wall.role != Role::arena || footprints_.points_of(wall).empty()) continue;
            if (const auto edge = seal_.tree().nearest(as_vec2(footprints_.points_of(wall)[0])))
                rings.insert(seal_.outermost(region.ring_of(edge->from_index)));
        }
        if (exposure_.is_marked || region.points.size() <= small_level) return rings;
        const auto size_of = [](const GridBox& box) { return length(as_vec2(box.high) - as_vec2(box.low)); };
        const double large = size_of(GridBox::around(region.points)) / 16;
        for (std::uint32_t ring = 0; ring < region.size(); ++ring) {
            if (seal_.beside(ring) == Faces::outside && size_of(GridBox::around(region[ring])) > large)
                rings.insert(ring);
        }
        return rings;
    }

    LeakSearch locate(const LineEnds& ends) const {
        const Rings& region = seal_.region();
        const std::set<std::uint32_t> likely = likely_outlines();
        const auto search = [&](bool all) {
            Rings outlines;
            for (std::uint32_t ring = 0; ring < region.size(); ++ring) {
                if (seal_.beside(ring) == Faces::outside && (all || likely.contains(ring)))
                    outlines.add_ring(region[ring]);
            }
            return search_for_leaks(std::move(outlines), grid_, exposure_, ends);
        };
        if (likely.empty()) return search(true);
        LeakSearch first = search(false);
        const auto is_clear = [&](const Leak& leak) {
            return !seal_.tree().nearest(leak.gate.middle(), 0.49 * leak.gate.width());
        };
        if (first.explains_all() &&
            (exposure_.is_marked || std::all_of(first.leaks.begin(), first.leaks.end(), is_clear)))
            return first;
        LeakSearch second = search(true);
        return second.explains_all() || !exposure_.is_marked ? second : first;
    }

    bool is_exposed(std::uint32_t wall) const {
        const auto line = std::partition_point(exposure_.lines.begin(), exposure_.lines.end(),
                                               [wall](const ExposedLine& each) { return each.wall < wall; });
        return line != exposure_.lines.end() && line->wall == wall;
    }

    void report_gap(std::uint32_t one, std::uint32_t other, Vec2 middle, double width) {
        // The message points at its first line, which had better not be a sealed neighbour.
        if (std::pair{!is_exposed(other), other} < std::pair{!is_exposed(one), one}) std::swap(one, other);
        const Wall& first = footprints_.walls[one];
        const Wall& second = footprints_.walls[other];
        const Vec2 position = middle * grid_.step();
        const double size = width * grid_.step();
        // Rounded up, less the step of slack that snapping has, so that the value offered does close the gap.
        const double snap = std::ceil((size - 0.99 * grid_.step()) * 1e4) / 1e4;
        const std::string remedy =
            size > widest_snap ? "close the gap with a wall" : "join the ends or use --snap " + short_number(snap);
        findings_.add(Severity::error, "leak",
                      fmt::format("the arena leaks at {}: {} m {}; {}", findings_.place(position), short_number(size),
                                  Findings::between(first, second), remedy),
                      position, size, {first, second});
    }

    /// Where no gate explains an exposed line, the gap lies between free ends. Returns whether there are such lines.
    bool report_loose_lines(const std::vector<std::uint32_t>& walls, const LineEnds& all_ends) {
        std::vector<LineEnd> ends;
        for (const LineEnd& end : all_ends.all()) {
            if (ends.size() < most_paired_ends && std::binary_search(walls.begin(), walls.end(), end.wall) &&
                all_ends.is_free(end))
                ends.push_back(end);
        }
        bool has_pair = false;
        while (ends.size() > 1) {
            const LineEnd end = ends.back();
            ends.pop_back();
            const auto distance = [&](const LineEnd& other) {
                const bool is_along_a_wall =
                    seal_.at(Grid::nearest((end.position + other.position) / 2)) == Faces::solid;
                return is_along_a_wall ? std::numeric_limits<double>::infinity()
                                       : length(other.position - end.position);
            };
            const auto partner = std::min_element(ends.begin(), ends.end(), [&](const LineEnd& a, const LineEnd& b) {
                return distance(a) < distance(b);
            });
            if (std::isinf(distance(*partner))) continue;
            report_gap(end.wall, partner->wall, (end.position + partner->position) / 2, distance(*partner));
            has_pair = true;
            ends.erase(partner);
        }
        if (has_pair) return true;
        for (const std::uint32_t index : walls) report_line(footprints_.walls[index]);
        return !walls.empty();
    }

    void report_line(const Wall& wall) {
        const Vec2 position = bounds(wall.line->path, wall.to_level).centre();
        const Wall* floor = wall.line->path.front().closed ? owners_.over(grid_.snap(position)) : nullptr;
        const std::string remedy =
            floor != nullptr && floor->has_area && floor->role == Role::wall
                ? fmt::format(
                      "it is filled by \"{}\", so if that is a floor, give it the role decor or use --fills decor",
                      floor->name())
                : "close it, or give it the role wall";
        findings_.add(Severity::error, "leak",
                      fmt::format("the arena line \"{}\" at {} encloses nothing; {}", wall.name(),
                                  findings_.place(position), remedy),
                      position, std::nullopt, {wall});
    }

    void report_spawn(const Marker& spawn) {
        findings_.add(
            Severity::error, "leak",
            fmt::format("nothing encloses the spawn \"{}\" at {}; move it into the arena, or draw walls round it",
                        spawn.name, findings_.place(spawn.position)),
            spawn.position, std::nullopt, {spawn});
    }

    const Enclosure& enclosure_;
    const Footprints& footprints_;
    const Faces& seal_;
    Grid grid_;
    Findings& findings_;
    Owners owners_;
    Exposure exposure_;
    std::vector<const Marker*> exposed_spawns_;
};

}  // namespace

bool check_leaks(const Enclosure& enclosure, Findings& findings) { return LeakChecker(enclosure, findings).run(); }

}  // namespace splinebake
