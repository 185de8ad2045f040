#pragma once

#include "shape/ground.hpp"
#include "shape/layout.hpp"

namespace splinebake {

/// Strokes and fills one mould in plan. Its figures often have the same stroke, so it keeps the latest.
/// Its methods throw TooComplex.
class Shaper {
public:
    explicit Shaper(const Mould& mould);

    const Mould& mould() const { return mould_; }

    /// Roughly how many samples the largest of its meshes needs.
    double estimate_work() const;

    /// Of a figure's stroke, or else of the edge of its area.
    const std::vector<Strip>& strips(const Figure& figure);
    /// What a figure covers once it is cut. `tips`, if given, are filled if the sheet is made of a stroke's own cells.
    Sheet sheet(const Figure& figure, std::vector<RibTip>* tips = nullptr);
    /// That of the item's solid.
    Sheet solid_sheet();
    Sheet stroke_sheet(std::span<const Strip> strips, Grid grid, std::vector<RibTip>* tips) const;
    /// Before it is clipped.
    Rings area(const Figure& figure, Grid grid) const;
    /// The very samples that a figure's stroke is made from.
    std::vector<Polyline> centres(const Figure& figure) const;

    /// A sheet with the points of its edge at which the strips' heights change.
    Sheet with_height_points(Sheet sheet, std::span<const Strip> strips) const;
    /// The sheet of a fill, with the heights of its edge.
    Surface sloping_fill(Sheet sheet, const Figure& figure, double uv_length = 1);
    /// What a figure is laid on, if the item is a fill that slopes.
    std::shared_ptr<const Ground> ground(const Figure& figure);

    ClipRegion::Effect clip_effect(const Box& box) const;
    Grid grid_for(const Box& box) const;

private:
    /// A path's way to the mould's space: it is sampled and stroked between the two transforms.
    struct Way {
        Transform before, after;
        Sampling sampling;
    };

    Way way_for(const Nib& nib, Fineness fineness) const;
    std::vector<Polyline> sample_along(const Way& way, bool closes_all) const;
    double estimate_work(const Figure& figure, bool is_tiled, bool is_united) const;
    Rings clipped(Rings region, Grid grid) const;

    const Mould& mould_;
    const Course& course_;
    const ShapeFrame& frame_;
    Box path_box_;
    std::optional<std::pair<Nib, Fineness>> stroked_;  ///< What `strips_` holds.
    std::vector<Strip> strips_;
    std::optional<Sheet> solid_sheet_;
    std::shared_ptr<const Ground> ground_;
};

/// The mould as it would be with nothing to cut it, on the same grid.
Mould uncut(const Mould& mould);

}  // namespace splinebake
