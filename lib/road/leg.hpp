#pragma once

#include "collide/volumes.hpp"
#include "look/visual.hpp"
#include "mesh/facets.hpp"
#include "road/easing.hpp"
#include "road/track.hpp"

namespace splinebake::road {

/// A line's look and its solid may differ in width, so each is fitted to its like.
enum Aspect : std::size_t { seen, solid };

/// The meshes of a part.
struct Remade {
    std::uint32_t part = 0;
    Look look;
    Volume volume;
};

/// A stretch of a road or of a rider that does not pass over itself, so that it can be cut and eased by its plan alone.
struct Leg : Remade {
    const Track* track = nullptr;  ///< Null if it is all of its part.
    Range range;
    std::array<Easing, 2> easings;  ///< For each aspect.

    bool has(const Track& other, Range stretch) const {
        return track == nullptr || (track == &other && other.overlap(range, stretch));
    }
    /// What moves the things on it.
    const Easing& easing() const { return easings[look.empty() ? solid : seen]; }
};

/// Makes legs and changes them, for one level.
class Paver {
public:
    /// The looks and the volumes are those of the moulds. Solids have convex pieces as `pieces_of` says.
    Paver(const Plan& plan, const Layout& layout, std::span<const Look> looks, std::span<const Volume> volumes,
          std::function<PieceLimit(const Item&)> pieces_of)
        : plan_(plan), layout_(layout), looks_(looks), volumes_(volumes), pieces_of_(std::move(pieces_of)) {}

    const Item& item_of(std::uint32_t part) const { return layout_.item_of(layout_.parts[part]); }

    Leg whole(std::uint32_t part) const;
    /// Some stretches of a part, as a sweep.
    Leg swept(std::uint32_t part, Spans spans, bool has_caps) const;

    /// In the level's space.
    Facets tops_of(const Leg& leg, Aspect aspect) const;
    /// Cuts out what is within some convex polygons, which are in the level's space.
    void trim(Leg& leg, Aspect aspect, std::span<const std::vector<Vec3>> polygons) const;
    void ease(Leg& leg, Aspect aspect, const Easing& easing) const;
    /// All legs of one part as one.
    Remade joined(std::vector<Leg> legs) const;

private:
    Solid as_solid(const Leg& leg) const;

    const Plan& plan_;
    const Layout& layout_;
    std::span<const Look> looks_;
    std::span<const Volume> volumes_;
    std::function<PieceLimit(const Item&)> pieces_of_;
};

}  // namespace splinebake::road
