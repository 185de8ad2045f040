#include "polygon/triangulate.hpp"

#include "polygon/chains.hpp"
#include "polygon/delaunay.hpp"

namespace splinebake {
namespace {

/// Cuts a region into monotone pieces and triangulates them in the same sweep
/// (de Berg et al., "Computational Geometry", chapter 3).
class MonotoneSweep {
public:
    explicit MonotoneSweep(const Rings& region) : region_(region), chains_(sweep_chains(region)) {
        sides_.resize(chains_.size());
        triangles_.reserve(region.points.size() + 2 * region.size());
    }

    std::vector<Triangle> run() {
        const std::vector<Event> events = sorted_events();
        for (std::size_t i = 0; i < events.size(); ++i) {
            const Event& event = events[i];
            if (i + 1 == events.size() || events[i + 1].key != event.key) {
                advance(event.chain, event.point);
                continue;
            }
            const std::uint32_t other = events[++i].chain;
            if (chains_[event.chain].first == event.point) {
                open(std::min(event.chain, other), event.point);
            } else {
                close(event.chain, other, event.point);
            }
        }
        return std::move(triangles_);
    }

private:
    struct Event {
        std::uint64_t key;
        std::uint32_t point, chain;
    };

    /// The points of a piece that the sweep has passed but cannot yet cut off. All but the first lie on one side.
    struct Funnel {
        std::vector<std::uint32_t> points;
        bool on_floor = true;
    };

    /// A floor or ceiling of the inside. Opposite sides have different funnels just after two pieces have merged.
    struct Side {
        std::uint32_t opposite = 0, funnel = 0;
    };

    /// A turning point has an event for each of its two chains.
    std::vector<Event> sorted_events() const {
        std::vector<Event> events;
        events.reserve(region_.points.size() + chains_.size());
        for (std::uint32_t chain = 0; chain < chains_.size(); ++chain) {
            for (std::uint32_t step = 0; step <= chains_[chain].edges; ++step) {
                const std::uint32_t point = chains_[chain].point_index(region_, step);
                events.push_back({sort_key(region_.points[point]), point, chain});
            }
        }
        // A merge sort does well on chains, which are sorted already.
        std::stable_sort(events.begin(), events.end(), [](const Event& a, const Event& b) { return a.key < b.key; });
        return events;
    }

    bool is_floor(std::uint32_t chain) const { return chains_[chain].forwards; }

    void pair_up(std::uint32_t floor, std::uint32_t ceiling, std::uint32_t funnel) {
        sides_[floor] = {ceiling, funnel};
        sides_[ceiling] = {floor, funnel};
    }

    std::uint32_t new_funnel(std::uint32_t point) {
        if (spare_funnels_.empty()) {
            spare_funnels_.push_back(static_cast<std::uint32_t>(funnels_.size()));
            funnels_.emplace_back();
        }
        const std::uint32_t funnel = spare_funnels_.back();
        spare_funnels_.pop_back();
        funnels_[funnel].points.assign(1, point);
        return funnel;
    }

    static Triangle corner(bool on_floor, std::uint32_t earlier, std::uint32_t later, std::uint32_t point) {
        return on_floor ? Triangle{earlier, later, point} : Triangle{later, earlier, point};
    }

    void fan(const Funnel& funnel, std::uint32_t point) {
        for (std::size_t i = 1; i < funnel.points.size(); ++i) {
            triangles_.push_back(corner(funnel.on_floor, funnel.points[i - 1], funnel.points[i], point));
        }
    }

    void finish(std::uint32_t funnel, std::uint32_t point) {
        fan(funnels_[funnel], point);
        spare_funnels_.push_back(funnel);
    }

    void extend(std::uint32_t index, std::uint32_t point, bool on_floor) {
        Funnel& funnel = funnels_[index];
        std::vector<std::uint32_t>& points = funnel.points;
        if (funnel.on_floor != on_floor) {
            fan(funnel, point);
            points.erase(points.begin(), points.end() - 1);
            funnel.on_floor = on_floor;
        }
        for (; points.size() > 1; points.pop_back()) {
            const Triangle ear = corner(on_floor, points[points.size() - 2], points.back(), point);
            if (orientation(region_.points[ear[0]], region_.points[ear[1]], region_.points[ear[2]]) <= 0) break;
            triangles_.push_back(ear);
        }
        points.push_back(point);
    }

    void advance(std::uint32_t chain, std::uint32_t point) {
        Side& side = sides_[chain];
        const std::uint32_t surviving = sides_[side.opposite].funnel;
        if (side.funnel != surviving) finish(side.funnel, point);
        side.funnel = surviving;
        extend(surviving, point, is_floor(chain));
    }

    /// Two chains start at `point`: `lower` and the one after it.
    void open(std::uint32_t lower, std::uint32_t point) {
        if (is_floor(lower)) {
            pair_up(lower, lower + 1, new_funnel(point));
            return;
        }
        const std::uint32_t floor = chains_[lower].below;
        const std::uint32_t ceiling = sides_[floor].opposite;
        std::uint32_t under = sides_[floor].funnel;
        std::uint32_t over = sides_[ceiling].funnel;
        if (under == over) {
            const std::uint32_t fresh = new_funnel(funnels_[under].points.back());
            (funnels_[under].on_floor ? under : over) = fresh;
        }
        extend(under, point, false);
        extend(over, point, true);
        pair_up(floor, lower, under);
        pair_up(lower + 1, ceiling, over);
    }

    /// Two chains end at `point`.
    void close(std::uint32_t one, std::uint32_t other, std::uint32_t point) {
        if (sides_[one].opposite == other) {
            finish(sides_[one].funnel, point);
            if (sides_[other].funnel != sides_[one].funnel) finish(sides_[other].funnel, point);
            return;
        }
        advance(one, point);
        advance(other, point);
        sides_[sides_[one].opposite].opposite = sides_[other].opposite;
        sides_[sides_[other].opposite].opposite = sides_[one].opposite;
    }

    const Rings& region_;
    std::vector<Chain> chains_;
    std::vector<Side> sides_;
    std::vector<Funnel> funnels_;
    std::vector<std::uint32_t> spare_funnels_;
    std::vector<Triangle> triangles_;
};

}  // namespace

std::vector<Triangle> triangulate(const Rings& region) {
    std::vector<Triangle> triangles = MonotoneSweep(region).run();
    flip_to_delaunay(region.points, triangles);
    return triangles;
}

}  // namespace splinebake
