#include "look/backdrops.hpp"

#include "geometry/box_tree.hpp"
#include "polygon/hull.hpp"
#include "polygon/region.hpp"

namespace splinebake {
namespace {

class BackdropPlacer {
public:
    BackdropPlacer(const Plan& plan, const Layout& layout, const Travels& travels, Stack& stack)
        : plan_(plan), layout_(layout), travels_(travels), stack_(stack) {}

    void run() {
        list_shapes();
        if (std::ranges::none_of(shapes_, &Shape::is_decor)) return;
        const BoxTree tree(boxes_);
        double least = 0, most = 0;
        for (const Shape& shape : shapes_)
            std::tie(least, most) = std::pair(std::min(least, shape.span.bottom), std::max(most, shape.span.top));

        for (std::size_t index = shapes_.size(); index-- > 0;) {
            Shape& shape = shapes_[index];
            if (!shape.is_decor) continue;
            const bool is_on_own_body = lies_on_own_body(index, tree);
            tree.for_each_in(boxes_[index], [&](std::size_t other) {
                const Shape& later = shapes_[other];
                if (other > index && later.span.bottom < shape.span.bottom &&
                    (!is_on_own_body || body_of(other) == body_of(index)) && overlap(index, other))
                    shape.span.bottom = later.span.bottom;
                return shape.span.bottom > least;
            });
        }
        // Its own lift and that of the thick shape must not bring them back into one plane.
        const double clearance = (2 * stack_.top_layer + 1) * stack_.layer_height;
        for (std::size_t index = 0; index < shapes_.size(); ++index) {
            Shape& shape = shapes_[index];
            if (!shape.is_decor) continue;
            if (shape.span.bottom < 0) {
                stack_.shifts[shape.part].z = shape.span.bottom - clearance;
                continue;
            }
            tree.for_each_in(boxes_[index], [&](std::size_t other) {
                if (other < index && shapes_[other].span.top > shape.span.top && overlap(index, other))
                    shape.span.top = shapes_[other].span.top;
                return shape.span.top < most;
            });
            stack_.shifts[shape.part].z = shape.span.top;
        }
    }

private:
    /// A part that is thick, or flat decor.
    struct Shape {
        std::uint32_t part = 0;
        bool is_decor = false;
        Heights span;  ///< For decor: the back that it must be behind, and the front that it must be on.
        std::array<std::unique_ptr<ClipRegion>, 2> regions;  ///< Where it is drawn, and all along its route.
    };

    int body_of(std::size_t shape) const { return layout_.parts[shapes_[shape].part].body; }

    Box box_of(const Part& part) const {
        Box box;
        for (const Visual& visual : stack_.looks[part.mould]) box.add(part.to_level.box(visual.box()));
        return box;
    }

    void list_shapes() {
        Box whole;
        for (std::uint32_t index = 0; index < layout_.parts.size(); ++index) {
            const Part& part = layout_.parts[index];
            const Item& item = layout_.item_of(part);
            const Box line = Transform::translation({plan_.groups.z(part.group)}).box(z_range(item.course.path));
            Box heights;
            for (const Coating& coating : item.look) {
                const Box section = section_box(item.course, coating.figure);
                if (section.size().y > 0)
                    heights.add(Box{{line.low.x + section.low.y}, {line.high.x + section.high.y}});
            }
            const bool is_decor = heights.empty() && item.role == Role::decor && line.reach() == 0;
            if (stack_.looks[part.mould].empty() || (heights.empty() && !is_decor)) continue;
            shapes_.push_back({index, is_decor, is_decor ? Heights{} : Heights{heights.low.x, heights.high.x}});
            whole.add(boxes_.emplace_back(travels_.covered(box_of(part), part.body)));
        }
        grid_ = Grid::reaching(whole.reach());
    }

    void add_travelled(const Part& part, Rings& rings) const {
        const Body& body = plan_.bodies[part.body];
        const Box box = travels_.covered(box_of(part), body.parent);
        const std::vector<Vec3> stops =
            body.route ? plan_.routes[*body.route].points : std::vector{body.pivot - body.offset};
        const bool closed = !body.route || plan_.routes[*body.route].closed;
        for (std::size_t from = 0; from + (closed ? 0 : 1) < stops.size(); ++from) {
            std::vector<GridPoint> corners;
            for (const Vec3 stop : {stops[from], stops[(from + 1) % stops.size()]}) {
                for (const Vec2 corner : {box.low, box.high, Vec2{box.low.x, box.high.y}, Vec2{box.high.x, box.low.y}})
                    corners.push_back(grid_.snap(corner + (stop + body.offset - body.pivot).xy()));
            }
            add_hull(corners, rings);
        }
    }

    const ClipRegion& region_of(std::size_t index, bool travels) {
        const Part& part = layout_.parts[shapes_[index].part];
        travels = travels && travels_.covered({{}, {}}, part.body).size() != Vec2{};
        std::unique_ptr<ClipRegion>& region = shapes_[index].regions[travels ? 1 : 0];
        if (region) return *region;
        Rings rings;
        if (travels) add_travelled(part, rings);
        for (const Visual& visual : stack_.looks[part.mould]) visual.add_silhouette(part.to_level, grid_, rings);
        return *(region = std::make_unique<ClipRegion>(polygon_boolean(rings, Inside::positive, grid_), grid_));
    }

    /// By more than a shared edge does, once it is rounded.
    bool overlap(std::size_t one, std::size_t other) {
        const bool travel = body_of(one) != body_of(other);
        try {
            if (length(boxes_[one].size()) > length(boxes_[other].size())) std::swap(one, other);
            const Rings shared = region_of(other, travel).cut(region_of(one, travel).rings(), grid_);
            double outline = 0;
            for (std::size_t ring = 0; ring < shared.size(); ++ring) outline += perimeter(shared[ring]);
            return 2 * signed_area(shared) > outline * default_tolerance / grid_.step();
        } catch (const TooComplex&) {
            return true;
        }
    }

    /// A picture on a lift stays on it, whatever the lift passes.
    bool lies_on_own_body(std::size_t index, const BoxTree& tree) {
        bool found = false;
        tree.for_each_in(body_of(index) == no_body ? Box{} : boxes_[index], [&](std::size_t other) {
            found =
                other < index && !shapes_[other].is_decor && body_of(other) == body_of(index) && overlap(index, other);
            return !found;
        });
        return found;
    }

    const Plan& plan_;
    const Layout& layout_;
    const Travels& travels_;
    Stack& stack_;
    std::vector<Shape> shapes_;  ///< In painting order.
    std::vector<Box> boxes_;
    Grid grid_;
};

}  // namespace

void place_backdrops(const Plan& plan, const Layout& layout, const Travels& travels, Stack& stack) {
    const auto is_thick = [](const Item& item) {
        return std::ranges::any_of(
            item.look, [](const Coating& coating) { return coating.figure.span.size() > 0 || coating.figure.swept; });
    };
    if (std::ranges::any_of(plan.items, is_thick)) BackdropPlacer(plan, layout, travels, stack).run();
}

}  // namespace splinebake
