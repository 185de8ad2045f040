#include "resolve/line_names.hpp"

#include <fmt/format.h>

#include "formats/text/spelling.hpp"
#include "text/strings.hpp"

namespace splinebake {

int LineNames::instance_of(int group) const {
    while (group != no_group && !groups_[group].instance) group = groups_[group].parent;
    return group;
}

LineNames::LineNames(const std::vector<Line>& lines, const Contents& contents, std::optional<Role> role)
    : groups_(contents.groups) {
    for (std::size_t placed = 0; placed < contents.placed.size(); ++placed) {
        const auto [line, group] = contents.placed[placed];
        if (role && lines[line].role != role) continue;
        for (const std::string* name : {&lines[line].name, &lines[line].id}) {
            if (name->empty()) continue;
            by_group_.try_emplace({group, *name}, placed);
            by_instance_.try_emplace({instance_of(group), *name}, placed);
        }
    }
}

std::optional<std::size_t> LineNames::find_beside(int group, const std::string& name) const {
    if (const auto near = by_group_.find({group, name}); near != by_group_.end()) return near->second;
    const auto far = by_instance_.find({instance_of(group), name});
    return far == by_instance_.end() ? std::nullopt : std::optional(far->second);
}

std::optional<std::size_t> LineNames::find_from(int group, const std::string& name) const {
    for (;; group = groups_[instance_of(group)].parent) {
        const std::optional<std::size_t> found = find_beside(group, name);
        if (found || instance_of(group) == no_group) return found;
    }
}

Message LineNames::not_found(const std::string& name, std::string_view kind, std::string_view remedy) const {
    for (const auto& [key, placed] : by_instance_) {
        if (key.second != name) continue;
        return {fmt::format("names the {} {}, which is out of its reach {}", kind, excerpt(name),
                            key.first == no_group ? "outside the prefab"
                                                  : "in the instance " + excerpt(groups_[key.first].name)),
                "put both in the same prefab, or both in the level"};
    }
    constexpr std::size_t most = 10'000;
    std::vector<std::string_view> names;
    for (auto entry = by_instance_.begin(); entry != by_instance_.end() && names.size() < most; ++entry)
        names.emplace_back(entry->first.second);
    return {fmt::format("names the unknown {} {}", kind, excerpt(name)), formats::suggestion(name, names, remedy)};
}

}  // namespace splinebake
