#include "live_layers.hpp"

#include <fmt/ranges.h>

#include "output/json_text.hpp"
#include "output/report.hpp"

namespace splinebake::editor {
namespace {

class Packer {
public:
    void add_rings(const char* layer, const Rings& rings, Grid grid, const Transform& to_level, Finish finish = {}) {
        if (rings.empty()) return;
        std::vector<std::size_t> sizes;
        for (std::size_t ring = 0; ring < rings.size(); ++ring) sizes.push_back(rings[ring].size());
        for (const GridPoint point : rings.points) add_point(to_level.point(grid.metres(point)));
        add_shape(layer, sizes, finish);
    }

    void add_samples(const std::vector<Polyline>& lines) {
        std::vector<std::size_t> sizes;
        for (const Polyline& line : lines) {
            sizes.push_back(line.samples.size());
            for (const Sample& sample : line.samples) add_point(sample.position);
        }
        add_shape("samples", sizes, {});
    }

    /// `members` are the other members of the JSON object.
    std::string finish(const std::string& members) const {
        const auto count = static_cast<std::uint32_t>(coordinates_.size());
        std::string bytes(reinterpret_cast<const char*>(coordinates_.data()), count * sizeof(float));
        bytes += fmt::format(R"({{"shapes":[{}],{}}})", fmt::join(shapes_, ","), members);
        return bytes.append(reinterpret_cast<const char*>(&count), sizeof count);
    }

private:
    void add_point(Vec2 point) {
        coordinates_.push_back(static_cast<float>(point.x));
        coordinates_.push_back(static_cast<float>(point.y));
    }

    void add_shape(const char* layer, const std::vector<std::size_t>& sizes, Finish finish) {
        const Color color = finish.color;
        shapes_.push_back(fmt::format(
            R"({{"layer":"{}","color":"#{:02x}{:02x}{:02x}{:02x}",{}"rings":[{}]}})", layer, color.red, color.green,
            color.blue, color.alpha, finish.texture != no_texture ? R"("textured":true,)" : "", fmt::join(sizes, ",")));
    }

    std::vector<float> coordinates_;
    std::vector<std::string> shapes_;
};

std::string marker_json(const Marker& marker) {
    return fmt::format(R"({{"name":{},"position":{},"radius":{}}})", json_string(marker.name),
                       json_point(marker.position), marker.radius);
}

}  // namespace

std::string live_layers(const BakedLevel& baked, std::string_view revision) {
    Packer packer;
    for (const Part& part : baked.parts) {
        const Shape& shape = baked.shape_of(part);
        for (const Paint& paint : shape.paints) {
            const Sheet& sheet = paint.surface.sheet;
            packer.add_rings("ribbons", sheet.outline, sheet.grid, part.to_level, paint.finish);
        }
        if (!baked.has_solid(part)) continue;
        packer.add_rings(baked.is_collider(part) ? "colliders" : "triggers", shape.solid.outline, shape.solid.grid,
                         part.to_level);
    }
    for (const PlacedLine& placed : baked.level.placed) {
        const Line& line = baked.level.lines[placed.line];
        packer.add_samples(centre_lines(line, baked.level.placement(placed.group) * line.transform));
    }
    if (baked.play_area) packer.add_rings("play", baked.play_area->loops(), baked.play_area->grid, {});
    return packer.finish(fmt::format(R"("revision":"{}","area":{},"markers":{},"diagnostics":{})", revision,
                                     baked.play_area ? baked.play_area->area : 0.0,
                                     json_array(baked.level.markers, marker_json),
                                     json_array(baked.diagnostics, diagnostic_json)));
}

}  // namespace splinebake::editor
