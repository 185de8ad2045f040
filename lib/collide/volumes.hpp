#pragma once

#include <map>

#include "enclosure/footprints.hpp"
#include "shape/shaper.hpp"
#include "shape/sweeping.hpp"

namespace splinebake {

/// A collider with a flat top and bottom. It is kept flat, and extruded only as it is read.
struct Prism {
    Sheet sheet;  ///< Always a region.
    Heights span;
    std::vector<Triangle> faces;  ///< All triangles once it is extruded, in the order of its surfaces; or none.
    std::vector<Sheet> pieces;    ///< Convex pieces that tile it and are stored in its place, or none.
};

/// The space that a collider or a trigger takes.
using Volume = std::variant<Prism, Solid>;

Grid grid_of(const Volume& volume);
Box box_of(const Volume& volume);
/// 0 unless it is stored as convex pieces.
inline std::size_t piece_count(const Volume& volume) {
    return std::visit([](const auto& own) { return own.pieces.size(); }, volume);
}
TriangleMesh mesh_of(const Volume& volume);
/// How thick an item's solid is.
double depth_of(const Item& item);
/// Null for a Solid whose footprint no check has needed.
const Sheet* known_footprint(const Volume& volume);

/// That of a mould's item, which may be empty. If a sweep bends too tightly, it says where. Throws TooComplex.
Volume volume_of(Shaper& shaper, PieceLimit pieces, std::optional<Vec3>& tight_bend);

/// The lines that an arena's collider follows, in the mould's space.
std::vector<CentreLine> centres_of(const Mould& mould);

/// The volumes of a level, before any are united.
struct Solids {
    enum class Kind {
        none,
        wall,  ///< It counts in the play area and the 2D queries.
        floor,
        body,
        trigger
    };

    struct Use {
        std::uint32_t volume = 0;
        Kind kind = Kind::none;
        bool is_left_out = false;  ///< It, or some of it, is at another height than the arena.

        bool is_wall() const { return kind == Kind::wall; }
        bool is_static() const { return kind == Kind::wall || kind == Kind::floor; }
        bool is_collider() const { return is_static() || kind == Kind::body; }
    };

    /// `by_mould` has one for each.
    Solids(const Layout& layout, std::vector<Volume> by_mould);
    Solids() = default;

    std::vector<Volume> volumes;  ///< Those of the moulds, and then any others.
    std::vector<Use> uses;        ///< For each part.

    const Volume& of_part(std::size_t part) const { return volumes[uses[part].volume]; }
    /// The finest grid that holds all static colliders in their places.
    Grid grid(const Layout& layout) const;
    /// Of some parts, with nothing said of each but its rings. Throws TooComplex.
    Footprints footprints(const Layout& layout, std::span<const std::uint32_t> parts, Grid grid) const;

    /// Adds the footprint of a part in its place, if that is known.
    void add_footprint(const Layout& layout, std::size_t part, Grid grid, Rings& rings) const;
};

}  // namespace splinebake
