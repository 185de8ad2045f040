#pragma once

#include "bake/baked_level.hpp"
#include "scene/names.hpp"
#include "text/json_writer.hpp"

namespace splinebake {

/// For the scene as a whole.
std::string level_extras(const BakedLevel& baked, Plane plane);
std::string part_extras(const BakedLevel& baked, const Part& part, NodeKind kind);
/// What a body follows, if anything.
struct Following {
    const Route* route = nullptr;
    double seconds = 0;
};

std::string marker_extras(const Marker& marker, BodyType body, const Following& following);
/// The members that say where a route runs, which the outline file has too.
void write_route_shape(const Route& route, JsonWriter& json);
std::string route_extras(const BakedLevel& baked, const Route& route);
/// For a group, or the node at the pivot of a line that is a body.
std::string group_extras(std::string_view name, const Properties& properties, BodyType body,
                         const Following& following);
std::string navmesh_extras(const Navmesh& navmesh);
/// For a node that has only a name and the designer's properties.
std::string plain_extras(NodeKind kind, std::string_view name, const Properties& properties);

/// The one that all its lines have, if it is united.
PhysicsMaterial physics_of(const BakedLevel& baked, const Part& part);

/// The name of a part's line, or that which all merged colliders have.
std::string_view label_of(const BakedLevel& baked, const Part& part);

}  // namespace splinebake
