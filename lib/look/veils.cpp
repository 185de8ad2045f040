#include "look/veils.hpp"

#include "geometry/box_tree.hpp"
#include "mesh/cutting.hpp"
#include "plan/blame.hpp"
#include "polygon/region.hpp"

namespace splinebake {
namespace {

/// Of the shapes over another. In a heap, more would take quadratic time.
constexpr int most_covers = 256;

struct Veiled {
    const Part* part;
    std::uint32_t item;
    Visual* visual;
    std::optional<std::uint32_t> hides_from;  ///< The first item that it hides, if it is opaque within its veil.
    std::unique_ptr<ClipRegion> region;
};

const ClipRegion& region_of(Veiled& veiled) {
    if (veiled.region) return *veiled.region;
    const Sheet& sheet = veiled.visual->sheet();
    return *(veiled.region = std::make_unique<ClipRegion>(polygon_boolean(sheet.outline, Inside::positive, sheet.grid),
                                                          sheet.grid));
}

void cut_away(const Rings& cover, Visual& visual) {
    const Grid grid = visual.sheet().grid;
    visual.remodel(cut_mesh(visual.mesh(), shrunk_by_a_hair(all_but(cover, visual.box(), grid), grid), grid));
}

}  // namespace

void hide_within_veils(const Plan& plan, const Layout& layout, std::vector<Look>& looks) {
    std::vector<Veiled> all;
    std::vector<Box> boxes;
    std::vector<bool> is_listed(looks.size());
    for (const Part& part : layout.parts) {
        const std::optional<Veil>& veil = layout.item_of(part).veil;
        if (!veil || is_listed[part.mould]) continue;
        is_listed[part.mould] = true;
        for (Visual& visual : looks[part.mould]) {
            if (visual.modelled() != nullptr || visual.is_thick()) continue;
            const Material& material = visual.material;
            const bool hides = material.color.alpha == veil->alpha &&
                               (material.texture == no_texture || !plan.textures[material.texture].has_alpha);
            all.push_back({&part, plan.placed[part.placed].item, &visual,
                           hides ? std::optional(veil->first_line) : std::nullopt});
            boxes.push_back(visual.box());
        }
    }
    const BoxTree tree(boxes);
    for (std::size_t index = 0; index < all.size(); ++index) {
        const Veiled& own = all[index];
        const Grid grid = own.visual->sheet().grid;
        blaming(layout.item_of(*own.part), [&] {
            Rings cover;
            int covers_left = most_covers;
            tree.for_each_in(boxes[index], [&](std::size_t other) {
                Veiled& later = all[other];
                if (other <= index || !later.hides_from || own.item < *later.hides_from ||
                    later.part->body != own.part->body || later.part->to_level != own.part->to_level)
                    return true;
                const Grid coarser = grid.coarser(region_of(later).grid());
                Rings frame;
                frame.add_box(GridBox{coarser.snap(boxes[index].low), coarser.snap(boxes[index].high)}.grown(8));
                add_moved(region_of(later).cut(std::move(frame), coarser), coarser, {}, grid, cover);
                return --covers_left > 0;
            });
            if (!cover.empty()) cut_away(cover, *own.visual);
        });
    }
    for (Look& look : looks) drop_empty(look);
}

}  // namespace splinebake
