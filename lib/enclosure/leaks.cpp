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

std::vector<LineEnd> ends_of_lines(const Footprints& footprints) {
    std::vector<LineEnd> ends;
    for (std::uint32_t index = 0; index < footprints.walls.size(); ++index) {
        const Wall& wall = footprints.walls[index];
        for (const Subpath& subpath : wall.line->path) {
            if (subpath.closed || subpath.knots.empty() || wall.has_area) continue;
            for (const Knot& knot : {subpath.knots.front(), subpath.knots.back()}) {
                ends.push_back({footprints.grid.steps(wall.to_level.point(knot.position)),
                                wall.stroke_width / footprints.grid.step() + 4, index});
            }
        }
    }
    return ends;
}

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
        const bool has_cause = !exposure_.spawns.empty() || !exposure_.lines.empty();
        if (!has_cause && (!enclosure_.is_empty() || !enclosure_.spawns().empty())) return false;

        const LineEnds ends(ends_of_lines(footprints_), seal_);
        const LeakSearch search = locate(ends);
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
    /// Looks to both sides of an arena line at even distances along it.
    void probe_line(std::uint32_t index) {
        const Wall& wall = footprints_.walls[index];
        const std::vector<Polyline> polylines = centre_lines(*wall.line, wall.to_level);
        double total = 0;
        for (const Polyline& polyline : polylines) total += polyline.length;
        ExposedLine line{index, probes_per_line};
        const double spacing = total / probes_per_line;
        double next = spacing / 2;
        for (const Polyline& polyline : polylines) {
            const std::vector<Sample>& samples = polyline.samples;
            for (std::size_t i = 0; i + (polyline.closed ? 0 : 1) < samples.size() && total > 0; ++i) {
                const Vec2 from = samples[i].position;
                const Vec2 along = samples[(i + 1) % samples.size()].position - from;
                const double size = length(along);
                while (next < size) {
                    const Vec2 centre = grid_.steps(from + along * (next / size));
                    const auto left = seal_.emerge(centre, turned_left(along / size));
                    const auto right = seal_.emerge(centre, -turned_left(along / size));
                    if (left.second == Faces::outside && right.second == Faces::outside)
                        line.open_sides.push_back({left.first, right.first});
                    next += spacing;
                }
                next -= size;
            }
        }
        if (2 * line.open_sides.size() > probes_per_line) exposure_.lines.push_back(std::move(line));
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

    void report_gap(std::uint32_t one, std::uint32_t other, Vec2 middle, double width) {
        const Wall& first = footprints_.walls[std::min(one, other)];
        const Wall& second = footprints_.walls[std::max(one, other)];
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
        for (const std::uint32_t index : walls) {
            const Wall& wall = footprints_.walls[index];
            const Vec2 position = bounds(wall.line->path, wall.to_level).centre();
            findings_.add(
                Severity::error, "leak",
                fmt::format("the arena line \"{}\" at {} encloses nothing; close it, or give it the role wall",
                            wall.line->name, findings_.place(position)),
                position, std::nullopt, {wall});
        }
        return !walls.empty();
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
