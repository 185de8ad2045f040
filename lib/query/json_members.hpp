#pragma once

#include "formats/json_parser/document.hpp"

// For reading back the JSON that a bake wrote.
namespace splinebake {

inline std::optional<formats::json::Value> find_member(formats::json::Value object, std::string_view name) {
    std::optional<formats::json::Value> found;
    object.for_each_member([&](std::string_view key, formats::json::Value value) {
        if (key == name) found = value;
    });
    return found;
}

/// Throws InputError.
inline formats::json::Value need_member(formats::json::Value object, std::string_view name) {
    const std::optional<formats::json::Value> found = find_member(object, name);
    if (!found) object.fail("format", {"lacks its " + std::string(name), "bake the level again"});
    return *found;
}

/// That of a trigger. Throws InputError.
inline double path_cost_in(formats::json::Value object) {
    const std::optional<formats::json::Value> cost = find_member(object, "pathCost");
    if (!cost) return 1;
    if (!(cost->number() >= 1 && cost->number() <= 1e15)) cost->fail("format", "must be 1 or more");
    return cost->number();
}

}  // namespace splinebake
