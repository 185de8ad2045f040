#pragma once

#include "formats/json/source.hpp"

namespace splinebake::formats::json {

/// One of the places that a line or a marker takes settings from.
struct SettingSource {
    enum class Kind { defaults, flags, prefab, instance, group, own, rules };

    Kind kind;
    const Overrides* settings;
    std::string_view name;  ///< Of a prefab or a group.
};

/// Settings as the bake will use them.
struct Settled {
    const Overrides& settings;
    std::vector<SettingSource> sources;  ///< The weakest first.
};

/// Follows the reading of a JSON level, for a tool that shows where each setting comes from. The level, and each
/// instance in it, reports its lines, instances and markers in the order of the file, also those that are left out.
class Observer {
public:
    virtual ~Observer() = default;

    /// Starts the level, or the next instance. `bare` is what a line with no settings or group would get there.
    virtual void enter(std::string_view prefab, const Settled& bare) = 0;
    virtual void leave() = 0;
    virtual void line(const LineItem& item, const Settled& settled) = 0;
    /// What the latest line became, unless it is left out or is a marker.
    virtual void stored(const Line& line) = 0;
    virtual void marker(const Settled& settled) = 0;
};

}  // namespace splinebake::formats::json
