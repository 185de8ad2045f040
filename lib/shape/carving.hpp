#pragma once

#include "plan/plan.hpp"
#include "polygon/clip_region.hpp"

namespace splinebake {

/// What a cut-out removes, as a region in the metres of its level or prefab.
using Hollow = ClipRegion;

/// The edge of a fill once cut-outs are taken from it, in the item's own space. The stroke and the skin follow this.
/// Its heights are only a guide: those of the meshes come from the shape as it was drawn.
struct Rim {
    Path path;
    Path strokes;       ///< Stroked and not filled: caps, and what ran through the inside of the fill.
    Path filled_holes;  ///< The holes that an island was drawn with, which are solid as those of cut-outs are not.
};

/// A stretch of one subpath, as shares of its length. On a closed one, `to` may be past 1.
struct Span {
    std::size_t subpath = 0;
    double from = 0, to = 1;
};

/// Which stretches of a sweep are made, and where it gets further ribs so that it can be bent.
struct Spans {
    std::vector<Span> made, pliant;
    double rib_spacing = 0;  ///< Metres.
};

/// All that cuts an item.
struct Cuts {
    std::shared_ptr<const Clip> clip;  ///< Its own, less the cut-outs unless they have made a rim.
    std::shared_ptr<const Rim> rim;
    std::shared_ptr<const Spans> spans;

    bool leave_nothing() const { return rim && rim->path.empty(); }
};

// These throw TooComplex.

std::unique_ptr<Hollow> hollow_of(const Cutout& cutout);

/// Whether a cut-out takes anything from what is seen or solid of an item.
bool takes_from(const Hollow& hollow, const Item& item);

/// `magnification` is the most that the item is scaled by.
Cuts cuts_of(const Item& item, std::span<const Hollow* const> hollows, double magnification);

}  // namespace splinebake
