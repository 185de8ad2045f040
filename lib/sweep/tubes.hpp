#pragma once

#include <optional>
#include <span>
#include "sweep/ribs.hpp"

namespace splinebake {

// A rail is the path of one point of the section, and a cell is the space between two ribs. In a tight bend, the inner
// rails run backwards. Each is then trimmed where it crosses itself, and where that cannot be done, the sweep is
// broken.

/// A stretch of a rail that is drawn together into one point.
struct Weld {
    std::size_t first = 0, last = 0;  ///< Ribs.
    Vec3 point;
};

/// Ribs that make one solid.
struct Tube {
    std::size_t first = 0, last = 0;
    std::vector<std::vector<Weld>> welds;  ///< For each rail, in order.
};

/// A sweep as tubes. Each cell that is in none of them is folded.
struct Tubes {
    std::vector<SweepRib> ribs;
    std::vector<Tube> tubes;
    bool is_ring = false;             ///< There is one tube, and its last rib is its first.
    std::vector<std::size_t> folded;  ///< Cells, each by its first rib.
    std::optional<Vec3> tight_bend;   ///< The first place where a cell is folded by a bend, and not by a mere step.
};

struct TubeStyle {
    std::span<const Vec2> section;  ///< Anticlockwise.
    double least_advance = 0;       ///< A shorter step of a rail could round away to nothing.
    Stance stance = Stance::square;
    bool is_open = false;    ///< No face joins the last rail to the first.
    double least_reach = 0;  ///< Trims are made as for a section that reaches so far.
};

Tubes tubes_of(std::vector<SweepRib> ribs, bool closed, const TubeStyle& style);

/// Gives the points of a tube's ribs, one rib after another.
class TubeWalker {
public:
    TubeWalker(const Tubes& tubes, const Tube& tube, std::span<const Vec2> section)
        : ribs_(tubes.ribs), tube_(tube), section_(section), next_weld_(section.size()) {}

    struct Point {
        Vec3 place;
        bool is_repeated = false;  ///< It is welded to the rail's point on the rib before.
    };
    /// For each rail, `rib` must never go down from one call to the next.
    Point at(std::size_t rib, std::size_t rail) {
        if (!tube_.welds.empty()) {
            const std::vector<Weld>& welds = tube_.welds[rail];
            std::size_t& next = next_weld_[rail];
            while (next < welds.size() && welds[next].last < rib) ++next;
            if (next < welds.size() && welds[next].first <= rib) return {welds[next].point, welds[next].first < rib};
        }
        return {ribs_[rib].at(section_[rail])};
    }

private:
    const std::vector<SweepRib>& ribs_;
    const Tube& tube_;
    std::span<const Vec2> section_;
    std::vector<std::size_t> next_weld_;
};

/// Calls visit(a, b, c) for the two triangles between rails `from` and `to` of a cell, given the corners on its first
/// rib and its second. Faces that lie opposite each other get parallel diagonals, so a thin, twisted slab stays apart.
template <class Corner, class Visit>
void for_each_half(Vec2 from, Vec2 to, const Corner& from_0, const Corner& to_0, const Corner& from_1,
                   const Corner& to_1, Visit visit) {
    if (from.x > to.x || (from.x == to.x && from.y > to.y)) {
        visit(from_0, to_0, to_1);
        visit(from_0, to_1, from_1);
    } else {
        visit(from_0, to_0, from_1);
        visit(to_0, to_1, from_1);
    }
}

}  // namespace splinebake
