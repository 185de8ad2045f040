#include "polygon/triangulate.hpp"

#include <cassert>

#include "polygon/chains.hpp"
#include "polygon/delaunay.hpp"
#include "polygon/monotone.hpp"
#include "polygon/sort.hpp"

namespace splinebake {
namespace {

/// Cuts a region into monotone pieces in one sweep (de Berg et al., "Computational Geometry", chapter 3).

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

    /// A floor or ceiling of the inside. Opposite sides have different pieces just after two pieces have merged.
    struct Side {
        std::uint32_t opposite = 0, piece = 0;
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
        sort_by_key(events, [](const Event& event) { return event.key; });
        return events;
    }

    bool is_floor(std::uint32_t chain) const { return chains_[chain].forwards; }

    void pair_up(std::uint32_t floor, std::uint32_t ceiling, std::uint32_t piece) {
        sides_[floor] = {ceiling, piece};
        sides_[ceiling] = {floor, piece};
    }

    std::uint32_t new_piece(std::uint32_t point) {
        if (spare_pieces_.empty()) {
            spare_pieces_.push_back(static_cast<std::uint32_t>(pieces_.size()));
            pieces_.emplace_back();
        }
        const std::uint32_t piece = spare_pieces_.back();
        spare_pieces_.pop_back();
        pieces_[piece].assign(1, {point});
        return piece;
    }

    void extend(std::uint32_t piece, std::uint32_t point, bool on_floor) {
        pieces_[piece].push_back({point, on_floor});
    }

    void finish(std::uint32_t piece, std::uint32_t point) {
        extend(piece, point, true);
        mesher_.add(pieces_[piece]);
        spare_pieces_.push_back(piece);
    }

    void advance(std::uint32_t chain, std::uint32_t point) {
        Side& side = sides_[chain];
        const std::uint32_t surviving = sides_[side.opposite].piece;
        if (side.piece != surviving) finish(side.piece, point);
        side.piece = surviving;
        extend(surviving, point, is_floor(chain));
    }

    /// Two chains start at `point`: `lower` and the one after it.
    void open(std::uint32_t lower, std::uint32_t point) {
        if (is_floor(lower)) {
            pair_up(lower, lower + 1, new_piece(point));
            return;
        }
        const std::uint32_t floor = chains_[lower].below;
        const std::uint32_t ceiling = sides_[floor].opposite;
        std::uint32_t under = sides_[floor].piece;
        std::uint32_t over = sides_[ceiling].piece;
        if (under == over) {
            const MonotoneCorner latest = pieces_[under].back();
            (latest.on_floor ? under : over) = new_piece(latest.point);
        }
        extend(under, point, false);
        extend(over, point, true);
        pair_up(floor, lower, under);
        pair_up(lower + 1, ceiling, over);
    }

    /// Two chains end at `point`.
    void close(std::uint32_t one, std::uint32_t other, std::uint32_t point) {
        if (sides_[one].opposite == other) {
            finish(sides_[one].piece, point);
            if (sides_[other].piece != sides_[one].piece) finish(sides_[other].piece, point);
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
    std::vector<std::vector<MonotoneCorner>> pieces_;
    std::vector<std::uint32_t> spare_pieces_;
    std::vector<Triangle> triangles_;
    MonotoneMesher mesher_{region_.points, triangles_};
};

/// Whether all triangles are positive, and their areas sum to the region's.
[[maybe_unused]] bool tile_exactly(const std::vector<Triangle>& triangles, const Rings& region) {
    std::int64_t twice_left = 0;
    for (std::size_t ring = 0; ring < region.size(); ++ring)
        twice_left += static_cast<std::int64_t>(2 * signed_area(region[ring]));
    for (const auto& [a, b, c] : triangles) {
        const std::int64_t twice = orientation(region.points[a], region.points[b], region.points[c]);
        if (twice <= 0) return false;
        twice_left -= twice;
    }
    return twice_left == 0;
}
}  // namespace

std::vector<Triangle> triangulate(const Rings& region, Slivers slivers) {
    constexpr std::size_t cheap_to_widen = 20'000;
    std::vector<Triangle> triangles = MonotoneSweep(region).run();
    if (slivers == Slivers::widened || triangles.size() < cheap_to_widen) flip_to_delaunay(region.points, triangles);
    assert(tile_exactly(triangles, region));
    return triangles;
}

}  // namespace splinebake
