#include "level/level.hpp"

#include <cmath>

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

Transform Level::placement(int group) const { return group == no_group ? Transform{} : groups[group].placement; }

const Group* Level::enclosing_instance(int group) const {
    const Group* outermost = nullptr;
    for (; group != no_group; group = groups[group].parent) {
        if (groups[group].instance) outermost = &groups[group];
    }
    return outermost;
}

double Level::placement_z(int group) const { return group == no_group ? 0 : groups[group].z; }

}  // namespace splinebake
