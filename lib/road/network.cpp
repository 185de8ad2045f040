#include "road/network.hpp"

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
            are_needed_.insert(earlier.part);
            roads_[later.part].partners.push_back(&earlier);
            roads_[earlier.part].partners.push_back(&later);
        }
        for (const Track& track : tracks) {
            if (const auto road = roads_.find(track.part); road != roads_.end()) road->second.tracks.push_back(&track);
        }
        for (const Encounter& loop : junctions.loops) loops_[loop.later].push_back(&loop);
    }

    std::map<std::uint32_t, Road> run() {
        // A road is fitted to earlier ones only, so all whose earlier ones are done can be fitted side by side.
        std::map<std::uint32_t, std::size_t> turns;
        std::vector<std::vector<std::uint32_t>> waves;
        for (auto& [part, road] : roads_) {
            std::ranges::sort(road.partners);
            road.partners.erase(std::unique(road.partners.begin(), road.partners.end()), road.partners.end());
            std::size_t turn = 0;
            for (const Junction* junction : road.junctions) {
                if (const auto earlier = turns.find(tracks_[junction->earlier].part); earlier != turns.end())
                    turn = std::max(turn, earlier->second + 1);
            }
            waves.resize(std::max(waves.size(), turn + 1));
            waves[turns[part] = turn].push_back(part);
            tops_.try_emplace(part);
        }
        for (const std::vector<std::uint32_t>& wave : waves) fit(wave);
        return std::move(roads_);
    }

private:
    void fit(std::span<const std::uint32_t> wave) {
        std::vector<double> sizes;
        for (const std::uint32_t part : wave)
            sizes.push_back(1 + static_cast<double>(roads_.at(part).junctions.size()));
        parallel_by_size(sizes, 8,
                         [&](std::size_t index) { blaming(paver_.item_of(wave[index]), [&] { fit(wave[index]); }); });
    }

    void fit(std::uint32_t part) {
        Road& road = roads_.at(part);
        add_legs(part, road);
        tops_.at(part).resize(road.legs.size());
        std::array<bool, 2> is_changed{};
        parallel_for(2, road.junctions.empty() ? 1 : ThreadAllowance::threads(), [&](std::size_t aspect) {
            for (Leg& leg : road.legs) is_changed[aspect] = fit(road, leg, Aspect{aspect}) || is_changed[aspect];
            // Later roads share them, and so only read.
            for (const Leg& leg : are_needed_.contains(part) ? road.legs : std::span<Leg>{})
                tops_of(leg, Aspect{aspect});
        });
        road.is_changed = road.is_changed || is_changed[seen] || is_changed[solid];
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

    std::optional<Facets>& known_tops(const Leg& leg, Aspect aspect) {
        return tops_.at(leg.part)[&leg - roads_.at(leg.part).legs.data()][aspect];
    }

    const Facets& tops_of(const Leg& leg, Aspect aspect) {
        std::optional<Facets>& known = known_tops(leg, aspect);
        return known ? *known : known.emplace(paver_.tops_of(leg, aspect));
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

    /// The earlier legs that a leg meets at a junction.
    std::vector<const Leg*> met_by(const Leg& leg, const Junction& junction) const {
        std::vector<const Leg*> others;
        const Track& earlier = tracks_[junction.earlier];
        for (const Leg& other : roads_.at(earlier.part).legs) {
            if (&other != &leg && other.has(earlier, junction.on_earlier)) others.push_back(&other);
        }
        return others;
    }

    /// False if it is left as it was.
    bool fit(const Road& road, Leg& leg, Aspect aspect) {
        std::vector<const Junction*> junctions;
        Box heights;
        for (const Junction* junction : road.junctions) {
            if (!leg.has(tracks_[junction->later], junction->on_later)) continue;
            junctions.push_back(junction);
            for (const Leg* other : met_by(leg, *junction)) heights.add(tops_of(*other, aspect).heights());
        }
        if (heights.empty()) return false;
        const Facets& own = tops_of(leg, aspect);
        heights.add(own.heights());
        const bool is_level = heights.size().x == 0;

        std::vector<std::vector<Vec3>> polygons;
        std::vector<Seam> seams;
        for (const Junction* junction : junctions) {
            Seam seam{{}, junction->reach};
            for (const Leg* other : met_by(leg, *junction)) {
                Mouth mouth = mouth_of(*junction, tracks_, is_level ? nullptr : &own, tops_of(*other, aspect),
                                       paver_.item_of(leg.part).fineness.tolerance);
                std::ranges::move(mouth.polygons, std::back_inserter(polygons));
                seam.pieces.insert(seam.pieces.end(), mouth.seam.pieces.begin(), mouth.seam.pieces.end());
            }
            spare_ends(road, leg, *junction, seam);
            if (!is_level) seams.push_back(std::move(seam));
        }
        if (polygons.empty()) return false;
        paver_.trim(leg, aspect, polygons);
        paver_.ease(leg, aspect, leg.easings[aspect] = Easing(std::move(seams)));
        known_tops(leg, aspect).reset();
        return true;
    }

    std::span<const Track> tracks_;
    const Paver& paver_;
    std::map<std::uint32_t, Road> roads_;
    std::set<std::uint32_t> are_needed_;  ///< The roads that others are fitted to.
    std::map<std::uint32_t, std::vector<std::array<std::optional<Facets>, 2>>> tops_;  ///< For each leg and aspect.
    std::vector<std::vector<const Encounter*>> loops_{tracks_.size()};                 ///< For each track.
};

}  // namespace

std::map<std::uint32_t, Road> fit_roads(std::span<const Track> tracks, const Junctions& junctions, const Paver& paver) {
    return Fitter(tracks, junctions, paver).run();
}

}  // namespace splinebake::road
