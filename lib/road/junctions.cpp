#include "road/junctions.hpp"

#include <set>

#include "geometry/disjoint_sets.hpp"
#include "threads/parallel.hpp"

namespace splinebake::road {
namespace {

/// Metres. Roads that are further apart in height are a bridge or a stair.
constexpr double highest_meeting = 0.1001;
/// Metres. An end that is so near an edge lies on it.
constexpr double edge_slack = 0.002;
/// cos(25 degrees), between two surfaces; and a step as a share of the wider road's width.
constexpr double least_alignment = 0.906;
constexpr double highest_step = 0.3;
/// Metres of road that are eased for each metre of a step.
constexpr double run_for_rise = 8;

/// A segment of one track, and one of another that is near it.
using Contact = std::pair<std::size_t, std::size_t>;

double distance_between(const Track& one, const Track& other, Contact contact) {
    const auto [a, b] = std::pair(one.cuts[contact.first].centre.xy(), one.cuts[contact.first + 1].centre.xy());
    const auto [c, d] = std::pair(other.cuts[contact.second].centre.xy(), other.cuts[contact.second + 1].centre.xy());
    if (cross(b - a, c - a) * cross(b - a, d - a) < 0 && cross(d - c, a - c) * cross(d - c, b - c) < 0) return 0;
    return std::min({length(nearest_on_segment(a, c, d) - a), length(nearest_on_segment(b, c, d) - b),
                     length(nearest_on_segment(c, a, b) - c), length(nearest_on_segment(d, a, b) - d)});
}

/// Segments in a row, which on a closed track may run through its start.
Range range_of(const Track& track, const std::set<std::size_t>& segments) {
    const auto gap =
        std::ranges::adjacent_find(segments, [](std::size_t one, std::size_t next) { return next > one + 1; });
    const auto along = [&](std::size_t cut) { return track.cuts[cut].share * track.length; };
    if (!track.closed || gap == segments.end()) return {along(*segments.begin()), along(*segments.rbegin() + 1)};
    return {along(*std::next(gap)), along(*gap + 1) + track.length};
}

/// `contacts` are sorted.
void add_encounters(std::span<const Track> tracks, Encounter pair, std::span<const Contact> contacts,
                    std::vector<Encounter>& encounters) {
    const auto step = [&](std::uint32_t track, std::size_t segment, int way) {
        const std::size_t count = tracks[track].cuts.size() - 1;
        return tracks[track].closed ? (segment + count + way) % count : segment + way;
    };
    DisjointSets sets(contacts.size());
    for (std::uint32_t index = 0; index < contacts.size(); ++index) {
        for (const auto& [own, theirs] : {std::pair(0, 1), {1, -1}, {1, 0}, {1, 1}}) {
            const Contact next{step(pair.later, contacts[index].first, own),
                               step(pair.earlier, contacts[index].second, theirs)};
            if (const auto found = std::ranges::lower_bound(contacts, next); found != contacts.end() && *found == next)
                sets.join(index, static_cast<std::uint32_t>(found - contacts.begin()));
        }
    }
    std::map<std::uint32_t, std::array<std::set<std::size_t>, 2>> clusters;
    for (std::uint32_t index = 0; index < contacts.size(); ++index) {
        clusters[sets.find(index)][0].insert(contacts[index].first);
        clusters[sets.find(index)][1].insert(contacts[index].second);
    }
    for (const auto& [root, segments] : clusters) {
        // A track is near itself all along, and finds each of its loops twice.
        if (pair.later == pair.earlier && *segments[0].begin() <= *segments[1].begin()) continue;
        encounters.push_back({pair.later, pair.earlier, range_of(tracks[pair.later], segments[0]),
                              range_of(tracks[pair.earlier], segments[1])});
    }
}

std::vector<Encounter> encounters_of(std::span<const Track> tracks) {
    std::vector<Box> boxes;
    std::vector<std::pair<std::uint32_t, std::size_t>> segments;
    for (std::uint32_t track = 0; track < tracks.size(); ++track) {
        for (std::size_t segment = 0; segment + 1 < tracks[track].cuts.size(); ++segment) {
            boxes.push_back(tracks[track].box_of(segment).grown(edge_slack));
            segments.emplace_back(track, segment);
        }
    }
    const BoxTree tree(boxes);
    std::size_t work_left = 20'000'000 + 200 * boxes.size();
    std::vector<Encounter> encounters;
    for (std::size_t index = 0; index < boxes.size();) {
        const std::uint32_t later = segments[index].first;
        std::map<std::uint32_t, std::vector<Contact>> contacts;
        for (; index < boxes.size() && segments[index].first == later; ++index) {
            tree.for_each_in(boxes[index], [&](std::uint32_t other) {
                if (--work_left == 0) throw TooComplex({"too many roads lie over each other", "remove some"});
                const auto [earlier, segment] = segments[other];
                const Contact contact{segments[index].second, segment};
                if (earlier <= later && distance_between(tracks[later], tracks[earlier], contact) <=
                                            tracks[later].half_width + tracks[earlier].half_width + edge_slack)
                    contacts[earlier].push_back(contact);
                return true;
            });
        }
        for (auto& [earlier, list] : contacts) {
            std::ranges::sort(list);
            add_encounters(tracks, {later, earlier}, list, encounters);
        }
    }
    return encounters;
}

/// How the middle line of a stretch lies over another track.
struct Passage {
    std::optional<double> gap;  ///< In height, where it is nearest to the other's. None if it is never over that.
    Vec2 position;
    double least_side = HUGE_VAL;  ///< How near that is.
    double alignment = 1;          ///< Of the two surfaces there.
    bool stays_within = false;
    bool only_continues = true;  ///< It goes straight on from the other's end.
    std::array<double, 2> overruns{};
};

double step_for(const Track& one, const Track& other) {
    return std::max(0.02, std::min(one.half_width, other.half_width) / 2);
}

Passage passage_of(const Track& own, Range range, const Track& other, Range within) {
    const std::vector<double> places = own.places_in(range, step_for(own, other));
    Passage passage{.stays_within = places.back() - places.front() >= own.length - edge_slack};
    double& least_side = passage.least_side;
    std::optional<std::pair<double, double>> before;
    for (const double along : places) {
        const Crosscut cut = own.at(along);
        const std::optional<Bearing> bearing = other.nearest(cut.centre.xy(), edge_slack, within);
        if (!bearing || bearing->clearance() > edge_slack) {
            passage.stays_within = false;
            before.reset();
            continue;
        }
        const Vec3 heading = normalized(own.at(along + 0.01).centre - own.at(along - 0.01).centre);
        const double sine = std::abs(cross(normalized(heading.xy()), normalized(bearing->heading.xy())));
        const bool is_end = !own.closed && (along == 0 || along == own.length);
        const bool is_at_their_end =
            !other.closed && std::min(bearing->along, other.length - bearing->along) <= edge_slack;
        const Crosscut theirs = other.at(bearing->along);
        const double turn =
            cross(normalized((cut.left - cut.right).xy()), normalized((theirs.left - theirs.right).xy()));
        passage.only_continues = passage.only_continues && is_end && is_at_their_end && std::abs(turn) < 0.01;
        if (is_end && !is_at_their_end)
            passage.overruns[along == 0 ? 0 : 1] = std::abs(bearing->side) / std::max(sine, 0.5);

        std::pair now{bearing->side, cut.centre.z - bearing->z};
        if (const auto last = std::exchange(before, now); last && last->first * now.first < 0)
            now = {0, lerp(last->second, now.second, last->first / (last->first - now.first))};
        const double side = std::abs(now.first);
        if (side < least_side - 0.01 || (side < least_side + 0.01 && std::abs(now.second) < passage.gap)) {
            passage.gap = std::abs(now.second);
            passage.position = cut.centre.xy();
            passage.alignment = dot(bearing->normal, normalized(cross(heading, cut.left - cut.centre)));
        }
        least_side = std::min(least_side, side);
    }
    return passage;
}

/// The stretches of the later of which some part is over the earlier.
std::vector<Junction> overlaps_in(const Encounter& encounter, const Track& later, const Track& earlier) {
    const double step = step_for(later, earlier);
    std::vector<Junction> overlaps;
    bool was_over = false;
    for (const double along : later.places_in(encounter.on_later, step)) {
        const Crosscut cut = later.at(along);
        const auto points = static_cast<int>(std::min(2 * std::ceil(later.half_width / step / 2), 64.0));
        bool is_over = false;
        for (int point = 0; point <= points; ++point) {
            const Vec3 place = lerp(cut.left, cut.right, static_cast<double>(point) / points);
            const std::optional<Bearing> bearing = earlier.nearest(place.xy(), edge_slack, encounter.on_earlier);
            if (!bearing || bearing->clearance() > edge_slack) continue;
            if (!std::exchange(is_over, true) && !was_over)
                overlaps.push_back({{encounter.later, encounter.earlier, {along - step}, encounter.on_earlier}});
            overlaps.back().on_later.to = along + step;
            overlaps.back().step = std::max(overlaps.back().step, std::abs(place.z - bearing->z));
        }
        was_over = is_over;
    }
    return overlaps;
}

/// A stretch at which two roads may meet.
struct Overlap {
    Junction junction;
    Passage own, theirs;  ///< Of the later over the earlier, and the other way round.
};

std::vector<Overlap> measured_overlaps(const Encounter& encounter, const Track& later, const Track& earlier) {
    std::vector<Overlap> overlaps;
    for (const Junction& each : overlaps_in(encounter, later, earlier)) {
        overlaps.push_back({each, passage_of(later, each.on_later, earlier, each.on_earlier),
                            passage_of(earlier, each.on_earlier, later, each.on_later)});
    }
    return overlaps;
}

/// Adds its junction, or returns false if they do not meet there.
bool settle(const Overlap& overlap, double highest_gap, std::vector<Track>& tracks, std::vector<Junction>& junctions) {
    auto [junction, own, theirs] = overlap;
    Track& later = tracks[junction.later];
    Track& earlier = tracks[junction.earlier];
    // A side road that is drawn first may end on the later, or stop short of its middle.
    const Passage& passage = own.gap && (own.gap <= highest_gap || own.least_side <= theirs.least_side) ? own : theirs;
    if (!passage.gap || passage.gap > highest_gap || own.stays_within || theirs.stays_within || passage.only_continues)
        return false;
    junction.position = passage.position;
    junction.reach = std::max(2 * later.half_width, run_for_rise * junction.step);
    junction.is_too_steep = passage.alignment < least_alignment ||
                            junction.step > highest_step * 2 * std::max(later.half_width, earlier.half_width);
    for (std::size_t end = 0; end < 2; ++end) {
        later.overruns[end] = std::max(later.overruns[end], own.overruns[end]);
        earlier.overruns[end] = std::max(earlier.overruns[end], theirs.overruns[end]);
    }
    junctions.push_back(junction);
    return true;
}

/// Two roads that each meet a third in one place meet each other too, though they may be further apart in height.
void add_by_way_of_a_third(std::span<const Overlap> missed, std::vector<Track>& tracks,
                           std::vector<Junction>& junctions) {
    std::multimap<std::uint32_t, std::pair<Range, std::uint32_t>> meetings;
    for (const Junction& each : missed.empty() ? std::span<const Junction>{} : junctions) {
        meetings.emplace(each.later, std::pair(each.on_later, each.earlier));
        meetings.emplace(each.earlier, std::pair(each.on_earlier, each.later));
    }
    const auto partners_of = [&](std::uint32_t track, Range range) {
        std::set<std::uint32_t> partners;
        for (auto [meeting, end] = meetings.equal_range(track); meeting != end; ++meeting) {
            if (tracks[track].overlap(meeting->second.first, range)) partners.insert(meeting->second.second);
        }
        return partners;
    };
    for (const Overlap& overlap : missed) {
        const Junction& each = overlap.junction;
        const std::set<std::uint32_t> theirs = partners_of(each.earlier, each.on_earlier);
        if (std::ranges::any_of(partners_of(each.later, each.on_later),
                                [&](std::uint32_t third) { return theirs.contains(third); }))
            settle(overlap, 3 * highest_meeting, tracks, junctions);
    }
}

}  // namespace

Junctions find_junctions(std::vector<Track>& tracks) {
    const std::vector<Encounter> encounters = encounters_of(tracks);
    std::vector<std::vector<Overlap>> overlaps(encounters.size());
    parallel_ranges(encounters.size(), 64, [&](std::size_t first, std::size_t end) {
        for (std::size_t index = first; index < end; ++index) {
            const Encounter& each = encounters[index];
            overlaps[index] = measured_overlaps(each, tracks[each.later], tracks[each.earlier]);
        }
    });
    Junctions junctions;
    std::vector<Overlap> missed;
    for (std::size_t index = 0; index < encounters.size(); ++index) {
        if (encounters[index].later == encounters[index].earlier) junctions.loops.push_back(encounters[index]);
        for (const Overlap& overlap : overlaps[index]) {
            if (!settle(overlap, highest_meeting, tracks, junctions.all)) missed.push_back(overlap);
        }
    }
    add_by_way_of_a_third(missed, tracks, junctions.all);
    return junctions;
}

}  // namespace splinebake::road
