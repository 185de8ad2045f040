#include "live_layers.hpp"

#include <fmt/ranges.h>

#include <map>

#include "bake/options.hpp"
#include "enclosure/navmesh.hpp"
#include "output/report.hpp"
#include "polygon/convex.hpp"
#include "text/json_writer.hpp"

namespace splinebake::editor {
namespace {

/// The material's own swatch knows nothing of an image's pixels.
Color plan_color(const Material& material, std::span<const Color> swatches) {
    const Color color = material.color;
    if (material.texture == no_texture) return color;
    const Color mean = swatches[material.texture];
    const auto tinted = [](int own, int tint) { return static_cast<std::uint8_t>(own * tint / 255); };
    return {tinted(mean.red, color.red), tinted(mean.green, color.green), tinted(mean.blue, color.blue), color.alpha};
}

/// The body that a shape moves with.
struct Carrier {
    int number = no_body;  ///< As in the glTF that is played.
    const Body* body = nullptr;
};

/// One for each node. The scene may lack hidden bodies, and so number the others differently.
std::vector<Carrier> carriers_of(const scene::Scene& scene, const Plan& whole) {
    using Key = std::tuple<std::string_view, double, double>;
    const auto key_of = [](const Body& body) { return Key{body.name, body.pivot.x, body.pivot.y}; };
    std::map<Key, int> numbers;
    for (const Body& body : whole.bodies) numbers.emplace(key_of(body), static_cast<int>(&body - whole.bodies.data()));
    std::vector<Carrier> carriers;
    for (const scene::Node& node : scene.nodes) {
        const auto own = node.body != nullptr ? numbers.find(key_of(*node.body)) : numbers.end();
        const Carrier inherited = node.parent == scene::Node::none ? Carrier{} : carriers[node.parent];
        carriers.push_back(own != numbers.end() ? Carrier{own->second, node.body} : inherited);
    }
    return carriers;
}

class Packer {
public:
    void add_rings(const char* layer, const Rings& rings, Grid grid, const Transform& to_level, Color color,
                   Carrier carrier = {}) {
        if (rings.empty()) return;
        std::vector<std::size_t> sizes;
        for (std::size_t ring = 0; ring < rings.size(); ++ring) sizes.push_back(rings[ring].size());
        for (const GridPoint point : rings.points) add_point(to_level.point(grid.metres(point)));
        add_shape(layer, sizes, color, carrier);
    }

    void add_samples(const char* layer, const std::vector<Polyline>& lines) {
        std::vector<std::size_t> sizes;
        for (const Polyline& line : lines) {
            sizes.push_back(line.samples.size());
            for (const Sample& sample : line.samples) add_point(sample.position);
        }
        add_shape(layer, sizes, {}, {});
    }

    /// write_more(json) writes the other members of the JSON object.
    template <class More>
    std::string finish(More write_more) {
        const auto count = static_cast<std::uint32_t>(coordinates_.size());
        std::string bytes(reinterpret_cast<const char*>(coordinates_.data()), count * sizeof(float));
        bytes += json_object_of([&](JsonWriter& json) {
            json.key("shapes").array([&] { json.raw(shapes_.take()); });
            write_more(json);
        });
        return bytes.append(reinterpret_cast<const char*>(&count), sizeof count);
    }

private:
    void add_point(Vec2 point) {
        coordinates_.push_back(static_cast<float>(point.x));
        coordinates_.push_back(static_cast<float>(point.y));
    }

    void add_shape(const char* layer, const std::vector<std::size_t>& sizes, Color color, Carrier carrier) {
        shapes_.object([&] {
            shapes_.member("layer", layer);
            shapes_.member("color",
                           fmt::format("#{:02x}{:02x}{:02x}{:02x}", color.red, color.green, color.blue, color.alpha));
            shapes_.member("rings", sizes);
            if (carrier.body == nullptr) return;
            shapes_.member("body", carrier.number);
            if (carrier.body->type == BodyType::door) shapes_.member("door", carrier.body->name);
        });
    }

    std::vector<float> coordinates_;
    JsonWriter shapes_;
};

}  // namespace

std::string live_layers(const BakedLevel& baked, const BakedLevel& shown, const scene::Scene& scene,
                        std::span<const Color> swatches, std::string_view revision) {
    Packer packer;
    const std::vector<Carrier> carriers = carriers_of(scene, baked.plan);
    using Layer = std::pair<NodeKind, const char*>;
    for (const Layer& layer : {Layer{NodeKind::render, "ribbons"}, Layer{NodeKind::collider, "colliders"},
                               Layer{NodeKind::trigger, "triggers"}}) {
        for_each_footprint(scene, layer.first, [&](const scene::Footprint& shape) {
            packer.add_rings(layer.second, shape.sheet.outline, shape.sheet.grid, shape.to_level,
                             plan_color(shape.material, swatches), carriers[&shape.node - scene.nodes.data()]);
        });
    }
    const Plan& plan = shown.plan;
    const auto add_centres = [&](const char* layer, const Placement& placed, const Path& path) {
        const Item& item = plan.items[placed.item];
        packer.add_samples(
            layer, centre_lines(path, plan.groups.placement(placed.group) * item.course.transform, item.fineness));
    };
    for (const Part& part : shown.layout.parts)
        add_centres("samples", plan.placed[part.placed], shown.layout.moulds[part.mould].path());
    for (const Placement& placed : plan.placed) {
        const Item& item = plan.items[placed.item];
        if (item.role == Role::route && item.is_visible) add_centres("routes", placed, item.course.path);
    }
    if (baked.play_area) packer.add_rings("play", baked.play_area->loops(), baked.play_area->grid, {}, {});
    return packer.finish([&](JsonWriter& json) {
        json.member("revision", revision);
        json.member("area", baked.play_area ? baked.play_area->area : 0.0);
        json.member("plane", baked.plan.plane == Plane::xz ? "xz" : "xy");
        json.member("hasArena", baked.plan.has(Role::arena));
        json.member("hasFloor", baked.plan.has(Role::floor));
        json.member("hidesSome", &shown != &baked);
        json.key("doors").array([&] {
            for (const Body& body : baked.plan.bodies) {
                if (body.type == BodyType::door) json.value(body.name);
            }
        });
        json.key("markers").array_of(plan.markers, [&](const Marker& marker) {
            json.object([&] {
                json.member("name", marker.name);
                json.member("position", marker.position);
                json.member("radius", marker.radius);
                if (marker.scattered) json.member("isScattered", true);
            });
        });
        write_diagnostics(baked.diagnostics, json.key("diagnostics"));
    });
}

std::string navmesh_layer(const PlayArea& play_area, double radius) {
    const Sheet sheet = make_navmesh(play_area, radius);
    Packer packer;
    const Rings cells = convex_cells(sheet.outline.points, sheet.triangles.list(), BakeOptions{}.max_convex_vertices);
    packer.add_rings("navmesh", cells, sheet.grid, {}, {});
    return packer.finish([](JsonWriter&) {});
}

}  // namespace splinebake::editor
