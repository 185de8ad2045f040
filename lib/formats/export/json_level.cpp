#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "formats/css/color.hpp"
#include "formats/export/flat_line.hpp"
#include "formats/write.hpp"
#include "text/json_writer.hpp"
#include "text/strings.hpp"

namespace splinebake {
namespace {

using namespace formats;

/// To the digits that a designer would want to read.
void write_lengths(const std::vector<double>& lengths, JsonWriter& json) {
    json.array_of(lengths, [&](double value) { json.raw(length_text(value)); });
}

void write_vector(Vec2 vector, double z, JsonWriter& json) {
    write_lengths(z != 0 ? std::vector{vector.x, vector.y, z} : std::vector{vector.x, vector.y}, json);
}

void write_point(const Knot& knot, const KnotProfile& profile, JsonWriter& json) {
    const bool arrives = knot.arriving != Vec2{} || profile.arriving_z != 0;
    const bool leaves = knot.leaving != Vec2{} || profile.leaving_z != 0;
    if (!arrives && !leaves && profile.width == 1 && profile.tilt == 0)
        return write_vector(knot.position, profile.z, json);
    json.object([&] {
        write_vector(knot.position, profile.z, json.key("position"));
        if (arrives) write_vector(knot.arriving, profile.arriving_z, json.key("tangent1"));
        if (leaves) write_vector(knot.leaving, profile.leaving_z, json.key("tangent2"));
        if (profile.width != 1) json.key("width").raw(number_text(profile.width));
        if (profile.tilt != 0) json.key("tilt").raw(number_text(profile.tilt));
    });
}

void add_subpath(const Subpath& subpath, JsonWriter& json) {
    if (subpath.closed) json.member("closed", true);
    const auto write_points = [&] {
        for (std::size_t index = 0; index < subpath.knots.size(); ++index)
            write_point(subpath.knots[index], subpath.profile.empty() ? KnotProfile{} : subpath.profile[index], json);
    };
    json.key("points").array(write_points, JsonWriter::column);
}

void add_path(const Path& path, JsonWriter& json) {
    add_subpath(path.front(), json);
    const auto write_subpath = [&](const Subpath& subpath) { json.object([&] { add_subpath(subpath, json); }); };
    if (path.size() > 1) json.key("subpaths").array_of(std::span(path).subspan(1), write_subpath, JsonWriter::column);
}

void add_fill_rule(FillRule rule, JsonWriter& json) {
    if (rule == FillRule::evenodd) json.member("fillRule", "evenodd");
}

void add_properties(const Properties& properties, JsonWriter& json) {
    if (!properties.empty()) json.key("properties").object([&] { json.raw_members(properties); });
}

void add_settings(const Overrides& settings, JsonWriter& json) {
    for (const SettingKey& setting : setting_keys()) {
        if (const std::string text = setting.text(settings); !text.empty())
            setting.write_json(text, json.key(setting.key));
    }
    add_properties(settings.properties, json);
}

void add_paint(const Line& line, JsonWriter& json) {
    const Stroke& stroke = line.stroke;
    Overrides settings = settings_of(line);
    if (stroke.join != Join::round) settings.join = stroke.join;
    if (stroke.cap != Cap::butt) settings.cap = stroke.cap;
    if (stroke.miter_limit != Stroke{}.miter_limit) settings.miter_limit = stroke.miter_limit;
    if (stroke.color != Color{}) settings.color = stroke.color;
    const bool is_stretched = line.transform != Transform{};
    if (stroke.width > 0 && !is_stretched && !settings.render_width) settings.render_width = stroke.width;
    add_settings(settings, json);

    if (stroke.width == 0 || settings.render_width.value_or(0) == 0)
        json.key("strokeWidth").raw(length_text(stroke.width));
    if (is_stretched) json.key("transform").array([&] { json.raw(matrix_text(line.transform, ", ")); });
    if (!stroke.dashes.empty()) write_lengths(stroke.dashes, json.key("dashes"));
    if (!stroke.dashes.empty() && stroke.dash_offset != 0) json.key("dashOffset").raw(length_text(stroke.dash_offset));
    if (!line.visible) json.member("visible", false);
    if (!line.fill) return;
    json.member("fill", true);
    if (line.fill->color != stroke.color) json.member("fillColor", css::color_text(line.fill->color));
    add_fill_rule(line.fill->rule, json);
    if (line.fill_on_top) json.member("fillOnTop", true);
}

class LevelWriter {
public:
    explicit LevelWriter(const Level& level) : level_(level) {}

    std::string write(std::vector<Diagnostic>& diagnostics) {
        warn_of_shared_lines(level_, warnings_);
        constexpr JsonWriter::Layout column = JsonWriter::column;
        const auto write_members = [&] {
            json_.member("version", 1);
            if (level_.plane) json_.member("plane", name_of(*level_.plane));
            if (!level_.applied_rules.empty()) json_.member("appliedRules", level_.applied_rules);
            if (std::any_of(level_.skins.begin(), level_.skins.end(), is_own))
                json_.key("skins").object([&] { add_skins(); }, column);
            if (!level_.groups.empty()) json_.key("groups").object([&] { add_groups(); }, column);
            json_.key("lines").array_of(
                written_lines(level_, warnings_), [&](const PlacedLine& placed) { write_line(placed); }, column);
            if (const std::vector<Marker> markers = flat_markers(level_); !markers.empty())
                json_.key("markers").array_of(
                    markers, [&](const Marker& marker) { write_marker(marker); }, column);
            if (!clips_.empty()) json_.key("clips").object([&] { add_clips(); }, column);
        };
        json_.object(write_members, column);
        for (Diagnostic& warning : warnings_.take()) diagnostics.push_back(std::move(warning));
        return json_.take() + '\n';
    }

private:
    static bool is_own(const TerrainSkin& skin) { return !skin.json.empty(); }

    void add_skins() {
        for (const TerrainSkin& skin : level_.skins) {
            if (is_own(skin)) json_.key(skin.name).raw(skin.json);
        }
    }

    /// A group's key is its name, with a number added if that is taken.
    void add_groups() {
        std::set<std::string> taken;
        for (const Group& group : level_.groups) {
            // A model is scattered anew.
            if (group.scattered && !level_.lines[group.scattered->line].scatters_prefab) {
                group_keys_.emplace_back();
                continue;
            }
            std::string key = group.name;
            while (!taken.insert(key).second) key += fmt::format("-{}", group_keys_.size() + 1);
            json_.key(key).object([&] {
                if (key != group.name) json_.member("name", group.name);
                add_group(group.parent);
                add_settings(settings_of(group, level_.groups), json_);
            });
            group_keys_.push_back(std::move(key));
        }
    }

    void add_group(int group) {
        if (group != no_group) json_.member("group", group_keys_[group]);
    }

    void write_line(const PlacedLine& placed) {
        Line line = flat_line(level_, placed, warnings_);
        if (line.skin != no_skin && is_own(level_.skins[line.skin]))
            line.settings.terrain_skin = level_.skins[line.skin].name;
        else
            refer_to_skin(line, level_, warnings_);
        if (line.skin == no_skin) line.settings.terrain_skin.reset();
        json_.object([&] {
            json_.member("name", line.name);
            add_group(placed.group);
            add_paint(line, json_);
            add_clip(line.clip.get());
            if (!line.settings.along_line) add_path(line.path, json_);
        });
    }

    void write_marker(const Marker& marker) {
        json_.object([&] {
            json_.member("name", marker.name);
            add_group(marker.group);
            json_.member("type", marker.type);
            write_vector(marker.position, marker.z, json_.key("position"));
            if (marker.radius > 0) json_.key("radius").raw(length_text(marker.radius));
            if (marker.rotation != 0) json_.key("rotation").raw(number_text(marker.rotation));
            add_settings(settings_of(marker), json_);
        });
    }

    /// Lists a clip, after those that it needs.
    void list_clip(const Clip* clip) {
        if (clip == nullptr || clip_keys_.contains(clip)) return;
        for (const Clip::Shape& shape : clip->shapes) list_clip(shape.clip.get());
        list_clip(clip->outer.get());
        clips_.push_back(clip);
        clip_keys_[clip] = fmt::format("clip-{}", clips_.size());
    }

    void add_clip(const Clip* clip) {
        list_clip(clip);
        if (clip != nullptr) json_.member("clip", clip_keys_[clip]);
    }

    void add_clips() {
        const auto write_shape = [&](const Clip::Shape& shape) {
            json_.object([&] {
                if (shape.subtracts) json_.member("subtract", true);
                add_fill_rule(shape.rule, json_);
                add_clip(shape.clip.get());
                add_path(shape.path, json_);
            });
        };
        for (const Clip* clip : clips_) {
            json_.key(clip_keys_[clip]).object([&] {
                add_clip(clip->outer.get());
                json_.key("shapes").array_of(clip->shapes, write_shape, JsonWriter::column);
            });
        }
    }

    const Level& level_;
    JsonWriter json_{JsonWriter::Spacing::spaced};
    Warnings warnings_;
    std::vector<std::string> group_keys_;
    std::vector<const Clip*> clips_;
    std::map<const Clip*, std::string> clip_keys_;
};

}  // namespace

std::string write_json(const Level& level, std::vector<Diagnostic>& warnings) {
    return LevelWriter(level).write(warnings);
}

}  // namespace splinebake
