#include "level/level.hpp"

#include <charconv>

namespace splinebake {

PhysicsMaterial physics_of(const Properties& properties) {
    const auto number = [&](const char* name) -> std::optional<double> {
        const auto property = properties.find(name);
        if (property == properties.end()) return std::nullopt;
        const std::string& text = property->second;
        double value = -1;
        std::from_chars(text.data(), text.data() + text.size(), value);
        return value >= 0 ? std::optional(value) : std::nullopt;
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
