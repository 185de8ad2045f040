#include <fmt/format.h>

#include <set>

#include "enclosure/checks.hpp"
#include "enclosure/snap.hpp"

namespace splinebake {
namespace {

/// Metres. A wider gap wants a wall, not a larger snap distance.
constexpr double widest_snap = 1;

class LeakReporter {
public:
    LeakReporter(const Enclosure& enclosure, Findings& findings)
        : footprints_(enclosure.footprints()),
          seal_(enclosure.seal()),
          grid_(footprints_.grid),
          findings_(findings),
          judge_(footprints_, enclosure.spawns()) {}

    bool run() {
        const Verdict verdict = judge_.verdict_on(seal_);
        if (!verdict.leaks()) return false;
        for (const Tail& tail : verdict.loose_tails) {
            for (const Tail::Stretch& stretch : tail.stretches) exposed_.insert(stretch.wall);
        }
        const Mending mending = locate_leaks(judge_, seal_, verdict);
        const double harmless_snap = largest_harmless_snap(mending.gaps);
        for (const Gap& gap : mending.gaps) report_gap(gap, harmless_snap);

        // With no gap to show for it, the fault must still be told.
        const Verdict& rest = mending.gaps.empty() ? verdict : mending.unexplained;
        std::set<std::uint32_t> lines;
        for (const Tail& tail : rest.loose_tails) {
            if (lines.insert(tail.stretches[tail.stretches.size() / 2].wall).second) report_line(tail);
        }
        for (const Marker* spawn : rest.escaped_spawns) {
            // A maze's start is often drawn just outside its entrance.
            const auto is_beside = [&](const Gap& gap) {
                return length(gap.middle - grid_.steps(spawn->position)) < 2 * gap.gate.width();
            };
            if ((lines.empty() || !rest.encloses_nothing) &&
                std::none_of(mending.gaps.begin(), mending.gaps.end(), is_beside))
                report_spawn(*spawn);
        }
        if (mending.gaps.empty() && lines.empty() && rest.escaped_spawns.empty()) {
            const Box box = bounds(footprints_.rings, grid_);
            findings_.add(Severity::error, "leak",
                          {"nothing is enclosed", "draw walls all the way round the play area"},
                          box.empty() ? Vec2{} : box.centre(), std::nullopt, {});
        }
        return true;
    }

private:
    /// Rounded up, less the step of slack that snapping has, so that the value offered does close the gap.
    double snap_for(const Gap& gap) const { return std::ceil((gap.gate.width() - 0.99) * grid_.step() * 1e4) / 1e4; }

    /// Of the snap distances that would shut the gaps, the largest that would join nothing else, such as a doorway.
    double largest_harmless_snap(const std::vector<Gap>& gaps) {
        std::vector<double> snaps;
        for (const Gap& gap : gaps) {
            if (snap_for(gap) <= widest_snap) snaps.push_back(snap_for(gap));
        }
        if (snaps.empty()) return 0;
        std::sort(snaps.begin(), snaps.end());
        const Faces shut(with_gaps_shut(seal_.region(), gaps, grid_));
        const auto is_harmless = [&](double snap) { return joins_at_loose_ends(judge_, shut, snap).empty(); };
        if (is_harmless(snaps.back())) return snaps.back();
        const auto harmful = std::partition_point(snaps.begin(), snaps.end() - 1, is_harmless);
        return harmful == snaps.begin() ? 0 : *(harmful - 1);
    }

    Message with_remedy(const std::string& cause, const Gap& gap, double harmless_snap) const {
        const Wall& one = footprints_.walls[gap.walls[0]];
        const Wall& other = footprints_.walls[gap.walls[1]];
        if (!is_marked_ && !one.heights.overlaps(other.heights))
            return {cause, "they are at different heights, so give one of them the z or the depth to reach the other"};
        if (snap_for(gap) <= harmless_snap && can_snap(gap, footprints_))
            return {cause, gap.end_count > 0 ? "join the ends" : "make them touch",
                    use_flag("--snap", short_number(snap_for(gap)))};
        return {cause, fmt::format("close the gap with a wall from {} to {}", findings_.place(gap.from * grid_.step()),
                                   findings_.place(gap.to * grid_.step()))};
    }

    void report_gap(const Gap& gap, double harmless_snap) {
        auto [one, other] = gap.walls;
        // The message points at its first line, which had better not be a sealed neighbour.
        if (std::pair{!exposed_.contains(other), other} < std::pair{!exposed_.contains(one), one})
            std::swap(one, other);
        const Wall& first = footprints_.walls[one];
        const Wall& second = footprints_.walls[other];
        const Vec2 position = gap.middle * grid_.step();
        const double size = gap.gate.width() * grid_.step();
        findings_.add(Severity::error, "leak",
                      with_remedy(fmt::format("the arena leaks at {}: {} m {}", findings_.place(position),
                                              short_number(size), Findings::between(first, second)),
                                  gap, harmless_snap),
                      position, size, {first, second});
    }

    void report_line(const Tail& tail) {
        const Tail::Stretch& middle = tail.stretches[tail.stretches.size() / 2];
        const Wall& wall = footprints_.walls[middle.wall];
        const bool is_closed = judge_.spines()[tail.spine].closed;
        const Vec2 position =
            is_closed ? bounds(*wall.path, wall.to_level).centre() : (middle.from + middle.to) * (grid_.step() / 2);
        const Wall* floor = is_closed ? judge_.owners().over(grid_.snap(position)) : nullptr;
        const std::string remedy =
            floor != nullptr && floor->has_area && floor->role == Role::wall
                ? fmt::format("it is filled by \"{0}\", so if that is a floor, give \"{0}\" the role decor",
                              floor->name())
                : "close it, or give it the role wall";
        findings_.add(
            Severity::error, "leak",
            {fmt::format("the arena line \"{}\" at {} encloses nothing", wall.name(), findings_.place(position)),
             remedy},
            position, std::nullopt, {wall});
    }

    void report_spawn(const Marker& spawn) {
        findings_.add(
            Severity::error, "leak",
            {fmt::format("nothing encloses the spawn \"{}\" at {}", spawn.name, findings_.place(spawn.position)),
             "move it into the arena, or draw walls round it"},
            spawn.position, std::nullopt, {spawn});
    }

    const Footprints& footprints_;
    const Faces& seal_;
    Grid grid_;
    Findings& findings_;
    Judge judge_;
    bool is_marked_ = footprints_.has(Role::arena);
    std::set<std::uint32_t> exposed_;  ///< The walls that have a loose tail.
};

}  // namespace

bool check_leaks(const Enclosure& enclosure, Findings& findings) { return LeakReporter(enclosure, findings).run(); }

}  // namespace splinebake
