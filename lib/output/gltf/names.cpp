#include "output/gltf/names.hpp"

#include <array>

namespace splinebake {
namespace {

constexpr std::array<std::string_view, 5> kind_names{"render", "collider", "trigger", "marker", "group"};

bool ends_with_a_kind(std::string_view stem) {
    const std::size_t divider = stem.rfind('_');
    for (const std::string_view kind : kind_names) {
        if (divider != std::string_view::npos && stem.substr(divider + 1) == kind) return true;
    }
    return false;
}

}  // namespace

std::string_view name_of(NodeKind kind) { return kind_names[static_cast<std::size_t>(kind)]; }

std::string NodeNames::stem_for(std::string_view name) {
    std::string stem(name);
    int& uses = uses_[stem];
    if (++uses == 1) return stem;
    for (;; ++uses) {
        std::string numbered = stem + "_" + std::to_string(uses);
        if (uses_.try_emplace(numbered, 1).second) return numbered;
    }
}

std::string NodeNames::node_name(const std::string& stem, NodeKind kind) {
    return kind == NodeKind::render && !ends_with_a_kind(stem) ? stem : stem + "_" + std::string(name_of(kind));
}

}  // namespace splinebake
