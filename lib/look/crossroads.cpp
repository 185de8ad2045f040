#include "look/crossroads.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/box_tree.hpp"

namespace splinebake {
namespace {

/// Metres, in z and in plan. Ends that meet may overlap by as much.
constexpr double crossroad_slack = 2e-4;

struct LevelFace {
    std::array<Vec2, 3> corners;
    double z = 0;
    std::size_t part = 0;
    bool is_sweep = false;
};

bool has_edge_that_parts(const LevelFace& one, const LevelFace& other) {
    for (std::size_t edge = 0; edge < 3; ++edge) {
        const Vec2 along = normalized(one.corners[(edge + 1) % 3] - one.corners[edge]);
        if (std::ranges::all_of(
                other.corners, [&](Vec2 corner) { return cross(along, corner - one.corners[edge]) < crossroad_slack; }))
            return true;
    }
    return false;
}

std::vector<LevelFace> level_tops(const Plan& plan, const Layout& layout, const std::vector<Look>& looks) {
    std::vector<LevelFace> faces;
    for (std::size_t index = 0; index < layout.parts.size(); ++index) {
        const Part& part = layout.parts[index];
        if (!layout.item_of(part).solid) continue;
        for (const Visual& visual : looks[part.mould]) {
            const auto* surface = std::get_if<Surface>(&visual.form);
            const auto place_of = [&](std::uint32_t vertex) {
                if (surface == nullptr) return as_vec3(visual.modelled()->mesh.positions[vertex]);
                const std::uint32_t point = surface->point_of(vertex);
                return with_z(surface->sheet.grid.metres(surface->sheet.outline.points[point]),
                              visual.span.top + (surface->heights.empty() ? 0 : surface->heights[point]));
            };
            const std::vector<Triangle> flat =
                surface == nullptr ? std::vector<Triangle>{} : surface->sheet.triangles.list();
            for (const Triangle& triangle : surface == nullptr ? visual.modelled()->mesh.triangles : flat) {
                const std::array places{place_of(triangle[0]), place_of(triangle[1]), place_of(triangle[2])};
                if (places[0].z != places[1].z || places[0].z != places[2].z ||
                    cross(places[1] - places[0], places[2] - places[0]).z <= 0)
                    continue;
                faces.push_back({{part.to_level.point(places[0].xy()), part.to_level.point(places[1].xy()),
                                  part.to_level.point(places[2].xy())},
                                 places[0].z + plan.groups.z(part.group),
                                 index,
                                 visual.is_sweep()});
            }
        }
    }
    return faces;
}

}  // namespace

Crossroads find_crossroads(const Plan& plan, const Layout& layout, const std::vector<Look>& looks) {
    const auto has_sweep = [](const Look& look) { return std::ranges::any_of(look, &Visual::is_sweep); };
    if (layout.parts.size() < 2 || std::ranges::none_of(looks, has_sweep)) return {};
    std::map<double, std::vector<LevelFace>> heights;
    for (const LevelFace& face : level_tops(plan, layout, looks))
        heights[std::round(face.z / crossroad_slack)].push_back(face);
    Crossroads crossroads;
    for (const auto& height : heights) {
        const std::vector<LevelFace>& faces = height.second;
        if (faces.front().part == faces.back().part) continue;
        std::vector<Box> boxes(faces.size());
        for (std::size_t face = 0; face < faces.size(); ++face) {
            for (const Vec2 corner : faces[face].corners) boxes[face].add(corner);
        }
        const BoxTree tree(boxes);
        for (std::size_t face = 0; face < faces.size(); ++face) {
            // A heap of roads in one place would otherwise take quadratic time.
            int neighbours_left = 256;
            const LevelFace& one = faces[face];
            tree.for_each_in(one.is_sweep ? boxes[face] : Box{}, [&](std::size_t index) {
                const LevelFace& other = faces[index];
                if (other.part != one.part && !has_edge_that_parts(one, other) && !has_edge_that_parts(other, one))
                    crossroads[std::max(one.part, other.part)].insert(std::min(one.part, other.part));
                return --neighbours_left > 0;
            });
        }
    }
    return crossroads;
}

}  // namespace splinebake
