#include "query/baked_file.hpp"

#include <utility>

#include "enclosure/bridges.hpp"
#include "enclosure/snap.hpp"
#include "gltf/file.hpp"
#include "output/world_data.hpp"
#include "query/baked_objects.hpp"

namespace splinebake {
namespace {

/// Null if there is no such member.
const tinygltf::Value& member(const tinygltf::Value& object, const char* key) {
    static const tinygltf::Value null;
    return object.Has(key) ? object.Get(key) : null;
}

std::string text_of(const tinygltf::Value& value) { return value.IsString() ? value.Get<std::string>() : ""; }

class BakedFile {
public:
    /// `objects`, if given, gets the routes and lines that play_area() comes across.
    BakedFile(const std::string& bytes, std::string name, BakedObjects* objects = nullptr)
        : name_(std::move(name)), objects_(objects), file_(bytes, objects != nullptr) {}

    PlayArea play_area(const BakeOptions& options) {
        const tinygltf::Value& facts = member(gltf::item_at(file_->scenes, 0).extras, "splinebake");
        const tinygltf::Value& step = member(facts, "grid");
        if (!step.IsNumber() || !(step.GetNumberAsDouble() > 0 && step.GetNumberAsDouble() < 1))
            fail("the file has no colliders baked by splinebake");
        is_flat_ = text_of(member(facts, "plane")) == "xz";
        footprints_.grid = Grid::reaching(step.GetNumberAsDouble() * grid_limit / 3);
        footprints_.must_be_enclosed = options.require_enclosed;
        visit_nodes();
        // Files that do not say so give it away by a wall with no collider, or by merged ribbons that may be walls.
        if (text_of(member(facts, "colliders")) == "none" ||
            (may_have_walls_ && !has_colliders_ && !member(facts, "colliders").IsString()))
            fail("the file was baked with --colliders none");
        add_partial_walls(member(facts, "partialWalls"));

        // A file whose play area was derived has its gaps bridged, and a point in each region that was in play.
        const tinygltf::Value& seeds = member(facts, "playArea");
        const bool was_derived = member(facts, "regions").IsNumber();
        if (was_derived && options.spawns.empty()) spawns_.clear();
        for (std::size_t i = 0; i + 1 < seeds.ArrayLen() && options.spawns.empty(); i += 2) {
            add_spawn({seeds.Get(static_cast<int>(i)).GetNumberAsDouble(),
                       seeds.Get(static_cast<int>(i + 1)).GetNumberAsDouble()});
        }
        for (const Vec2 spawn : options.spawns) add_spawn(spawn);
        std::optional<WallUnion> united(footprints_);

        if (!was_derived || options.snap) {
            const auto add = [&](const Bridges& bridges) {
                for (const auto& [wall, patches] : bridges) add_wall(patches);
                united.emplace(footprints_);
            };
            bridge_gaps(
                options.snap.value_or(default_snap), spawns_, [&] { return std::tie(footprints_, *united); }, add);
        }
        if (was_derived && spawns_.empty())
            return {footprints_.grid, united->faces.region(), std::vector<bool>(united->faces.region().size())};
        return Enclosure(footprints_, united->faces, spawns_).play_area();
    }

private:
    [[noreturn]] void fail(const std::string& fault) const {
        throw InputError({name_}, "format", {fault, "bake the level again"});
    }

    void add_spawn(Vec2 position) { spawns_.push_back({.type = "spawn", .position = position}); }

    /// The level's x and y, of glTF's three axes.
    Vec2 in_plane(double x, double y, double z) const { return {x, is_flat_ ? -z : y}; }

    Transform transform_of(const tinygltf::Node& node) const {
        if (!node.matrix.empty()) fail("another program has rewritten the file's nodes");
        Transform transform;
        if (const auto& q = node.rotation; q.size() == 4) {
            const double sine = is_flat_ ? q[1] : q[2];
            transform.x_axis = {1 - 2 * sine * sine, 2 * sine * q[3]};
            transform.y_axis = turned_left(transform.x_axis);
        }
        if (const auto& t = node.translation; t.size() == 3) transform.origin = in_plane(t[0], t[1], t[2]);
        if (const auto& s = node.scale; s.size() == 3)
            transform = transform * Transform::scaling(s[0], is_flat_ ? s[2] : s[1]);
        return transform;
    }

    void visit_nodes() {
        using Holders = std::shared_ptr<const BakedObjects::Holders>;
        std::vector<std::tuple<int, Transform, Holders>> pending;
        const Holders none = std::make_shared<BakedObjects::Holders>();
        for (const int root : file_->scenes[0].nodes) pending.emplace_back(root, Transform{}, none);
        for (std::size_t at = 0; at < pending.size(); ++at) {
            if (pending.size() > file_->nodes.size()) fail("the file's nodes are no tree");
            auto [index, parent_to_level, holders] = pending[at];
            const tinygltf::Node& node = gltf::item_at(file_->nodes, index);
            const Transform to_level = parent_to_level * transform_of(node);
            const tinygltf::Value& facts = member(node.extras, "splinebake");
            const std::string role = text_of(member(facts, "role"));
            const std::string kind = text_of(member(facts, "kind"));
            may_have_walls_ = may_have_walls_ || role == "wall" || role == "arena" || role == "island" ||
                              (kind == "render" && role.empty());
            if (text_of(member(facts, "type")) == "spawn") add_spawn(to_level.origin);
            has_colliders_ = has_colliders_ || kind == "collider";
            if (kind == "collider" && node.mesh >= 0) add_collider(index, to_level);
            if (objects_ != nullptr && node.mesh >= 0) add_thing(index, to_level, *holders);
            if (objects_ != nullptr && kind == "group")
                holders =
                    std::make_shared<BakedObjects::Holders>(objects_->add_group(node.extras_json_string, *holders));
            if (objects_ != nullptr && kind == "route") objects_->add_route(node.extras_json_string);
            if (objects_ != nullptr && kind == "render") objects_->add_render(text_of(member(facts, "name")));
            for (const int child : node.children) pending.emplace_back(child, to_level, holders);
        }
    }

    /// The loops that count of colliders which are partly at another height than the arena.
    void add_partial_walls(const tinygltf::Value& loops) {
        Rings rings;
        for (int loop = 0; loop < static_cast<int>(loops.ArrayLen()); ++loop) {
            for (int index = 0; index < static_cast<int>(loops.Get(loop).ArrayLen()); ++index) {
                const tinygltf::Value& point = loops.Get(loop).Get(index);
                if (point.ArrayLen() != 2) fail("a wall's point is not [x, y]");
                rings.add(footprints_.grid.snap({point.Get(0).GetNumberAsDouble(), point.Get(1).GetNumberAsDouble()}));
            }
            rings.close_ring();
        }
        add_wall(rings);
    }

    void add_wall(const Rings& rings) {
        const auto first_ring = static_cast<std::uint32_t>(footprints_.rings.size());
        footprints_.rings.append(rings);
        refuse_many_points(footprints_.rings.points.size());
        footprints_.walls.push_back(
            {.first_ring = first_ring, .end_ring = static_cast<std::uint32_t>(footprints_.rings.size())});
    }

    void add_collider(int index, const Transform& to_level) {
        const tinygltf::Node& node = gltf::item_at(file_->nodes, index);
        const tinygltf::Value& facts = member(node.extras, "splinebake");
        const bool is_in_plan = !member(facts, "inPlan").IsBool();
        // Some of the lines of a united collider may count, though it does not as a whole.
        if (!is_in_plan && (objects_ == nullptr || !facts.Has("surfaces"))) return;
        for (const tinygltf::Primitive& primitive : gltf::item_at(file_->meshes, node.mesh).primitives) {
            const TriangleMesh mesh = mesh_of(primitive, to_level);
            Rings rings;
            if (is_in_plan) {
                const Sheet footprint = silhouette_of(mesh);
                add_moved(footprint.outline, footprint.grid, to_level, footprints_.grid, rings);
                add_wall(rings);
            }
            if (objects_ != nullptr)
                objects_->add_collider(index, node.extras_json_string, mesh, to_level, rings, footprints_.grid);
        }
    }

    /// If the node is a part of a door or of a zone.
    void add_thing(int index, const Transform& to_level, const BakedObjects::Holders& holders) {
        const tinygltf::Node& node = gltf::item_at(file_->nodes, index);
        const tinygltf::Value& facts = member(node.extras, "splinebake");
        const std::string kind = text_of(member(facts, "kind")), role = text_of(member(facts, "role"));
        const bool is_door = kind == "collider" && holders.door >= 0 && !(is_flat_ && role == "floor");
        if (!is_door && (kind != "trigger" || role != "trigger" || holders.is_in_body)) return;
        // For Unreal, a trigger's pieces follow a mesh of its whole shape.
        if (!is_door && node.name.starts_with("UCX_")) return;
        for (const tinygltf::Primitive& primitive : gltf::item_at(file_->meshes, node.mesh).primitives) {
            Sheet silhouette = silhouette_of(mesh_of(primitive, to_level));
            if (is_door)
                objects_->add_door_part(holders, std::move(silhouette), to_level);
            else
                objects_->add_zone_part(index, is_further_piece(index), node.extras_json_string, holders,
                                        std::move(silhouette), to_level);
        }
    }

    /// Whether the node is a convex piece of the same thing as the one before it.
    bool is_further_piece(int index) const {
        const tinygltf::Node& node = gltf::item_at(file_->nodes, index);
        return index > 0 && node.name.find("_piece") != std::string::npos &&
               node.name.find("_piece0") == std::string::npos &&
               file_->nodes[index - 1].extras_json_string == node.extras_json_string;
    }

    /// In the level's axes, and the node's own space.
    TriangleMesh mesh_of(const tinygltf::Primitive& primitive, const Transform& to_level) const {
        const auto attribute = primitive.attributes.find("POSITION");
        TriangleMesh mesh{file_.vectors<3>(attribute == primitive.attributes.end() ? -1 : attribute->second)};
        for (Float3& position : mesh.positions) {
            const Vec2 place = in_plane(position[0], position[1], position[2]);
            if (!(length(to_level.point(place)) < 10 * max_coordinate && length(place) < 10 * max_coordinate))
                fail("a collider lies out of range");
            position = {static_cast<float>(place.x), static_cast<float>(place.y), position[is_flat_ ? 1 : 2]};
        }
        const std::vector<std::uint32_t> indices = file_.indices(primitive.indices, mesh.positions.size());
        for (std::size_t i = 0; i + 2 < indices.size(); i += 3)
            mesh.triangles.push_back({indices[i], indices[i + 1], indices[i + 2]});
        return mesh;
    }

    std::string name_;
    BakedObjects* objects_;
    gltf::File file_;
    bool is_flat_ = false;
    bool may_have_walls_ = false, has_colliders_ = false;
    Footprints footprints_;
    std::vector<Marker> spawns_;
};

template <class Read>
auto read_baked(const std::string& name, Read read) {
    try {
        return read();
    } catch (const InputError&) {
        throw;
    } catch (const TooComplex& error) {
        throw InputError({name}, "limit", error.message());
    } catch (const Refusal& error) {
        throw InputError({name}, "format", {"this " + error.message().cause, "bake the level again"});
    }
}

}  // namespace

PlayArea play_area_of_baked_file(const std::string& bytes, const std::string& name, const BakeOptions& options) {
    return read_baked(name, [&] { return BakedFile(bytes, name).play_area(options); });
}

runtime::WorldData world_of_baked_file(const std::string& bytes, const std::string& name, const BakeOptions& options) {
    return read_baked(name, [&] {
        BakedObjects objects(name);
        Outline outline = make_outline(BakedFile(bytes, name, &objects).play_area(options));
        runtime::WorldData data = world_data(std::move(outline), objects.things());
        objects.move_into(data);
        return data;
    });
}

}  // namespace splinebake
