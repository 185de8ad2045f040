// Where a rail runs backwards in a tight bend, it is drawn together at the place where it crosses itself. If that
// fails, the tube is cut, and convex hulls fill the cut.
#include "sweep/tubes.hpp"

#include <utility>

namespace splinebake {
namespace {

/// Ribs that a trim may take from a rail. The search for each is linear in this.
constexpr std::size_t longest_trim = 4096;

class TubeMaker {
public:
    TubeMaker(std::vector<SweepRib> ribs, const TubeStyle& style)
        : style_(style), section_(style.section), result_{std::move(ribs)} {
        reach_ = style.least_reach;
        for (const Vec2 point : section_) reach_ = std::max(reach_, length(point));
    }

    Tubes run(bool closed) {
        drop_crowded_ribs();
        if (ribs_.size() < 2) return {};
        find_forward_cells();
        if (std::find(is_forward_.begin(), is_forward_.end(), false) == is_forward_.end()) {
            result_.tubes.push_back({0, ribs_.size() - 1});
            result_.is_ring = closed && ribs_.size() > 3;
            return std::move(result_);
        }
        add_guard_ribs();
        if (closed) start_in_longest_run();
        add_tubes(0, ribs_.size() - 1, true);
        result_.is_ring = closed && result_.folded.empty() && keeps_a_ring();
        if (closed && !result_.folded.empty()) {
            start_at(result_.folded[0]);
            result_.tubes.clear();
            result_.folded.clear();
            add_tubes(0, ribs_.size() - 1, true);
        }
        for (const std::size_t cell : result_.folded) {
            if (!result_.tight_bend && dot(ribs_[cell].normal(), ribs_[cell + 1].normal()) < 1 - 1e-9)
                result_.tight_bend = ribs_[cell].origin;
        }
        return std::move(result_);
    }

private:
    Vec3 point(std::size_t rib, std::size_t rail) const { return ribs_[rib].at(section_[rail]); }

    /// A rib that lies almost on the one before adds nothing. The last one stays, in place of that one.
    void drop_crowded_ribs() {
        std::size_t kept = 0;
        for (std::size_t rib = 1; rib < ribs_.size(); ++rib) {
            const auto is_near = [&](Vec2 corner) {
                return length(ribs_[rib].at(corner) - ribs_[kept].at(corner)) < 2 * style_.least_advance;
            };
            // Round a flat section, a corner may move no rail, and its ribs must still say which way the line goes on.
            const bool turns = (section_.size() == 1 || style_.is_open) && kept > 0 && rib + 1 < ribs_.size() &&
                               dot(ribs_[rib].normal(), ribs_[kept].normal()) < 0.9999;
            const bool is_crowded = std::all_of(section_.begin(), section_.end(), is_near) && !turns;
            if (!is_crowded) ++kept;
            if (kept == rib) continue;
            if (!is_crowded || (rib + 1 == ribs_.size() && kept > 0)) ribs_[kept] = ribs_[rib];
        }
        ribs_.resize(std::min(ribs_.size(), kept + 1));
    }

    bool advances(Vec3 step, Vec3 first_normal, Vec3 second_normal) const {
        return std::min(dot(step, first_normal), dot(step, second_normal)) >= style_.least_advance;
    }

    bool advances(std::size_t cell, std::size_t rail) const {
        return is_forward_[cell] ||
               advances(point(cell + 1, rail) - point(cell, rail), ribs_[cell].normal(), ribs_[cell + 1].normal());
    }

    void find_forward_cells() {
        is_forward_.assign(ribs_.size() - 1, true);
        Vec3 normal = ribs_[0].normal();
        for (std::size_t cell = 0; cell + 1 < ribs_.size(); ++cell) {
            const Vec3 before = std::exchange(normal, ribs_[cell + 1].normal());
            const auto goes_on = [&](Vec2 corner) {
                return advances(ribs_[cell + 1].at(corner) - ribs_[cell].at(corner), before, normal);
            };
            is_forward_[cell] = std::all_of(section_.begin(), section_.end(), goes_on);
        }
    }

    /// On a slope, a trim moves a rail up or down. A further rib keeps that from warping all of a long cell next to it.
    void add_guard_ribs() {
        std::vector<SweepRib> guarded;
        const std::size_t cells = is_forward_.size();
        for (std::size_t cell = 0; cell < cells; ++cell) {
            const SweepRib& from = ribs_[cell];
            const SweepRib& to = ribs_[cell + 1];
            guarded.push_back(from);
            const double room =
                std::max(2 * reach_ * std::max(length(from.left), length(to.left)), 16 * style_.least_advance);
            const double share = room / length(to.origin - from.origin);
            if (!is_forward_[cell] || !(share < 0.4)) continue;
            if (!is_forward_[(cell + cells - 1) % cells]) guarded.push_back(rib_between(from, to, share));
            if (!is_forward_[(cell + 1) % cells]) guarded.push_back(rib_between(from, to, 1 - share));
        }
        guarded.push_back(ribs_.back());
        ribs_ = std::move(guarded);
        find_forward_cells();
    }

    void start_at(std::size_t rib) {
        const double lap = ribs_.back().distance - ribs_.front().distance;
        ribs_.pop_back();
        for (std::size_t index = 0; index < rib; ++index) ribs_[index].distance += lap;
        std::rotate(ribs_.begin(), ribs_.begin() + static_cast<std::ptrdiff_t>(rib), ribs_.end());
        ribs_.push_back(ribs_.front());
        ribs_.back().distance += lap;
        find_forward_cells();
    }

    /// No trim can reach over the ends of a tube, so a closed line is opened as far from any as can be.
    void start_in_longest_run() {
        double best_length = 0;
        double middle = 0;
        for (std::size_t first = 0, end = 0; first < is_forward_.size(); first = end + 1) {
            for (end = first; end < is_forward_.size() && is_forward_[end];) ++end;
            if (ribs_[end].distance - ribs_[first].distance <= best_length) continue;
            best_length = ribs_[end].distance - ribs_[first].distance;
            middle = ribs_[first].distance + best_length / 2;
        }
        if (best_length == 0) return;
        const auto after = std::find_if(ribs_.begin() + 1, ribs_.end() - 1,
                                        [&](const SweepRib& rib) { return rib.distance > middle; });
        const auto index = static_cast<std::size_t>(after - ribs_.begin());
        ribs_.insert(after, rib_between(after[-1], *after, 0.5));
        start_at(index);
    }

    bool keeps_a_ring() const {
        return std::all_of(result_.tubes[0].welds.begin(), result_.tubes[0].welds.end(),
                           [&](const std::vector<Weld>& welds) {
                               std::size_t points = ribs_.size() - 1;
                               for (const Weld& weld : welds) points -= weld.last - weld.first;
                               return points >= 3;
                           });
    }

    /// Where the lines of two steps come nearest, as a share of each. A wall's are compared in plan.
    std::optional<Vec2> nearest_shares(Vec3 a, Vec3 b, Vec3 c, Vec3 d) const {
        const auto seen = [&](Vec3 vector) {
            return style_.stance == Stance::upright ? with_z(vector.xy(), 0) : vector;
        };
        const Vec3 first = seen(b - a);
        const Vec3 second = seen(d - c);
        const Vec3 normal = cross(first, second);
        const double squared = dot(normal, normal);
        if (!(squared > 1e-12 * dot(first, first) * dot(second, second))) return std::nullopt;
        return Vec2{dot(cross(seen(c - a), second), normal), dot(cross(seen(c - a), first), normal)} / squared;
    }

    /// Welds a rail from where it goes into a run of backward cells to where it comes out, or returns false. Earlier
    /// welds that the new one reaches are taken into it.
    bool trim(const Tube& tube, std::size_t rail, Weld weld, std::vector<Weld>& welds) const {
        const Weld run = weld;
        if (run.first == tube.first || run.last == tube.last) return false;
        std::size_t earlier = welds.size();
        const auto place = [&](std::size_t rib) {
            return earlier > 0 && welds[earlier - 1].last >= rib ? welds[earlier - 1].point : point(rib, rail);
        };
        const auto take_in = [&] {
            if (earlier > 0 && welds[earlier - 1].last >= weld.first) weld.first = welds[--earlier].first;
        };
        const Vec3 start = point(run.first, rail);
        const Vec3 end = point(run.last, rail);
        // On a mitre, a rail moves only by what its two legs differ in thickness.
        const double slack = 4 * style_.least_advance + (ribs_[run.first].is_kinked() ? reach_ / 50 : 0);
        const auto stays_put = [&] {
            for (std::size_t rib = run.first; rib <= run.last; ++rib) {
                if (length(point(rib, rail) - start) > slack) return false;
            }
            return true;
        };
        weld.point = lerp(start, end, 0.5);
        take_in();
        for (const bool is_still = stays_put(); !is_still;) {
            if (weld.first == tube.first || weld.last == tube.last || weld.last - weld.first > longest_trim)
                return false;
            const Vec3 a = place(weld.first - 1);
            const Vec3 b = point(weld.first, rail);
            const Vec3 c = point(weld.last, rail);
            const Vec3 d = point(weld.last + 1, rail);
            const std::optional<Vec2> shares =
                advances(weld.last, rail) ? nearest_shares(a, b, c, d) : std::optional(Vec2{1, 2});
            if (!shares) return false;
            const bool is_before = shares->x * length(b - a) < style_.least_advance;
            const bool is_after = (1 - shares->y) * length(d - c) < style_.least_advance;
            if (is_before) --weld.first;
            if (is_before) take_in();
            if (is_after) ++weld.last;
            if (is_before || is_after) continue;
            const Vec3 in = lerp(a, b, shares->x);
            const Vec3 out = lerp(c, d, shares->y);
            weld.point = lerp(in, out, 0.5);
            const double taken = length(in - start) + length(out - end);
            if (length(in - out) > taken + 4 * style_.least_advance ||
                taken > 16 * reach_ * length(ribs_[run.first].left) + 16 * style_.least_advance)
                return false;
            break;
        }
        if (weld.first == tube.first) return false;
        welds.resize(earlier);
        welds.push_back(weld);
        return true;
    }

    /// Trims all rails, and marks the cells where that failed.
    void trim_rails(Tube& tube, std::vector<bool>& is_broken) const {
        tube.welds.resize(section_.size());
        for (std::size_t rail = 0; rail < section_.size(); ++rail) {
            for (std::size_t cell = tube.first; cell < tube.last; ++cell) {
                if (advances(cell, rail)) continue;
                Weld run{cell, cell + 1};
                while (run.last < tube.last && !advances(run.last, rail)) ++run.last;
                const bool is_trimmed = trim(tube, rail, run, tube.welds[rail]);
                for (; !is_trimmed && cell < run.last; ++cell) is_broken[cell - tube.first] = true;
                cell = (is_trimmed ? tube.welds[rail].back().last : run.last) - 1;
            }
        }
    }

    /// Marks the backward cells of each weld that has turned a face inwards.
    void check_faces(const Tube& tube, std::vector<bool>& is_broken) const {
        const std::size_t count = section_.size();
        for (std::size_t rail = 0; rail < count; ++rail) {
            for (const Weld& weld : tube.welds[rail]) {
                const bool is_sound =
                    count < 2 ||
                    (((style_.is_open && rail + 1 == count) || faces_outwards(tube, weld, rail)) &&
                     ((style_.is_open && rail == 0) || faces_outwards(tube, weld, (rail + count - 1) % count)));
                for (std::size_t cell = weld.first; !is_sound && cell < weld.last; ++cell)
                    is_broken[cell - tube.first] = is_broken[cell - tube.first] || !is_forward_[cell];
            }
        }
    }

    Vec3 welded(const Tube& tube, std::size_t rib, std::size_t rail) const {
        const std::vector<Weld>& welds = tube.welds[rail];
        const auto weld =
            std::partition_point(welds.begin(), welds.end(), [&](const Weld& each) { return each.last < rib; });
        return weld != welds.end() && weld->first <= rib ? weld->point : point(rib, rail);
    }

    /// Of the faces between a rail and the next, in and beside a weld.
    bool faces_outwards(const Tube& tube, const Weld& weld, std::size_t rail) const {
        const std::size_t next = (rail + 1) % section_.size();
        bool is_sound = true;
        for (std::size_t cell = weld.first - 1; cell <= weld.last && is_sound; ++cell) {
            const auto facing = [&](std::size_t rib) {
                const Vec2 edge = section_[next] - section_[rail];
                return normalized(cross(ribs_[rib].left * edge.x + ribs_[rib].up * edge.y, ribs_[rib].normal()));
            };
            const Vec3 outwards = normalized(facing(cell) + facing(cell + 1));
            for_each_half(section_[rail], section_[next], welded(tube, cell, rail), welded(tube, cell, next),
                          welded(tube, cell + 1, rail), welded(tube, cell + 1, next), [&](Vec3 a, Vec3 b, Vec3 c) {
                              const Vec3 normal = cross(b - a, c - a);
                              const double noise = style_.least_advance * (length(b - a) + length(c - a));
                              is_sound = is_sound && (dot(normal, outwards) > 0 || length(normal) <= noise);
                          });
        }
        return is_sound;
    }

    /// What lies between the breaks is trimmed once more, since it has new ends. After that, every fold is a break.
    void add_tubes(std::size_t first, std::size_t last, bool may_retry) {
        Tube tube{first, last};
        std::vector<bool> is_broken(last - first);
        trim_rails(tube, is_broken);
        check_faces(tube, is_broken);
        if (std::find(is_broken.begin(), is_broken.end(), true) == is_broken.end())
            return result_.tubes.push_back(std::move(tube));
        for (std::size_t cell = first; cell < last; ++cell) {
            if (is_forward_[cell] || (may_retry && !is_broken[cell - first])) continue;
            // The rest of a run of backward cells goes with it.
            for (std::size_t before = cell;
                 before > first && !is_forward_[before - 1] && !is_broken[before - 1 - first]; --before)
                is_broken[before - 1 - first] = true;
            for (; cell < last && !is_forward_[cell]; ++cell) is_broken[cell - first] = true;
        }
        for (std::size_t start = first, end = first; start < last; start = ++end) {
            while (end < last && !is_broken[end - first]) ++end;
            if (end > start) may_retry ? add_tubes(start, end, false) : result_.tubes.push_back({start, end});
            if (end < last) result_.folded.push_back(end);
        }
    }

    const TubeStyle& style_;
    std::span<const Vec2> section_;
    double reach_ = 0;
    Tubes result_;
    std::vector<SweepRib>& ribs_ = result_.ribs;
    std::vector<bool> is_forward_;  ///< For each cell: whether all rails advance in it.
};

}  // namespace

Tubes tubes_of(std::vector<SweepRib> ribs, bool closed, const TubeStyle& style) {
    return TubeMaker(std::move(ribs), style).run(closed);
}

}  // namespace splinebake
