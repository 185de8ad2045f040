#include "road/mouth.hpp"

#include <map>
#include <set>

namespace splinebake::road {
namespace {

/// Metres. An end that is so near an edge lies on it.
constexpr double mouth_slack = 0.003;
/// How much further a seam may stray in plan than in its rise.
constexpr double plan_leeway = 10;
constexpr double shortest_seam_piece = 0.004;

/// Adds as few pieces as keep within the tolerance of some points in a row.
void add_simplified(std::span<const Vec3> chain, double tolerance, Seam& seam) {
    const auto stretched = [](Vec3 point) { return with_z(point.xy(), point.z * plan_leeway); };
    const Vec3 way = stretched(chain.back() - chain.front());
    const auto stray = [&](Vec3 point) {
        const Vec3 away = stretched(point - chain.front());
        return length(away - way * (way == Vec3{} ? 0 : std::clamp(dot(away, way) / dot(way, way), 0.0, 1.0)));
    };
    const auto worst = static_cast<std::size_t>(std::ranges::max_element(chain, {}, stray) - chain.begin());
    if (worst > 0 && worst + 1 < chain.size() && stray(chain[worst]) > plan_leeway * tolerance) {
        add_simplified(chain.first(worst + 1), tolerance, seam);
        add_simplified(chain.subspan(worst), tolerance, seam);
    } else if (way.xy() != Vec2{}) {
        seam.pieces.push_back({chain.front(), chain.back()});
    }
}

/// Joins pieces end to end, since each costs time at every place that is eased.
void add_chained(const std::vector<std::array<Vec3, 2>>& pieces, double tolerance, Seam& seam) {
    const auto place_of = [](Vec3 point) { return std::pair(point.x, point.y); };
    std::multimap<std::pair<double, double>, std::size_t> starts;
    std::set<std::pair<double, double>> ends;
    for (std::size_t index = 0; index < pieces.size(); ++index) {
        starts.emplace(place_of(pieces[index][0]), index);
        ends.insert(place_of(pieces[index][1]));
    }
    for (const bool takes_loops : {false, true}) {
        for (const auto& [first, second] : pieces) {
            if (!takes_loops && ends.contains(place_of(first))) continue;
            std::vector<Vec3> chain{first};
            while (const auto next = starts.extract(place_of(chain.back()))) chain.push_back(pieces[next.mapped()][1]);
            if (chain.size() > 1) add_simplified(chain, tolerance, seam);
        }
    }
}

class MouthFinder {
public:
    MouthFinder(const Junction& junction, std::span<const Track> tracks, const Facets* own, double tolerance)
        : junction_(junction),
          later_(tracks[junction.later]),
          earlier_(tracks[junction.earlier]),
          own_(own),
          tolerance_(tolerance / 10) {
        // Boxes, since a cap or a mitre reaches past the crosscuts. Along a fork they are several, to keep close to it.
        const double margin = 1.5 * later_.half_width + 0.05;
        const std::vector<double> places = later_.places_in(junction.on_later, later_.half_width);
        for (std::size_t first = 0; first + 1 < places.size(); first += 8) {
            Box box;
            for (const double along : std::span(places).subspan(first, std::min<std::size_t>(9, places.size() - first)))
                box.add(later_.at(along).centre.xy());
            whole_.add(windows_.emplace_back(box.grown(margin)));
        }
        mouth_.seam.reach = junction.reach;
    }

    Mouth run(const Facets& theirs) {
        std::set<std::array<double, 4>> sides;
        std::vector<const Facet*> facets;
        theirs.for_each_in(whole_, [&](const Facet& facet) {
            if (!add_polygons(facet) || own_ == nullptr) return;
            facets.push_back(&facet);
            for (std::size_t side = 0; side < 3; ++side)
                sides.insert(key_of(facet.corners[side], facet.corners[(side + 1) % 3]));
        });
        for (const Facet* facet : facets) {
            for (std::size_t side = 0; side < 3; ++side) {
                const Vec3 from = facet->corners[side];
                const Vec3 to = facet->corners[(side + 1) % 3];
                if (!sides.contains(key_of(to, from))) add_rim(from, to);
            }
        }
        add_chained(pieces_, tolerance_, mouth_.seam);
        return std::move(mouth_);
    }

private:
    static std::array<double, 4> key_of(Vec3 from, Vec3 to) { return {from.x, from.y, to.x, to.y}; }

    /// False for a facet of another stretch, such as a bridge above.
    bool add_polygons(const Facet& facet) {
        const std::size_t count = mouth_.polygons.size();
        for (const Box& window : windows_) {
            std::vector<Vec3> polygon(facet.corners.begin(), facet.corners.end());
            keep_within(window, polygon);
            if (polygon.size() < 3) continue;
            const Vec3 middle = (polygon[0] + polygon[polygon.size() / 2] + polygon.back()) * (1.0 / 3);
            const std::optional<Bearing> bearing = earlier_.nearest(
                middle.xy(), earlier_.half_width, junction_.on_earlier.grown(3 * later_.half_width + 1));
            if (bearing && std::abs(bearing->z - middle.z) < 0.5 + 0.3 * earlier_.half_width)
                mouth_.polygons.push_back(std::move(polygon));
        }
        return mouth_.polygons.size() > count;
    }

    /// The later's facet at a place on the earlier's rim, or null.
    const Facet* facet_at(Vec3 place) const {
        const auto holds = [&](const Box& window) { return window.overlaps({place.xy(), place.xy()}); };
        const Facet* facet = std::ranges::any_of(windows_, holds) ? own_->top_at(place.xy(), mouth_slack) : nullptr;
        return facet != nullptr && std::abs(facet->z_at(place.xy()) - place.z) <
                                       2 * junction_.step + 0.5 + 0.3 * earlier_.half_width
                   ? facet
                   : nullptr;
    }

    void add_rim(Vec3 from, Vec3 to) {
        std::vector<Vec3> within{from, to};
        keep_within(whole_, within);
        if (within.empty()) return;
        const auto [start, end] = std::ranges::minmax(within, {}, [&](Vec3 point) { return dot(point, to - from); });
        const double steps = std::ceil(length(end - start) / std::max(later_.half_width / 2, 0.02));
        for (int step = 0; step < steps; ++step)
            add_piece(lerp(start, end, step / steps), step + 1 < steps ? lerp(start, end, (step + 1) / steps) : end);
    }

    /// A mere corner of the later may reach over the rim between the places that were tried.
    void add_corners_between(Vec3 from, Vec3 to) {
        Box box;
        for (const Vec3 end : {from, to}) box.add(end.xy());
        bool is_reached = false;
        own_->for_each_in(box, [&](const Facet& facet) {
            std::vector<Vec3> within = is_reached ? std::vector<Vec3>{} : std::vector{from, to};
            facet.clip(within);
            is_reached = is_reached || (!within.empty() && facet_at(within[0]) != nullptr);
        });
        if (!is_reached || length(to - from) <= shortest_seam_piece) return;
        add_piece(from, lerp(from, to, 0.5));
        add_piece(lerp(from, to, 0.5), to);
    }

    void add_piece(Vec3 from, Vec3 to) {
        const Vec3 middle = lerp(from, to, 0.5);
        const std::array facets{facet_at(from), facet_at(middle), facet_at(to)};
        const auto known = std::ranges::find_if(facets, [](const Facet* facet) { return facet != nullptr; });
        if (known == facets.end()) return add_corners_between(from, to);
        const auto rise_at = [&](Vec3 place, std::size_t which) {
            const double rise = place.z - (facets[which] != nullptr ? facets[which] : *known)->z_at(place.xy());
            return with_z(place.xy(), std::abs(rise) < tolerance_ ? 0 : rise);
        };
        const std::array ends{rise_at(from, 0), rise_at(to, 2)};
        const bool is_straight = std::ranges::count(facets, nullptr) == 0 &&
                                 std::abs(rise_at(middle, 1).z - (ends[0].z + ends[1].z) / 2) <= tolerance_;
        if (!is_straight && length(to - from) > shortest_seam_piece) {
            add_piece(from, middle);
            return add_piece(middle, to);
        }
        if (ends[0].xy() != ends[1].xy()) pieces_.push_back(ends);
    }

    const Junction& junction_;
    const Track& later_;
    const Track& earlier_;
    const Facets* own_;
    double tolerance_;  ///< Within which the seam follows its rises.
    std::vector<std::array<Vec3, 2>> pieces_;
    std::vector<Box> windows_;
    Box whole_;
    Mouth mouth_;
};

}  // namespace

Mouth mouth_of(const Junction& junction, std::span<const Track> tracks, const Facets* own, const Facets& theirs,
               double tolerance) {
    return MouthFinder(junction, tracks, own, tolerance).run(theirs);
}

}  // namespace splinebake::road
