#pragma once

#include "road/network.hpp"

namespace splinebake::road {

/// Tells what the junctions of a road mean for whatever rides on it.
class Roadside {
public:
    explicit Roadside(const Road& road);

    /// Whether something that heads some way stands in a road that meets this one.
    bool is_in_the_way(Vec3 place, Vec2 heading) const;
    std::size_t leg_at(Vec3 place, Vec2 heading) const;
    double rise_at(Vec3 place, Vec2 heading) const {
        return road_.legs[leg_at(place, heading)].easing().at(place.xy());
    }

    /// A rider with its gaps, and eased with the road. Nothing if it stays as it is.
    std::optional<Remade> refit(std::span<const Track> rider, const Paver& paver) const;
    void refit(Route& route) const;

private:
    std::pair<const Track*, double> ridden_at(Vec3 place, Vec2 heading) const;

    const Road& road_;
    BoxTree partners_;
    double step_ = 1;  ///< Less than the narrowest gap.
};

}  // namespace splinebake::road
