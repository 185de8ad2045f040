#include "formats/import/measure.hpp"

namespace splinebake::formats {
namespace {

constexpr int chords_a_curve = 16;
/// The share of the page that a background may miss on each side, as one drawn by hand does.
constexpr double background_slack = 0.02;

/// Calls visit(from, to) for straight pieces along the subpath.
template <class Visit>
void for_each_chord(const Subpath& subpath, Visit visit) {
    for (std::size_t index = 0; index < subpath.span_count(); ++index) {
        const Cubic span = subpath.span(index);
        const int count = subpath.is_curved(index) ? chords_a_curve : 1;
        Vec2 from = span.p0;
        for (int chord = 1; chord <= count; ++chord) {
            const Vec2 to = chord == count ? span.p3 : span.at(static_cast<double>(chord) / count);
            visit(from, to);
            from = to;
        }
    }
}

bool enters(Vec2 from, Vec2 to, const Box& box) {
    Box extent{from, from};
    extent.add(to);
    const Vec2 along = to - from;
    const Vec2 half = box.size() / 2;
    return extent.overlaps(box) &&
           std::abs(cross(along, box.centre() - from)) <= std::abs(along.x) * half.y + std::abs(along.y) * half.x;
}

}  // namespace

bool covers(const Path& path, const Transform& transform, FillRule rule, const Box& box) {
    const Box extent = bounds(path, transform);
    if (!extent.overlaps({box.low, box.low}) || !extent.overlaps({box.high, box.high})) return false;
    // With no edge in the box, all of it has the winding number of its centre.
    const Vec2 centre = box.centre();
    bool entered = false;
    int winding = 0;
    const auto add_edge = [&](Vec2 own_from, Vec2 own_to) {
        const Vec2 from = transform.point(own_from);
        const Vec2 to = transform.point(own_to);
        entered = entered || enters(from, to, box);
        const bool rising = to.y > centre.y;
        if ((from.y > centre.y) != rising && (cross(to - from, centre - from) > 0) == rising)
            winding += rising ? 1 : -1;
    };
    for (const Subpath& subpath : path) {
        for_each_chord(subpath, add_edge);
        if (!subpath.closed) add_edge(subpath.knots.back().position, subpath.knots.front().position);
    }
    return !entered && (rule == FillRule::evenodd ? winding % 2 : winding) != 0;
}

bool leaves_whole(const Clip* clip, const Box& box, Budget& budget) {
    const auto decides = [&](const Clip::Shape& shape) {
        budget.spend_steps(knot_count(shape.path) * 4 * chords_a_curve);
        if (shape.subtracts) return bounds(shape.path).overlaps(box);
        return covers(shape.path, {}, shape.rule, box) && leaves_whole(shape.clip.get(), box, budget);
    };
    for (; clip != nullptr; clip = clip->outer.get()) {
        const auto last = std::find_if(clip->shapes.rbegin(), clip->shapes.rend(), decides);
        if (last == clip->shapes.rend() || last->subtracts) return false;
    }
    return true;
}

bool is_background(const Line& line, const Box& page, Budget& budget) {
    const Vec2 slack = page.size() * background_slack;
    const Box inner{page.low + slack, page.high - slack};
    return line.fill && covers(line.path, line.transform, line.fill->rule, inner) &&
           leaves_whole(line.clip.get(), inner, budget);
}

double path_length(const Path& path) {
    double total = 0;
    for (const Subpath& subpath : path) {
        for_each_chord(subpath, [&](Vec2 from, Vec2 to) { total += length(to - from); });
    }
    return total;
}

double radius_if_circle(const Path& path) {
    if (path.size() != 1 || path[0].span_count() < 2) return 0;
    const Box box = bounds(path, {});
    const double radius = std::min(box.size().x, box.size().y) / 2;
    for (std::size_t span = 0; span < path[0].span_count(); ++span) {
        for (const double t : {0.0, 0.5}) {
            if (std::abs(length(path[0].span(span).at(t) - box.centre()) - radius) > 0.03 * radius) return 0;
        }
    }
    return radius;
}

std::size_t knot_count(const Path& path) {
    std::size_t count = 0;
    for (const Subpath& subpath : path) count += subpath.knots.size();
    return count;
}

}  // namespace splinebake::formats
