#include "enclosure/random_arena.hpp"

#include "geometry/trig.hpp"

namespace splinebake::test {

RandomArena::RandomArena(int seed) {
    Random random(seed);
    width = random.real(0.05, 0.3);
    plane = random.chance(0.5) ? Plane::xy : Plane::xz;
    cap_ = static_cast<Cap>(random.integer(0, 2));
    clip_reach_ = random.chance(0.3) ? 13.5 : 100;
    is_one_path_ = random.chance(0.2);
    has_cutouts_ = random.chance(0.5);
    has_section_ = random.chance(0.2);
    if (has_section_) cap_ = Cap::butt;
    if (has_section_) inset = random.real(-0.4, 0.4);
    if (plane == Plane::xz) agent_radius = random.real(0.1, 0.5);
    add_sides(random);
    add_gaps(random);
    if (plane == Plane::xz && random.chance(0.4)) add_ramp(random);
    if (random.chance(0.5)) add_divider(random);
    for (int count = random.integer(-1, 3); count > 0; --count) spawns.push_back(random.point(-1.2, 1.2));
}

void RandomArena::add_sides(Random& random) {
    const int count = random.integer(4, 9);
    const double start = random.real(0, 360);
    std::vector<Vec2> corners(count);
    for (int i = 0; i < count; ++i) corners[i] = unit_at_degrees(start + 360.0 * i / count) * random.real(10, 12);
    const int bay = has_section_ ? -1 : random.integer(0, 2 * count);
    for (int i = 0; i < count; ++i) {
        const Vec2 from = corners[i];
        const Vec2 to = corners[(i + 1) % count];
        std::vector<Vec2> points{from, to};
        if (i == bay) {
            // A pocket of the outside, behind a mouth that is narrower than most gaps.
            const Vec2 along = normalized(to - from);
            const Vec2 in = turned_left(along);
            const Vec2 middle = (from + to) / 2;
            const double mouth = width / 2 + random.real(0.05, 0.3);
            points = {from,
                      middle - along * mouth,
                      middle - along * mouth + in,
                      middle - along * 1.5 + in,
                      middle - along * 1.5 + in * 3,
                      middle + along * 1.5 + in * 3,
                      middle + along * 1.5 + in,
                      middle + along * mouth + in,
                      middle + along * mouth,
                      to};
        }
        for (std::size_t k = 1; k < points.size(); ++k) sides_.push_back({points[k - 1], points[k]});
        if (i != bay && random.chance(0.3)) sides_.back().bulge = random.real(-0.1, 0.1);
    }
    for (std::size_t i = 0; i < sides_.size(); ++i) {
        Side& side = sides_[i];
        Side& before = sides_[(i + sides_.size() - 1) % sides_.size()];
        side.starts_a_line = !has_section_ && random.chance(0.4);
        const bool is_corner = std::find(corners.begin(), corners.end(), side.from) != corners.end();
        const bool is_sharp = cross(normalized(before.to - before.from), normalized(side.to - side.from)) > 0.4;
        if (!side.starts_a_line || !is_corner || !is_sharp || side.bulge != 0 || before.bulge != 0) continue;
        const double most = count == 4 ? 25 : 2.5;
        side.overshoot_from = random.chance(0.7) ? random.real(0.3, most) : 0;
        before.overshoot_to = random.chance(0.7) ? random.real(0.3, most) : 0;
    }
}

void RandomArena::add_gaps(Random& random) {
    for (int tries = random.integer(0, 3); tries > 0; --tries) {
        Side& side = sides_[random.integer(0, static_cast<int>(sides_.size()) - 1)];
        const double size = length(side.to - side.from);
        if (side.bulge != 0 || side.gap > 0 || size < 6) continue;
        side.gap = 0.004 * std::pow(500, random.real(0, 1));
        side.gap_at = size * random.real(0.3, 0.7);
        side.gap_is_clipped = random.chance(0.4);
        const Vec2 along = normalized(side.to - side.from);
        const Vec2 middle = side.from + along * side.gap_at + turned_left(along) * inset;
        const int cover = random.integer(0, 6);
        const double lintel = cover == 4 && plane == Plane::xz ? random.real(0.05, 1.4) : 0;
        if (cover != 0 && (lintel == 0 || lintel >= 2 * agent_radius)) open_gaps.push_back(middle);
        if (cover > 3 && lintel == 0) continue;
        // A low wall seals. A beam above or below does not, and nor does a kerb, where the level lies flat.
        Subpath across = polyline({middle - along * (side.gap / 2 + 0.5), middle + along * (side.gap / 2 + 0.5)});
        const bool is_kerb = cover == 3 && plane == Plane::xz;
        across.profile.assign(2, {.z = lintel > 0 ? lintel : cover == 0 || is_kerb ? 0.0 : cover == 1 ? -3.0 : 2.0});
        walls_.push_back(stroked(across, width));
        walls_.back().settings.depth = is_kerb ? 0.001 : 0.2;
    }
}

/// It climbs in the middle, and goes on level: above the walls or into them, and out of the arena or not.
void RandomArena::add_ramp(Random& random) {
    const Vec2 way = unit_at_degrees(random.real(0, 360));
    const double height = random.chance(0.5) ? random.real(0.2, 0.9) : random.real(1.7, 2.5);
    Subpath ramp = polyline({way * -1.5, way * 1.5, way * (random.chance(0.7) ? 16 : 2)});
    ramp.profile = {{}, {.z = height}, {.z = height}};
    walls_.push_back(stroked(ramp, random.real(0.2, 0.6)));
    walls_.back().role = Role::floor;
    has_ramp = true;
}

void RandomArena::add_divider(Random& random) {
    const auto count = static_cast<int>(sides_.size());
    const Side& one = sides_[random.integer(0, count - 1)];
    const Side& other = sides_[random.integer(0, count - 1)];
    const Vec2 from = lerp(one.from, one.to, 0.15);
    const Vec2 to = lerp(other.from, other.to, 0.85);
    const double from_centre = length(nearest_on_segment({}, from, to));
    if (one.bulge != 0 || other.bulge != 0 || length(from) < 8 || length(to) < 8 || from_centre < 2.2 ||
        from_centre > 6)
        return;
    const Vec2 along = normalized(to - from);
    const double door = random.chance(0.4) ? random.real(0.1, 0.6) : -0.1;
    walls_.push_back(stroked(polyline({from - along * 0.1, (from + to) / 2 - along * door}), 0.1));
    walls_.push_back(stroked(polyline({(from + to) / 2 + along * door, to + along * 0.1}), 0.1));
}

std::vector<Subpath> RandomArena::rim(bool with_gaps) const {
    std::vector<Subpath> pieces{{}};
    for (const Side& side : sides_) {
        const Vec2 along = normalized(side.to - side.from);
        if (side.starts_a_line) pieces.emplace_back();
        if (pieces.back().knots.empty()) pieces.back().knots.push_back({side.from - along * side.overshoot_from});
        if (side.bulge != 0)
            pieces.back().knots.back().leaving =
                (side.to - side.from) / 3 + turned_left(side.to - side.from) * side.bulge;
        if (with_gaps && side.gap > 0 && !side.gap_is_clipped) {
            const double half = side.gap / 2 + (cap_ == Cap::butt ? 0 : width / 2);
            pieces.back().knots.push_back({side.from + along * (side.gap_at - half)});
            pieces.push_back(polyline({side.from + along * (side.gap_at + half)}));
        }
        pieces.back().knots.push_back({side.to + along * side.overshoot_to});
    }
    if (pieces.size() == 1) {
        pieces[0].knots.pop_back();
        pieces[0].closed = true;
        return pieces;
    }
    if (!pieces[0].knots.empty()) pieces.back().knots.pop_back();
    pieces.back().knots.insert(pieces.back().knots.end(), pieces[0].knots.begin(), pieces[0].knots.end());
    pieces.erase(pieces.begin());
    return pieces;
}

/// Under the even-odd rule: a square round the level, less a notch at each gap that a clip makes.
Path RandomArena::clip(bool with_gaps) const {
    const double reach = clip_reach_;
    Path path{polyline({{-reach, -reach}, {reach, -reach}, {reach, reach}, {-reach, reach}}, true)};
    for (const Side& side : sides_) {
        if (!with_gaps || !side.gap_is_clipped) continue;
        const Vec2 along = normalized(side.to - side.from);
        const Vec2 from = side.from + along * (side.gap_at - side.gap / 2);
        const Vec2 to = from + along * side.gap;
        const Vec2 across = turned_left(along) * (0.4 + std::abs(inset));
        path.push_back(polyline({from - across, to - across, to + across, from + across}, true));
    }
    return path;
}

Level RandomArena::level(bool with_gaps) const {
    const Path notches = clip(with_gaps);
    const Path cut = clip(with_gaps && !has_cutouts_);
    std::shared_ptr<const Clip> shared;
    if (cut.size() > 1 || clip_reach_ < 100) shared = std::make_shared<const Clip>(Clip{{{cut, FillRule::evenodd}}});
    std::vector<Line> lines;
    for (const Subpath& piece : rim(with_gaps)) {
        if (is_one_path_ && !lines.empty()) {
            lines[0].path.push_back(piece);
            continue;
        }
        lines.push_back(stroked(piece, width, Join::round, cap_));
        lines.back().role = Role::arena;
        lines.back().clip = shared;
        const double bottom = plane == Plane::xz ? 0 : -0.5, left = inset + width / 2, right = inset - width / 2;
        if (has_section_)
            lines.back().settings.cross_section =
                Section{{{right, bottom}, {left, bottom}, {left, bottom + 1}, {right, bottom + 1}}};
    }
    for (const Subpath& notch : std::span(notches).subspan(cut.size())) {
        lines.push_back(stroked(notch, 0));
        lines.back().path[0].closed = true;
        lines.back().role = Role::cutout;
    }
    lines.insert(lines.end(), walls_.begin(), walls_.end());
    Level result = level_of(lines);
    result.plane = plane;
    return result;
}

BakeOptions RandomArena::options() const {
    return {.wants_paint = false, .agent_radius = agent_radius, .spawns = spawns};
}

std::vector<std::vector<Vec2>> RandomArena::centre_lines() const {
    std::vector<std::vector<Vec2>> notches;
    for (const Subpath& outline : clip(true)) {
        notches.emplace_back();
        for (const Knot& knot : outline.knots) notches.back().push_back(knot.position);
    }
    const Geos kept = Geos::polygon(notches[0], {notches.begin() + 1, notches.end()});
    std::vector<std::vector<Vec2>> lines;
    for (const Subpath& piece : rim(true)) {
        const std::size_t first = lines.size();
        lines.emplace_back();
        for (std::size_t span = 0; span < piece.span_count(); ++span) {
            const Cubic curve = piece.span(span);
            const int steps = static_cast<int>(length(curve.p3 - curve.p0) * 100) + 1;
            for (int step = 0; step < steps; ++step) {
                const double t = (step + 0.5) / steps;
                const Vec2 point = piece.is_curved(span) ? curve.at(t) : lerp(curve.p0, curve.p3, t);
                // A notch can be narrower than a step.
                const auto passes = [&](const Side& side) {
                    const Vec2 middle = side.from + normalized(side.to - side.from) * side.gap_at;
                    return side.gap_is_clipped && length(point - middle) < 0.006;
                };
                if (kept.contains(point) && std::none_of(sides_.begin(), sides_.end(), passes)) {
                    lines.back().push_back(point);
                } else if (!lines.back().empty()) {
                    lines.emplace_back();
                }
            }
        }
        if (!piece.closed || lines.size() == first + 1) continue;
        lines.back().insert(lines.back().end(), lines[first].begin(), lines[first].end());
        lines.erase(lines.begin() + static_cast<std::ptrdiff_t>(first));
    }
    std::erase_if(lines, [](const std::vector<Vec2>& line) { return line.size() < 2; });
    return lines;
}

}  // namespace splinebake::test
