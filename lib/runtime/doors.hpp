#pragma once

#include "edge_index.hpp"

namespace splinebake::runtime {

/// Keeps an index showing just the outline of the walls united with the doors that are shut. All their edges are in
/// the index and none cross, so a door that moves only hides some and shows others.
class Doors {
public:
    /// An edge that is not always shown.
    struct Changing {
        EdgeIndex::Id id;
        std::uint32_t door;                 ///< Whose edge it is, or `wall`.
        std::vector<std::uint32_t> covers;  ///< The doors that bury it.
        bool is_shown = true;
    };

    static constexpr std::uint32_t wall = 0xffffffff;

    Doors() = default;
    /// Shuts them all. Throws std::invalid_argument.
    Doors(EdgeIndex& edges, std::size_t count, bool is_free_within);

    std::size_t size() const { return doors_.size(); }
    bool is_shut(std::size_t door) const { return doors_[door].is_shut; }
    const Bounds& box(std::size_t door) const { return doors_[door].box; }
    /// Rises whenever a door moves.
    std::uint64_t version() const { return version_; }
    std::span<const Changing> changing() const { return changing_; }
    /// Those of them that a door has a say in.
    std::span<const std::uint32_t> changed_by(std::size_t door) const { return doors_[door].changes; }

    void set_shut(EdgeIndex& edges, std::size_t door, bool is_shut);

private:
    struct State {
        Bounds box{};
        std::vector<std::uint32_t> changes;
        bool is_shut = true;
    };

    std::uint32_t owner_of(const EdgeIndex& edges, EdgeIndex::Id id) const;
    void add_edge(const EdgeIndex& edges, EdgeIndex::Id id, bool is_free_within);
    void show(EdgeIndex& edges, const State& door);

    std::vector<State> doors_;
    std::vector<Changing> changing_;
    std::uint64_t version_ = 1;
};

}  // namespace splinebake::runtime
