#pragma once

#include "support/baking.hpp"
#include "support/random.hpp"

namespace splinebake::test {

/// A room of straight and curved sides, with some of: gaps, a bay, overshoots, a divider, a clip, cut-outs, a section
/// to one side, walls across its gaps at several heights, a ramp, and spawns.
class RandomArena {
public:
    explicit RandomArena(int seed);

    /// As drawn, or as it was meant: with no gaps.
    Level level(bool with_gaps) const;
    BakeOptions options() const;
    /// The centre of each arena line with its gaps, in steps of a centimetre, without what is clipped away.
    std::vector<std::vector<Vec2>> centre_lines() const;

    double width = 0;
    double inset = 0;  ///< How far a section puts the rim inwards of its line.
    double agent_radius = 0;
    bool has_ramp = false;
    Plane plane = Plane::xy;
    std::vector<Vec2> spawns;
    std::vector<Vec2> open_gaps;  ///< The middles of those that no wall plugs.

private:
    struct Side {
        Vec2 from, to;
        double bulge = 0;  ///< As a share of its length; 0 is straight.
        double overshoot_from = 0, overshoot_to = 0;
        double gap_at = 0, gap = 0;  ///< Metres along it, and metres wide.
        bool gap_is_clipped = false;
        bool starts_a_line = false;
    };

    void add_sides(Random& random);
    void add_gaps(Random& random);
    void add_divider(Random& random);
    void add_ramp(Random& random);
    std::vector<Subpath> rim(bool with_gaps) const;
    Path clip(bool with_gaps) const;

    std::vector<Side> sides_;
    std::vector<Line> walls_;
    Cap cap_ = Cap::butt;
    double clip_reach_ = 0;
    bool is_one_path_ = false, has_section_ = false, has_cutouts_ = false;
};

}  // namespace splinebake::test
