#pragma once

#include "scene/baked_level.hpp"
#include "scene/names.hpp"
#include "text/json_writer.hpp"

namespace splinebake {

/// For the scene as a whole.

std::string level_extras(const BakedLevel& baked);
std::string part_extras(const BakedLevel& baked, std::size_t part, NodeKind kind);
std::string union_extras(const BakedLevel& baked, const Union& united, NodeKind kind);
std::string marker_extras(const Plan& plan, const Marker& marker);
std::string route_extras(const Plan& plan, const Route& route);
/// `mass` is that of a dynamic body, and otherwise 0.
std::string group_extras(const Plan& plan, const Group& group, double mass);
/// For the node at the pivot of a line that is a body by itself.
std::string pivot_extras(const Plan& plan, const Item& item, int body, double mass);
std::string navmesh_extras(const Navmesh& navmesh);
/// For a node that has only a name.
std::string plain_extras(NodeKind kind, std::string_view name);

/// The members that say where a route runs, which the outline file has too.
void write_route_shape(const Route& route, JsonWriter& json);

/// The members that say what a body follows, or is hinged to. `hinge_number` is what the file calls that other body.
void write_motion(const Plan& plan, const Body& body, int hinge_number, JsonWriter& json);

/// Those that all its lines agree on.
Properties properties_of(const BakedLevel& baked, const Union& united);

std::string_view name_of(const BakedLevel& baked, const Union& united);

}  // namespace splinebake
