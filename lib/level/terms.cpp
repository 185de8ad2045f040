#include "level/terms.hpp"

#include <cmath>

#include "geometry/trig.hpp"
#include "text/numbers.hpp"

namespace splinebake {

namespace {

std::optional<double> size_named(const char* name, const Properties& properties) {
    const auto property = properties.find(name);
    if (property == properties.end()) return std::nullopt;
    const double value = leading_number(property->second).value_or(-1);
    return value >= 0 && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

}  // namespace

PhysicsMaterial physics_of(const Properties& properties) {
    return {size_named("friction", properties), size_named("restitution", properties)};
}

double density_of(const Properties& properties) {
    const double density = size_named("density", properties).value_or(0);
    return density > 0 ? density : 1;
}

double Groups::layer_z(int group, int ancestor) const {
    double sum = 0;
    for (; group != ancestor; group = (*this)[group].parent) sum += (*this)[group].layer_z;
    return sum;
}

int Groups::common(int one, int other) const {
    while (one != other) {
        int& later = one > other ? one : other;
        later = (*this)[later].parent;
    }
    return one;
}

void Marker::place(const Transform& placement, double rise) {
    position = placement.point(position);
    radius *= placement.smallest_stretch();
    z += rise;
    if (placement.x_axis.y != 0 || placement.x_axis.x != placement.y_axis.y || placement.x_axis.x < 0)
        rotation = degrees_of(placement.vector(unit_at_degrees(rotation)));
}

std::optional<Rigid> Groups::lean(int group) const {
    std::optional<Rigid> whole;
    for (; group != no_group; group = (*this)[group].parent) {
        const Group& own = (*this)[group];
        const std::optional<Rigid> turn = own.scattered ? own.scattered->lean : std::nullopt;
        if (turn) whole = Rigid::of(own.placement, own.z - own.layer_z).carrying(*turn) * whole.value_or(Rigid{});
    }
    return whole;
}

const Group* Groups::enclosing_instance(int group) const {
    const Group* outermost = nullptr;
    for (; group != no_group; group = (*this)[group].parent) {
        if ((*this)[group].instance) outermost = &(*this)[group];
    }
    return outermost;
}

}  // namespace splinebake
