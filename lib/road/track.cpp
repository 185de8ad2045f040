#include "road/track.hpp"

namespace splinebake::road {
namespace {

Crosscut cut_between(const Crosscut& from, const Crosscut& to, double share) {
    return {lerp(from.share, to.share, share), lerp(from.left, to.left, share), lerp(from.centre, to.centre, share),
            lerp(from.right, to.right, share)};
}

}  // namespace

Track::Track(Crosscuts source, const Transform& to_level, double rise, std::uint32_t own_part, std::size_t own_subpath)
    : part(own_part), subpath(own_subpath), closed(source.closed) {
    for (std::size_t index = 0; index < source.cuts.size(); ++index) {
        Crosscut& cut = source.cuts[index];
        for (Vec3* point : {&cut.left, &cut.centre, &cut.right})
            *point = with_z(to_level.point(point->xy()), point->z + rise);
        half_width = std::max(half_width, splinebake::length(cut.left - cut.centre));
        if (index > 0) length += splinebake::length(cut.centre - source.cuts[index - 1].centre);
    }
    // A long slanting segment would have a box that holds far more than itself.
    const double longest = std::max(8 * half_width, length / 1000);
    cuts.push_back(source.cuts[0]);
    for (std::size_t index = 1; index < source.cuts.size(); ++index) {
        const Crosscut& from = source.cuts[index - 1];
        const double steps = std::ceil(splinebake::length(source.cuts[index].centre - from.centre) / longest);
        if (steps > 0 && cuts.back().left != from.left) cuts.push_back(from);
        for (int step = 1; step <= steps; ++step) cuts.push_back(cut_between(from, source.cuts[index], step / steps));
    }
    std::vector<Box> boxes;
    for (std::size_t segment = 0; segment + 1 < cuts.size(); ++segment) boxes.push_back(box_of(segment));
    tree_ = BoxTree(boxes);
}

Crosscut Track::at(double along) const {
    const double share = closed ? along / length - std::floor(along / length) : std::clamp(along / length, 0.0, 1.0);
    const auto next =
        std::partition_point(cuts.begin() + 1, cuts.end() - 1, [&](const Crosscut& cut) { return cut.share <= share; });
    return cut_between(next[-1], *next,
                       next->share > next[-1].share ? (share - next[-1].share) / (next->share - next[-1].share) : 0);
}

Box Track::box_of(std::size_t segment) const {
    Box box;
    for (const Crosscut& cut : std::span(cuts).subspan(segment, 2)) box.add(cut.centre.xy());
    return box.grown(half_width);
}

bool Track::overlap(Range one, Range other) const {
    const auto overlaps_after = [&](double laps) {
        return one.from <= other.to + laps * length && other.from + laps * length <= one.to;
    };
    return overlaps_after(0) || (closed && (overlaps_after(1) || overlaps_after(-1)));
}

std::vector<double> Track::places_in(Range range, double step) const {
    range = closed ? Range{range.from, std::min(range.to, range.from + length)}
                   : Range{std::max(range.from, 0.0), std::min(range.to, length)};
    const auto steps = static_cast<int>(std::clamp(std::ceil((range.to - range.from) / step), 1.0, 1e6));
    std::vector<double> places;
    for (int index = 0; index <= steps; ++index)
        places.push_back(lerp(range.from, range.to, static_cast<double>(index) / steps));
    return places;
}

/// Of a corner, which has no length, it is NaN.
double Track::share_on(std::size_t segment, Vec2 place) const {
    const Vec2 way = (cuts[segment + 1].centre - cuts[segment].centre).xy();
    return way == Vec2{} ? std::nan("") : dot(place - cuts[segment].centre.xy(), way) / dot(way, way);
}

std::vector<Bearing> Track::bearings(Vec2 place, double reach) const {
    std::vector<Bearing> found;
    const std::size_t count = cuts.size() - 1;
    tree_.for_each_in(Box{place, place}.grown(reach), [&](std::size_t segment) {
        const double share = share_on(segment, place);
        const bool is_past_end = !closed && ((share < 0 && segment == 0) || (share > 1 && segment + 1 == count));
        std::size_t before = (segment + count - 1) % count;
        if (std::isnan(share_on(before, place))) before = (before + count - 1) % count;
        // On the outside of a bend, a place lies after one segment and before the next.
        if (!(share >= 0 && share <= 1) && !is_past_end && !(share < 0 && share_on(before, place) > 1)) return true;
        const Crosscut cut = cut_between(cuts[segment], cuts[segment + 1], std::clamp(share, 0.0, 1.0));
        const Vec3 heading = normalized(cuts[segment + 1].centre - cuts[segment].centre);
        const Vec2 away = place - cut.centre.xy();
        const double square = cross(normalized(heading.xy()), away);
        const double side = is_past_end ? square : std::copysign(splinebake::length(away), square);
        const Vec3 across = cut.left - cut.centre;
        const double half = splinebake::length(across.xy());
        if (half > 0)
            found.push_back({cut.share * length, side, std::abs(side) - half,
                             is_past_end ? std::abs(dot(normalized(heading.xy()), away)) : 0,
                             cut.centre.z + across.z * side / half, heading, normalized(cross(heading, across))});
        return true;
    });
    return found;
}

std::optional<Bearing> Track::nearest(Vec2 place, double reach, Range within) const {
    std::optional<Bearing> best;
    for (const Bearing& each : bearings(place, reach)) {
        if (overlap(within, {each.along, each.along}) && (!best || each.clearance() < best->clearance())) best = each;
    }
    return best;
}

double Track::ridden_at(Vec3 place, Vec2 heading, double reach) const {
    std::pair best{HUGE_VAL, HUGE_VAL};
    for (const Bearing& each : bearings(place.xy(), reach)) {
        const double misfit = std::abs(each.side) + each.past_end + 4 * std::abs(each.z - place.z) +
                              8 * (half_width + reach) * splinebake::length(normalized(each.heading.xy()) - heading);
        best = std::min(best, {misfit, each.along});
    }
    return best.second;
}

std::vector<Track> tracks_of(const Plan& plan, const Layout& layout, std::uint32_t part) {
    const Part& own = layout.parts[part];
    const Item& item = layout.item_of(own);
    const Figure* figure = item.solid ? &item.solid->figure : item.look.empty() ? nullptr : &item.look[0].figure;
    std::vector<Track> tracks;
    if (figure == nullptr || !figure->nib || figure->area != Area::none || item.fill_color) return tracks;
    std::vector<Crosscuts> subpaths = crosscuts_of(layout.moulds[own.mould], *figure);
    for (std::size_t index = 0; index < subpaths.size(); ++index) {
        const std::vector<Crosscut>& cuts = subpaths[index].cuts;
        if (std::ranges::any_of(cuts, [&](const Crosscut& cut) { return cut.centre.xy() != cuts[0].centre.xy(); }))
            tracks.emplace_back(std::move(subpaths[index]), own.to_level, plan.groups.z(own.group), part, index);
    }
    return tracks;
}

}  // namespace splinebake::road
