#include "plan/item.hpp"

namespace splinebake {

bool Item::is_skinned() const {
    return std::ranges::any_of(look, [](const Coating& coating) {
        return std::holds_alternative<Skinned>(coating.finish) ||
               (coating.coat.picture && coating.coat.picture->is_skin);
    });
}

Box section_box(const Course& course, const Figure& figure) {
    const Nib nib = figure.nib.value_or(fallback_nib);
    const double scale = width_range(course.path).high.x;
    const double half = scale * nib.width * (nib.in_metres ? 1 : course.transform.mean_stretch()) / 2;
    if (!figure.swept || std::holds_alternative<Swept::Slab>(figure.swept->section))
        return {{-half, figure.span.bottom}, {half, figure.span.top}};
    const auto* polygon = std::get_if<Swept::Polygon>(&figure.swept->section);
    if (polygon == nullptr) return {{-half, -half}, {half, half}};
    Box box;
    for (const Vec2 point : *polygon) box.add(point * scale);
    return box;
}

Box reach_box(const Item& item) {
    const Course& course = item.course;
    const double side = std::max(item.section_reach, item.widest * width_range(course.path).high.x / 2);
    // In half widths. A longer mitre is cut off with the rest of what lies outside this box.
    constexpr double longest_mitre = 32;
    return bounds(course.path, course.transform)
        .grown(side * (course.join == Join::miter ? std::clamp(course.miter_limit, 2.0, longest_mitre) : 2));
}

std::vector<Polyline> centre_lines(const Path& path, const Transform& to_level, Fineness fineness) {
    return sample(transformed(path, to_level), {.resolution = fineness.resolution,
                                                .tolerance = fineness.tolerance,
                                                .weld = std::min(fineness.tolerance, default_tolerance) * weld_share});
}

}  // namespace splinebake
