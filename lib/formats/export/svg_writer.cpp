#include <fmt/format.h>

#include <list>
#include <set>

#include "formats/export/flat_line.hpp"
#include "formats/export/svg_text.hpp"
#include "formats/import/measure.hpp"
#include "formats/import/node_values.hpp"
#include "formats/svg/reader.hpp"
#include "formats/write.hpp"
#include "text/strings.hpp"

namespace splinebake {
namespace {

/// Pixels. A page whose side rounds to zero would show nothing.
constexpr double least_page_side = 1;

using namespace formats;

constexpr double pixels_a_metre = default_pixels_per_unit;
/// Metres round a level that brings no page of its own.
constexpr double page_margin = 0.5;
/// The root and a shape take the other two levels.
constexpr std::size_t max_group_depth = max_xml_depth - 2;

/// An element to be written; one with children is a group.
struct Node {
    std::string markup;
    std::list<Node> children;
    Node* parent = nullptr;
    std::size_t depth = 0;
    bool is_named_for_role = false;  ///< It or a group above.
    bool is_open = true;             ///< No line has been written after it.
};

void append_node(const Node& node, std::string& text) {
    const std::string indent(2 * node.depth, ' ');
    text.append(indent).append(node.markup) += '\n';
    for (const Node& child : node.children) append_node(child, text);
    if (!node.children.empty()) text.append(indent).append("</g>\n");
}

Box page_round(const Level& level) {
    if (level.page) return level.page->box;
    Box box;
    for (const PlacedLine& placed : level.placed) {
        const Line& line = level.lines[placed.line];
        const Transform placement = level.groups.placement(placed.group);
        const double width = line.settings.render_width.value_or(line.stroke.width * line.transform.largest_stretch());
        box.add(bounds(line.path, placement * line.transform).grown(width * placement.largest_stretch()));
    }
    for (const Marker& marker : level.markers) box.add(Box{marker.position, marker.position}.grown(marker.radius));
    box = (box.empty() ? Box{{}, {}} : box).grown(page_margin);
    return {{std::floor(box.low.x), std::floor(box.low.y)}, {std::ceil(box.high.x), std::ceil(box.high.y)}};
}

/// Lists the z and the tilt of each knot. Returns whether that says all there is to say of them.
bool list_node_values(const Path& path, Overrides& settings) {
    NodeValues heights;
    NodeValues tilts;
    bool is_whole = true;
    for (Subpath subpath : path) {
        subpath.profile.resize(subpath.knots.size());
        const std::vector<KnotProfile> drawn = subpath.profile;
        smooth_heights(subpath);
        for (std::size_t knot = 0; knot < drawn.size(); ++knot) {
            heights.values.push_back(drawn[knot].z);
            tilts.values.push_back(drawn[knot].tilt);
            const bool arrives = knot > 0 || subpath.closed;
            const bool leaves = knot < subpath.span_count();
            is_whole =
                is_whole && drawn[knot].width == 1 &&
                (!leaves || std::abs(drawn[knot].leaving_z - subpath.profile[knot].leaving_z) < default_tolerance) &&
                (!arrives || std::abs(drawn[knot].arriving_z - subpath.profile[knot].arriving_z) < default_tolerance);
        }
    }
    const auto has_any = [](const NodeValues& list) {
        return std::any_of(list.values.begin(), list.values.end(), [](double value) { return value != 0; });
    };
    if (has_any(heights)) settings.point_heights = std::move(heights);
    if (has_any(tilts)) settings.point_tilts = std::move(tilts);
    return is_whole;
}

class Writer {
public:
    explicit Writer(const Level& level)
        : level_(level),
          page_(page_round(level)),
          to_page_(Transform::scaling(pixels_a_metre, -pixels_a_metre) *
                   Transform::translation({-page_.low.x, -page_.high.y})),
          group_nodes_(level.groups.size()) {}

    std::string write(std::vector<Diagnostic>& diagnostics) {
        warn_of_shared_lines(level_, warnings_);
        for (const PlacedLine& placed : written_lines(level_, warnings_)) add_line(placed);
        for (const Marker& marker : flat_markers(level_)) add_marker(marker);
        const Vec2 size = page_.size() * pixels_a_metre;
        std::string text = fmt::format(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
            "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:inkscape=\"http://www.inkscape.org/namespaces/inkscape\"\n"
            "     width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} {1}\"",
            length_text(std::max(size.x, least_page_side)), length_text(std::max(size.y, least_page_side)));
        const std::string origin = lengths_text({to_page_.origin.x, to_page_.origin.y}, " ");
        if (origin != "0 0") text += attribute_text(svg::origin_attribute, origin);
        if (level_.plane) text += attribute_text(svg::plane_attribute, name_of(*level_.plane));
        if (!level_.applied_rules.empty()) {
            JsonWriter rules;
            rules.value(level_.applied_rules);
            text += attribute_text(svg::rules_attribute, rules.take());
        }
        text += ">\n";
        if (!definitions_.empty()) text += fmt::format("  <defs>\n{}  </defs>\n", definitions_);
        for (const Node& node : root_.children) append_node(node, text);
        for (Diagnostic& warning : warnings_.take()) diagnostics.push_back(std::move(warning));
        return text += "</svg>\n";
    }

private:
    static Node& append(Node& parent, std::string markup) {
        return parent.children.emplace_back(Node{std::move(markup), {}, &parent, parent.depth + 1});
    }

    /// The element of a group. To keep the painting order, a group that others have interrupted is opened again.
    Node& node_of(int index, bool must_be_open) {
        if (index == no_group) return root_;
        Node*& node = group_nodes_[index];
        if (node != nullptr && (node->is_open || !must_be_open)) return *node;
        const Group& group = level_.groups[index];
        Node& parent = node_of(group.parent, must_be_open);
        if (node != nullptr)
            warn({"a group whose lines are not next to each other is split", "reorder the lines"}, {level_.file});
        if (parent.depth == max_group_depth) {
            warn({"groups that nest deeper than SVG allows are merged", "flatten them"}, {level_.file});
            return parent;
        }
        const Overrides settings = settings_of(group, level_.groups);
        node = &append(parent, fmt::format("<g{}{}{}>", name_attributes(group.name, {level_.file}),
                                           &parent == &root_ ? " inkscape:groupmode=\"layer\"" : "",
                                           setting_attributes(settings)));
        node->is_named_for_role = parent.is_named_for_role || role_in_name(group.name, Plane::xz, true);
        return *node;
    }

    void make_current(Node& group) {
        for (Node* node = current_; node != nullptr; node = node->parent) node->is_open = false;
        for (Node* node = current_ = &group; node != nullptr; node = node->parent) node->is_open = true;
    }

    void add_line(const PlacedLine& placed) {
        Line line = flat_line(level_, placed, warnings_);
        refer_to_skin(line, level_, warnings_);
        if (line.settings.along_line) line.path.clear();

        Node& group = node_of(placed.group, true);
        make_current(group);
        Overrides settings = settings_of(line);
        if (!list_node_values(line.path, settings))
            warn({"SVG has no width for each point and no z for a handle, so they are dropped", "keep the JSON"},
                 line.location);
        const bool is_stretched = line.transform != Transform{};
        if (!is_stretched && settings.render_width > 0.0) line.stroke.width = *settings.render_width;
        const bool is_painted =
            (line.stroke.width > 0 && line.stroke.color.alpha > 0) || (line.fill && line.fill->color.alpha > 0);
        // Without a stated role, a name could give another one, and what is not seen would be left out.
        if (!line.visible || !is_painted || group.is_named_for_role || role_in_name(line.name, Plane::xz, false))
            settings.role = line.role;
        if (!settings.role && !settings.fill_solid && is_background(line, page_, budget_)) settings.fill_solid = true;

        scale_own_space(line, pixels_a_metre);
        line.transform = to_page_ * line.transform;
        std::string markup = fmt::format("<path{}{}{}", name_attributes(line.name, line.location),
                                         setting_attributes(settings), paint_attributes(line));
        if (is_stretched) {
            markup += fmt::format(" transform=\"matrix({})\"", matrix_text(line.transform, " "));
        } else {
            line.path = transformed(std::move(line.path), line.transform);
        }
        ClipIds own_ids;
        markup += is_stretched ? clip_attribute(line.clip.get(), line.transform.inverse() * to_page_, own_ids)
                               : clip_attribute(line.clip.get(), to_page_, clip_ids_);
        if (!line.path.empty()) markup += attribute_text("d", path_data(line.path));
        append(group, markup.append("/>"));
    }

    void add_marker(const Marker& marker) {
        Overrides settings = settings_of(marker);
        if (marker.z != 0) settings.point_heights = NodeValues{{marker.z}};
        settings.role = marker.is_spawn() ? Role::spawn : Role::marker;
        if (marker.type != name_of(*settings.role)) settings.marker_type = marker.type;
        const Vec2 centre = to_page_.point(marker.position);
        // Any shape but a circle gives a marker no radius.
        const std::string shape =
            marker.radius > 0
                ? fmt::format(R"(circle cx="{}" cy="{}" r="{}")", length_text(centre.x), length_text(centre.y),
                              length_text(marker.radius * pixels_a_metre))
                : fmt::format(R"(path d="M{} {} m-8 0 8-8 8 8-8 8z")", length_text(centre.x), length_text(centre.y));
        const std::string turn =
            marker.rotation == 0
                ? ""
                : fmt::format(" transform=\"rotate({})\"", lengths_text({-marker.rotation, centre.x, centre.y}, " "));
        const std::string markup =
            fmt::format("<{}{}{}{} fill=\"#e8590c\"/>", shape, turn, name_attributes(marker.name, marker.location),
                        setting_attributes(settings));
        append(node_of(marker.group, false), markup);
    }

    /// A name is an id too where it can be, for editors and rules that know no labels.
    std::string name_attributes(const std::string& name, const Location& location) {
        if (!fits_xml(name)) warn({"control characters in a name become spaces", "remove them"}, location);
        const bool can_be_id =
            !name.empty() && is_letter(name.front()) && !name.starts_with(clip_prefix) &&
            std::all_of(name.begin(), name.end(), [](char c) { return is_ascii(c) && is_word_character(c); });
        return (can_be_id && ids_.insert(name).second ? attribute_text("id", name) : "") +
               attribute_text("inkscape:label", name);
    }

    using ClipIds = std::map<const Clip*, std::string>;

    /// Defines a clip in the user space that `to_user` leads to, once for each set of ids. A clip path cannot subtract,
    /// and cannot be masked, so a clip that does so at any depth becomes a mask.
    std::string clip_attribute(const Clip* clip, const Transform& to_user, ClipIds& ids) {
        if (clip == nullptr) return {};
        std::string& attribute = ids[clip];
        if (!attribute.empty()) return attribute;
        const std::string id = fmt::format("{}{}", clip_prefix, ++clip_count_);
        const std::string outer = clip_attribute(clip->outer.get(), to_user, ids);
        bool is_mask = outer.starts_with(" mask");
        for (const Clip::Shape& shape : clip->shapes)
            is_mask = clip_attribute(shape.clip.get(), to_user, ids).starts_with(" mask") || shape.subtracts || is_mask;
        std::string shapes;
        Box box{{}, {}};
        for (const Clip::Shape& shape : clip->shapes) {
            std::string paint = !is_mask ? "" : shape.subtracts ? " fill=\"black\"" : " fill=\"white\"";
            if (shape.rule == FillRule::evenodd)
                paint += attribute_text(is_mask ? "fill-rule" : "clip-rule", "evenodd");
            shapes += fmt::format("      <path{}{} d=\"{}\"/>\n", paint, clip_attribute(shape.clip.get(), to_user, ids),
                                  path_data(transformed(shape.path, to_user)));
            box.add(bounds(shape.path, to_user).grown(1));
        }
        if (!is_mask) {
            definitions_ += fmt::format("    <clipPath id=\"{}\"{}>\n{}    </clipPath>\n", id, outer, shapes);
            return attribute = fmt::format(" clip-path=\"url(#{})\"", id);
        }
        definitions_ +=
            fmt::format(R"(    <mask id="{}" maskUnits="userSpaceOnUse" x="{}" y="{}" width="{}" height="{}"><g{}>)"
                        "\n{}    </g></mask>\n",
                        id, length_text(box.low.x), length_text(box.low.y), length_text(box.size().x),
                        length_text(box.size().y), outer, shapes);
        return attribute = fmt::format(" mask=\"url(#{})\"", id);
    }

    void warn(const Message& message, const Location& location) { warn_of_loss(message, location, warnings_); }

    static constexpr std::string_view clip_prefix = "splinebake-clip-";

    const Level& level_;
    Box page_;
    Transform to_page_;
    Budget budget_;
    Warnings warnings_;
    Node root_;
    Node* current_ = &root_;
    std::vector<Node*> group_nodes_;
    std::set<std::string> ids_;
    ClipIds clip_ids_;
    int clip_count_ = 0;
    std::string definitions_;
};

}  // namespace

std::string write_svg(const Level& level, std::vector<Diagnostic>& warnings) { return Writer(level).write(warnings); }

}  // namespace splinebake
