#pragma once

#include <map>

#include "mesh/triangle_mesh.hpp"
#include "splinebake/world.hpp"

namespace splinebake {

/// Gathers the routes and the wall lines of a baked file from its nodes. `extras` are JSON. Throws InputError.
class BakedObjects {
public:
    explicit BakedObjects(const std::string& file) : file_(file) {}

    void add_render(std::string_view name) { has_line_named_merged_ = has_line_named_merged_ || name == "merged"; }
    void add_route(const std::string& extras);
    /// The mesh is in the level's axes, and the footprint is its silhouette in the level's space.
    void add_collider(int node, const std::string& extras, const TriangleMesh& mesh, const Transform& to_level,
                      const Rings& footprint, Grid grid);
    /// If a united collider does not say what it was made of, no wall gets a line.
    void move_into(runtime::WorldData& data);

private:
    const std::string& file_;
    std::vector<runtime::Route> routes_;
    std::multimap<double, runtime::WallLine> lines_;  ///< By their place in the painting order.
    bool has_merged_wall_ = false, has_line_named_merged_ = false;
};

}  // namespace splinebake
