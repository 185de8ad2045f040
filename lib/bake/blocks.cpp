#include "bake/blocks.hpp"

#include "enclosure/footprints.hpp"

namespace splinebake {
namespace {

bool is_in_fill(Vec2 point, const std::vector<Polyline>& outlines, FillRule rule) {
    int winding = 0;
    for (const Polyline& outline : outlines) {
        Vec2 from = outline.samples.back().position;
        for (const Sample& sample : outline.samples) {
            const Vec2 to = sample.position;
            const bool rises = to.y > point.y;
            if (rises != (from.y > point.y) && (cross(to - from, point - from) > 0) == rises) winding += rises ? 1 : -1;
            from = to;
        }
    }
    return (rule == FillRule::evenodd ? winding % 2 : winding) != 0;
}

}  // namespace

Level with_arena_blocks(Level level) {
    std::vector<Vec2> spawns;
    for (const Marker& marker : level.markers) {
        if (marker.is_spawn()) spawns.push_back(marker.position);
    }
    std::vector<bool> has_floor(spawns.size());
    std::vector<bool> is_floor(level.lines.size());
    for (const PlacedLine& placed : level.placed) {
        const Line& line = level.lines[placed.line];
        if (line.role != Role::arena || !line.fill || spawns.empty()) continue;
        const Transform to_level = level.placement(placed.group) * line.transform;
        const Box box = bounds(line.path, to_level);
        std::vector<Polyline> outlines;
        for (std::size_t spawn = 0; spawn < spawns.size(); ++spawn) {
            if (!box.overlaps({spawns[spawn], spawns[spawn]})) continue;
            if (outlines.empty()) outlines = centre_lines(line, to_level);
            if (is_in_fill(spawns[spawn], outlines, line.fill->rule)) has_floor[spawn] = is_floor[placed.line] = true;
        }
    }
    if (std::find(has_floor.begin(), has_floor.end(), false) == has_floor.end()) return level;
    for (std::size_t index = 0; index < level.lines.size(); ++index) {
        Line& line = level.lines[index];
        const bool is_unstroked = line.stroke.width == 0 || line.settings.render_width == 0.0;
        if (line.role == Role::arena && line.fill && is_unstroked && !is_floor[index]) line.is_block = true;
    }
    return level;
}

}  // namespace splinebake
