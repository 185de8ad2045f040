#include "resolve/items.hpp"

#include "resolve/coatings.hpp"
#include "resolve/figures.hpp"
#include "resolve/models.hpp"

namespace splinebake {

Item item_of(Line line, Plane plane, const std::shared_ptr<const TerrainSkin>& skin) {
    Figures figures = figures_of(line, plane);
    Settings& settings = line.settings;
    Stroke& stroke = line.stroke;
    const bool is_shape = line.role != Role::route && line.role != Role::cutout;

    Item item{.role = line.role, .fineness = figures.solid.figure.fineness, .clip = line.clip};
    if (is_shape && line.visible && line.role != Role::trigger) item.look = coatings_of(line, figures.seen, skin);
    item.course = {std::move(line.path),
                   line.transform,
                   line.fill.value_or(Fill{}).rule,
                   stroke.join,
                   stroke.cap,
                   stroke.miter_limit,
                   std::move(stroke.dashes),
                   stroke.dash_offset,
                   stroke.width,
                   settings.plan_scale.value_or(1),
                   half_width_of(line),
                   std::move(line.track)};
    item.widest = std::max({stroke.width * line.transform.largest_stretch(), default_width,
                            settings.render_width.value_or(0), settings.collider_width.value_or(0)});
    if (figures.solid.follows_heights || figures.seen.swept || figures.solid.figure.swept)
        item.section_reach = std::max(section_box(item.course, figures.seen).reach(),
                                      section_box(item.course, figures.solid.figure).reach());
    if (is_shape && line.role != Role::decor) item.solid = std::move(figures.solid);

    item.name = std::move(line.name);
    item.location = std::move(line.location);
    item.properties = std::move(settings.properties);
    item.allow = std::move(settings.allow);
    if (line.fill) item.fill_color = line.fill->color;
    item.is_visible = line.visible;
    item.parallax = settings.layer_parallax;
    if (line.role == Role::trigger) item.path_cost = settings.path_cost.value_or(1);
    item.has_layer_z = settings.layer_z.has_value();
    item.is_dynamic = line.motion.type == BodyType::dynamic;
    item.veil = line.veil;
    item.host = line.host;
    if (line.model) take_model(std::move(line.model), item);
    item.is_image = line.is_image;
    item.is_block = line.is_block;
    item.is_solid_by_default = line.fill && line.fill->solid && !line.role_given;
    item.has_own_width = stroke.width > 0 || settings.render_width || settings.collider_width;
    return item;
}

formats::Overrides values_in_force(const Line& line, const Item& item) {
    const Course& course = item.course;
    const Figures figures = figures_of(line, Plane::xy);
    formats::Overrides values;
    values.role = item.role;
    values.render_width = course.stroke_width * course.transform.mean_stretch();
    if (const std::optional<Nib> nib = item.solid ? item.solid->figure.nib : std::nullopt)
        values.collider_width = nib->width * (nib->in_metres ? 1 : course.transform.mean_stretch());
    values.depth = figures.solid.figure.span.size();
    values.render_depth = figures.seen.span.size();
    if (figures.seen.fineness.resolution == 0) values.tolerance = figures.seen.fineness.tolerance;
    values.join = course.join;
    values.cap = course.cap;
    values.miter_limit = course.miter_limit;
    values.color = line.stroke.color;
    return values;
}

}  // namespace splinebake
