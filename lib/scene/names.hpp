#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

#include "scene/engines.hpp"

namespace splinebake {

enum class NodeKind { render, collider, trigger, marker, group, route, navmesh };

std::string_view name_of(NodeKind kind);

/// Gives out node names that are unique, that tell a node's kind to importers which drop `extras`, and that no
/// importer takes for an order by accident.
class NodeNames {
public:
    explicit NodeNames(Engine engine) : engine_(&profile_of(engine)) {}

    /// A stem that no earlier call gave. The nodes of one line share it.
    std::string stem_for(std::string_view name);
    /// A render node is named by its stem alone, unless that would mislead; the others end in "_" and their kind.
    static std::string node_name(const std::string& stem, NodeKind kind);
    /// The node's own name, unless that becomes an order once Godot has put the scene's name in front: "level_col".
    std::string mesh_name(const std::string& node) const;

private:
    const EngineProfile* engine_;
    std::unordered_map<std::string, int> uses_;
};

}  // namespace splinebake
