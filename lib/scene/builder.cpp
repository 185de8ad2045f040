#include "scene/builder.hpp"

#include <fmt/format.h>

#include <set>

#include "scene/animations.hpp"
#include "scene/chunks.hpp"
#include "scene/draft.hpp"
#include "scene/extras.hpp"
#include "text/strings.hpp"

namespace splinebake {
namespace {

using scene::Node;
using scene::Primitive;

class SceneBuilder {
public:
    explicit SceneBuilder(const BakedLevel& baked)
        : baked_(baked),
          plan_(baked.plan),
          engine_(profile_of(baked.engine)),
          draft_{.group_names = NodeNames(baked.engine), .plan = &baked.plan},
          line_names_(baked.engine),
          marker_names_(baked.engine),
          route_names_(baked.engine),
          animation_names_(baked.engine),
          group_nodes_(plan_.groups.size(), Node::none),
          look_meshes_(baked.layout.moulds.size(), Node::none),
          volume_meshes_(baked.collision.solids.volumes.size(), Node::none),
          body_anchors_(plan_.bodies.size()) {}

    scene::Draft run() {
        scene_.nodes.reserve(2 * baked_.layout.parts.size() + plan_.groups.size() + plan_.markers.size());
        list_dynamic_parts();
        const Collision& collision = baked_.collision;
        std::vector<const Union*> led_unions(baked_.layout.parts.size());
        for (const Union& united : collision.unions)
            led_unions[united.parts[0]] = collision.are_joined ? &united : nullptr;
        for (std::size_t part = 0; part < led_unions.size(); ++part) {
            const std::string stem = add_part(part);
            if (led_unions[part] != nullptr) add_union(*led_unions[part], engine_.pairs_by_name ? "" : stem);
        }
        for (const Union& united : collision.are_joined ? std::span<const Union>{} : collision.unions)
            add_union(united, {});
        for (const Marker& marker : plan_.markers) add_marker(marker);
        for (const Route& route : plan_.routes) add_route(route);
        add_merged_render();
        if (baked_.navmesh && !baked_.navmesh->surface.sheet.empty()) add_navmesh(*baked_.navmesh);
        scene_.engine = baked_.engine;
        scene_.plane = plan_.plane;
        scene_.textures = plan_.textures;
        scene_.extras = level_extras(baked_);
        scene_.file = plan_.file;
        return std::move(draft_);
    }

private:
    /// Where a node is, in the level's space.
    struct Place {
        Transform frame;
        double z = 0;
        std::optional<Rigid> lean;  ///< What then moves it.
    };

    /// A node that others hang under.
    struct Anchor {
        int node = Node::none;
        Place place;
    };

    /// That of a group, or else moved to the pivot of a body.
    Place place_of(int group, const Body* body = nullptr) const {
        Place place{plan_.groups.placement(group).rigid(), plan_.groups.z(group)};
        if (body != nullptr) std::tie(place.frame.origin, place.z) = std::pair(body->pivot.xy(), body->pivot.z);
        return place;
    }

    int last_node() const { return static_cast<int>(scene_.nodes.size() - 1); }

    Node& add_node(const std::string& stem, NodeKind kind, std::string_view label, std::string extras,
                   const Anchor& parent, const Place& place) {
        Node& node = scene_.nodes.emplace_back(Node{NodeNames::node_name(stem, kind), kind, parent.node});
        if (place.frame != parent.place.frame) node.frame = parent.place.frame.inverse() * place.frame;
        node.z = place.z - parent.place.z;
        if (place.lean)
            node.lean = std::make_shared<const Rigid>(Rigid::of(parent.place.frame, parent.place.z).inverse() *
                                                      *place.lean * Rigid::of(place.frame, place.z));
        node.label = label;
        node.extras = std::move(extras);
        return node;
    }

    /// Sets the latest node on a body's route, if there is one.
    void animate(const Body* body, const Anchor& parent, const std::string& stem) {
        if (body == nullptr || !body->route) return;
        scene::Animation& animation = scene_.animations.emplace_back(
            keys_along(plan_.routes[*body->route], *body, parent.place.frame, parent.place.z));
        // Godot loops an animation whose name ends like this.
        animation.name = animation_names_.stem_for(stem) + "_loop";
        animation.node = last_node();
    }

    /// The node of a group, or that at the pivot of a line. `body` is its own, or else that of `group`, which holds it.
    Anchor add_holder(const std::string& stem, const std::string& animation, std::string_view label,
                      const std::function<std::string(double mass)>& extras, int body, int group, int space) {
        const Body* own = plan_.own_body(body, group);
        // An engine would move a dynamic body twice if it hung under another.
        while (own != nullptr && own->type == BodyType::dynamic && plan_.groups.body(group) != no_body)
            group = plan_.groups[group].parent;
        const Anchor parent = group_node(group);
        const Place place = place_of(space, own);
        std::shared_ptr<const Bulk> bulk;
        if (own != nullptr && own->type == BodyType::dynamic)
            bulk = std::make_shared<const Bulk>(bulk_of(baked_, dynamic_parts_[body], place.frame, place.z));
        Node& node = add_node(stem, NodeKind::group, label, extras(bulk ? bulk->mass : 0), parent, place);
        node.body = own;
        node.bulk = std::move(bulk);
        const Anchor anchor{last_node(), place};
        if (own == nullptr) return anchor;
        body_anchors_[body] = anchor;
        animate(own, parent, animation);
        return anchor;
    }

    /// Made on first use, so that a group with nothing in it leaves no node.
    Anchor group_node(int index) {
        if (index == no_group) return {};
        const Group& group = plan_.groups[index];
        if (group_nodes_[index] == Node::none) {
            const std::string stem = draft_.group_names.stem_for(group.name);
            group_nodes_[index] =
                add_holder(
                    stem, stem, group.name, [&](double mass) { return group_extras(plan_, group, mass); }, group.body,
                    group.parent, index)
                    .node;
        }
        return {group_nodes_[index], place_of(index, plan_.own_body(group.body, group.parent))};
    }

    void list_dynamic_parts() {
        for (std::size_t part = 0; part < baked_.layout.parts.size(); ++part) {
            const int body = baked_.layout.parts[part].body;
            if (plan_.body_type(body) == BodyType::dynamic && baked_.collision.is_stored[part] &&
                baked_.use_of(part).is_collider())
                dynamic_parts_[body].push_back(part);
        }
    }

    void add_marker(const Marker& marker) {
        const std::string stem = marker_names_.stem_for(marker.name);
        const Anchor parent = group_node(marker.group);
        Place place{place_of(marker.group).frame, marker.z};
        if (const Transform turn = Transform::rotation(marker.rotation);
            length(turn.x_axis - place.frame.x_axis) > 1e-9)
            place.frame = turn;
        place.frame.origin = marker.position;
        place.lean = plan_.groups.lean(marker.group);
        if (const std::optional<Rigid> own = marker.scattered ? marker.scattered->lean : std::nullopt)
            place.lean = place.lean.value_or(Rigid{}) * Rigid::of(place.frame, place.z).carrying(*own);
        add_node(stem, NodeKind::marker, marker.name, marker_extras(plan_, marker), parent, place);
        animate(plan_.own_body(marker.body, marker.group), parent, stem);
    }

    /// Its points are in the level's space, so it hangs under nothing.
    void add_route(const Route& route) {
        add_node(route_names_.stem_for(route.name), NodeKind::route, route.name, route_extras(plan_, route), {}, {});
    }

    /// The node that a part's own nodes hang under: its group's, or a new one at its pivot.
    Anchor add_anchor(const Part& part, const std::string& stem) {
        const Body* body = plan_.own_body(part.body, part.group);
        if (body == nullptr) return group_node(part.group);
        const Item& item = baked_.layout.item_of(part);
        return add_holder(
            draft_.group_names.stem_for(stem + (body->is_pickup ? "_pickup" : "_body")), stem, item.name,
            [&](double mass) { return pivot_extras(plan_, item, part.body, mass); }, part.body, part.group, part.group);
    }

    /// An image gives way to a line of the same name, whose nodes a game looks for.
    std::string stem_of(const Item& item) {
        if (!item.is_image) return line_names_.stem_for(item.name);
        if (names_of_lines_.empty()) {
            for (const Item& other : plan_.items) names_of_lines_.insert(other.is_image ? "" : lowered(other.name));
        }
        return line_names_.stem_for(names_of_lines_.contains(lowered(item.name)) ? item.name + "_image" : item.name);
    }

    /// Returns the stem of its nodes' names, if it has any.
    std::string add_part(std::size_t index) {
        const Part& part = baked_.layout.parts[index];
        const Mould& mould = baked_.layout.moulds[part.mould];
        const Item& item = *part.item;
        const Look& look = baked_.stack.looks[part.mould];
        const Stack::Shift& shift = baked_.stack.shifts[index];
        const bool is_solid = baked_.collision.is_stored[index];
        if (look.empty() && !is_solid) return {};
        std::string stem = stem_of(item);
        const bool is_shared = mould.uses > 1 && !engine_.pairs_by_name;
        const std::optional<Rigid> lean = plan_.groups.lean(part.group);
        const std::optional<int> chunk_holder =
            engine_.pairs_by_name && is_solid ? std::nullopt : chunks_.holder_of(part);
        if (chunk_holder) {
            const Place space = place_of(*chunk_holder);
            chunks_.add(part, *chunk_holder,
                        primitives_of(part, shift.layer, plan_.groups.z(part.group) + shift.z - space.z),
                        space.frame.inverse() * Transform::translation(shift.nudge) * part.to_level);
            if (!is_solid) return stem;
        }

        const Anchor anchor = add_anchor(part, stem);
        const double z_scale = depth_scale_of(baked_.layout, part);
        Place place{place_of(part.group).frame, plan_.groups.z(part.group) + mould.origin.z * z_scale, lean};
        if (mould.origin != Vec3{}) place.frame.origin = part.to_level.origin;
        const bool is_seen = !chunk_holder && !look.empty();
        if (is_seen) {
            Place nudged = place;
            nudged.frame.origin = place.frame.origin + shift.nudge;
            nudged.z += shift.z;
            Node& node = add_node(stem, NodeKind::render, item.name, part_extras(baked_, index, NodeKind::render),
                                  anchor, nudged);
            // Instances lie in different layers, so the lift of a shared mesh goes on its node.
            int& mesh = look_meshes_[part.mould];
            if (mesh == Node::none || !is_shared)
                mesh = add_mesh(node.name, primitives_of(part, is_shared ? 0 : shift.layer, 0));
            node.mesh = mesh;
            node.scale = part.scale;
            node.z_scale = z_scale;
            if (is_shared && node.lean)
                node.lean = std::make_shared<const Rigid>(
                    *node.lean * Rigid{.origin = {0, 0, shift.layer * baked_.stack.layer_height}});
            if (is_shared) node.z += shift.layer * baked_.stack.layer_height;
        }
        if (!is_solid) return stem;
        const Solids::Use& use = baked_.use_of(index);
        if (!is_shared) volume_meshes_[use.volume] = Node::none;
        if (use.is_static()) place.lean.reset();
        // Only a body's own children are its shapes to an importer.
        const Anchor& holder = use.is_collider() && part.body != no_body ? body_anchors_[part.body] : anchor;
        add_solid({.stem = stem,
                   .volume = &baked_.collision.solids.of_part(index),
                   .is_seen = is_seen,
                   .is_in_body = part.body != no_body,
                   .extras = [&baked = baked_, index](NodeKind kind) { return part_extras(baked, index, kind); }},
                  {.kind = use.is_collider() ? NodeKind::collider : NodeKind::trigger,
                   .scale = part.scale,
                   .z_scale = use.is_static() ? 1 : z_scale,
                   .physics = physics_of(item.properties),
                   .label = item.name},
                  holder, place, volume_meshes_[use.volume]);
        return stem;
    }

    /// The innermost group that holds all of a union, and leaves its points as they are.
    int group_round(const Union& united) const {
        int common = baked_.layout.parts[united.parts[0]].group;
        for (const std::uint32_t part : united.parts)
            common = plan_.groups.common(common, baked_.layout.parts[part].group);
        if (const Group* instance = plan_.groups.enclosing_instance(common)) common = instance->parent;
        while (plan_.groups.placement(common) != Transform{}) common = plan_.groups[common].parent;
        return common;
    }

    void add_union(const Union& united, const std::string& stem) {
        if (box_of(united.volume).empty()) return;
        const std::string_view name = name_of(baked_, united);
        int mesh = Node::none;
        add_solid({.stem = stem.empty() ? line_names_.stem_for(name) : stem,
                   .volume = &united.volume,
                   .extras = [&baked = baked_, &united](NodeKind kind) { return union_extras(baked, united, kind); }},
                  {.kind = NodeKind::collider, .physics = physics_of(properties_of(baked_, united)), .label = name},
                  group_node(baked_.collision.are_joined ? group_round(united) : no_group), {}, mesh);
    }

    /// Adds a node like `model` for each piece. Their meshes lie in a row from `first_mesh`, and are made if that is
    /// none.
    void add_solid(scene::Draft::Pieces solid, const Node& model, const Anchor& anchor, const Place& place,
                   int& first_mesh) {
        const std::size_t pieces = piece_count(*solid.volume);
        solid.first = static_cast<int>(scene_.nodes.size());
        solid.count = std::max(1, static_cast<int>(pieces));
        const bool has_meshes = first_mesh != Node::none;
        if (!has_meshes) first_mesh = static_cast<int>(scene_.meshes.size());
        for (int piece = 0; piece < solid.count; ++piece) {
            const std::string stem =
                pieces <= 1 ? solid.stem : line_names_.stem_for(fmt::format("{}_piece{}", solid.stem, piece));
            Node& node = add_node(stem, model.kind, model.label, solid.extras(model.kind), anchor, place);
            node.mesh = first_mesh + piece;
            node.scale = model.scale;
            node.z_scale = model.z_scale;
            node.is_convex = pieces > 0;
            node.physics = model.physics;
            if (has_meshes) continue;
            const Geometry geometry =
                scene::geometry_of(*solid.volume, pieces > 0 ? std::optional<std::size_t>(piece) : std::nullopt);
            add_mesh(node.name, {{{geometry}, draft_.material_index(invisible)}});
        }
        if (engine_.adapt != nullptr) draft_.solids.push_back(std::move(solid));
    }

    void add_merged_render() {
        for (auto& [key, primitive] : chunks_.merge()) {
            const Anchor holder = group_node(key.holder);
            Node& node = add_node(line_names_.stem_for("ribbons"), NodeKind::render, "ribbons",
                                  plain_extras(NodeKind::render, "ribbons"), holder, holder.place);
            node.mesh = add_mesh(node.name, {std::move(primitive)});
        }
    }

    void add_navmesh(const Navmesh& navmesh) {
        Node& node = add_node(line_names_.stem_for("navigation"), NodeKind::navmesh, "navigation",
                              navmesh_extras(navmesh), {}, {});
        const Geometry geometry = navmesh.on_floors.triangles.empty()
                                      ? Geometry::seen(navmesh.surface, navmesh.z, navmesh.z)
                                      : StoredMesh(navmesh.on_floors);
        node.mesh = add_mesh(node.name, {{{geometry}, draft_.material_index(invisible)}});
    }

    std::vector<Primitive> primitives_of(const Part& part, int layer, double z) {
        std::vector<Primitive> primitives;
        for (const Visual& visual : baked_.stack.looks[part.mould]) {
            const int material = draft_.material_index(visual.material);
            auto primitive = std::ranges::find(primitives, material, &Primitive::material);
            if (primitive == primitives.end())
                primitive = primitives.insert(primitive, {{},
                                                          material,
                                                          part.item->look[0].figure.fineness.tolerance /
                                                              baked_.layout.moulds[part.mould].frame.magnification});
            primitive->pieces.push_back(visual.geometry(z, (layer + visual.layer) * baked_.stack.layer_height));
        }
        return primitives;
    }

    int add_mesh(const std::string& name, std::vector<Primitive> primitives) {
        scene_.meshes.push_back({line_names_.mesh_name(name), std::move(primitives)});
        return static_cast<int>(scene_.meshes.size() - 1);
    }

    const BakedLevel& baked_;
    const Plan& plan_;
    const EngineProfile& engine_;
    scene::Draft draft_;
    scene::Scene& scene_ = draft_.scene;
    NodeNames line_names_, marker_names_, route_names_, animation_names_;
    std::vector<int> group_nodes_, look_meshes_, volume_meshes_;
    std::vector<Anchor> body_anchors_;
    std::map<int, std::vector<std::size_t>> dynamic_parts_;  ///< The solid ones, by body.
    std::set<std::string> names_of_lines_;
    scene::Chunks chunks_{baked_, scene_};
};

}  // namespace

scene::Scene make_scene(const BakedLevel& baked) {
    scene::Draft draft = SceneBuilder(baked).run();
    if (const auto adapt = profile_of(baked.engine).adapt) adapt(draft);
    return std::move(draft.scene);
}

}  // namespace splinebake
