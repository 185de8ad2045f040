#pragma once

#include "bake/meshes.hpp"
#include "bake/recipe.hpp"
#include "bake/shape_frame.hpp"

namespace splinebake {

class Finisher;
struct Sweep;
enum class SweepUse;

/// Meshes one line. Its methods throw TooComplex.
class ShapeBuilder {
public:
    ShapeBuilder(const Line& line, const ShapeFrame& frame);

    /// Roughly how many samples the larger of the two meshes needs.
    double estimate_work() const;
    std::vector<RenderMesh> build_meshes();
    /// The footprint of a prism.
    Sheet build_solid();
    /// Gives a shape its collider, of whichever kind.
    void build_collider(Shape& shape);
    bool is_prism() const { return !sweeping_.follows_heights && !sweeping_.sweeps_solid; }
    /// Whether a clip cuts a sweep, which it cannot do.
    bool ignores_clip() const { return ignores_clip_; }
    std::optional<Vec3> tight_bend() const { return tight_bend_; }
    /// What an arena's collider follows.
    std::vector<CentreLine> build_centres() const;

private:
    /// A path's way to the shape's space: it is sampled and stroked between the two transforms.
    struct Route {
        Transform before, after;
        Sampling sampling;
    };

    /// A stroke and an area, as one region.
    struct Cover {
        std::optional<StrokeRecipe> stroke;
        SolidArea area = SolidArea::none;
        std::optional<double> area_tolerance;

        friend bool operator==(const Cover&, const Cover&) = default;
    };

    Route route_for(const StrokeRecipe& recipe) const;
    std::vector<Polyline> sample_along(const Route& route, bool closes_all) const;
    const std::vector<Strip>& strips_for(const StrokeRecipe& recipe);
    ClipRegion::Effect clip_effect(const Box& box) const;
    Grid grid_for(const Box& box) const;
    Rings clipped(Rings region, Grid grid) const;
    Rings area(SolidArea kind, Grid grid, std::optional<double> tolerance = std::nullopt) const;
    Sheet stroke_sheet(std::span<const Strip> strips, Grid grid, std::vector<RibTip>* tips) const;
    /// `tips`, if given, are filled if the sheet is made of a stroke's own cells.
    Sheet covered(const Cover& cover, std::vector<RibTip>* tips = nullptr);
    /// The same, and kept for the collider if that is the same too.
    Sheet seen_cover(const Cover& cover, std::vector<RibTip>* tips = nullptr);
    Sheet solid_of(const std::optional<StrokeRecipe>& stroke, SolidArea kind);

    bool is_tiled() const { return line_.texture != no_texture || line_.settings.uv_length; }
    bool may_overlap() const;
    Surface stroke_surface(std::span<const Strip> strips) const;
    Surface plain_stroke_surface(const StrokeRecipe& recipe);
    Surface flat_surface(Sheet sheet, const StrokeRecipe& edge);
    std::vector<RenderMesh> stroke_meshes(const StrokeRecipe& recipe, const Finisher& finisher);
    std::vector<RenderMesh> fill_meshes(const Finisher& finisher);
    std::vector<RenderMesh> united_meshes(const Finisher& finisher);
    /// None if the line is better served by a flat shape with heights.
    std::optional<Sweep> sweep_for(const StrokeRecipe& recipe, SweepUse use);
    Rings with_height_points(Rings region, Grid grid, std::span<const Strip> strips) const;
    Solid slab_solid(const Sheet& sheet, const StrokeRecipe& edge, const Sweep* sweep);

    const Line& line_;
    const ShapeFrame& frame_;
    Recipe recipe_;
    Box path_box_;
    std::optional<StrokeRecipe> stroked_;  ///< What `strips_` holds: both meshes often have the same stroke.
    std::vector<Strip> strips_;
    Sweeping sweeping_;
    bool ignores_clip_ = false;
    std::optional<Vec3> tight_bend_;
    std::optional<Sheet> seen_solid_;
};

}  // namespace splinebake
