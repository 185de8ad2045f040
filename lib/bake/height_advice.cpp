#include "bake/height_advice.hpp"

#include <fmt/format.h>

#include "bake/sweep_builder.hpp"
#include "enclosure/findings.hpp"

namespace splinebake {
namespace {

constexpr int most_of_a_kind = 8;

bool looks_like_a_floor(const Line& line, const Shape& shape, Plane plane) {
    if (line.role != Role::wall || solid_section(line.settings) || !has_slope(line.path)) return false;
    const Recipe recipe = recipe_for(line);
    const Vec2 size = shape.solid.box.size();
    const double width = recipe.solid_area == SolidArea::none && recipe.solid_stroke
                             ? section_box(line, *recipe.solid_stroke, SweepUse::solid, plane).size().x
                             : std::min(size.x, size.y);
    return width > shape.depth;
}

}  // namespace

std::vector<Diagnostic> advise_on_heights(const Level& level, const LevelMeshes& meshes, Plane plane) {
    std::vector<Diagnostic> advice;
    std::map<std::string, int> counts;
    std::vector<bool> is_seen(level.lines.size());
    for (const Part& part : meshes.parts) {
        const Shape& shape = meshes.shape_of(part);
        const Line& line = level.lines[shape.line];
        if (is_seen[shape.line]) continue;
        is_seen[shape.line] = true;
        const auto add = [&](Severity severity, const char* code, int most, const Message& message,
                             std::optional<Vec2> position = {}) {
            if (std::ranges::count(line.settings.allow, code) > 0 || ++counts[code] > most) return;
            advice.push_back({severity, code, message, line.location, position});
            advice.back().culprits.push_back({line.name, line.location});
        };
        if (shape.tight_bend) {
            const Vec2 position = part.to_level.point(shape.tight_bend->xy());
            add(Severity::warning, "tight-bend", most_of_a_kind,
                {fmt::format("\"{}\" bends too tightly for its section at {}, and overlaps itself there", line.name,
                             Findings(level).place(position)),
                 "widen the bend or narrow the section"},
                position);
        }
        if (shape.ignores_clip) {
            add(Severity::warning, "unsupported", most_of_a_kind,
                {fmt::format("\"{}\" is baked whole, since a clip cannot cut a line with a section or a tilt",
                             line.name),
                 "shorten the line instead"});
        }
        if (shape.is_floor && plane == Plane::xy) {
            add(Severity::note, "upright-floor", 1,
                {fmt::format("the floor \"{}\" stands upright, like a back wall", line.name),
                 "use --plane xz to lay the level flat, or the role wall for a platformer's ground"});
        }
        if (looks_like_a_floor(line, shape, plane)) {
            add(Severity::note, "sloping-wall", most_of_a_kind,
                {fmt::format("the wall \"{}\" slopes and is wider than it is deep", line.name),
                 fmt::format("if it is a road or a ramp, give it the role floor{}",
                             plane == Plane::xy ? " and use --plane xz" : "")});
        }
    }
    return advice;
}

}  // namespace splinebake
