#include "resolve/blocks.hpp"

#include "resolve/cutouts.hpp"

namespace splinebake {

void mark_arena_blocks(Level& level) {
    std::vector<Vec2> spawns;
    for (const Marker& marker : level.markers) {
        if (marker.is_spawn()) spawns.push_back(marker.position);
    }
    std::vector<bool> has_floor(spawns.size());
    std::vector<bool> is_floor(level.lines.size());
    for (std::size_t index = 0; index < level.placed.size() && !spawns.empty(); ++index) {
        const PlacedLine& placed = level.placed[index];
        const Line& line = level.lines[placed.line];
        if (line.role != Role::arena || !line.fill) continue;
        const Transform to_level = level.groups.placement(placed.group) * line.transform;
        const Box box = bounds(line.path, to_level);
        for (std::size_t spawn = 0; spawn < spawns.size(); ++spawn) {
            const Vec2 point = spawns[spawn];
            if (box.overlaps({point, point}) &&
                is_in_fill(line.path, line.fill->rule, to_level.inverse().point(point)) &&
                !is_cut_out(level, index, point))
                has_floor[spawn] = is_floor[placed.line] = true;
        }
    }
    if (std::find(has_floor.begin(), has_floor.end(), false) == has_floor.end()) return;

    for (std::size_t index = 0; index < level.lines.size(); ++index) {
        Line& line = level.lines[index];
        const bool is_unstroked = line.stroke.width == 0 || line.settings.render_width == 0.0;
        if (line.role == Role::arena && line.fill && is_unstroked && !is_floor[index]) line.is_block = true;
    }
}

}  // namespace splinebake
