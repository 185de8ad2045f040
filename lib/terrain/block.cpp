#include "terrain/block.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/trig.hpp"
#include "mesh/geometry.hpp"
#include "terrain/inset.hpp"

namespace splinebake {
namespace {

/// Metres between a wall and a cover that has holes.
constexpr double overlay_gap = 0.001;

class BlockBuilder {
public:
    BlockBuilder(const Surface& surface, const BlockPlan& plan)
        : surface_(surface),
          plan_(plan),
          grid_(surface.sheet.grid),
          radius_(std::min(plan.bevel, (plan.front - plan.back) / 2)),
          inset_(inset_of(surface.sheet, radius_ * plan.bevel_stretch)),
          meshes_(1 + plan.covers.size()) {
        const int bands = radius_ > 0 ? bevel_bands(radius_, plan.tolerance) : 0;
        for (int row = 0; row <= bands; ++row)
            turns_.push_back(bands == 0 ? Vec2{1, 0} : unit_at_degrees(90 - 90.0 * row / bands));
        if (inset_.face.points != surface.sheet.outline.points) smaller_ = plan.map(mesh_region(inset_.face, grid_));
    }

    std::vector<TriangleMesh> run() {
        if (plan_.has_faces) {
            add_face(plan_.front, false);
            add_face(plan_.back, true);
        }
        for (const std::vector<Inset::Point>& ring : inset_.rings) {
            std::vector<WallEdge> edges(ring.size());
            for (std::size_t edge = 0; edge < ring.size(); ++edge) {
                const Vec2 back = grid_.metres(ring[edge].outer) - grid_.metres(ring[(edge + 1) % ring.size()].outer);
                edges[edge] = {turned_left(normalized(back)), length(back)};
            }
            for (int cover = -1; cover < static_cast<int>(plan_.covers.size()); ++cover) add_walls(ring, edges, cover);
        }
        // A level holds thousands of these until it is written.
        for (TriangleMesh& mesh : meshes_) mesh = TriangleMesh(mesh);
        return std::move(meshes_);
    }

private:
    struct WallEdge {
        Vec2 outwards;
        double length = 0;
    };

    const Surface& face() const { return smaller_ ? *smaller_ : surface_; }

    void add_face(double z, bool is_back) {
        TriangleMesh& mesh = meshes_[0];
        const std::size_t first_vertex = mesh.positions.size();
        const std::size_t first_triangle = mesh.triangles.size();
        Geometry::seen(face(), z, z).append_to(mesh, Plane::xy);
        if (!is_back) return;
        for (Float3& normal : std::span(mesh.normals).subspan(first_vertex))
            normal = {0 - normal[0], 0 - normal[1], 0 - normal[2]};
        for (Triangle& triangle : std::span(mesh.triangles).subspan(first_triangle))
            std::swap(triangle[1], triangle[2]);
    }

    bool has_cover(const Inset::Point& from, int cover) const {
        const int own = plan_.covers_of_edges.empty() ? -1 : plan_.covers_of_edges[from.source];
        return own == cover || (cover == -1 && plan_.covers[own].is_overlay);
    }

    void add_walls(const std::vector<Inset::Point>& ring, const std::vector<WallEdge>& edges, int cover) {
        const WallCover style = cover == -1 ? WallCover{surface_.wall_scale} : plan_.covers[cover];
        TriangleMesh& mesh = meshes_[cover + 1];
        const auto outwards = [&](std::size_t edge) { return edges[edge % edges.size()].outwards; };
        std::optional<std::uint32_t> shared;
        double distance = 0;
        for (std::size_t edge = 0; edge < ring.size(); distance += edges[edge++].length) {
            if (!has_cover(ring[edge], cover)) {
                shared.reset();
                continue;
            }
            const Vec2 own = outwards(edge);
            const auto is_smooth = [&](Vec2 other) { return dot(own, other) > smooth_wall_alignment; };
            const auto blended = [&](Vec2 other) { return is_smooth(other) ? normalized(own + other) : own; };
            const std::uint32_t from =
                shared ? *shared
                       : add_column(ring[edge], blended(outwards(edge + ring.size() - 1)), distance, style, mesh);
            const std::uint32_t to = add_column(ring[(edge + 1) % ring.size()], blended(outwards(edge + 1)),
                                                distance + edges[edge].length, style, mesh);
            for (std::uint32_t row = 0; row + 1 < 2 * turns_.size(); ++row)
                add_cell({from + row, from + row + 1, to + row + 1, to + row}, mesh);
            shared = is_smooth(outwards(edge + 1)) ? std::optional(to) : std::nullopt;
        }
    }

    float outer_height(const Inset::Point& point) const {
        if (surface_.heights.empty()) return 0;
        const Rings& outline = surface_.sheet.outline;
        const std::uint32_t ring = outline.ring_of(point.source);
        const std::uint32_t next = point.source + 1 == outline.ends[ring] ? outline.begin_of(ring) : point.source + 1;
        return static_cast<float>(lerp(surface_.heights[point.source], surface_.heights[next], point.share));
    }

    /// From the front face's edge, round the bevel, down the wall, and round to the back face's.
    std::uint32_t add_column(const Inset::Point& point, Vec2 outwards, double distance, const WallCover& style,
                             TriangleMesh& mesh) const {
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        const Vec2 outer = grid_.metres(point.outer);
        const Vec2 inner = grid_.metres(inset_.face.points[point.inner]);
        const double radius = std::min(radius_, point.width / plan_.bevel_stretch);
        const double depth = plan_.front - plan_.back;
        const float inner_height = face().heights.empty() ? 0 : face().heights[point.inner];
        const float height = outer_height(point);
        for (std::size_t row = 0; row < 2 * turns_.size(); ++row) {
            const bool is_back = row >= turns_.size();
            const std::size_t step = is_back ? 2 * turns_.size() - 1 - row : row;
            const Vec2 turn = turns_[step];
            const double drop = radius * (1 - turn.y);
            const Vec3 normal = with_z(outwards * turn.x, is_back ? -turn.y : turn.y);
            const Vec3 gap = normal * (style.is_overlay ? overlay_gap : 0);
            const Vec2 place = grid_.metres(grid_.snap(lerp(inner, outer, turn.x))) + gap.xy();
            // Where the two bevels meet, there is no wall between them.
            const double z = step + 1 == turns_.size() && 2 * radius > depth * (1 - 1e-6) ? plan_.back + depth / 2
                             : is_back                                                    ? plan_.back + drop
                                                                                          : plan_.front - drop;
            mesh.positions.push_back(
                {static_cast<float>(place.x), static_cast<float>(place.y),
                 static_cast<float>(lerp(inner_height, height, turn.x)) + static_cast<float>(z + gap.z)});
            mesh.normals.push_back(as_float3(normal));
            const double arc = turns_.size() > 1 ? pi / 2 * static_cast<double>(turns_.size() - 1 - step) /
                                                       static_cast<double>(turns_.size() - 1)
                                                 : 0;
            const double below_edge = radius * (1 - arc);
            mesh.uvs.push_back(uv_at(Vec2{distance, is_back ? depth - below_edge : below_edge} * style.scale));
        }
        return first;
    }

    /// Rows and columns may have corners in common, which leaves a triangle or nothing.
    static void add_cell(const std::array<std::uint32_t, 4>& corners, TriangleMesh& mesh) {
        const auto place = [&](int corner) { return as_vec3(mesh.positions[corners[corner % 4]]); };
        const auto area = [&](int first) {
            return cross(place(first + 1) - place(first), place(first + 2) - place(first));
        };
        const int start = dot(area(0), area(2)) < 0 || area(0).z * area(2).z < 0 ? 1 : 0;
        for (const int first : {start, start + 2}) {
            if (area(first) != Vec3{})
                mesh.triangles.push_back({corners[first], corners[(first + 1) % 4], corners[(first + 2) % 4]});
        }
    }

    const Surface& surface_;
    const BlockPlan& plan_;
    Grid grid_;
    double radius_;
    Inset inset_;
    std::optional<Surface> smaller_;
    std::vector<Vec2> turns_;  ///< The normal at each row of the front bevel, as [outwards, z].
    std::vector<TriangleMesh> meshes_;
};

}  // namespace

int bevel_bands(double radius, double tolerance) {
    // Smooth normals hide the facets, so only the silhouette needs them.
    return static_cast<int>(std::clamp(std::ceil(pi / 2 / std::sqrt(8 * tolerance / radius)), 3.0, 16.0));
}

std::vector<TriangleMesh> block_meshes(const Surface& surface, const BlockPlan& plan) {
    return BlockBuilder(surface, plan).run();
}

}  // namespace splinebake
