#include "formats/import/measure.hpp"

#include <fmt/format.h>

namespace splinebake::formats {
namespace {

constexpr int chords_a_curve = 16;
/// The share of the page that a background may miss on each side, as one drawn by hand does.
constexpr double background_slack = 0.02;

bool controls_are_within(const Path& path, const Transform& transform, double reach) {
    for (const Subpath& subpath : path) {
        for (const Knot& knot : subpath.knots) {
            for (const Vec2 handle : {Vec2{}, knot.arriving, knot.leaving}) {
                const Vec2 point = transform.point(knot.position + handle);
                if (!(std::abs(point.x) <= reach && std::abs(point.y) <= reach)) return false;
            }
        }
    }
    return true;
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
    bool entered = false;
    for (const Subpath& subpath : closed_by_chords(transformed(path, transform)))
        for_each_chord(subpath, [&](Vec2 from, Vec2 to) { entered = entered || enters(from, to, box); });
    return !entered && is_in_fill(path, rule, transform.inverse().point(box.centre()));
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

void check_size(double metres, std::string_view what, Place place) {
    if (std::abs(metres) <= max_coordinate) return;
    place.fail("limit", {fmt::format("{} passes the coordinate limit of {} m", what, max_coordinate),
                         "move or shrink the shape", "check the level's scale"});
}

void check_reach(const Path& path, const Transform& to_level, Place place) {
    if (controls_are_within(path, to_level, max_coordinate)) return;
    // Handles may reach further than their curve, but only a few times further.
    const bool measurable = controls_are_within(path, to_level, 100 * max_coordinate);
    check_size(measurable ? bounds(path, to_level).reach() : HUGE_VAL, "a coordinate", place);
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

}  // namespace splinebake::formats
