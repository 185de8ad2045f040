#include "sweep/seen.hpp"

namespace splinebake {
namespace {

/// cos(30 degrees).
constexpr double smooth_section_alignment = 0.866;

/// A line of vertices along the sweep. A crease has two for one rail.
struct Column {
    std::size_t rail;
    Vec2 along;  ///< The direction of the section's outline.
    float v;
};

class SeenSweep {
public:
    SeenSweep(const Tubes& tubes, const SweptSection& section, Stance stance, const LatticePlacement& placement,
              double u_scale, TriangleMesh& mesh)
        : tubes_(tubes),
          section_(section),
          stance_(stance),
          placement_(placement),
          u_scale_(u_scale),
          mesh_(mesh),
          is_mirrored_(placement.is_mirrored()),
          to_local_(placement.transform.inverse()) {
        find_columns();
    }

    void run() {
        if (mesh_.positions.empty()) {
            const std::size_t vertices = tubes_.ribs.size() * columns_.size() + 2 * section_.points.size();
            mesh_.positions.reserve(vertices);
            mesh_.normals.reserve(vertices);
            mesh_.uvs.reserve(vertices);
            mesh_.triangles.reserve(2 * tubes_.ribs.size() * section_.points.size());
        }
        for (const Tube& tube : tubes_.tubes) {
            add_sides(tube, false);
            if (tubes_.is_ring) continue;
            add_cap(tubes_.ribs[tube.first], -1);
            add_cap(tubes_.ribs[tube.last], 1);
        }
        for (const std::size_t cell : tubes_.folded) add_sides({cell, cell + 1}, true);
    }

private:
    void find_columns() {
        const std::vector<Vec2>& points = section_.points;
        const std::size_t count = points.size();
        const auto direction = [&](std::size_t edge) {
            return normalized(points[(edge + 1) % count] - points[edge % count]);
        };
        const bool is_open = section_.is_ribbon();
        const auto is_smooth_at = [&](std::size_t rail) {
            if (is_open && (rail == 0 || rail + 1 == count)) return false;
            return section_.is_round || dot(direction(rail + count - 1), direction(rail)) > smooth_section_alignment;
        };
        const auto column = [&](std::size_t rail, std::size_t edge, double v) {
            return Column{
                rail % count,
                is_smooth_at(rail) ? normalized(direction(rail + count - 1) + direction(rail)) : direction(edge),
                static_cast<float>(v)};
        };
        double v = 0;
        for (std::size_t edge = 0; edge < count - (is_open ? 1 : 0); ++edge) {
            if (edge == 0 || !is_smooth_at(edge)) columns_.push_back(column(edge, edge, v));
            strips_.push_back(columns_.size() - 1);
            const Vec2 to = points[(edge + 1) % count];
            const bool is_top = section_.is_slab && points[edge].y == points[0].y && to.y == points[0].y;
            v += length(to - points[edge]) / (is_top ? section_.box().size().x : 1);
            columns_.push_back(column(edge + 1, edge, v));
        }
    }

    /// At the end of a tube, a column that divides an edge gives way to that of the edge's nearer corner.
    std::uint32_t column_at_end(std::uint32_t column) const {
        const auto is_corner = [&](std::uint32_t each) {
            return section_.corner_of(columns_[each].rail) == columns_[each].rail;
        };
        std::uint32_t behind = column;
        std::uint32_t ahead = column;
        while (!is_corner(behind)) --behind;
        while (!is_corner(ahead)) ++ahead;
        return columns_[behind].rail == section_.corner_of(columns_[column].rail) ? behind : ahead;
    }

    void add_vertex(Vec3 place, Vec3 normal, Uv uv) {
        const auto step = static_cast<float>(placement_.grid.step());
        const auto [x, y, z] = placement_.snap(place);
        mesh_.positions.push_back(
            {static_cast<float>(x) * step, static_cast<float>(y) * step, static_cast<float>(z) * step});
        normal = normalized(Vec3{dot(to_local_.x_axis, normal.xy()), dot(to_local_.y_axis, normal.xy()), normal.z});
        if (normal == Vec3{}) normal.z = 1;
        mesh_.normals.push_back(
            {static_cast<float>(normal.x), static_cast<float>(normal.y), static_cast<float>(normal.z)});
        mesh_.uvs.push_back(uv);
    }

    /// Returns its first vertex.
    std::uint32_t add_row(const SweepRib& rib, Vec3 tangent, std::span<const TubeWalker::Point> points) {
        const auto first = static_cast<std::uint32_t>(mesh_.positions.size());
        const double width = length(rib.left);
        const double height = length(rib.up);
        for (const Column& column : columns_) {
            const auto [a, b] = section_.points[column.rail];
            // Which way the rail runs: more slowly inside a bend, and aside where the section twists or grows.
            const Vec3 onwards = stance_ == Stance::upright ? with_z(tangent.xy(), 0) : tangent;
            Vec3 rail = tangent - onwards * std::min(0.8, rib.bend * a * width) +
                        rib.up * (rib.twist * a * width / height + rib.flare_up * b) + rib.left * (rib.flare_left * a);
            if (stance_ == Stance::square) rail = rail - rib.left * (rib.twist * b * height / width);
            add_vertex(points[column.rail].place, cross(rib.left * column.along.x + rib.up * column.along.y, rail),
                       {static_cast<float>(rib.distance * u_scale_), column.v});
        }
        return first;
    }

    void add_face(std::uint32_t a, std::uint32_t b, std::uint32_t c, bool may_be_folded) {
        if (is_mirrored_) std::swap(b, c);
        const auto vector = [](const Float3& values) { return Vec3{values[0], values[1], values[2]}; };
        const Vec3 corner = vector(mesh_.positions[a]);
        const Vec3 normal = cross(vector(mesh_.positions[b]) - corner, vector(mesh_.positions[c]) - corner);
        if (normal != Vec3{} && (!may_be_folded || dot(normal, vector(mesh_.normals[a])) > 0))
            mesh_.triangles.push_back({a, b, c});
    }

    void add_sides(const Tube& tube, bool is_folded) {
        TubeWalker walker(tubes_, tube, section_.points);
        std::vector<TubeWalker::Point> points(section_.points.size());
        std::uint32_t before = 0;
        const bool has_ends = !tubes_.is_ring && !is_folded;
        for (std::size_t index = tube.first; index <= tube.last; ++index) {
            const SweepRib& rib = tubes_.ribs[index];
            for (std::size_t rail = 0; rail < points.size(); ++rail) points[rail] = walker.at(index, rail);
            std::uint32_t row = add_row(rib, index == tube.first ? rib.leaving : rib.arriving, points);
            if (index > tube.first) {
                for (const std::size_t strip : strips_) {
                    const auto at = static_cast<std::uint32_t>(strip);
                    const auto first = [&](std::uint32_t column) {
                        return before + (has_ends && index == tube.first + 1 ? column_at_end(column) : column);
                    };
                    const auto second = [&](std::uint32_t column) {
                        return row + (has_ends && index == tube.last ? column_at_end(column) : column);
                    };
                    for_each_half(
                        section_.points[columns_[at].rail], section_.points[columns_[at + 1].rail], first(at),
                        first(at + 1), second(at), second(at + 1),
                        [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) { add_face(a, b, c, is_folded); });
                }
                if (index < tube.last && rib.arriving != rib.leaving) row = add_row(rib, rib.leaving, points);
            }
            before = row;
        }
    }

    void add_cap(const SweepRib& rib, double way) {
        if (section_.is_ribbon()) return;
        const auto first = static_cast<std::uint32_t>(mesh_.positions.size());
        for (const Vec2 point : section_.points)
            add_vertex(rib.at(point), rib.normal() * way,
                       {static_cast<float>(point.x), static_cast<float>(0 - point.y)});
        for (const auto& [a, b, c] : section_.cap)
            add_face(first + a, first + (way > 0 ? b : c), first + (way > 0 ? c : b), false);
    }

    const Tubes& tubes_;
    const SweptSection& section_;
    Stance stance_;
    const LatticePlacement& placement_;
    double u_scale_;
    TriangleMesh& mesh_;
    bool is_mirrored_;
    Transform to_local_;  ///< Transposed, it carries normals.
    std::vector<Column> columns_;
    std::vector<std::size_t> strips_;  ///< The first column of each edge of the section.
};

}  // namespace

void add_seen_sweep(const Tubes& tubes, const SweptSection& section, Stance stance, const LatticePlacement& placement,
                    double u_scale, TriangleMesh& mesh) {
    SeenSweep(tubes, section, stance, placement, u_scale, mesh).run();
}

}  // namespace splinebake
