#include "look/layers.hpp"

#include <bit>
#include <map>

#include "look/inlays.hpp"

namespace splinebake {
namespace {

/// Metres. A 24-bit depth buffer with its near plane at 0.1 m tells this apart from 40 m away.
constexpr double usual_layer_height = 0.001;
/// Metres. Layers get thinner rather than lift a drawing further from its plane.
constexpr double greatest_lift = 0.05;
constexpr double most_cell_visits = 2e7;
/// In one colour, a raster that is too coarse only lifts a few parts that need not be.
constexpr double most_cell_visits_in_one_colour = 1e6;

/// Layers that are in use: all below `floor`, and some of those from there on.
struct TakenLayers {
    static constexpr int span = 32;

    int floor = 0;
    std::uint32_t above = 0;

    int top() const { return floor + static_cast<int>(std::bit_width(above)) - 1; }
    bool has(int layer) const { return layer < floor || (layer < floor + span && (above >> (layer - floor) & 1) != 0); }
    std::uint32_t from(int layer) const { return layer - floor < span ? above >> (layer - floor) : 0; }

    void add(const TakenLayers& other) {
        const int higher = std::max(floor, other.floor);
        *this = {higher, from(higher) | other.from(higher)};
    }
};

/// What covers a place. Order cannot be seen within one plain colour, so such layers may be used in any order.
using CoatNumber = int;
constexpr CoatNumber ordered_coat = -1;

/// A coarse raster that remembers the layers at each place, and the colour of the top ones.
class Skyline {
public:
    Skyline(const Box& box, int side) : box_(box), side_(side), cells_(static_cast<std::size_t>(side * side)) {}

    /// Solids in space meet each other flush, so only what is painted on them is lifted above them. So does ground.
    TakenLayers taken(const Box& box, CoatNumber coat, bool is_solid, bool is_ground) {
        TakenLayers result;
        visit(box, [&](const Cell& cell) {
            if (is_ground && cell.is_ground) return result.add({cell.ground_layer});
            const bool is_alike = cell.coat == coat && coat != ordered_coat;
            const bool is_flush = is_solid && cell.is_in_space;
            result.add(is_alike && !is_flush ? cell.layers : TakenLayers{cell.layers.top() + (is_flush ? 0 : 1)});
        });
        return result;
    }

    void cover(const Box& box, CoatNumber coat, int layer, bool is_in_space, std::optional<int> ground_layer) {
        visit(box, [&](Cell& cell) {
            TakenLayers& layers = cell.layers;
            const int top = layers.top();
            if (cell.coat != coat || layer < layers.floor) {
                if (layer < top) return;
                layers = {std::min(top + 1, layer)};
            }
            if (layer >= layers.floor + TakenLayers::span) layers = {layer};
            cell = {{layers.floor, layers.above | 1U << (layer - layers.floor)},
                    coat,
                    is_in_space,
                    ground_layer.has_value(),
                    ground_layer.value_or(0)};
        });
    }

private:
    struct Cell {
        TakenLayers layers;
        CoatNumber coat = ordered_coat;
        bool is_in_space = false;
        bool is_ground = false;
        int ground_layer = 0;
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

class Coats {
public:
    CoatNumber number_of(const Material& material) {
        if (material.texture != no_texture) return ordered_coat;
        return numbers_.try_emplace(material, static_cast<int>(numbers_.size())).first->second;
    }

private:
    std::map<Material, int> numbers_;
};

int side_of_raster(const Layout& layout, const Travels& travels, const std::vector<Look>& looks, const Box& whole) {
    double coverage = 0;
    const Material* first = nullptr;
    bool is_one_colour = true;
    for (const Part& part : layout.parts) {
        for (const Visual& mesh : looks[part.mould]) {
            const Vec2 size = travels.covered(part.to_level.box(mesh.box()), part.body).size();
            coverage += size.x / whole.size().x * size.y / whole.size().y;
            if (first == nullptr) first = &mesh.material;
            is_one_colour = is_one_colour && *first == mesh.material;
        }
    }
    const double visits = is_one_colour ? most_cell_visits_in_one_colour : most_cell_visits;
    return static_cast<int>(
        std::clamp(std::min(64 + 4 * std::sqrt(layout.parts.size()), std::sqrt(visits / coverage)), 1.0, 1024.0));
}

}  // namespace

void assign_layers(const Plan& plan, const Layout& layout, const Travels& travels, const Crossroads& crossroads,
                   const Box& whole, Stack& stack) {
    Skyline skyline(whole, side_of_raster(layout, travels, stack.looks, whole));
    Coats coats;
    int top = 0;
    std::vector<TakenLayers> taken;
    for (std::size_t index = 0; index < layout.parts.size(); ++index) {
        const Part& part = layout.parts[index];
        const Look& look = stack.looks[part.mould];
        int& layer = stack.shifts[index].layer;
        const auto box_of = [&](const Visual& visual) {
            return travels.covered(part.to_level.box(visual.box()), part.body);
        };
        const bool is_solid = layout.item_of(part).solid || layout.item_of(part).model;
        const bool is_in_space = is_solid && !look.empty() && std::ranges::all_of(look, &Visual::is_sweep);
        const auto lies_as_ground = [&](const Part& each) {
            return is_ground(plan, layout, each, stack.looks[each.mould]);
        };
        const bool is_flush = lies_as_ground(part);
        if (const auto below = crossroads.find(index); below != crossroads.end()) {
            for (const std::size_t other : below->second) {
                if (!is_flush || !lies_as_ground(layout.parts[other]))
                    layer = std::max(
                        layer, stack.shifts[other].layer + stack.looks[layout.parts[other].mould].back().layer + 1);
            }
        }

        taken.clear();
        for (const Visual& visual : is_in_space ? std::span<const Visual>{} : look) {
            taken.push_back(skyline.taken(box_of(visual), coats.number_of(visual.material), is_solid, is_flush));
            layer = std::max(layer, taken.back().floor - visual.layer);
        }
        for (std::size_t visual = 0; visual < taken.size();) {
            const bool clashes = taken[visual].has(layer + look[visual].layer);
            layer += clashes ? 1 : 0;
            visual = clashes ? 0 : visual + 1;
        }
        for (const Visual& visual : look) {
            skyline.cover(box_of(visual), coats.number_of(visual.material), layer + visual.layer, is_in_space,
                          is_flush ? std::optional(layer) : std::nullopt);
            top = std::max(top, layer + visual.layer);
        }
    }
    stack.top_layer = top;
    stack.layer_height = std::min(usual_layer_height, greatest_lift / std::max(top, 1));
}

}  // namespace splinebake
