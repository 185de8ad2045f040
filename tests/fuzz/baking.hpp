#pragma once

#include "bake/bake.hpp"
#include "fuzz/harness.hpp"
#include "polygon/region.hpp"

namespace splinebake::fuzz {

/// A coarse tolerance keeps the runs short, so that more shapes are tried.
inline std::optional<Level> read_coarsely(const std::uint8_t* data, std::size_t size) {
    return read_checked(text_of(data, size), "level", {.flags = {{"--tolerance", "tolerance", "0.02"}}});
}

inline void check_sheet(const Sheet& sheet) {
    std::int64_t twice_area = 0;
    for (const Triangle& corners : sheet.triangles) {
        const std::vector<GridPoint>& points = sheet.outline.points;
        const std::int64_t twice = orientation(points.at(corners[0]), points.at(corners[1]), points.at(corners[2]));
        require(twice > 0, "no triangle is flat or flipped");
        twice_area += twice;
    }
    require(is_region(sheet.outline), "a collider's outline is a region");
    require(static_cast<double>(twice_area) == 2 * signed_area(sheet.outline), "the triangles tile it");
}

}  // namespace splinebake::fuzz
