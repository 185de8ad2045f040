#include "shape/clips.hpp"

#include "polygon/region.hpp"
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
