#include "level/terms.hpp"

#include <cmath>

#include "geometry/trig.hpp"
#include "text/numbers.hpp"

namespace splinebake {

PhysicsMaterial physics_of(const Properties& properties) {
    const auto number = [&](const char* name) -> std::optional<double> {
        const auto property = properties.find(name);
        if (property == properties.end()) return std::nullopt;
        const double value = leading_number(property->second).value_or(-1);
        return value >= 0 && std::isfinite(value) ? std::optional(value) : std::nullopt;
    };
    return {number("friction"), number("restitution")};
}

void Marker::place(const Transform& placement, double rise) {
    position = placement.point(position);
    radius *= placement.smallest_stretch();
    z += rise;
    if (placement.x_axis.y != 0 || placement.x_axis.x != placement.y_axis.y || placement.x_axis.x < 0)
        rotation = degrees_of(placement.vector(unit_at_degrees(rotation)));
}

const Group* Groups::enclosing_instance(int group) const {
    const Group* outermost = nullptr;
    for (; group != no_group; group = (*this)[group].parent) {
        if ((*this)[group].instance) outermost = &(*this)[group];
    }
    return outermost;
}

}  // namespace splinebake
