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

    int lowest_free_layer(const Box& box, Finish finish) {
        int layer = 0;
        visit(box, [&](const Cell& cell) {
            layer = std::max(layer, cell.layer + (cell.finish == finish && finish.texture == no_texture ? 0 : 1));
        });
        return layer;
    }

    void cover(const Box& box, Finish finish, int layer) {
        visit(box, [&](Cell& cell) {
            if (layer >= cell.layer) cell = {layer, finish};
        });
    }

private:
    struct Cell {
        int layer = -1;
        Finish finish;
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

bool needs_no_layers(const BakedLevel& baked) {
    std::optional<Finish> only;
    for (const Shape& shape : baked.shapes) {
        for (const Paint& paint : shape.paints) {
            if (only.value_or(paint.finish) != paint.finish || paint.layer > 0 || paint.finish.texture != no_texture)
                return false;
            only = paint.finish;
        }
    }
    return true;
}

}  // namespace

void assign_layers(BakedLevel& baked) {
    if (needs_no_layers(baked)) return;
    const Box whole = baked.bounds();
    double coverage = 0;
    for (const Part& part : baked.parts) {
        for (const Paint& paint : baked.shape_of(part).paints) {
            const Vec2 size = part.to_level.box(paint.surface.sheet.box).size();
            coverage += size.x / whole.size().x * size.y / whole.size().y;
        }
    }
    const double finest = std::min(64 + 4 * std::sqrt(baked.parts.size()), std::sqrt(most_cell_visits / coverage));
    Skyline skyline(whole, static_cast<int>(std::clamp(finest, 1.0, 1024.0)));
    int top = 0;
    for (Part& part : baked.parts) {
        const std::vector<Paint>& paints = baked.shape_of(part).paints;
        const auto box_of = [&](const Paint& paint) { return part.to_level.box(paint.surface.sheet.box); };
        for (const Paint& paint : paints) {
            part.layer = std::max(part.layer, skyline.lowest_free_layer(box_of(paint), paint.finish) - paint.layer);
        }
        for (const Paint& paint : paints) {
            skyline.cover(box_of(paint), paint.finish, part.layer + paint.layer);
            top = std::max(top, part.layer + paint.layer);
        }
    }
    baked.layer_height = std::min(usual_layer_height, greatest_lift / std::max(top, 1));
}

}  // namespace splinebake
