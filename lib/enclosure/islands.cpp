#include "enclosure/islands.hpp"

#include "enclosure/snap.hpp"
#include "ribbon/fill.hpp"
#include "ribbon/strip_outline.hpp"

namespace splinebake {
namespace {

/// The centre lines of a wall's subpaths whose ends are further apart than `least` and no further than `most`.
std::vector<Polyline> pieces_of(const Wall& wall, double least, double most) {
    Path path;
    for (const Subpath& subpath : *wall.path) {
        if (is_island_piece(subpath, wall.to_level, least) && !is_island_piece(subpath, wall.to_level, most))
            path.push_back(subpath);
    }
    return centre_lines(path, wall.to_level, wall.item->fineness);
}

class IslandAssembler {
public:
    IslandAssembler(const Footprints& footprints, double snap)
        : source_(footprints), grid_(footprints.grid), snap_(snap), pieces_{footprints.grid} {}

    IslandPieces run() {
        for (std::uint32_t wall = 0; wall < source_.walls.size(); ++wall) {
            if (source_.walls[wall].role == Role::island) add_pieces(wall);
        }
        if (pieces_.walls.empty()) return std::move(result_);
        std::optional<WallUnion> united(pieces_);
        const auto bridge = [&](const Bridges& bridges) {
            for (const auto& [piece, rings] : bridges) result_.insides[indices_[piece]].append(rings);
            pieces_ = pieces_.rebuilt([&](std::uint32_t piece) {
                Rings rings = pieces_.rings_of(pieces_.walls[piece]);
                if (bridges.contains(piece)) rings.append(bridges.at(piece));
                return rings;
            });
            united.emplace(pieces_);
        };
        bridge_gaps(
            snap_, {}, [&] { return std::tie(pieces_, *united); }, bridge);
        Judge judge(pieces_, {});
        fill_holes(united->faces, judge.owners());
        find_openings(judge, united->faces);
        return std::move(result_);
    }

private:
    /// Strokes a wall's pieces as if they were arena lines.
    void add_pieces(std::uint32_t index) {
        const Wall& wall = source_.walls[index];
        const double reach = snap_ + grid_.step();
        close_by_chords(index, default_snap, reach);
        const std::vector<Polyline> polylines = pieces_of(wall, std::max(reach, default_snap), HUGE_VAL);
        if (polylines.empty()) return;
        const double width = std::max(wall.stroke_width, 4 * grid_.step());
        Wall piece{.role = Role::arena,
                   .stroke_width = width,
                   .first_ring = static_cast<std::uint32_t>(pieces_.rings.size()),
                   .widest_stroke = width};
        const Course& style = wall.item->course;
        Rings outline;
        for (const Polyline& polyline : polylines) {
            add_outline(stroke(polyline, {width / 2, style.join, style.cap, style.miter_limit, default_tolerance}, {}),
                        grid_, outline);
            piece.centres.push_back(centre_line_of(polyline, {}));
        }
        pieces_.rings.append(polygon_boolean(outline, Inside::positive, grid_));
        piece.end_ring = static_cast<std::uint32_t>(pieces_.rings.size());
        pieces_.walls.push_back(std::move(piece));
        indices_.push_back(index);
    }

    void close_by_chords(std::uint32_t wall, double least, double most) {
        const std::vector<Polyline> polylines = pieces_of(source_.walls[wall], least, most);
        if (!polylines.empty()) result_.insides[wall].append(fill_region(polylines, {}, FillRule::nonzero, grid_));
    }

    /// Each inside reaches a little into the strokes round it, so that rounding leaves no crack.
    void fill_holes(const Faces& faces, Owners& owners) {
        for (std::uint32_t ring = 0; ring < faces.region().size(); ++ring) {
            if (!faces.is_hole(ring) || faces.depth(ring) > 1) continue;
            const std::uint32_t piece = owners.at(as_vec2(faces.region()[ring][0]));
            const double margin = std::min(pieces_.walls[piece].stroke_width / 2, 2 * default_tolerance + grid_.step());
            Subpath rim{.closed = true};
            for (const GridPoint point : faces.region()[ring]) rim.knots.push_back({grid_.metres(point)});
            Rings& inside = result_.insides[indices_[piece]];
            inside.add_ring(faces.region()[ring], true);
            add_outline(stroke(sample(rim, {.tolerance = margin, .half_width = margin}), {margin, Join::bevel}, {}),
                        grid_, inside);
        }
    }

    /// A line that stays open is filled as far as its chord, for whoever allows the fault.
    void find_openings(Judge& judge, const Faces& faces) {
        const Verdict verdict = judge.verdict_on(faces);
        std::set<std::uint32_t> open;
        for (const Tail& tail : verdict.loose_tails) {
            for (const Tail::Stretch& stretch : tail.stretches) open.insert(indices_[stretch.wall]);
        }
        for (const std::uint32_t wall : open) close_by_chords(wall, std::max(snap_, default_snap), HUGE_VAL);
        const Mending mending = locate_leaks(judge, faces, verdict);
        const auto add = [&](Vec2 from, Vec2 to, std::uint32_t one, std::uint32_t other) {
            result_.openings.push_back({from * grid_.step(),
                                        to * grid_.step(),
                                        {indices_[std::min(one, other)], indices_[std::max(one, other)]}});
        };
        for (const Gap& gap : mending.gaps) add(gap.from, gap.to, gap.walls[0], gap.walls[1]);
        std::set<std::uint32_t> spines;
        for (const Tail& tail : mending.unexplained.loose_tails) {
            const ArenaSpine& spine = judge.spines()[tail.spine];
            // One that closes on itself too tightly to leave a hole is solid as it is.
            if (!spine.closed && spines.insert(tail.spine).second)
                add(spine.points.front(), spine.points.back(), spine.walls.front(), spine.walls.back());
        }
    }

    const Footprints& source_;
    Grid grid_;
    double snap_;
    Footprints pieces_;
    std::vector<std::uint32_t> indices_;  ///< For each wall of `pieces_`, that of `source_`.
    IslandPieces result_;
};

}  // namespace

bool is_island_piece(const Subpath& subpath, const Transform& to_metres, double snap) {
    return !subpath.closed && !subpath.knots.empty() &&
           length(to_metres.vector(subpath.knots.back().position - subpath.knots.front().position)) > snap;
}

IslandPieces assemble_islands(const Footprints& footprints, double snap) {
    return IslandAssembler(footprints, snap).run();
}

}  // namespace splinebake
