#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "formats/css/color.hpp"
#include "formats/export/flat_line.hpp"
#include "formats/text/strings.hpp"
#include "formats/write.hpp"

namespace splinebake {
namespace {

using namespace formats;

/// Items that are already JSON, and members as `"key": value`.
class Items {
public:
    bool empty() const { return items_.empty(); }
    std::size_t size() const { return items_.size(); }
    void add(std::string item) { items_.push_back(std::move(item)); }
    void add(std::string_view key, std::string_view value) { add(fmt::format("{}: {}", json_string(key), value)); }
    void add_string(std::string_view key, std::string_view text) { add(key, json_string(text)); }

    std::string in_a_row(std::string_view brackets) const {
        return fmt::format("{}{}{}", brackets[0], fmt::join(items_, ", "), brackets[1]);
    }
    /// Each item on a line of its own.
    std::string in_a_column(std::string_view brackets) const {
        std::string text(1, brackets[0]);
        for (const std::string& item : items_) {
            text += &item == items_.data() ? "\n  " : ",\n  ";
            for (const char c : item) text += c == '\n' ? "\n  " : std::string_view(&c, 1);
        }
        return text.append(empty() ? "" : "\n") += brackets[1];
    }

private:
    std::vector<std::string> items_;
};

std::string vector_text(Vec2 vector, double z) {
    return fmt::format(
        "[{}]", lengths_text(z != 0 ? std::vector{vector.x, vector.y, z} : std::vector{vector.x, vector.y}, ", "));
}

std::string point_text(const Knot& knot, const KnotProfile& profile) {
    Items point;
    point.add("position", vector_text(knot.position, profile.z));
    if (knot.arriving != Vec2{} || profile.arriving_z != 0)
        point.add("tangent1", vector_text(knot.arriving, profile.arriving_z));
    if (knot.leaving != Vec2{} || profile.leaving_z != 0)
        point.add("tangent2", vector_text(knot.leaving, profile.leaving_z));
    if (profile.width != 1) point.add("width", number_text(profile.width));
    return point.size() == 1 ? vector_text(knot.position, profile.z) : point.in_a_row("{}");
}

void add_subpath(const Subpath& subpath, Items& object) {
    Items points;
    for (std::size_t index = 0; index < subpath.knots.size(); ++index) {
        points.add(point_text(subpath.knots[index], subpath.profile.empty() ? KnotProfile{} : subpath.profile[index]));
    }
    if (subpath.closed) object.add("closed", "true");
    object.add("points", points.in_a_column("[]"));
}

void add_path(const Path& path, Items& object) {
    add_subpath(path.front(), object);
    Items further;
    for (const Subpath& subpath : std::span(path).subspan(1)) {
        Items entry;
        add_subpath(subpath, entry);
        further.add(entry.in_a_row("{}"));
    }
    if (!further.empty()) object.add("subpaths", further.in_a_column("[]"));
}

void add_fill_rule(FillRule rule, Items& object) {
    if (rule == FillRule::evenodd) object.add_string("fillRule", "evenodd");
}

void add_properties(const Properties& properties, Items& object) {
    Items members;
    for (const auto& [name, value] : properties) members.add(name, value);
    if (!members.empty()) object.add("properties", members.in_a_row("{}"));
}

void add_settings(const Overrides& settings, Items& object) {
    for (const SettingKey& setting : setting_keys()) {
        const std::string text = setting.text(settings);
        if (text.empty()) continue;
        if (setting.type == SettingKey::Type::list) {
            Items words;
            for (std::string_view rest = text; !rest.empty();) words.add(json_string(take_word(rest)));
            object.add(setting.key, words.in_a_row("[]"));
        } else {
            object.add(setting.key, setting.type == SettingKey::Type::word ? json_string(text) : text);
        }
    }
    add_properties(settings.properties, object);
}

void add_paint(const Line& line, Items& object) {
    const Stroke& stroke = line.stroke;
    Overrides settings = settings_of(line);
    if (stroke.join != Join::round) settings.join = stroke.join;
    if (stroke.cap != Cap::butt) settings.cap = stroke.cap;
    if (stroke.miter_limit != Stroke{}.miter_limit) settings.miter_limit = stroke.miter_limit;
    if (stroke.color != Color{}) settings.color = stroke.color;
    const bool is_stretched = line.transform != Transform{};
    if (stroke.width > 0 && !is_stretched && !settings.render_width) settings.render_width = stroke.width;
    add_settings(settings, object);
    if (stroke.width == 0 || settings.render_width.value_or(0) == 0)
        object.add("strokeWidth", length_text(stroke.width));
    if (is_stretched) object.add("transform", fmt::format("[{}]", matrix_text(line.transform, ", ")));
    if (!stroke.dashes.empty()) object.add("dashes", fmt::format("[{}]", lengths_text(stroke.dashes, ", ")));
    if (!stroke.dashes.empty() && stroke.dash_offset != 0) object.add("dashOffset", length_text(stroke.dash_offset));
    if (!line.visible) object.add("visible", "false");
    if (!line.fill) return;
    object.add("fill", "true");
    if (line.fill->color != stroke.color) object.add_string("fillColor", css::color_text(line.fill->color));
    add_fill_rule(line.fill->rule, object);
    if (line.fill_on_top) object.add("fillOnTop", "true");
}

class Writer {
public:
    explicit Writer(const Level& level) : level_(level) {}

    std::string write(std::vector<Diagnostic>& diagnostics) {
        warn_of_shared_lines(level_, warnings_);
        const Items groups = list_groups();
        Items lines;
        for (const PlacedLine& placed : level_.placed) lines.add(line_text(placed));
        Items markers;
        for (const Marker& marker : level_.markers) markers.add(marker_text(marker));
        Items root;
        root.add("version", "1");
        if (!groups.empty()) root.add("groups", groups.in_a_column("{}"));
        root.add("lines", lines.in_a_column("[]"));
        if (!markers.empty()) root.add("markers", markers.in_a_column("[]"));
        if (!clips_.empty()) root.add("clips", clips_.in_a_column("{}"));
        for (Diagnostic& warning : warnings_.take()) diagnostics.push_back(std::move(warning));
        return root.in_a_column("{}") + '\n';
    }

private:
    /// A group's key is its name, with a number added if that is taken.
    Items list_groups() {
        Items groups;
        std::set<std::string> taken;
        for (const Group& group : level_.groups) {
            std::string key = group.name;
            while (!taken.insert(key).second) key += fmt::format("-{}", group_keys_.size() + 1);
            Items object;
            if (key != group.name) object.add_string("name", group.name);
            add_group(group.parent, object);
            add_properties(group.properties, object);
            groups.add(key, object.in_a_row("{}"));
            group_keys_.push_back(std::move(key));
        }
        return groups;
    }

    void add_group(int group, Items& object) const {
        if (group != no_group) object.add_string("group", group_keys_[group]);
    }

    std::string line_text(const PlacedLine& placed) {
        const Line line = flat_line(level_, placed, warnings_);
        Items object;
        object.add_string("name", line.name);
        add_group(placed.group, object);
        add_paint(line, object);
        add_clip(line.clip.get(), object);
        add_path(line.path, object);
        return object.in_a_row("{}");
    }

    std::string marker_text(const Marker& marker) const {
        Items object;
        object.add_string("name", marker.name);
        add_group(marker.group, object);
        object.add_string("type", marker.type);
        object.add("position", vector_text(marker.position, marker.z));
        if (marker.radius > 0) object.add("radius", length_text(marker.radius));
        add_settings(settings_of(marker), object);
        return object.in_a_row("{}");
    }

    /// Names the clip in `object`, and lists it, after those it needs, when it is first met.
    void add_clip(const Clip* clip, Items& object) {
        if (clip == nullptr) return;
        std::string& key = clip_keys_[clip];
        if (key.empty()) {
            Items shapes;
            for (const Clip::Shape& shape : clip->shapes) {
                Items entry;
                if (shape.subtracts) entry.add("subtract", "true");
                add_fill_rule(shape.rule, entry);
                add_clip(shape.clip.get(), entry);
                add_path(shape.path, entry);
                shapes.add(entry.in_a_row("{}"));
            }
            Items definition;
            add_clip(clip->outer.get(), definition);
            definition.add("shapes", shapes.in_a_column("[]"));
            key = fmt::format("clip-{}", clips_.size() + 1);
            clips_.add(key, definition.in_a_row("{}"));
        }
        object.add_string("clip", key);
    }

    const Level& level_;
    Warnings warnings_;
    std::vector<std::string> group_keys_;
    std::map<const Clip*, std::string> clip_keys_;
    Items clips_;
};

}  // namespace

std::string write_json(const Level& level, std::vector<Diagnostic>& warnings) { return Writer(level).write(warnings); }

}  // namespace splinebake
