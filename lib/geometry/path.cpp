#include "geometry/path.hpp"

namespace splinebake {

Path transformed(Path path, const Transform& transform) {
    for (Subpath& subpath : path) {
        for (Knot& knot : subpath.knots) {
            knot = {transform.point(knot.position), transform.vector(knot.arriving), transform.vector(knot.leaving)};
        }
    }
    return path;
}

Path closed_by_chords(Path path) {
    for (Subpath& subpath : path) {
        if (subpath.closed || subpath.knots.empty()) continue;
        subpath.closed = true;
        subpath.knots.front().arriving = subpath.knots.back().leaving = {};
        if (!subpath.profile.empty()) subpath.profile.front().arriving_z = subpath.profile.back().leaving_z = 0;
    }
    return path;
}

bool has_slope(const Path& path) {
    for (const Subpath& subpath : path) {
        for (std::size_t span = 0; span < subpath.span_count() && !subpath.profile.empty(); ++span) {
            const KnotProfile& from = subpath.profile[span];
            const KnotProfile& to = subpath.profile[subpath.knot_after(span)];
            if (from.z != to.z || from.leaving_z != 0 || to.arriving_z != 0) return true;
        }
    }
    return false;
}

bool has_tilt(const Path& path) {
    return std::any_of(path.begin(), path.end(), [](const Subpath& subpath) {
        return std::any_of(subpath.profile.begin(), subpath.profile.end(),
                           [](const KnotProfile& knot) { return knot.tilt != 0; });
    });
}

void raise(Path& path, double z) {
    if (z == 0) return;
    for (Subpath& subpath : path) {
        subpath.profile.resize(subpath.knots.size());
        for (KnotProfile& knot : subpath.profile) knot.z += z;
    }
}

Box z_range(const Path& path) {
    Box range;
    for (const Subpath& subpath : path) {
        if (subpath.profile.empty()) range.add(Vec2{});
        for (std::size_t knot = 0; knot < subpath.profile.size(); ++knot) {
            const KnotProfile& from = subpath.profile[knot];
            const KnotProfile& to = subpath.profile[subpath.knot_after(knot)];
            range.add(Vec2{from.z});
            if (knot >= subpath.span_count()) continue;
            const Cubic heights{{from.z}, {from.z + from.leaving_z}, {to.z + to.arriving_z}, {to.z}};
            heights.for_each_extreme([&](double t) { range.add(heights.at(t)); });
        }
    }
    return range.empty() ? Box{{}, {}} : range;
}

Box bounds(const Path& path, const Transform& transform) {
    Box box;
    for (const Subpath& subpath : path) {
        for (const Knot& knot : subpath.knots) box.add(transform.point(knot.position));
        for (std::size_t index = 0; index < subpath.span_count(); ++index) {
            if (!subpath.is_curved(index)) continue;
            const Cubic own = subpath.span(index);
            const Cubic curve{transform.point(own.p0), transform.point(own.p1), transform.point(own.p2),
                              transform.point(own.p3)};
            if (box.overlaps({curve.p1, curve.p1}) && box.overlaps({curve.p2, curve.p2})) continue;
            curve.for_each_extreme([&](double t) { box.add(curve.at(t)); });
        }
    }
    return box;
}

Path rectangle(const Box& box) {
    return {{{{box.low}, {{box.high.x, box.low.y}}, {box.high}, {{box.low.x, box.high.y}}}, {}, true}};
}

std::size_t knot_count(const Path& path) {
    std::size_t count = 0;
    for (const Subpath& subpath : path) count += subpath.knots.size();
    return count;
}

double path_length(const Path& path) {
    double total = 0;
    for (const Subpath& subpath : path)
        for_each_chord(subpath, [&](Vec2 from, Vec2 to) { total += length(to - from); });
    return total;
}

Box width_range(const Path& path) {
    Box widths;
    for (const Subpath& subpath : path) {
        if (subpath.profile.empty()) widths.add(Vec2{1});
        for (const KnotProfile& knot : subpath.profile) widths.add(Vec2{knot.width});
    }
    return widths.empty() ? Box{{1, 0}, {1, 0}} : widths;
}

bool has_profile(const Path& path) {
    return std::any_of(path.begin(), path.end(), [](const Subpath& subpath) { return !subpath.profile.empty(); });
}

bool is_in_fill(const Path& path, FillRule rule, Vec2 point) {
    int winding = 0;
    for (const Subpath& subpath : path) {
        for_each_chord(subpath, [&](Vec2 from, Vec2 to) { winding += winding_share(from, to, point); });
        if (!subpath.closed)
            winding += winding_share(subpath.knots.back().position, subpath.knots.front().position, point);
    }
    return (rule == FillRule::evenodd ? winding % 2 : winding) != 0;
}

}  // namespace splinebake
