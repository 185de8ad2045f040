#include "shape/clips.hpp"

#include "polygon/region.hpp"
#include "polygon/window.hpp"
#include "ribbon/fill.hpp"

namespace splinebake {
namespace {

/// Neighbouring shapes of a clip that all add, or all subtract.
struct Run {
    Rings shapes;
    bool subtracts = false;
};

/// Works by halves, so that a mask that changes between black and white very often does not take quadratic time.
Rings left_by(std::span<const Run> runs, Grid grid) {
    if (runs.size() == 1) return runs[0].subtracts ? Rings{} : polygon_boolean(runs[0].shapes, Inside::positive, grid);
    const std::span<const Run> later = runs.subspan(runs.size() / 2);
    Rings region = left_by(runs.first(runs.size() / 2), grid);
    for (const Run& run : later) {
        if (run.subtracts) region.append(run.shapes, true);
    }
    region = polygon_boolean(region, Inside::positive, grid);
    region.append(left_by(later, grid));
    return polygon_boolean(region, Inside::positive, grid);
}

std::shared_ptr<const Clip> moved_clip(const std::shared_ptr<const Clip>& clip, const Transform& placement) {
    if (!clip) return nullptr;
    Clip moved{clip->shapes, moved_clip(clip->outer, placement)};
    for (Clip::Shape& shape : moved.shapes) {
        shape.path = transformed(std::move(shape.path), placement);
        shape.clip = moved_clip(shape.clip, placement);
    }
    return std::make_shared<const Clip>(std::move(moved));
}

}  // namespace

ClipRegion::Effect ClipRegion::effect_on(const Box& box) const {
    const GridBox reach = GridBox{grid_.snap(box.low), grid_.snap(box.high)}.grown(1);
    bool meets_edge = false;
    tree_.for_each_in(reach, [&](const Edge&) { meets_edge = true; });
    if (meets_edge) return Effect::cuts;
    return tree_.winding_at(grid_.snap(box.centre())) > 0 ? Effect::keeps_all : Effect::removes_all;
}

Rings ClipRegion::cut(Rings region, Grid grid) const {
    if (region.empty()) return region;
    // Many small shapes can share one long clip, and each needs only the part of it that is near.
    const Box box = bounds(region, grid).grown(2 * grid.step());
    const std::optional<Rings> near = seen_through(region_, tree_, {grid_.snap(box.low), grid_.snap(box.high)}, grid_);
    add_moved(near ? *near : region_, grid_, {}, grid, region);
    return polygon_boolean(region, Inside::twice, grid);
}

Rings ClipRegion::kept_of(const Box& box, Grid grid) const {
    Rings frame;
    frame.add_box(GridBox{grid.snap(box.low), grid.snap(box.high)}.grown(16));
    return shrunk_by_a_hair(cut(std::move(frame), grid), grid);
}

Rings shrunk_by_a_hair(const Rings& region, Grid grid) {
    // In steps: more than two edges that were drawn flush can be apart once they are rounded.
    constexpr double hair = 2.5;
    Rings shrunk;
    for (std::size_t index = 0; index < region.size(); ++index) {
        const std::span<const GridPoint> ring = region[index];
        for (std::size_t at = 0; at < ring.size(); ++at) {
            const Vec2 corner = as_vec2(ring[at]);
            const Vec2 in = normalized(corner - as_vec2(ring[(at + ring.size() - 1) % ring.size()]));
            const Vec2 out = normalized(as_vec2(ring[(at + 1) % ring.size()]) - corner);
            if (dot(in, out) > -0.5) {
                shrunk.add(Grid::nearest(corner + turned_left(in + out) * (hair / (1 + dot(in, out)))));
                continue;
            }
            for (const Vec2 along : {in, out}) shrunk.add(Grid::nearest(corner + turned_left(along) * hair));
        }
        shrunk.close_ring();
    }
    return polygon_boolean(shrunk, Inside::positive, grid);
}

const ClipRegion* Clips::region_of(const std::shared_ptr<const Clip>& clip, const Transform& placement) {
    return region_of(!clip || placement == Transform{} ? clip : moved_.emplace_back(moved_clip(clip, placement)));
}

const ClipRegion* Clips::region_of(const std::shared_ptr<const Clip>& clip) {
    if (!clip) return nullptr;
    if (const auto known = regions_.find(clip.get()); known != regions_.end()) return known->second.get();

    const ClipRegion* outer = region_of(clip->outer);
    Grid grid = outer != nullptr ? outer->grid() : finest_;
    for (const Clip::Shape& shape : clip->shapes) {
        grid = grid.coarser(Grid::reaching(bounds(shape.path).reach()));
        if (const ClipRegion* own = region_of(shape.clip)) grid = grid.coarser(own->grid());
    }
    const Sampling sampling{.tolerance = std::max(default_tolerance, grid.step()), .weld = grid.step()};
    std::vector<Run> runs(1);
    for (const Clip::Shape& shape : clip->shapes) {
        Rings area = fill_region(sample(shape.path, sampling), {}, shape.rule, grid);
        const ClipRegion* own = region_of(shape.clip);
        if (shape.subtracts != runs.back().subtracts) runs.push_back({{}, shape.subtracts});
        runs.back().shapes.append(own != nullptr ? own->cut(std::move(area), grid) : area);
    }
    Rings region = left_by(runs, grid);
    if (outer != nullptr) region = outer->cut(std::move(region), grid);
    return (regions_[clip.get()] = std::make_unique<ClipRegion>(std::move(region), grid)).get();
}

}  // namespace splinebake
