#pragma once

#include <map>
#include "level/level.hpp"

namespace splinebake {

/// Finds a placed line by its name or id. A name counts within the prefab instance that holds the line.
class LineNames {
public:
    /// Of all lines, or those of one role.
    LineNames(const std::vector<Line>& lines, const Contents& contents, std::optional<Role> role = {});

    /// Among the placed lines: one in the same group if there is any, or else the first in the same instance.
    std::optional<std::size_t> find_beside(int group, const std::string& name) const;
    /// Failing that, it looks in the instances round that one, and in the level.
    std::optional<std::size_t> find_from(int group, const std::string& name) const;
    /// Some of the names, for a suggestion.
    /// "the unknown ...", or where the line of that name is, if it is out of reach.
    Message not_found(const std::string& name, std::string_view kind, std::string_view remedy) const;

private:
    /// The innermost instance that is or holds a group, or no_group.
    int instance_of(int group) const;

    using Key = std::pair<int, std::string>;
    const Groups& groups_;
    std::map<Key, std::size_t> by_group_, by_instance_;
};

}  // namespace splinebake
