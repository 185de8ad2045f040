#pragma once

#include "enclosure/footprints.hpp"

namespace splinebake {

/// The heights of a collider that follows its line up and down.
class Relief {
public:
    /// `round_line` is what the collider spans above and below its line, and `reach` how far it reaches to the side.
    Relief(const Wall& wall, Grid grid, Heights round_line, double reach);
    Relief(const Relief&) = delete;
    Relief& operator=(const Relief&) = delete;

    /// The highest bottom and the lowest top, which may be upside down.
    Heights common() const { return common_; }
    Heights round_line() const { return round_line_; }
    /// The line's z at the place on it that is nearest in plan.
    double line_z(Vec2 steps) const;
    /// One for each time that the line passes a place, or for the nearest stretch if it never does.
    std::vector<Heights> near(Vec2 steps) const;

private:
    double z_on(const Edge& edge, Vec2 steps) const;
    const Rings& collect(const Wall& wall, Grid grid);

    Heights round_line_;
    double reach_;  ///< In steps.
    Heights common_{-HUGE_VAL, HUGE_VAL};
    Rings lines_;
    std::vector<double> z_;  ///< For each point.
    EdgeTree tree_;
};

/// The highest bottom and the lowest top.
inline Heights shared_by(const Heights& one, const Heights& other) {
    return {std::max(one.bottom, other.bottom), std::min(one.top, other.top)};
}

/// What a wall spans at every place along it.
Heights common_heights(const Wall& wall);
/// What it spans at a place: more than one if it passes over itself.
std::vector<Heights> heights_near(const Wall& wall, Vec2 steps);
bool overlap_near(const Wall& one, const Wall& other, Vec2 steps);

}  // namespace splinebake
