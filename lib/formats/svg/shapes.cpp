#include "formats/svg/shapes.hpp"

#include <fmt/format.h>

#include "formats/import/measure.hpp"
#include "geometry/trig.hpp"

namespace splinebake::formats::svg {
namespace {

/// Reads the attributes of one basic shape.
class Dimensions {
public:
    Dimensions(Scene& scene, const Frame& shape) : scene_(scene), shape_(shape) {}

    Vec2 point(std::string_view x, std::string_view y) const {
        return {scene_.length(shape_, x, Axis::x).value_or(0), scene_.length(shape_, y, Axis::y).value_or(0)};
    }

    Vec2 size() const { return {extent("width", Axis::x).value_or(0), extent("height", Axis::y).value_or(0)}; }

    /// A missing radius is the same as the other.
    Vec2 radii() const {
        if (shape_.element->tag == Tag::circle) return Vec2{1, 1} * extent("r", Axis::diagonal).value_or(0);
        const auto x = extent("rx", Axis::x);
        const auto y = extent("ry", Axis::y);
        return {x.value_or(y.value_or(0)), y.value_or(x.value_or(0))};
    }

private:
    std::optional<double> extent(std::string_view attribute, Axis axis) const {
        const auto value = scene_.length(shape_, attribute, axis);
        if (!value || *value >= 0) return value;
        scene_.import().warnings.add("bad-value", "negative size", shape_.element->place(), [&] {
            return Message{
                fmt::format("the negative {} of this {} is ignored, as in a browser", attribute, shape_.element->name),
                "make it positive"};
        });
        return std::nullopt;
    }

    Scene& scene_;
    const Frame& shape_;
};

/// Clockwise on the page, from the +X side.
constexpr std::array<Vec2, 4> sides{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

void draw_ellipse(Vec2 centre, Vec2 radii, PathBuilder& path) {
    if (radii.x == 0 || radii.y == 0) return;
    const Transform axes = Transform::scaling(radii.x, radii.y);
    path.move_to(centre + axes.vector(sides[0]));
    for (const Vec2 side : sides) path.turn(axes, side, pi / 2, centre + axes.vector(turned_left(side)));
    path.close();
}

void draw_rectangle(Vec2 corner, Vec2 size, Vec2 radii, PathBuilder& path) {
    if (size.x == 0 || size.y == 0) return;
    const bool rounded = radii.x > 0 && radii.y > 0;
    radii = rounded ? Vec2{std::min(radii.x, size.x / 2), std::min(radii.y, size.y / 2)} : Vec2{};
    const Transform axes = Transform::scaling(radii.x, radii.y);
    const Vec2 low = corner + radii;
    const Vec2 high = corner + (size - radii);
    const std::array<Vec2, 4> centres{{{high.x, low.y}, high, {low.x, high.y}, low}};
    Vec2 side = sides.back();
    path.move_to(low + axes.vector(side));
    for (const Vec2 centre : centres) {
        const Vec2 end_of_side = centre + axes.vector(side);
        if (end_of_side != path.position()) path.line_to(end_of_side);
        if (rounded) path.turn(axes, side, pi / 2, centre + axes.vector(turned_left(side)));
        side = turned_left(side);
    }
    path.close();
}

bool is_round(const Element& element) { return element.tag == Tag::circle || element.tag == Tag::ellipse; }

}  // namespace

Path Scene::outline(const Frame& shape, double arc_error) {
    const Element& element = *shape.element;
    const Dimensions dimensions(*this, shape);
    import_.budget.move_to(element.place());
    path_.begin(arc_error);
    if (is_round(element)) {
        draw_ellipse(dimensions.point("cx", "cy"), dimensions.radii(), path_);
    } else if (element.tag == Tag::rect) {
        draw_rectangle(dimensions.point("x", "y"), dimensions.size(), dimensions.radii(), path_);
    } else if (element.tag == Tag::line) {
        path_.move_to(dimensions.point("x1", "y1"));
        path_.line_to(dimensions.point("x2", "y2"));
    } else {
        const std::string_view name = element.tag == Tag::path ? "d" : "points";
        const Attribute* data = element.find(name);
        const std::string_view unread =
            (element.tag == Tag::path ? draw_path_data : draw_points)(shape.geometry(name), path_);
        if (element.tag == Tag::polygon) path_.close();
        if (!unread.empty()) {
            import_.budget.spend_steps(200);
            import_.warnings.add("bad-value", data != nullptr ? element.place(*data) : element.place(),
                                 {fmt::format("the {} breaks off at {} and is baked up to there, as a browser draws it",
                                              element.name, excerpt(unread)),
                                  "correct its data"});
        }
    }
    return path_.finish();
}

double circle_radius(Scene& scene, const Frame& shape) {
    // Inkscape saves a circle as an ellipse once it has been resized, and older versions save it as a path.
    const Dimensions dimensions(scene, shape);
    const bool is_inkscape_arc = shape.element->value("sodipodi:type") == "arc";
    if (!is_round(*shape.element) && !is_inkscape_arc) return radius_if_circle(scene.outline(shape, any_arc_error));
    const Vec2 radii = is_inkscape_arc ? dimensions.point("sodipodi:rx", "sodipodi:ry") : dimensions.radii();
    return std::max(0.0, std::min(radii.x, radii.y));
}

std::optional<Vec2> shape_centre(Scene& scene, const Frame& shape) {
    if (is_round(*shape.element)) return Dimensions(scene, shape).point("cx", "cy");
    const Box box = scene.object_box(shape);
    return box.empty() ? std::nullopt : std::optional(box.centre());
}

}  // namespace splinebake::formats::svg
