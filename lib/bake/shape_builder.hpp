#pragma once

#include "bake/clips.hpp"
#include "bake/meshes.hpp"
#include "bake/recipe.hpp"

namespace splinebake {

/// The circumstances in which a line is meshed.
struct ShapeFrame {
    Transform distortion;      ///< The part of an instance's placement that goes into the vertices.
    double magnification = 1;  ///< The most that any node scales the meshes.
    Grid finest_grid;
    const ClipRegion* clip = nullptr;
};

/// Meshes one line. Its methods throw TooComplex.
class ShapeBuilder {
public:
    ShapeBuilder(const Line& line, const ShapeFrame& frame);

    /// Roughly how many samples the larger of the two meshes needs.
    double estimate_work() const;
    std::vector<RenderMesh> build_meshes();
    Sheet build_solid();
    /// What an arena's collider follows.
    std::vector<CentreLine> build_centres() const;

private:
    /// A path's way to the shape's space: it is sampled and stroked between the two transforms.
    struct Route {
        Transform before, after;
        Sampling sampling;
    };

    Route route_for(const StrokeRecipe& recipe) const;
    std::vector<Polyline> sample_along(const Route& route, bool closes_all) const;
    const std::vector<Strip>& strips_for(const StrokeRecipe& recipe);
    ClipRegion::Effect clip_effect(const Box& box) const;
    Grid grid_for(const Box& box) const;
    Rings clipped(Rings region, Grid grid) const;
    Rings area(SolidArea kind, Grid grid, std::optional<double> tolerance = std::nullopt) const;
    bool is_tiled() const { return line_.texture != no_texture || line_.settings.uv_length; }
    scene::Material material_of(Color color) const;
    Color stroke_color() const;
    bool may_overlap() const;
    Surface stroke_surface(std::span<const Strip> strips, bool may_overlap) const;
    std::vector<RenderMesh> stroke_meshes(const StrokeRecipe& recipe, double depth);
    Surface fill_surface();
    Sheet solid_of(const std::optional<StrokeRecipe>& stroke, SolidArea kind);

    const Line& line_;
    const ShapeFrame& frame_;
    Recipe recipe_;
    Box path_box_;
    std::optional<StrokeRecipe> stroked_;  ///< What `strips_` holds: both meshes often have the same stroke.
    std::vector<Strip> strips_;
};

}  // namespace splinebake
