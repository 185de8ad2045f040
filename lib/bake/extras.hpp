#pragma once

#include "bake/baked_level.hpp"
#include "scene/names.hpp"

namespace splinebake {

/// For the scene as a whole.
std::string level_extras(const BakedLevel& baked, Plane plane);
std::string part_extras(const BakedLevel& baked, const Part& part, NodeKind kind);
std::string marker_extras(const Marker& marker);
/// For a node that has only a name and the designer's properties.
std::string plain_extras(NodeKind kind, std::string_view name, const Properties& properties);

/// The name of a part's line, or that which all merged colliders have.
std::string_view label_of(const BakedLevel& baked, const Part& part);

}  // namespace splinebake
