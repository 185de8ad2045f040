#pragma once

#include <cstdint>
#include <numeric>
#include <optional>

#include "formats/write.hpp"
#include "fuzz/require.hpp"
#include "load/levels.hpp"
#include "resolve/resolve.hpp"
#include "text/strings.hpp"

namespace splinebake::fuzz {

inline std::string text_of(const std::uint8_t* data, std::size_t size) { return {data, data + size}; }

inline void check_line(const Line& line, const Transform& placement) {
    require(!line.name.empty() && is_utf8(line.name), "a line has a name in UTF-8");
    require(line.role != Role::spawn && line.role != Role::marker && line.role != Role::ignore,
            "markers and ignored shapes are no lines");
    require(!line.settings.resolution || !line.settings.tolerance, "resolution and tolerance exclude each other");
    require(std::isfinite(line.stroke.width + line.stroke.dash_offset) && line.stroke.width >= 0,
            "a stroke has a width");
    const auto& dashes = line.stroke.dashes;
    require(dashes.empty() || (dashes.size() % 2 == 0 && std::accumulate(dashes.begin(), dashes.end(), 0.0) > 0),
            "dashes come in pairs and have a length");
    require(!line.path.empty() && bounds(line.path, placement * line.transform).reach() <= max_coordinate * 1.001,
            "a line lies within reach");
    for (const Subpath& subpath : line.path) {
        require(subpath.span_count() > 0, "a subpath has a span");
        require(subpath.profile.empty() || subpath.profile.size() == subpath.knots.size(), "each knot has a profile");
    }
}

/// Reads a level and checks what a Level promises; nothing if the input is refused.
/// The folder does not exist, so no reference in the input can reach a file.
inline std::optional<Level> read_checked(std::string text, const char* name, const ReadOptions& options = {}) {
    try {
        Level level = settled(parse_level(std::move(text), std::filesystem::path("no-such-folder") / name, options));
        for (const PlacedLine& placed : level.placed)
            check_line(level.lines.at(placed.line), level.groups.placement(placed.group));
        for (const Diagnostic& warning : level.warnings) require(is_utf8(warning.message.text()), "warnings are UTF-8");
        return level;
    } catch (const InputError& error) {
        require(is_utf8(error.what()), "errors are UTF-8");
        return std::nullopt;
    }
}

/// What either writer makes of a level can be read again, unless it lands just past a limit.
inline void check_conversion(const Level& level) {
    for (const auto write : {write_svg, write_json}) {
        std::vector<Diagnostic> warnings;
        try {
            require(settled(parse_level(write(level, warnings), "-")).markers.size() == level.markers.size(),
                    "markers survive");
        } catch (const InputError& error) {
            require(error.diagnostic().code == "limit", error.what());
        }
    }
}

}  // namespace splinebake::fuzz
