#include "look/stacking.hpp"

#include "look/backdrops.hpp"
#include "look/flush_walls.hpp"
#include "look/layers.hpp"
#include "look/veils.hpp"

namespace splinebake {

void add_above(Look above, Look& look) {
    if (look.empty()) return look.swap(above);
    const int first_free = std::ranges::max_element(look, {}, &Visual::layer)->layer + 1;
    for (Visual& visual : above) look.emplace_back(std::move(visual)).layer += first_free;
}

void add_clear_of(Look more, Look& look) {
    if (look.empty()) return look.swap(more);
    for (Visual& visual : more) {
        const auto clashes = [&](const Visual& other) {
            return other.layer == visual.layer && other.box().overlaps(visual.box());
        };
        while (std::ranges::any_of(look, clashes)) ++visual.layer;
        look.push_back(std::move(visual));
    }
}

Stack stack(const Plan& plan, const Layout& layout, std::vector<Look> looks, const Box& whole) {
    Stack result{std::move(looks), std::vector<Stack::Shift>(layout.parts.size())};
    if (whole.empty()) return result;
    hide_within_veils(plan, layout, result.looks);
    const Travels travels(plan);
    assign_layers(plan, layout, travels, find_crossroads(plan, layout, result.looks), whole, result);
    part_flush_walls(layout, whole, result);
    if (plan.plane == Plane::xy) place_backdrops(plan, layout, travels, result);
    return result;
}

}  // namespace splinebake
