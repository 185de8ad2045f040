#include "reading.hpp"

#include <fmt/format.h>

#include <set>

#include "formats/css/color.hpp"
#include "formats/json/observer.hpp"
#include "resolve/bodies.hpp"
#include "resolve/items.hpp"
#include "resolve/resolve.hpp"
#include "text/json_writer.hpp"

namespace splinebake::editor {
namespace {

using namespace formats;
using json::SettingSource;
using json::Settled;
using Kind = SettingSource::Kind;

constexpr std::array<std::string_view, 7> kind_names{"defaults", "flags", "prefab", "instance",
                                                     "group",    "own",   "rules"};

/// A value as the bake will use it.
struct InForce {
    std::string value;
    std::string_view from = "built-in";
    std::string name;
    bool is_locked = false;

    bool is_given() const { return from != "built-in"; }
};

using Description = std::map<std::string_view, InForce>;

/// Resolution and tolerance displace each other.
bool decides(const Overrides& source, const SettingKey& setting) {
    if (setting.key == "resolution" || setting.key == "tolerance") return source.resolution || source.tolerance;
    return !setting.text(source).empty();
}

/// What follows a route moves, and so does all that lies in a body that moves, whatever its own body type says.
void add_motion(const Settled& settled, Description& description) {
    InForce& type = description["bodyType"];
    if (settled.settings.role == Role::route) return;
    const auto take = [&](BodyType body, std::string_view from, std::string_view name) {
        type = {std::string(body_type_names[static_cast<std::size_t>(body)]), from, std::string(name), type.is_locked};
    };
    const Motion motion = motion_of(settled.settings);
    if (const BodyType implied = implied_type(motion, BodyType::fixed); implied != motion.type)
        return take(implied, motion.hinge.empty() ? "followRoute" : "hingeTo", "");
    for (const SettingSource& source : motion.type == BodyType::fixed ? settled.sources : decltype(settled.sources){}) {
        const BodyType body = source.settings->body_type.value_or(BodyType::fixed);
        if (body != BodyType::fixed && (source.kind == Kind::group || source.kind == Kind::instance))
            take(body, kind_names[static_cast<std::size_t>(source.kind)], source.name);
    }
}

/// `edited` is the index of the source that the page writes to.
Description describe(const Settled& settled, std::size_t edited) {
    Description description;
    for (const SettingKey& setting : setting_keys()) {
        InForce& entry = description[setting.key];
        entry.value = setting.text(settled.settings);
        for (std::size_t index = settled.sources.size(); index-- > 0;) {
            const SettingSource& source = settled.sources[index];
            if (!decides(*source.settings, setting)) continue;
            entry.is_locked = index > edited && setting.type != SettingKey::Type::list;
            if (entry.value.empty()) break;
            entry.from = kind_names[static_cast<std::size_t>(index == edited ? Kind::own : source.kind)];
            entry.name = source.name;
            break;
        }
    }
    add_motion(settled, description);
    return description;
}

std::size_t last_of(const Settled& settled, Kind kind) {
    std::size_t index = settled.sources.size() - 1;
    while (settled.sources[index].kind != kind) --index;
    return index;
}

/// Adds what a line gets where no source speaks.
Description with_fallbacks(Description description, const Line& line) {
    const Overrides fallback = values_in_force(line, item_of(line, Plane::xy));
    for (const SettingKey& setting : setting_keys()) {
        InForce& entry = description[setting.key];
        if (!entry.is_given()) entry.value = setting.text(fallback);
    }
    InForce& render = description["renderWidth"];
    InForce& collider = description["colliderWidth"];
    if (!render.is_given() && fallback.render_width != default_width)
        render.from = line.stroke.width == default_width ? "transform" : "strokeWidth";
    if (!collider.is_given() && collider.value == render.value) collider.from = "renderWidth";
    return description;
}

/// A line as it is read from JSON that says nothing.
Line bare_line(const Overrides& settings) {
    Line line{.role = settings.role.value_or(Role::wall), .settings = static_cast<const Settings&>(settings)};
    line.stroke.width = default_width;
    line.stroke.join = Join::round;
    return line;
}

/// A texture takes the place of a colour.
void add_texture(Description& description) {
    const auto cover = [&](std::string_view color, std::string_view key) {
        const std::string& texture = description[key].value;
        if (!texture.empty() && texture != "none") description[color] = {"", "texture", texture, true};
    };
    cover("color", "texture");
    if (description.contains("fillColor"))
        cover("fillColor", description["fillTexture"].value.empty() ? "texture" : "fillTexture");
}

/// So does the fill of a skin, except on the floor of an arena. `filled` holds references to skins that have one.
void add_skin(const std::set<std::string>& filled, Description& description) {
    const std::string& skin = description["terrainSkin"].value;
    if (!filled.contains(skin)) return;
    description["color"] = {"", "skin", skin, true};
    if (description.contains("fillColor") && description["role"].value != name_of(Role::arena))
        description["fillColor"] = description["color"];
}

/// What a line with no settings of its own gets from defaults, a group or an instance.
Description handed_down(const Settled& settled, std::size_t edited) {
    Description description = describe(settled, edited);
    add_texture(description);
    return with_fallbacks(description, bare_line(settled.settings));
}

void add_fill_color(const json::LineItem& item, Description& description) {
    const InForce& color = description["color"];
    if (color.is_locked)
        description["fillColor"] = color;
    else if (item.fill_color)
        description["fillColor"] = {css::color_text(*item.fill_color), "own"};
    else
        description["fillColor"] = {color.is_given() ? color.value : css::color_text({}), "color"};
}

std::string json_of(const Description& description) {
    return json_object_of([&](JsonWriter& json) {
        for (const auto& member : description) {
            json.key(member.first).object([&json, &entry = member.second] {
                json.member("value", entry.value);
                json.member("from", entry.from);
                json.member("name", entry.name);
                json.member("locked", entry.is_locked);
            });
        }
    });
}

/// The values of scatterItem that name a prefab. Any other is the type of a marker.
void add_scattered_prefabs(const Level& level, const Contents& contents, std::set<std::string>& names) {
    for (const Scattering& scattering : contents.scatterings) {
        if (!scattering.prefab) continue;
        names.insert(level.lines[contents.placed[scattering.host].line].settings.scatter_item.value_or(""));
        add_scattered_prefabs(level, *scattering.prefab, names);
    }
}

/// As it is seen or as it is hit, whichever is more.
double width_of(const Line& line, const Item& item) {
    if (line.role == Role::route) return 0;
    const Overrides fallback = values_in_force(line, item);
    return std::max(line.settings.render_width.value_or(fallback.render_width.value_or(0)),
                    fallback.collider_width.value_or(0));
}

class Reading : public json::Observer {
public:
    explicit Reading(std::string_view instances) : wanted_(instances) {}

    std::string json(Level read) {
        std::set<std::string> scattered;
        add_scattered_prefabs(read, read, scattered);
        const Level level = settled(std::move(read));
        std::set<std::string> filled_skins;
        for (const Line& line : level.lines) {
            if (line.skin != no_skin && level.skins[line.skin].fill)
                filled_skins.insert(line.settings.terrain_skin.value_or(""));
        }
        return json_object_of([&](JsonWriter& out) {
            const auto add_list = [&](const char* key, JsonWriter& items) {
                out.key(key).array([&] { out.raw(items.take()); });
            };
            out.key("settings").array([&] {
                for (Description& description : settings_) {
                    add_skin(filled_skins, description);
                    out.raw(json_of(description));
                }
            });
            out.key("otherSkins").array([&] {
                for (const TerrainSkin& skin : level.skins) {
                    if (skin.json.empty()) out.value(skin.file + '#' + skin.name);
                }
            });
            out.member("scatteredPrefabs", std::vector(scattered.begin(), scattered.end()));
            out.member("defaults", RawJson{defaults_});
            add_list("lines", lines_);
            add_list("markers", markers_);
            add_list("instances", instances_);
            add_list("groups", groups_);
            add_list("extents", extents_);
        });
    }

    void enter(std::string_view prefab, const Settled& bare) override {
        finish_line();
        Body body{.prefab = "null"};
        if (!bodies_.empty()) {
            Body& outer = bodies_.back();
            if (is_wanted()) {
                instances_.raw(index_of(handed_down(bare, last_of(bare, Kind::instance))));
                add_groups("instances", outer.instances, bare, last_of(bare, Kind::prefab));
            }
            body = {fmt::format("{}{}{}", outer.path, outer.path.empty() ? "" : " ", outer.instances++),
                    json_string(prefab)};
        }
        bodies_.push_back(std::move(body));
        if (!is_wanted()) return;
        defaults_ = index_of(handed_down(bare, last_of(bare, bodies_.size() == 1 ? Kind::defaults : Kind::prefab)));
    }

    void leave() override {
        finish_line();
        bodies_.pop_back();
    }

    void line(const json::LineItem& item, const Settled& settled) override {
        finish_line();
        ++bodies_.back().lines;
        if (!is_wanted()) return;
        add_groups("lines", bodies_.back().lines - 1, settled, last_of(settled, Kind::own));
        given_ = describe(settled, last_of(settled, Kind::own));
        if (item.line.fill) add_fill_color(item, given_);
        add_texture(given_);
        line_ = with_fallbacks(given_, bare_line(settled.settings));
    }

    void stored(const Line& line) override {
        if (is_wanted()) line_ = with_fallbacks(given_, line);
        const Body& body = bodies_.back();
        if (!listed_extents_.emplace(body.prefab, body.lines).second) return;
        const Item item = item_of(line, Plane::xy);
        const Area area = item.solid.value_or(Solidity{}).figure.area;
        const std::string_view rule =
            area == Area::fill && line.fill ? fill_rule_names[static_cast<std::size_t>(line.fill->rule)] : "all";
        extents_.object([&] {
            extents_.member("prefab", RawJson{body.prefab});
            extents_.member("line", body.lines - 1);
            extents_.member("width", width_of(line, item));
            if (area != Area::none) extents_.member("rule", rule);
        });
    }

    void marker(const Settled& settled) override {
        finish_line();
        if (!is_wanted()) return;
        add_groups("markers", marker_count_++, settled, last_of(settled, Kind::own));
        Description description = describe(settled, last_of(settled, Kind::own));
        const InForce& role = description["role"];
        InForce type = settled.settings.role == Role::spawn ? role : description["markerType"];
        if (type.value.empty()) type.value = "marker";
        description["type"] = type;
        markers_.raw(index_of(description));
    }

private:
    /// The level, or one appearance of a prefab.
    struct Body {
        std::string path;
        std::string prefab;  ///< As JSON.
        std::size_t instances = 0;
        std::size_t lines = 0;
    };

    bool is_wanted() const { return bodies_.back().path == wanted_; }

    void finish_line() {
        if (!line_.empty()) lines_.raw(index_of(line_));
        line_.clear();
    }

    /// A group is described once, by way of its first member. Its source stands just before `end`, after its parents'.
    void add_groups(std::string_view kind, std::size_t member, const Settled& settled, std::size_t end) {
        for (std::size_t index = end - 1; settled.sources[index].kind == Kind::group; --index) {
            if (!listed_groups_.insert(settled.sources[index].settings).second) return;
            const std::span sources(settled.sources.data(), index + 1);
            Overrides settings;
            for (const SettingSource& source : sources) settings.overlay(*source.settings);
            groups_.object([&] {
                groups_.member("kind", kind);
                groups_.member("member", member);
                groups_.member("above", end - 1 - index);
                groups_.member("settings",
                               RawJson{index_of(handed_down({settings, {sources.begin(), sources.end()}}, index))});
            });
        }
    }

    /// Most lines of a level are set alike.
    std::string index_of(const Description& description) {
        const auto [entry, is_new] = indices_.try_emplace(json_of(description), indices_.size());
        if (is_new) settings_.push_back(description);
        return std::to_string(entry->second);
    }

    std::string_view wanted_;
    std::vector<Body> bodies_;
    Description given_;  ///< By the sources of the latest line.
    Description line_;   ///< With its fallbacks, which change if the line is stored.
    std::map<std::string, std::size_t> indices_;
    std::set<std::pair<std::string, std::size_t>> listed_extents_;
    std::string defaults_ = "null";
    std::set<const Overrides*> listed_groups_;
    std::size_t marker_count_ = 0;
    std::vector<Description> settings_;
    JsonWriter lines_, markers_, instances_, groups_, extents_;
};

std::string typed_value(std::string_view key, std::string_view text) {
    // As in a file, the message starts with the path of what is at fault, which the page replaces with a label.
    const auto refusal = [](std::string_view code, const Message& fault) {
        return InputError({.path = "value"}, std::string(code), "value " + fault);
    };
    if (key.empty()) {
        const std::optional<double> number = parse_typed_number(text);
        if (number && std::isfinite(*number)) return fmt::format("{}", *number);
        throw refusal("setting", fmt::format("is {}; it must be a number such as 0.5", excerpt(text)));
    }
    const SettingKey* setting = find_setting(key);
    if (setting == nullptr) throw refusal("setting", "is no setting");
    Overrides settings;
    if (const Message fault = setting->try_set(text, settings); !fault.empty())
        throw refusal(setting->fault_code(text), fault);
    JsonWriter json;
    setting->write_json(setting->text(settings), json);
    return json.take();
}

}  // namespace

std::string describe_reading(const LevelFile& file, std::string text, std::string_view instances) {
    Reading reading(instances);
    return reading.json(file.parse(std::move(text), &reading));
}

Reply read_typed_value(const Request& request) {
    const auto [key, text] = split_head(request.body);
    const std::string typed = typed_value(key, text);
    return {json_object_of([&](JsonWriter& json) { json.member("value", RawJson{typed}); })};
}

}  // namespace splinebake::editor
