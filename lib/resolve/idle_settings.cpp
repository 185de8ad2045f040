#include "resolve/idle_settings.hpp"

#include <fmt/format.h>

#include "formats/settings/overrides.hpp"
#include "resolve/bodies.hpp"
#include "resolve/figures.hpp"
#include "text/strings.hpp"

namespace splinebake {
namespace {

using namespace formats;

/// Why a setting cannot act on a line; empty if it can.
using Reason = std::string_view;

constexpr std::array<std::string_view, 9> paint_keys{"renderWidth", "uvLength", "texture", "fillTexture", "terrainSkin",
                                                     "color",       "join",     "cap",     "miterLimit"};

bool is_among(std::string_view key, std::initializer_list<std::string_view> keys) {
    return std::ranges::find(keys, key) != keys.end();
}

Reason of_motion(std::string_view key, const Motion& motion, bool has_collider) {
    if (key == "bodyType" && !motion.hinge.empty() && motion.type != BodyType::dynamic)
        return "has a hingeTo, and so is dynamic";
    if (is_among(key, {"bodyType", "hingeTo"})) return motion.is_dynamic() && !has_collider ? "has no collider" : "";
    if (key == "pivotPoint")
        return motion.type == BodyType::fixed && motion.route.empty() && motion.hinge.empty() ? "is static" : "";
    if (!key.starts_with("follow")) return {};
    if (motion.route.empty()) return "has no followRoute";
    return motion.is_dynamic() ? "is dynamic" : motion.type == BodyType::door ? "is a door" : "";
}

Reason of_collider(std::string_view key, const Line& line) {
    if (!is_among(key, {"depth", "colliderWidth", "colliderTolerance", "colliderSection", "colliderShape"})) return {};
    if (!is_solid(line.role) && !is_sensor(line.role))
        return key == "colliderTolerance" && line.role == Role::route ? "takes tolerance instead" : "has no collider";
    if (!line.settings.cross_section && !line.settings.collider_section) return {};
    const Figure solid = figures_of(line, Plane::xy).solid.figure;
    const bool has_size =
        (key == "depth" && solid.area == Area::none) || (key == "colliderWidth" && has_polygon(solid));
    return has_size ? "takes its size from its section" : "";
}

Reason of_look(std::string_view key, const Line& line, const Level& level) {
    const Settings& settings = line.settings;
    if (is_among(key, {"renderDepth", "renderBevel"})) {
        if (!is_seen(line.role) || !line.visible ||
            (settings.render_width == 0.0 && (!line.fill || line.stroke.width == 0)))
            return "is not seen";
        if (settings.cross_section && !line.fill) return "takes its shape from its crossSection";
        if (key == "renderBevel" && settings.render_depth.value_or(0) == 0) return "has no renderDepth";
    }
    if (key == "renderWidth" && settings.render_width > 0.0 && settings.cross_section &&
        !settings.cross_section->points.empty() &&
        (!settings.collider_section || !settings.collider_section->points.empty()))
        return "takes its size from its crossSection";
    if (key == "fillTexture" && !line.fill && settings.fill_texture != "none") return "has no fill";
    const bool is_skinned =
        line.skin != no_skin && level.skins[line.skin].fill && !(line.role == Role::arena && line.fill);
    return key == "texture" && settings.texture != "none" && is_skinned ? "wears a skin that has a fill" : "";
}

Reason of_line(const SettingKey& setting, const Line& line, const Level& level) {
    const std::string_view key = setting.key;
    const Settings& settings = line.settings;
    if (key == "tolerance" && !settings.tolerance) return "has a resolution beside it";
    if (key == "markerType") return "is no marker";
    if (key == "fillSolid")
        return !line.fill                                ? "has no fill"
               : line.role_given && !is_solid(line.role) ? "has a role that is never solid"
                                                         : "";
    if (is_among(key, {"alongLine", "sideOffset", "sideFrom", "alongRange"}) && !line.path.empty())
        return "has points of its own, and so rides on no line";
    if (is_among(key, {"pointHeights", "pointTilts"}) && line.path.empty())
        return "takes its heights and its bank from the line that it rides on";
    if (is_among(key, {"pointHeights", "pointTilts", "crossSection", "layerZ"}) && line.role == Role::cutout)
        return "cuts straight down";
    if (key == "crossSection" && line.role == Role::route) return "is neither seen nor solid";
    if (key == "layerParallax" && !settings.scatter_item)
        return line.role != Role::decor ? "is no decor" : is_stated(line.motion) ? "is a part of a body" : "";
    if (is_among(key, {"scatterSpacing", "scatterUpright"}) && !settings.scatter_item) return "has no scatterItem";
    if (key == "pathCost" && !settings.scatter_item)
        return line.role != Role::trigger ? "is no trigger" : is_stated(line.motion) ? "is a part of a body" : "";
    if (setting.section == "Motion" && (line.role == Role::route || line.role == Role::cutout))
        return "cannot be a body";
    for (const Reason reason :
         {of_motion(key, line.motion, is_solid(line.role)), of_collider(key, line), of_look(key, line, level)}) {
        if (!reason.empty()) return reason;
    }
    const bool is_picture = line.fill_picture && line.stroke.width == 0 &&
                            is_among(key, {"renderWidth", "texture", "fillTexture", "terrainSkin", "uvLength",
                                           "crossSection", "renderBevel"});
    return is_picture && setting.text(Overrides{settings}).empty() ? "is an image" : "";
}

Reason of_marker(const SettingKey& setting, const Marker& marker) {
    if (setting.section == "Motion") return of_motion(setting.key, marker.motion, false);
    if (setting.key == "markerType") return marker.is_spawn() ? "is a spawn" : "";
    return is_among(setting.key, {"role", "allow", "pointHeights", "layerZ"}) ? "" : "is a mere point";
}

/// Calls visit(mention, reason, holder) for each setting in force on each line and marker.
template <class Visit>
void for_each_use(Level& level, Visit visit) {
    const auto visit_all = [&](const std::vector<Mention>& mentions, auto& holder, bool shows_paint, auto why) {
        for (const Mention& mention : mentions) {
            const SettingKey& setting = setting_keys()[mention.setting];
            if (shows_paint || std::ranges::count(paint_keys, setting.key) == 0) visit(mention, why(setting), holder);
        }
    };
    for (Line& line : level.lines) {
        visit_all(line.settings.mentions, line, is_seen(line.role) && line.visible, [&](const SettingKey& setting) {
            const Reason reason = of_line(setting, line, level);
            if (!reason.empty()) line.idle |= std::uint64_t{1} << setting.row();
            return reason;
        });
    }
    for (const Marker& marker : level.markers)
        visit_all(marker.mentions, marker, false,
                  [&](const SettingKey& setting) { return of_marker(setting, marker); });
}

const std::vector<std::string>& allowed_by(const Line& line) { return line.settings.allow; }
const std::vector<std::string>& allowed_by(const Marker& marker) { return marker.allow; }

struct Idle {
    Reason reason;
    const std::string* name;
    const Location* location;
    std::size_t order;
};

void warn(const Mention& mention, const Idle& idle, const Level& level, Warnings& warnings) {
    const SettingKey& setting = setting_keys()[mention.setting];
    const bool is_own =
        mention.file != nullptr && mention.line == idle.location->line && mention.column == idle.location->column;
    const std::string name = mention.file != nullptr ? std::string(setting.key)
                             : mention.line == 0     ? fmt::format("--{}", setting.flag_name())
                                                     : fmt::format("{} in rule {}", setting.key, mention.line);
    const Place place = is_own                    ? place_of(*idle.location)
                        : mention.file != nullptr ? Place{mention.file, mention.line, mention.column}
                                                  : Place{&level.file};
    const std::string holder = idle.name->empty() ? "a marker" : excerpt(*idle.name);
    warnings.add("no-effect", fmt::format("{} {}", name, idle.reason), place, [&] {
        return Message{is_own ? fmt::format("{} has no effect, since {} {}", name, holder, idle.reason)
                              : fmt::format("{} has no effect on any line: {}, for one, {}", name, holder, idle.reason),
                       "remove it"};
    });
}

}  // namespace

void find_idle_settings(Level& level, Warnings& warnings) {
    std::map<Mention, Idle> idle;
    for_each_use(level, [&](const Mention& mention, Reason reason, const auto& holder) {
        if (!reason.empty() && std::ranges::count(allowed_by(holder), "no-effect") == 0)
            idle.try_emplace(mention, Idle{reason, &holder.name, &holder.location, idle.size()});
    });
    if (idle.empty()) return;
    for_each_use(level, [&](const Mention& mention, Reason reason, const auto& /*holder*/) {
        if (reason.empty()) idle.erase(mention);
    });
    std::vector<std::pair<Mention, Idle>> in_order(idle.begin(), idle.end());
    std::ranges::sort(in_order, {}, [](const auto& each) { return each.second.order; });
    for (const auto& [mention, each] : in_order) warn(mention, each, level, warnings);
}

}  // namespace splinebake
