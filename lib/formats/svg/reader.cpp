#include "formats/svg/reader.hpp"

#include <fmt/format.h>

#include <utility>

#include "formats/css/color.hpp"
#include "formats/import/measure.hpp"
#include "formats/svg/clips.hpp"
#include "formats/svg/markup.hpp"
#include "formats/svg/painter.hpp"
#include "formats/svg/picture_lines.hpp"
#include "formats/svg/shapes.hpp"
#include "formats/text/scanner.hpp"
#include "geometry/trig.hpp"

namespace splinebake::formats::svg {
namespace {

/// A group that is hidden although its parent is not.
struct HiddenLayer {
    std::string name;
    bool listed = false;
};

/// What an element means for the level, as opposed to how it is drawn.
struct Scope {
    std::shared_ptr<const Overrides> inherited;  ///< From all sources but rules.
    std::shared_ptr<const Overrides> settings;   ///< With rules on top.
    bool role_by_attribute = false;
    bool role_by_rule = false;
    RuleScope rules{{}};
    std::shared_ptr<const Clip> clip;
    PendingGroup* group = nullptr;
    HiddenLayer* hidden_layer = nullptr;
    /// Where a cut-out counts as being. The clone of a shape, or a group with that role, is itself a cut-out in the
    /// group above.
    PendingGroup* cutout_group = nullptr;
    std::optional<Veil> veil;
    const Element* role_holder = nullptr;  ///< Whose name or attribute gives the role.

    /// Only a stated role keeps what cannot be seen; a name may be a coincidence.
    bool keeps_unseen() const { return role_by_attribute || role_by_rule; }
    bool is_ignored() const { return settings->role == Role::ignore; }
    bool is_unseen() const { return settings->role && !is_seen(*settings->role); }
};

bool shows(const std::optional<Color>& color) { return color && color->alpha > 0; }

/// Transparent paint still gives a line its shape if there is no other.
bool counts(const std::optional<Color>& paint, const std::optional<Color>& other) {
    return shows(paint) || (paint && !shows(other));
}

/// Figma saves a shape with an inside or outside stroke as two: the fill, then the stroke under a mask of the same
/// outline. In an arena, the fill alone would get a wall of its own.
bool is_floor_of(const Line& fill, const Line& rim) {
    if (fill.role != Role::arena || rim.role != Role::arena || fill.stroke.width > 0 || !rim.clip) return false;
    const Box box = bounds(fill.path, fill.transform);
    const auto has_outline = [&](const Clip::Shape& shape) {
        const Box own = bounds(shape.path);
        return knot_count(shape.path) == knot_count(fill.path) &&
               length(own.low - box.low) + length(own.high - box.high) < default_tolerance;
    };
    // The mask's region may be a step of its own, before the content.
    const auto ends_with_outline = [&](const Clip* clip) {
        return clip != nullptr && !clip->shapes.empty() && has_outline(clip->shapes.back());
    };
    return ends_with_outline(rim.clip.get()) || ends_with_outline(rim.clip->outer.get());
}

/// Figma often saves such a stroke as a fill of its outline, and then only the id of the mask tells.
bool is_outlined_stroke(const Frame& frame, const Line& line) {
    const std::string_view mask = frame.style.mask;
    return line.stroke.width == 0 && contains(mask, "#path-") &&
           (contains(mask, "-inside-") || contains(mask, "-outside-"));
}

class Reader {
public:
    explicit Reader(Import& reading)
        : import_(reading), scene_(reading), painter_(scene_), clipper_(scene_), pictures_(scene_) {}

    void read(const SourceFile& file) {
        const Document& document = scene_.load(file);
        const Frame root = scene_.enter_root(document);
        const std::size_t drawn = document.count_drawn();
        import_.budget.expect_objects(drawn);
        import_.builder.level().lines.reserve(drawn);
        read_root(*root.element, import_);
        Overrides defaults;
        if (const auto own = read_settings(*root.element, import_)) defaults.overlay(*own);
        defaults.overlay(import_.flags);
        Scope outside;
        outside.rules = RuleScope{};
        Scope scope;
        scope.inherited = scope.settings = std::make_shared<const Overrides>(std::move(defaults));
        apply_rules(root, labels_of(*root.element), outside, scope);
        warn_of_effects(root, scope);
        scope.clip = clip_of(root, scope);
        draw_veil(root, scope);
        visit_children(root, scope);
        const std::size_t drawn_lines = import_.builder.level().placed.size();
        for (std::size_t index = 0; index < drawn_lines; ++index) scatter(index, root, scope);
    }

private:
    /// An SVG's prefabs are its symbols, and whatever else lies in its `defs`.
    void scatter(std::size_t index, const Frame& root, const Scope& top) {
        Level& level = import_.builder.level();
        const PlacedLine placed = level.placed[index];
        const std::optional<std::string> item = level.lines[placed.line].settings.scatter_item;
        if (!item) return;
        const Element* prefab = root.element->document->find(*item);
        const bool is_prefab =
            prefab != nullptr && (prefab->tag == Tag::symbol ||
                                  (prefab->is_drawn() && prefab->parent != nullptr && prefab->parent->name == "defs"));
        if (!is_prefab && names_a_model(*item)) return import_.models.scatter(index, import_.builder);
        if (!is_prefab) return import_.builder.scatter(index, nullptr);

        import_.builder.scatter(index, [&] {
            Frame context = root;
            context.content.to_level.origin = {};
            PendingGroup instance{{.name = *item, .instance = level.lines[placed.line].location}};
            instance.settle(*top.settings, {});
            // The line that it lies along has been moved already.
            instance.group.z = instance.group.layer_z = 0;
            instance.group.motion = {};
            Scope scope{top.inherited, top.settings, top.role_by_attribute, top.role_by_rule, top.rules};
            scope.group = scope.cutout_group = &instance;
            Frame frame = scene_.enter(*prefab, context);
            // A symbol is drawn round its own origin, and a viewport would cut off three quarters of that.
            frame.overflow.reset();
            visit(frame, scope);
        });
    }

    /// Inkscape stores it from the middle of the box, in the root's units, with y up.
    Vec2 rotation_centre(const Frame& frame) {
        const Element& element = *frame.element;
        const auto axis = [&](std::string_view name) {
            return std::clamp(parse_number(element.value(name)).value_or(0), -1e9, 1e9);
        };
        const Vec2 offset{axis("inkscape:transform-center-x"), -axis("inkscape:transform-center-y")};
        const std::optional<Page>& page = import_.builder.level().page;
        return offset == Vec2{} || !page ? Vec2{} : scene_.carried(frame).vector(page->from_drawing.vector(offset));
    }

    void draw_veil(const Frame& frame, Scope& scope) {
        if (frame.style.opacity < 1)
            scope.veil = {static_cast<std::uint32_t>(import_.builder.level().lines.size()),
                          css::to_channel(frame.opacity)};
    }

    std::optional<Role> role_by_name(const Frame& frame, const Labels& labels) {
        if (!import_.options.name_roles) return std::nullopt;
        return role_from(labels, import_.builder.level().plane, frame.element->tag == Tag::g);
    }
    void visit_children(const Frame& frame, Scope& scope) {
        scene_.for_each_child(frame, [&](const Frame& child) { visit(child, scope); });
    }

    void visit(const Frame& frame, Scope& parent) {
        const Element& element = *frame.element;
        // The layer on which the Inkscape extension marks faults. Not even a rule makes it a part of the level.
        if (element.tag == Tag::g && element.value("data-splinebake") == "faults") return;
        const Labels labels = labels_of(element);
        std::optional<Overrides> own = read_settings(element, import_);
        if (own && own->pivot_point)
            own->pivot_point = with_z(scene_.carried(frame).point(own->pivot_point->xy()), own->pivot_point->z);
        Scope scope = inherit(frame, parent, labels, own);
        draw_veil(frame, scope);
        apply_rules(frame, labels, parent, scope);
        if (scene_.lies_on_another_page(frame)) return;
        warn_of_effects(frame, scope);
        if (element.is_shape()) return add_shape(frame, labels, scope);
        if (element.tag == Tag::image) return add_image(frame, labels, scope);
        if (element.tag >= Tag::text) return warn_of_content(frame, scope);

        scope.clip = clip_of(frame, scope);
        if (element.tag == Tag::symbol && own) parent.group->group.motion = motion_of(*scope.settings);
        if (element.tag != Tag::g && element.tag != Tag::use) return visit_children(frame, scope);
        PendingGroup group{{name_from(labels)}, parent.group};
        if (own) group.group.properties = std::move(own->properties);
        group.settle(*scope.settings, own ? *own : no_settings_);
        group.group.motion.centre_offset = rotation_centre(frame);
        if (labels.back() != group.group.name) group.group.id = labels.back();
        scope.group = &group;
        const Element* target = element.tag == Tag::use ? scene_.follow(element.href(), element) : nullptr;
        if (scope.settings->role != Role::cutout && (target == nullptr || !target->is_shape()))
            scope.cutout_group = &group;
        HiddenLayer layer;
        if (frame.is_hidden() && scope.hidden_layer == nullptr) {
            layer.name = group.group.name.empty() ? fmt::format("group on line {}", element.line) : group.group.name;
            scope.hidden_layer = &layer;
        }
        group.group.is_clone = target != nullptr;
        Level& level = import_.builder.level();
        const std::size_t first_line = level.lines.size();
        visit_children(frame, scope);
        // A game knows a pickup by its name.
        if (target != nullptr && group.group.name.empty() && group.index != no_group &&
            std::ranges::count(std::span(level.lines).subspan(first_line), Role::pickup, &Line::role) > 0)
            level.groups[group.index].name = name_from(labels_of(*target));
    }

    SharedClip clip_of(const Frame& frame, const Scope& scope) {
        SharedClip clip = clipper_.narrowed(frame, scope.clip);
        if (const auto masked = clipper_.masked(frame, clip)) return *masked;
        warn_unsupported(
            frame, scope,
            {"a mask that is not all plain black and white shapes is not applied, so all under it is baked",
             "use a clip path instead"});
        return clip;
    }

    std::shared_ptr<Overrides> overlaid(const Overrides& weaker, const Overrides& stronger) {
        import_.budget.spend_steps(50 + weaker.heap_bytes() + stronger.heap_bytes());
        auto result = std::make_shared<Overrides>(weaker);
        result->overlay(stronger);
        return result;
    }

    Scope inherit(const Frame& frame, const Scope& parent, const Labels& labels, std::optional<Overrides>& own) {
        Scope scope{parent.inherited, nullptr, parent.role_by_attribute || (own && own->role)};
        scope.clip = parent.clip;
        scope.group = parent.group;
        scope.cutout_group = parent.cutout_group;
        scope.hidden_layer = parent.hidden_layer;
        scope.veil = parent.veil;
        if (const auto role = scope.role_by_attribute ? std::nullopt : role_by_name(frame, labels)) {
            find_setting("role")->set(name_of(*role), own ? *own : own.emplace(), {}, {});
            own->locate(frame.element->place());
        }
        scope.role_holder = own && own->role ? frame.element : parent.role_holder;
        if (own) scope.inherited = overlaid(*parent.inherited, *own);
        scope.settings = scope.inherited;
        return scope;
    }

    void apply_rules(const Frame& frame, const Labels& labels, Scope& parent, Scope& scope) {
        if (import_.rules.empty()) return;
        css::Subject subject = frame.element->subject();
        subject.is_line = frame.element->is_shape();
        subject.labels = labels;
        subject.role = scope.inherited->role.value_or(Role::wall);
        const Colors colors = painter_.colors(frame);
        subject.stroke = colors.stroke;
        subject.fill = colors.fill;
        scope.rules = import_.rules.enter(subject, parent.rules);
        if (scope.rules.matched.empty()) return;
        const Overrides ruled = import_.rules.settings(scope.rules);
        scope.role_by_rule = ruled.role.has_value();
        scope.settings = overlaid(*scope.inherited, ruled);
    }

    void add_shape(const Frame& frame, const Labels& labels, const Scope& scope) {
        if (scope.is_ignored() || frame.own.to_level.determinant() == 0) return;
        const Colors colors = painter_.colors(frame);
        const bool painted = shows(colors.stroke) || shows(colors.fill);
        const bool visible = painted && !frame.is_hidden();
        if (!visible && !scope.keeps_unseen()) return note_left_out(frame, labels, scope);
        if (scope.settings->is_marker()) {
            if (const auto centre = shape_centre(scene_, frame))
                add_marker(frame, labels, scope, *centre, circle_radius(scene_, frame));
            return;
        }

        Line line{name_from(labels), frame.element->place().location()};
        line.visible = visible;
        line.clip = clip_of(frame, scope);
        line.veil = scope.veil;
        // An arena of which nothing is left still says that the level must be enclosed.
        if (cuts_all(line.clip.get()) && scope.settings->role != Role::arena) return;
        shape_line(frame, colors, *scope.settings, line);
        if (labels.back() != line.name) line.id = labels.back();
        if (scope.settings->body_type || scope.settings->follow_route || scope.settings->hinge_to)
            line.motion.centre_offset = rotation_centre(frame);
        std::shared_ptr<const Overrides> settings = scope.settings;
        if (is_outlined_stroke(frame, line) && !settings->fill_solid) {
            Overrides solid;
            solid.fill_solid = true;
            settings = overlaid(*settings, solid);
        }
        const auto index = add_line(std::move(line), *settings, frame.element->name, scope);
        if (!index) return;
        std::vector<Line>& lines = import_.builder.level().lines;
        Line& stored = lines[*index];
        if (*index > 0 && !frame.style.mask.empty() && is_floor_of(lines[*index - 1], stored))
            lines[*index - 1].role = Role::decor;
        if (!visible || !is_seen(stored.role)) return;
        for (const Message& loss : add_pictures(frame, *settings, pictures_, stored))
            warn_unsupported(frame, scope, loss);
    }

    /// A picture in a layer of walls is more likely their art than one of them.
    static Role role_of_image(const Frame& frame, const Scope& scope) {
        const Role role = scope.settings->role.value_or(Role::decor);
        const Element* holder = scope.role_holder;
        const bool is_own = scope.role_by_rule || holder == frame.element ||
                            (holder == frame.parent->element && holder->tag == Tag::use);
        return is_solid(role) && !is_own ? Role::decor : role;
    }

    void add_image(const Frame& frame, const Labels& labels, const Scope& scope) {
        const Role role = role_of_image(frame, scope);
        if (scope.is_ignored() || (frame.is_hidden() && (role == Role::decor || !scope.keeps_unseen()))) return;
        const bool is_shown = !frame.is_hidden() && (is_seen(role) || role == Role::marker);
        const bool is_flat = import_.options.flat_paint;
        if (is_shown && is_flat)
            warn_unsupported(
                frame, scope,
                {"an image is not baked with --flat-paint", "trace it into paths, or give it the role ignore"});
        if (is_flat && role == Role::decor) return;

        Line line{name_from(labels), frame.element->place().location()};
        line.visible = is_shown;
        line.veil = scope.veil;
        const auto fault = pictures_.attempt([&] {
            line.clip = clip_of(frame, scope);
            if (!cuts_all(line.clip.get()))
                shape_as_image(frame, is_shown && !is_flat,
                               scope.group != nullptr ? scope.group->group.placement : Transform{}, pictures_, line);
        });
        if (fault && (is_shown || line.path.empty()))
            warn_unsupported(frame, scope, "an image is left out, since " + fault->message);
        if (line.path.empty()) return;
        import_.budget.move_to(frame.element->place());
        if (scope.settings->is_marker()) add_marker(frame, labels, scope, bounds(line.path).centre(), 0);
        line.is_image = role == Role::decor || scope.settings->is_marker();
        if (line.is_image && !line.fill_picture) return;

        Overrides settings = image_settings(*scope.settings, line.is_image ? Role::decor : role);
        if (settings.point_heights && settings.point_heights->values.size() == 1)
            settings.point_heights->values.resize(4, settings.point_heights->values[0]);
        apply_node_values(settings, {}, frame.element->place(), line);
        line.motion.centre_offset = rotation_centre(frame);
        add_line(std::move(line), settings, "image", scope);
    }

    std::optional<std::uint32_t> add_line(Line line, const Overrides& settings, std::string_view kind,
                                          const Scope& scope) {
        const auto index = import_.builder.add_line(std::move(line), settings, kind);
        if (!index) return index;
        import_.builder.level().lines[*index].settings.layer_z = own_layer_z(settings, scope.group);
        import_.builder.place(*index, settings.role == Role::cutout ? scope.cutout_group : scope.group);
        return index;
    }

    void shape_line(const Frame& frame, const Colors& colors, const Overrides& settings, Line& line) {
        line.transform = frame.own.to_level;
        const double tolerance = settings.tolerance.value_or(default_tolerance);
        line.path = scene_.outline(
            frame, settings.resolution ? any_arc_error : tolerance / 10 / line.transform.largest_stretch());
        if (settings.point_heights || settings.point_tilts)
            apply_node_values(settings, scene_.inner_knots(), frame.element->place(), line);
        if (frame.style.non_scaling_stroke) {
            line.path = transformed(std::move(line.path), scene_.from_pixels().inverse() * line.transform);
            line.transform = scene_.from_pixels();
        }
        line.stroke = painter_.stroke(frame, line.path);
        // SVG fills with black unless told not to, which a line that only rides along another hardly means.
        if (counts(colors.fill, colors.stroke) && !(line.path.empty() && shows(colors.stroke)))
            line.fill = Fill{*colors.fill, frame.style.fill_rule};
        if (counts(colors.stroke, colors.fill)) {
            line.stroke.color = *colors.stroke;
        } else {
            line.stroke.color = colors.fill.value_or(Color{});
            line.stroke.width = 0;
            line.stroke.dashes.clear();
        }
        line.fill_on_top = frame.style.fill_on_top;
    }

    void add_marker(const Frame& frame, const Labels& labels, const Scope& scope, Vec2 centre, double radius) {
        Marker marker{name_from(labels)};
        marker.location = frame.element->place().location();
        marker.position = frame.own.to_level.point(centre);
        marker.radius = radius * frame.own.to_level.smallest_stretch();
        marker.rotation = degrees_of(frame.own.to_level.x_axis);
        import_.builder.add_marker(std::move(marker), *scope.settings, scope.group);
    }

    void note_left_out(const Frame& frame, const Labels& labels, const Scope& scope) {
        if (frame.is_hidden()) {
            HiddenLayer* layer = scope.hidden_layer;
            if (layer == nullptr || std::exchange(layer->listed, true)) return;
            import_.budget.count_objects(1);
            import_.budget.spend_memory(2 * sizeof(std::string) + layer->name.size());
            import_.builder.level().hidden_layers.push_back(layer->name);
        } else if (role_by_name(frame, labels) && !scope.settings->allows("unpainted")) {
            import_.warnings.add("unpainted", "unpainted", frame.element->place(), [&] {
                return Message{fmt::format("{} has no paint and is left out", excerpt(name_from(labels))),
                               fmt::format("give it data-role=\"{}\" to keep it unseen",
                                           name_of(scope.settings->role.value_or(Role::wall)))};
            });
        }
    }

    void warn_unsupported(const Frame& frame, const Scope& scope, const Message& message) {
        const bool matters = !scope.is_ignored() && (!frame.is_hidden() || scope.keeps_unseen());
        if (matters && !scope.settings->allows("unsupported"))
            import_.warnings.add("unsupported", frame.element->place(), message);
    }

    void warn_of_content(const Frame& frame, const Scope& scope) {
        const Element& element = *frame.element;
        if (element.tag == Tag::foreign_object) {
            warn_unsupported(frame, scope,
                             {"a foreignObject is not baked", "redraw it as paths, or give it the role ignore"});
        } else if (element.has_text) {
            warn_unsupported(frame, scope, {"text is not baked", "convert text to paths, or give it the role ignore"});
        }
    }

    void warn_of_effects(const Frame& frame, const Scope& scope) {
        if (scope.is_unseen() || frame.is_hidden()) return;
        if (!frame.style.filter.empty()) {
            warn_unsupported(frame, scope, {"a filter is not applied", "remove it, or draw its effect as paths"});
        }
        if (frame.style.blends) warn_unsupported(frame, scope, {"a blend mode is not applied", "use opacity instead"});
        if (frame.has_markers()) {
            warn_unsupported(frame, scope,
                             {"markers such as arrowheads are not baked", "convert the stroke to a path"});
        }
    }

    Import& import_;
    Scene scene_;
    Painter painter_;
    Clipper clipper_;
    Pictures pictures_;
    const Overrides no_settings_;
};

}  // namespace

void read(const SourceFile& file, Import& reading) { Reader(reading).read(file); }

}  // namespace splinebake::formats::svg
