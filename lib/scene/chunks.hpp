#pragma once

#include <set>

#include "scene/baked_level.hpp"
#include "scene/scene.hpp"

namespace splinebake::scene {

/// Gathers what is seen into one primitive for each material in each square of the plan. What is too long for a square,
/// and a material that is little used among many, take larger squares: they would cost draw calls and save little.
class Chunks {
public:
    /// Its side, and its place in sides.
    using Square = std::array<double, 3>;
    struct Key {
        int holder = no_group;  ///< The group that it stays in.
        Square square;
        int material = 0;

        friend auto operator<=>(const Key&, const Key&) = default;
    };

    /// New meshes are kept in `scene`.
    Chunks(const BakedLevel& baked, Scene& scene);

    /// The group within which a part can be merged. None if a game may have to find, move or hide the part itself.
    std::optional<int> holder_of(const Part& part) const;
    /// Takes a part's primitives. `to_holder` leads from their space to that of the holder's node.
    void add(const Part& part, int holder, std::vector<Primitive> primitives, const Transform& to_holder);
    std::map<Key, Primitive> merge();

private:
    struct Entry {
        const Part* part;
        int holder;
        Primitive primitive;
        Transform to_holder;
    };

    std::set<std::pair<int, int>> rare_materials() const;
    void add_piece(const Entry& entry, const Geometry& piece, double side, std::map<Key, Primitive>& merged);

    const Plan& plan_;
    double size_;
    Vec2 corner_;  ///< Of the first square, at the level's top left.
    Scene& scene_;
    std::vector<Entry> entries_;
    std::vector<bool> is_kept_whole_;  ///< For each group.
};

}  // namespace splinebake::scene
