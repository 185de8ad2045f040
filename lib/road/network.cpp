#include "road/network.hpp"

#include "geometry/disjoint_sets.hpp"
#include "plan/blame.hpp"
#include "road/mouth.hpp"
#include "threads/parallel.hpp"

namespace splinebake::road {
namespace {

/// Metres. A lesser step needs no further ribs.
constexpr double least_step = 0.0002;

Range zone_of(const Junction& junction) { return junction.on_later.grown(junction.reach); }

class Fitter {
public:
    Fitter(std::span<const Track> tracks, const Junctions& junctions, const Paver& paver)
        : tracks_(tracks), paver_(paver) {
        for (const Junction& junction : junctions.all) {
            const Track& later = tracks[junction.later];
            const Track& earlier = tracks[junction.earlier];
            if (!junction.is_too_steep) roads_[later.part].junctions.push_back(&junction);
            roads_[later.part].partners.push_back(&earlier);
            roads_[earlier.part].partners.push_back(&later);
        }
        for (const Track& track : tracks) {
            if (const auto road = roads_.find(track.part); road != roads_.end()) road->second.tracks.push_back(&track);
        }
        for (const Encounter& loop : junctions.loops) loops_[loop.later].push_back(&loop);
    }

    std::map<std::uint32_t, Road> run() {
        // Networks that share no road are fitted side by side.
        DisjointSets sets(roads_.empty() ? 0 : roads_.rbegin()->first + 1);
        for (auto& [part, road] : roads_) {
            std::ranges::sort(road.partners);
            road.partners.erase(std::unique(road.partners.begin(), road.partners.end()), road.partners.end());
            for (const Track* partner : road.partners) sets.join(part, partner->part);
        }
        std::map<std::uint32_t, std::vector<std::uint32_t>> by_first;
        for (const auto& entry : roads_) by_first[sets.find(entry.first)].push_back(entry.first);
        const std::vector<std::pair<std::uint32_t, std::vector<std::uint32_t>>> networks(by_first.begin(),
                                                                                         by_first.end());
        parallel_for(networks.size(), networks.size() > 4 ? ThreadAllowance::threads() : 1, [&](std::size_t index) {
            KnownTops tops;
            for (const std::uint32_t part : networks[index].second)
                blaming(paver_.item_of(part), [&] { fit(part, tops); });
        });
        return std::move(roads_);
    }

private:
    using KnownTops = std::map<std::pair<const Leg*, Aspect>, Facets>;

    void fit(std::uint32_t part, KnownTops& tops) {
        Road& road = roads_.at(part);
        add_legs(part, road);
        for (Leg& leg : road.legs) {
            for (const Aspect aspect : {seen, solid}) fit(road, leg, aspect, tops);
        }
    }
    std::vector<const Junction*> junctions_on(const Road& road, const Track& track) const {
        std::vector<const Junction*> own;
        std::ranges::copy_if(road.junctions, std::back_inserter(own),
                             [&](const Junction* each) { return &tracks_[each->later] == &track; });
        return own;
    }

    /// Places that part the two passes of each loop that is near a junction. They keep as far from junctions as they
    /// can.
    std::vector<double> breaks_of(const Track& track, std::span<const Junction* const> junctions) {
        std::vector<double> breaks;
        const auto add_within = [&](Range between) {
            if (between.to < between.from && track.closed) between.to += track.length;
            if (between.to < between.from || std::ranges::any_of(breaks, [&](double along) {
                    return track.overlap(between, {along, along});
                }))
                return;
            const auto is_free = [&](double along) {
                return std::ranges::none_of(junctions, [&](const Junction* each) {
                    return track.overlap(zone_of(*each), {along, along});
                });
            };
            const double middle = (between.from + between.to) / 2;
            const double best =
                std::ranges::min(track.places_in(between, (between.to - between.from) / 32 + 1e-9), {},
                                 [&](double along) { return std::pair(!is_free(along), std::abs(along - middle)); });
            breaks.push_back(best < track.length ? best : best - track.length);
        };
        for (const Encounter* loop : loops_[&track - tracks_.data()]) {
            const auto is_near = [&](const Junction* each) {
                return track.overlap(zone_of(*each), loop->on_later) || track.overlap(zone_of(*each), loop->on_earlier);
            };
            if (std::ranges::none_of(junctions, is_near)) continue;
            const auto wrapped = [&](double along) { return along > track.length ? along - track.length : along; };
            add_within({wrapped(loop->on_earlier.to), loop->on_later.from});
            if (track.closed) add_within({wrapped(loop->on_later.to), loop->on_earlier.from});
        }
        std::ranges::sort(breaks);
        return breaks;
    }

    void add_legs(std::uint32_t part, Road& road) {
        const Item& item = paver_.item_of(part);
        const bool is_bent =
            std::ranges::any_of(road.junctions, [](const Junction* each) { return each->step > least_step; });
        std::vector<std::pair<const Track*, Range>> stretches;
        for (const Track* track : road.tracks) {
            std::vector<double> ends = breaks_of(*track, junctions_on(road, *track));
            if (!track->closed || ends.empty()) ends.insert(ends.begin(), 0);
            ends.push_back(ends[0] + track->length);
            for (std::size_t end = 1; end < ends.size(); ++end)
                stretches.emplace_back(track, Range{ends[end - 1], ends[end]});
        }
        // A flat stroke is one region already, wherever it meets itself.
        const bool is_swept = item.solid && item.solid->figure.swept;
        if (!is_bent && (!is_swept || stretches.size() == 1 || road.junctions.empty()))
            return road.legs.push_back(paver_.whole(part));
        road.is_changed = true;
        for (const auto& [track, range] : stretches) {
            Spans spans{
                {{track->subpath, range.from / track->length, range.to / track->length}}, {}, track->half_width};
            for (const Junction* junction : junctions_on(road, *track)) {
                const Range zone = zone_of(*junction).grown(track->half_width);
                for (int lap = track->closed ? -1 : 0; lap <= (track->closed ? 1 : 0) && junction->step > least_step;
                     ++lap)
                    add_pliant({track->subpath, std::max(0.0, zone.from / track->length + lap),
                                std::min(1.0, zone.to / track->length + lap)},
                               spans);
            }
            Leg& leg =
                road.legs.emplace_back(paver_.swept(part, std::move(spans), stretches.size() == road.tracks.size()));
            leg.track = track;
            leg.range = range;
        }
    }

    static void add_pliant(Span span, Spans& spans) {
        if (span.from >= span.to) return;
        std::erase_if(spans.pliant, [&](const Span& other) {
            if (other.to < span.from || span.to < other.from) return false;
            span = {span.subpath, std::min(span.from, other.from), std::max(span.to, other.to)};
            return true;
        });
        spans.pliant.push_back(span);
    }

    const Facets& tops_of(const Leg& leg, Aspect aspect, KnownTops& tops) const {
        const auto [known, is_new] = tops.try_emplace({&leg, aspect});
        if (is_new) known->second = paver_.tops_of(leg, aspect);
        return known->second;
    }

    /// The ends of a leg stay where they are, since something may go on from them.
    void spare_ends(const Road& road, const Leg& leg, const Junction& junction, Seam& seam) const {
        const Track& track = tracks_[junction.later];
        const Range range = leg.track != nullptr ? leg.range : Range{0, track.length};
        for (const double end : {range.from, range.to}) {
            const auto holds_it = [&](const Junction* each) {
                return each->later == junction.later && track.overlap(each->on_later, {end, end});
            };
            if ((track.closed && range.to - range.from >= track.length) ||
                !track.overlap(zone_of(junction).grown(junction.reach), {end, end}) ||
                std::ranges::any_of(road.junctions, holds_it))
                continue;
            const Crosscut cut = track.at(end);
            for (const auto& [from, to] : seam.pieces) {
                for (const Vec3 point : {from, to}) {
                    const double distance =
                        length(nearest_on_segment(point.xy(), cut.left.xy(), cut.right.xy()) - point.xy());
                    seam.reach = std::min(seam.reach, std::max({distance, 3 * junction.step, 0.01}));
                }
            }
        }
    }

    void fit(Road& road, Leg& leg, Aspect aspect, KnownTops& tops) {
        std::vector<std::vector<Vec3>> polygons;
        std::vector<Seam> seams;
        for (const Junction* junction : road.junctions) {
            const Track& earlier = tracks_[junction->earlier];
            if (!leg.has(tracks_[junction->later], junction->on_later)) continue;
            Seam seam{{}, junction->reach};
            for (const Leg& other : roads_.at(earlier.part).legs) {
                if (&other == &leg || !other.has(earlier, junction->on_earlier)) continue;
                Mouth mouth = mouth_of(*junction, tracks_, tops_of(leg, aspect, tops), tops_of(other, aspect, tops),
                                       paver_.item_of(leg.part).fineness.tolerance);
                std::ranges::move(mouth.polygons, std::back_inserter(polygons));
                seam.pieces.insert(seam.pieces.end(), mouth.seam.pieces.begin(), mouth.seam.pieces.end());
            }
            spare_ends(road, leg, *junction, seam);
            seams.push_back(std::move(seam));
        }
        if (polygons.empty()) return;
        road.is_changed = true;
        paver_.trim(leg, aspect, polygons);
        paver_.ease(leg, aspect, leg.easings[aspect] = Easing(std::move(seams)));
        tops.erase({&leg, aspect});
    }

    std::span<const Track> tracks_;
    const Paver& paver_;
    std::map<std::uint32_t, Road> roads_;
    std::vector<std::vector<const Encounter*>> loops_{tracks_.size()};  ///< For each track.
};

}  // namespace

std::map<std::uint32_t, Road> fit_roads(std::span<const Track> tracks, const Junctions& junctions, const Paver& paver) {
    return Fitter(tracks, junctions, paver).run();
}

}  // namespace splinebake::road
