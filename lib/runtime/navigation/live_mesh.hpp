#pragma once

#include "gates.hpp"
#include "mesh.hpp"

namespace splinebake::runtime::navigation {

/// The mesh of a space, which follows its doors. When one moves, only the triangles round it are made anew.
class LiveMesh {
public:
    /// The space must outlive it. Throws LoopsCross.
    LiveMesh(const Space& space, const Bounds& frame);

    /// Changes nothing if there is nothing to do. Throws LoopsCross, and does so ever after.
    const Mesh& updated(bool needs_shortcuts);

private:
    void follow_doors();
    void move_edges();
    void mend_gates();
    bool is_disturbed(Index h) const;

    const Space& space_;
    std::unique_ptr<Triangulation> triangulation_;  ///< Kept only if there are doors.
    GateFinder gates_;
    Mesh mesh_;
    std::uint64_t version_ = 0;  ///< Of the doors.
    bool is_broken_ = false;

    std::vector<bool> is_shut_;
    /// For each of the doors' changing edges, its two vertices while it is in the triangulation.
    std::vector<std::array<Index, 2>> ends_;
    std::vector<Bounds> moved_;  ///< The boxes of the doors that have just moved.
    std::vector<Index> vertices_, pending_;
    std::vector<std::uint64_t> seen_;
};

}  // namespace splinebake::runtime::navigation
