#include "bake/layers.hpp"

namespace splinebake {
namespace {

/// Metres. A 24-bit depth buffer with its near plane at 0.1 m tells this apart from 40 m away.
constexpr double usual_layer_height = 0.001;
/// Metres. Layers get thinner rather than lift a drawing further from its plane.
constexpr double greatest_lift = 0.05;
constexpr double most_cell_visits = 2e7;

/// A coarse raster that remembers the top layer, and its colour, at each place.
class Skyline {
public:
    Skyline(const Box& box, int side) : box_(box), side_(side), cells_(static_cast<std::size_t>(side * side)) {}

    /// Solids in space meet each other flush, so only what is painted on them is lifted above them.
    int lowest_free_layer(const Box& box, scene::Material material, bool is_solid) {
        int layer = 0;
        visit(box, [&](const Cell& cell) {
            const bool is_flush =
                (cell.material == material && material.texture == no_texture) || (is_solid && cell.is_in_space);
            layer = std::max(layer, cell.layer + (is_flush ? 0 : 1));
        });
        return layer;
    }

    void cover(const Box& box, scene::Material material, int layer, bool is_in_space) {
        visit(box, [&](Cell& cell) {
            if (layer >= cell.layer) cell = {layer, material, is_in_space};
        });
    }

private:
    struct Cell {
        int layer = -1;
        scene::Material material;
        bool is_in_space = false;
    };

    int index(double offset, double size) const {
        return std::clamp(static_cast<int>(offset / size * side_), 0, side_ - 1);
    }

    template <class Visit>
    void visit(const Box& box, Visit visit_cell) {
        const Vec2 low = box.low - box_.low;
        const Vec2 high = box.high - box_.low;
        const Vec2 size = box_.size();
        const int first_column = index(low.x, size.x);
        const int last_column = index(high.x, size.x);
        for (int row = index(low.y, size.y); row <= index(high.y, size.y); ++row) {
            for (int column = first_column; column <= last_column; ++column) visit_cell(cells_[row * side_ + column]);
        }
    }

    Box box_;
    int side_;
    std::vector<Cell> cells_;
};

bool needs_no_layers(const LevelMeshes& level) {
    std::optional<scene::Material> only;
    for (const Shape& shape : level.shapes) {
        for (const RenderMesh& mesh : shape.meshes) {
            if (only.value_or(mesh.material) != mesh.material || mesh.layer > 0 || mesh.material.texture != no_texture)
                return false;
            only = mesh.material;
        }
    }
    return true;
}

}  // namespace

LevelMeshes with_layers(LevelMeshes level) {
    if (needs_no_layers(level)) return level;
    const Box whole = bounds_of(level.shapes, level.parts);
    double coverage = 0;
    for (const Part& part : level.parts) {
        for (const RenderMesh& mesh : level.shape_of(part).meshes) {
            const Vec2 size = part.to_level.box(mesh.box()).size();
            coverage += size.x / whole.size().x * size.y / whole.size().y;
        }
    }
    const double finest = std::min(64 + 4 * std::sqrt(level.parts.size()), std::sqrt(most_cell_visits / coverage));
    Skyline skyline(whole, static_cast<int>(std::clamp(finest, 1.0, 1024.0)));
    int top = 0;
    for (Part& part : level.parts) {
        const std::vector<RenderMesh>& meshes = level.shape_of(part).meshes;
        const auto box_of = [&](const RenderMesh& mesh) { return part.to_level.box(mesh.box()); };
        const Shape& shape = level.shape_of(part);
        const bool is_solid = !shape.solid.empty() || !shape.swept.empty();
        const bool is_in_space = is_solid && !meshes.empty() && std::ranges::all_of(meshes, &RenderMesh::is_swept);
        for (const RenderMesh& mesh : meshes) {
            if (!is_in_space)
                part.layer =
                    std::max(part.layer, skyline.lowest_free_layer(box_of(mesh), mesh.material, is_solid) - mesh.layer);
        }
        for (const RenderMesh& mesh : meshes) {
            skyline.cover(box_of(mesh), mesh.material, part.layer + mesh.layer, is_in_space);
            top = std::max(top, part.layer + mesh.layer);
        }
    }
    level.layer_height = std::min(usual_layer_height, greatest_lift / std::max(top, 1));
    return level;
}

}  // namespace splinebake
