#include "road/mouth.hpp"

#include <set>

namespace splinebake::road {
namespace {

/// Metres. An end that is so near an edge lies on it.
constexpr double mouth_slack = 0.003;
/// Metres: how closely a seam follows its rises, and finds its ends.
constexpr double seam_tolerance = 0.0001;
constexpr double shortest_seam_piece = 0.004;

class MouthFinder {
public:
    MouthFinder(const Junction& junction, std::span<const Track> tracks, const Facets& own)
        : junction_(junction), later_(tracks[junction.later]), earlier_(tracks[junction.earlier]), own_(own) {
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
            if (!add_polygons(facet)) return;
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
        const Facet* facet = std::ranges::any_of(windows_, holds) ? own_.top_at(place.xy(), mouth_slack) : nullptr;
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
            add_piece(lerp(start, end, step / steps), lerp(start, end, (step + 1) / steps));
    }

    void add_piece(Vec3 from, Vec3 to) {
        const Vec3 middle = lerp(from, to, 0.5);
        const std::array facets{facet_at(from), facet_at(middle), facet_at(to)};
        const auto known = std::ranges::find_if(facets, [](const Facet* facet) { return facet != nullptr; });
        if (known == facets.end()) return;
        const auto rise_at = [&](Vec3 place, std::size_t which) {
            const double rise = place.z - (facets[which] != nullptr ? facets[which] : *known)->z_at(place.xy());
            return with_z(place.xy(), std::abs(rise) < seam_tolerance ? 0 : rise);
        };
        const std::array ends{rise_at(from, 0), rise_at(to, 2)};
        const bool is_straight = std::ranges::count(facets, nullptr) == 0 &&
                                 std::abs(rise_at(middle, 1).z - (ends[0].z + ends[1].z) / 2) <= seam_tolerance;
        if (!is_straight && length(to - from) > shortest_seam_piece) {
            add_piece(from, middle);
            return add_piece(middle, to);
        }
        std::vector<std::array<Vec3, 2>>& pieces = mouth_.seam.pieces;
        if (!pieces.empty() && pieces.back()[1] == ends[0] &&
            length(cross(normalized(ends[1] - pieces.back()[0]), ends[0] - pieces.back()[0])) < seam_tolerance / 10) {
            pieces.back()[1] = ends[1];
        } else if (ends[0].xy() != ends[1].xy()) {
            pieces.push_back(ends);
        }
    }

    const Junction& junction_;
    const Track& later_;
    const Track& earlier_;
    const Facets& own_;
    std::vector<Box> windows_;
    Box whole_;
    Mouth mouth_;
};

}  // namespace

Mouth mouth_of(const Junction& junction, std::span<const Track> tracks, const Facets& own, const Facets& theirs) {
    return MouthFinder(junction, tracks, own).run(theirs);
}

}  // namespace splinebake::road
