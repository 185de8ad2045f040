#include "scene/names.hpp"

#include <array>

#include "text/strings.hpp"

namespace splinebake {
namespace {

constexpr std::array<std::string_view, 7> kind_names{"render", "collider", "trigger", "marker",
                                                     "group",  "route",    "navmesh"};
/// Godot acts on these at the end of a name, in any case and before any digits, or anywhere after a dollar sign.
constexpr std::array<std::string_view, 11> godot_words{"noimp",   "col", "convcol", "colonly", "convcolonly", "rigid",
                                                       "navmesh", "occ", "occonly", "vehicle", "wheel"};
constexpr std::array<std::string_view, 4> unreal_prefixes{"ucx_", "ubx_", "ucp_", "usp_"};

/// Godot turns these into underscores, but for the hyphen.
constexpr std::string_view dividers = "_-.:@/\"%";

std::string without_number(const std::string& name) {
    return lowered(name.substr(0, name.find_last_not_of("0123456789 _.:@/\"%") + 1));
}

bool ends_with_a_special_word(const std::string& stem) {
    const std::string text = without_number(stem);
    const std::size_t divider = text.find_last_of(dividers);
    if (divider == std::string::npos) return false;
    const auto is_last_word = [last = std::string_view(text).substr(divider + 1)](std::string_view word) {
        return word == last;
    };
    // Meshes were named "escape_route" before there were routes, and they keep that name.
    return std::any_of(kind_names.begin(), kind_names.begin() + static_cast<int>(NodeKind::route), is_last_word) ||
           std::any_of(godot_words.begin(), godot_words.end(), is_last_word);
}

std::string made_safe(std::string_view name, const EngineProfile& engine) {
    std::string safe;
    for (std::size_t at = 0; at < name.size(); ++at) {
        const char c = name[at];
        const bool is_plain =
            (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '-';
        const auto follows = [&](std::string_view word) {
            return lowered(std::string(name.substr(at + 1, word.size()))) == word;
        };
        const bool is_an_order = c == '$' && std::any_of(godot_words.begin(), godot_words.end(), follows);
        if (is_plain || (!engine.plain_names && !is_an_order))
            safe += c;
        else if (!safe.ends_with('_'))
            safe += '_';
    }
    // A bare "ucx" would become a prefix once it is numbered, or has its kind added.
    const std::string start = lowered((safe + "_").substr(0, 4));
    const bool is_unreal_order = engine.pairs_by_name && std::find(unreal_prefixes.begin(), unreal_prefixes.end(),
                                                                   start) != unreal_prefixes.end();
    return safe == "_" ? "line" : is_unreal_order ? "line_" + safe : safe;
}

}  // namespace

std::string_view name_of(NodeKind kind) { return kind_names[static_cast<std::size_t>(kind)]; }

std::string NodeNames::stem_for(std::string_view name) {
    const auto key = [this](const std::string& text) { return engine_->pairs_by_name ? lowered(text) : text; };
    std::string stem = made_safe(name, *engine_);
    int& uses = uses_[key(stem)];
    if (++uses == 1) return stem;
    for (;; ++uses) {
        std::string numbered = stem + "_" + std::to_string(uses);
        if (uses_.try_emplace(key(numbered), 1).second) return numbered;
    }
}

std::string NodeNames::mesh_name(const std::string& node) const {
    const std::string word = without_number(node);
    const bool is_order = word == "col" || word == "convcol" || word == "occ";
    return is_order && !engine_->pairs_by_name ? node + "_render" : node;
}

std::string NodeNames::node_name(const std::string& stem, NodeKind kind) {
    return kind == NodeKind::render && !ends_with_a_special_word(stem) ? stem : stem + "_" + std::string(name_of(kind));
}

}  // namespace splinebake
