#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

namespace splinebake {

enum class NodeKind { render, collider, trigger, marker, group };

std::string_view name_of(NodeKind kind);

/// Gives out node names that are unique, and that tell a node's kind to importers which drop `extras`.
class NodeNames {
public:
    /// A stem that no earlier call gave. The nodes of one line share it.
    std::string stem_for(std::string_view name);
    /// A render node is named by its stem alone; the others end in "_" and their kind.
    static std::string node_name(const std::string& stem, NodeKind kind);

private:
    std::unordered_map<std::string, int> uses_;
};

}  // namespace splinebake
