#include "sweep/solid_builder.hpp"

namespace splinebake {
namespace {

/// Steps. A slab is never thinner, so that it keeps its inside when points are moved apart.
constexpr std::int32_t thinnest_slab = 4;

/// Calls visit(points) for each convex part of the cell between two ribs.
template <class Visit>
void for_each_part(const SweptSection& section, std::span<const LatticePoint> first,
                   std::span<const LatticePoint> second, Visit visit) {
    std::vector<LatticePoint> points;
    for (const std::vector<std::uint32_t>& part : section.convex_parts) {
        points.clear();
        for (const std::uint32_t rail : part) points.insert(points.end(), {first[rail], second[rail]});
        visit(points);
    }
}

/// The corners of a small tetrahedron round each point.
std::vector<LatticePoint> with_margin(std::span<const LatticePoint> points) {
    constexpr std::int32_t reach = thinnest_slab;
    std::vector<LatticePoint> corners;
    for (const auto& [x, y, z] : points) {
        corners.insert(corners.end(), {{x + reach, y + reach, z + reach},
                                       {x + reach, y - reach, z - reach},
                                       {x - reach, y + reach, z - reach},
                                       {x - reach, y - reach, z + reach}});
    }
    return corners;
}

}  // namespace

TriangleMesh in_metres(LatticeMesh mesh, Grid grid) {
    TriangleMesh result{.triangles = std::move(mesh.triangles)};
    result.positions.reserve(mesh.points.size());
    const auto step = static_cast<float>(grid.step());
    for (const auto& [x, y, z] : mesh.points)
        result.positions.push_back(
            {static_cast<float>(x) * step, static_cast<float>(y) * step, static_cast<float>(z) * step});
    return result;
}

void SolidBuilder::add_shell(const LatticeMesh& shell) {
    if (shell.triangles.empty()) return;
    const auto base = static_cast<std::uint32_t>(mesh_.points.size());
    mesh_.points.insert(mesh_.points.end(), shell.points.begin(), shell.points.end());
    for (const auto& [a, b, c] : shell.triangles) mesh_.triangles.push_back({base + a, base + b, base + c});
    shell_ends_.push_back(mesh_.triangles.size());
}

void SolidBuilder::add_piece(std::span<const LatticePoint> points) {
    if (LatticeMesh hull = convex_hull(points); !hull.triangles.empty())
        solid_.pieces.push_back(in_metres(std::move(hull), grid_));
}

void SolidBuilder::add_tube(const Tubes& tubes, const Tube& tube, const SweptSection& section,
                            const LatticePlacement& placement) {
    const std::size_t rails = section.points.size();
    const bool is_mirrored = placement.is_mirrored();
    const auto add_face = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        if (a != b && b != c && c != a) mesh_.triangles.push_back({a, is_mirrored ? c : b, is_mirrored ? b : c});
    };
    const auto add_end = [&](const std::vector<std::uint32_t>& ring, bool is_start) {
        solid_.ends.push_back({{}, mesh_.triangles.size(), section.cap.size()});
        for (std::size_t rail = 0; rail < rails; ++rail) {
            if (section.corner_of(rail) == rail) solid_.ends.back().ring.push_back(ring[rail]);
        }
        if (is_start != is_mirrored) std::reverse(solid_.ends.back().ring.begin(), solid_.ends.back().ring.end());
        for (const auto& [a, b, c] : section.cap) add_face(ring[a], ring[is_start ? c : b], ring[is_start ? b : c]);
    };
    if (mesh_.points.empty()) {
        mesh_.points.reserve((tube.last - tube.first + 1) * rails);
        mesh_.triangles.reserve(2 * (tube.last - tube.first + 1) * rails);
    }
    TubeWalker walker(tubes, tube, section.points);
    std::vector<std::uint32_t> start;
    std::vector<std::uint32_t> before(rails);
    std::vector<std::uint32_t> ring(rails);
    std::array<std::vector<LatticePoint>, 2> places;
    for (std::size_t rib = tube.first; rib <= tube.last; ++rib) {
        ring.swap(before);
        // An end has only the section's corners, so that it fits that of any line with the same section.
        const bool is_end = !tubes.is_ring && (rib == tube.first || rib == tube.last) && !section.corners.empty();
        for (std::size_t rail = 0; rail < rails; ++rail) {
            if (is_end && section.corner_of(rail) != rail) continue;
            const TubeWalker::Point point = walker.at(rib, rail);
            const bool closes = tubes.is_ring && rib == tube.last;
            ring[rail] = closes              ? start[rail]
                         : point.is_repeated ? before[rail]
                                             : static_cast<std::uint32_t>(mesh_.points.size());
            if (!closes && !point.is_repeated) mesh_.points.push_back(placement.snap(point.place));
        }
        for (std::size_t rail = 0; rail < rails && is_end; ++rail) ring[rail] = ring[section.corner_of(rail)];
        if (wants_pieces_) {
            places[0].swap(places[1]);
            places[1].clear();
            for (std::size_t rail = 0; rail < rails; ++rail)
                places[1].push_back(is_end ? placement.snap(walker.at(rib, rail).place) : mesh_.points[ring[rail]]);
        }
        if (rib == tube.first) {
            start = ring;
            continue;
        }
        for (std::size_t rail = 0; rail < rails; ++rail) {
            const std::size_t next = rail + 1 == rails ? 0 : rail + 1;
            for_each_half(section.points[rail], section.points[next], before[rail], before[next], ring[rail],
                          ring[next], add_face);
        }
        if (wants_pieces_)
            for_each_part(section, places[0], places[1], [&](std::span<const LatticePoint> part) { add_piece(part); });
    }
    if (!tubes.is_ring) add_end(start, true);
    if (!tubes.is_ring) add_end(ring, false);
    shell_ends_.push_back(mesh_.triangles.size());
}

void SolidBuilder::add_sweep(const Tubes& tubes, const SweptSection& section, const Transform& transform) {
    const LatticePlacement placement{transform, grid_};
    const std::size_t earlier = mesh_.triangles.size();
    std::vector<std::size_t> broken = tubes.folded;
    for (const Tube& tube : tubes.tubes) {
        const std::array before{mesh_.points.size(), mesh_.triangles.size(), solid_.ends.size(), solid_.pieces.size()};
        add_tube(tubes, tube, section, placement);
        if (signed_volume(mesh_.points, std::span(mesh_.triangles).subspan(before[1])) > 0) continue;
        // A twist can turn a section that is thinner than the tolerance inside out.
        mesh_.points.resize(before[0]);
        mesh_.triangles.resize(before[1]);
        solid_.ends.resize(before[2]);
        solid_.pieces.resize(before[3]);
        shell_ends_.pop_back();
        for (std::size_t cell = tube.first; cell < tube.last; ++cell) broken.push_back(cell);
    }

    // A folded cell cannot be part of a tube. Its convex hull holds what it sweeps, and is never inside out.
    const bool is_bare = mesh_.triangles.size() == earlier;
    std::array<std::vector<LatticePoint>, 2> places;
    for (const std::size_t cell : broken) {
        for (std::size_t side = 0; side < 2; ++side) {
            places[side].clear();
            for (const Vec2 point : section.points)
                places[side].push_back(placement.snap(tubes.ribs[cell + side].at(point)));
        }
        for_each_part(section, places[0], places[1], [&](std::span<const LatticePoint> part) {
            LatticeMesh hull = convex_hull(part);
            // A flat cell adds nothing to its neighbours, but with no tube at all it must still stop a ball.
            if (hull.triangles.empty() && is_bare) hull = convex_hull(with_margin(part));
            add_shell(hull);
            if (wants_pieces_ && !hull.triangles.empty()) solid_.pieces.push_back(in_metres(std::move(hull), grid_));
        });
        if (mesh_.points.size() > max_swept_vertices)
            throw TooComplex(
                {"a sweep passes the limit of 32 million vertices", "use a larger tolerance or a simpler section"});
    }
}

void SolidBuilder::add_slab(const Sheet& sheet, std::span<const float> heights, double bottom, double top) {
    const auto count = static_cast<std::uint32_t>(sheet.outline.points.size());
    LatticeMesh slab{std::vector<LatticePoint>(2 * std::size_t{count})};
    for (std::uint32_t point = 0; point < count; ++point) {
        const Vec2 place = sheet.grid.metres(sheet.outline.points[point]);
        const double z = heights.empty() ? 0 : heights[point];
        slab.points[point] = snap_to_lattice(with_z(place, z + top), grid_);
        slab.points[count + point] = snap_to_lattice(with_z(place, z + bottom), grid_);
        slab.points[count + point][2] = std::min(slab.points[count + point][2], slab.points[point][2] - thinnest_slab);
    }
    for (const auto& [a, b, c] : sheet.triangles) {
        slab.triangles.insert(slab.triangles.end(), {{a, b, c}, {count + a, count + c, count + b}});
        const std::vector<LatticePoint>& at = slab.points;
        if (wants_pieces_) add_piece(std::array{at[a], at[b], at[c], at[count + a], at[count + b], at[count + c]});
    }
    for (std::size_t ring = 0; ring < sheet.outline.size(); ++ring) {
        for (std::uint32_t from = sheet.outline.ends[ring] - 1, to = sheet.outline.begin_of(ring);
             to < sheet.outline.ends[ring]; from = to++)
            slab.triangles.insert(slab.triangles.end(), {{from, count + from, count + to}, {from, count + to, to}});
    }
    add_shell(slab);
}

void SolidBuilder::add(const Solid& solid) {
    for (Solid::End end : solid.ends) {
        for (std::uint32_t& point : end.ring) point += static_cast<std::uint32_t>(mesh_.points.size());
        end.first_triangle += mesh_.triangles.size();
        solid_.ends.push_back(std::move(end));
    }
    LatticeMesh shell{{}, solid.mesh.triangles};
    for (const auto& [x, y, z] : solid.mesh.positions) shell.points.push_back(snap_to_lattice({x, y, z}, grid_));
    add_shell(shell);
    solid_.pieces.insert(solid_.pieces.end(), solid.pieces.begin(), solid.pieces.end());
}

Solid SolidBuilder::finish() {
    separate_points(mesh_);
    // A shell no larger than the rounding itself may have lost its inside.
    for (std::size_t shell = shell_ends_.size(); shell-- > 0;) {
        const std::size_t begin = shell == 0 ? 0 : shell_ends_[shell - 1];
        const std::span triangles = std::span(mesh_.triangles).subspan(begin, shell_ends_[shell] - begin);
        if (signed_volume(mesh_.points, triangles) > 0) continue;
        std::fill(triangles.begin(), triangles.end(), Triangle{});
        solid_.ends.clear();
    }
    if (std::erase(mesh_.triangles, Triangle{}) > 0) drop_unused_points(mesh_.points, mesh_.triangles);
    solid_.mesh = in_metres(std::move(mesh_), grid_);
    solid_.grid = grid_;
    solid_.box = bounds(solid_.mesh).plan;
    return std::move(solid_);
}

}  // namespace splinebake
