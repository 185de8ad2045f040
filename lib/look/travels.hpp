#pragma once

#include "plan/plan.hpp"

namespace splinebake {

/// How far bodies move along their routes, and along those of the bodies that carry them.
class Travels {
public:
    explicit Travels(const Plan& plan) {
        std::vector<Box> routes(plan.routes.size());
        for (std::size_t route = 0; route < routes.size(); ++route) {
            for (const Vec3 point : plan.routes[route].points) routes[route].add(point.xy());
        }
        for (const Body& body : plan.bodies) {
            const Vec2 shift = (body.offset - body.pivot).xy();
            shifts_.push_back(covered(
                body.route ? Box{routes[*body.route].low + shift, routes[*body.route].high + shift} : Box{{}, {}},
                body.parent));
        }
    }

    /// Round all the places that a box on a body comes to.
    Box covered(const Box& box, int body) const {
        return body == no_body ? box : Box{box.low + shifts_[body].low, box.high + shifts_[body].high};
    }

private:
    std::vector<Box> shifts_;  ///< For each body.
};

}  // namespace splinebake
