#include "terrain/bare.hpp"

#include <algorithm>
#include <utility>

namespace splinebake {
namespace {

/// Apart and in order, with no gap under `least` between them or at an end.
std::vector<Shares> closed_up(std::vector<Shares> parts, double least) {
    std::ranges::sort(parts, {}, &Shares::from);
    std::vector<Shares> merged;
    for (const Shares part : parts) {
        if (!merged.empty() && part.from < merged.back().to + least) {
            merged.back().to = std::max(merged.back().to, part.to);
        } else {
            merged.push_back({part.from < least ? 0 : part.from, part.to});
        }
    }
    if (!merged.empty() && merged.back().to > 1 - least) merged.back().to = 1;
    return merged;
}

}  // namespace

BaredContour with_bare_parts(const Contour& contour, std::span<const SkinStretch> stretches, const FindBare& find,
                             double width) {
    BaredContour bared;
    for (const SkinStretch& stretch : stretches) {
        for (std::size_t done = 0, edge = stretch.first; done < stretch.count; ++done, edge = contour.next(edge)) {
            const Vec2 from = contour.points[edge].place;
            const Vec2 to = contour.points[contour.next(edge)].place;
            const auto add = [&](Shares part, bool is_bare) {
                if (part.to <= part.from) return;
                const int skin_edge = is_bare ? no_skin_edge : stretch.edge;
                if (bared.stretches.empty() || bared.stretches.back().edge != skin_edge)
                    bared.stretches.push_back({bared.is_bare.size(), 0, skin_edge});
                ++bared.stretches.back().count;
                bared.is_bare.push_back(is_bare);
                bared.contour.points.push_back({lerp(from, to, part.from), contour.points[edge].source});
                bared.contour.directions.push_back(contour.directions[edge]);
                bared.contour.lengths.push_back(contour.lengths[edge] * (part.to - part.from));
            };
            double reached = 0;
            for (const Shares part : closed_up(find(from, to), width / 4 / contour.lengths[edge])) {
                add({std::exchange(reached, part.to), part.from}, false);
                add(part, true);
            }
            add({reached, 1}, false);
        }
    }
    if (bared.stretches.size() > 1 && bared.stretches.back().edge == bared.stretches[0].edge) {
        bared.stretches.back().count += bared.stretches[0].count;
        bared.stretches.erase(bared.stretches.begin());
    }
    return bared;
}

}  // namespace splinebake
