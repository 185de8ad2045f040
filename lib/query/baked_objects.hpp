#pragma once

#include <map>

#include "mesh/triangle_mesh.hpp"
#include "output/world_data.hpp"

namespace splinebake {

/// Gathers the routes, wall lines, doors and zones of a baked file from its nodes. `extras` are JSON. Throws
/// InputError.
class BakedObjects {
public:
    explicit BakedObjects(const std::string& file) : file_(file) {}

    /// What the groups round a node make of it.
    struct Holders {
        Properties properties;
        int door = -1;  ///< The one that it is a part of.
        bool is_in_body = false;
    };

    /// Returns the holders of the group's children.
    Holders add_group(const std::string& extras, Holders holders);
    void add_door_part(const Holders& holders, Sheet silhouette, const Transform& to_level);
    /// A further piece belongs to the zone of the nodes just before it.
    void add_zone_part(int node, bool is_further_piece, const std::string& extras, Holders holders, Sheet silhouette,
                       const Transform& to_level);
    WorldThings things() const;

    void add_render(std::string_view name) { has_line_named_merged_ = has_line_named_merged_ || name == "merged"; }
    void add_route(const std::string& extras);
    /// The mesh is in the level's axes, and the footprint is its silhouette in the level's space.
    void add_collider(int node, const std::string& extras, const TriangleMesh& mesh, const Transform& to_level,
                      const Rings& footprint, Grid grid);
    /// If a united collider does not say what it was made of, no wall gets a line.
    void move_into(runtime::WorldData& data);

private:
    struct Thing {
        WorldThing facts;
        std::vector<std::pair<Sheet, Transform>> pieces;
    };

    const std::string& file_;
    std::vector<Thing> doors_;
    std::map<int, Thing> zones_;  ///< By their first nodes.
    std::vector<runtime::Route> routes_;
    std::multimap<double, runtime::WallLine> lines_;  ///< By their place in the painting order.
    bool has_merged_wall_ = false, has_line_named_merged_ = false;
};

}  // namespace splinebake
