#pragma once

#include "enclosure/tails.hpp"

namespace splinebake {

/// Each way in which a level leaks. It is sealed if there is none.
struct Verdict {
    std::vector<const Marker*> escaped_spawns;
    bool encloses_nothing = false;
    std::vector<Tail> loose_tails;  ///< Those of lines that enclose nothing, and those that nearly close a room.

    bool leaks() const { return encloses_nothing || !escaped_spawns.empty() || !loose_tails.empty(); }
};

/// Decides whether a level leaks. It can be asked again about the same walls with some gaps shut.
class Judge {
public:
    /// The footprints and the spawns must outlive this.
    Judge(const Footprints& footprints, std::vector<const Marker*> spawns);

    const Footprints& footprints() const { return footprints_; }
    const std::vector<ArenaSpine>& spines() const { return spines_; }
    Owners& owners() { return owners_; }
    /// `seal` is the union of the walls that can seal.
    Verdict verdict_on(const Faces& seal);

private:
    bool is_blocked(const Marker& spawn);
    bool ends_near_a_wall(const Tail& tail, const Faces& seal);
    bool is_near_a_spine(const Tail& tail, Vec2 end, double at, double reach);
    void add_broken_walls(const std::vector<Tail>& tails, std::vector<bool>& is_loose) const;

    const Footprints& footprints_;
    std::vector<const Marker*> spawns_;
    std::vector<ArenaSpine> spines_;
    Owners owners_;
    // All spines, searchable by distance. Built on first use.
    Rings lines_;
    std::vector<double> distances_;
    std::optional<EdgeTree> tree_;
};

/// Radians. A tail that turns less is a line that overshoots a corner.
inline constexpr double least_tail_turn = 1.047197;

}  // namespace splinebake
