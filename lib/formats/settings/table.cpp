// Every setting of a line. Rules, SVG attributes, JSON keys, flags and the editor all go by this table, and
// `make generated` copies it into the level's schema and the manual.
#include "formats/limits.hpp"
#include "formats/settings/rows.hpp"

namespace splinebake::formats {
namespace {

using rows::row;
using rows::Takes;

constexpr Takes any_length{"a number of metres from 0 to 100000", {0, max_coordinate}};
constexpr Takes fine_length{"a number of metres from 0.000001 to 100000", {min_tolerance, max_coordinate}};
constexpr Takes any_section{"round, or a polygon of [left, up] points in metres, such as [[-1, 0], [1, 0], [0, -1]]"};

// clang-format off
constexpr std::array table{
    row<&Overrides::role>("role", "data-role", {"wall, arena, island, decor, trigger, spawn, marker, ignore, floor, route, cutout or pickup"},
        {"What the line is for", "wall", "Usual"}),
    row<&Overrides::render_width>("renderWidth", "data-render-width", any_length,
        {"The width that is seen; 0 is an invisible wall", "the stroke's", "Usual", "METRES"}),
    row<&Overrides::collider_width>("colliderWidth", "data-collider-width", any_length,
        {"The width that is hit; 0 is the same as unset", "the render width", "Usual", "METRES"}),
    row<&Overrides::depth>("depth", "data-depth",
        {"a number of metres above 0, up to 100000", {std::numeric_limits<double>::min(), max_coordinate}},
        {"The collider's size along z", "1", "Usual", "METRES"}),
    row<&Overrides::render_depth>("renderDepth", "data-render-depth", any_length,
        {"The render mesh's size along z; 0 is flat", "0", "Look", "METRES"}),
    row<&Overrides::resolution>("resolution", "data-resolution", {"a whole number from 1 to 4096", {1, max_resolution}},
        {"Segments in each curved span, in place of a tolerance", "", "Shape", "N"}),
    row<&Overrides::tolerance>("tolerance", "data-tolerance", fine_length,
        {"How far an edge may stray from the true one", "0.001", "Shape", "METRES"}),
    row<&Overrides::collider_tolerance>("colliderTolerance", "data-collider-tolerance", fine_length,
        {"The same for the collider alone; enclosure is checked on it", "as the ribbon", "Shape", "METRES"}),
    row<&Overrides::uv_length>("uvLength", "data-uv-length", fine_length,
        {"The length of one repeat of a texture", "", "Look", "METRES"}),
    row<&Overrides::texture>("texture", "data-texture", {"the path of a PNG or JPEG, or none"},
        {"A PNG or JPEG beside the level, in place of the colour", "none", "Look", "IMAGE"}),
    row<&Overrides::join>("join", "data-join", {"miter, round or bevel"},
        {"The shape of corners", "the stroke's", "Shape"}),
    row<&Overrides::cap>("cap", "data-cap", {"butt, round or square"},
        {"The shape of ends", "the stroke's", "Shape"}),
    row<&Overrides::miter_limit>("miterLimit", "data-miter-limit", {"a number from 1 to 1000000", {1, 1e6}},
        {"How many widths long a mitre may be before it is bevelled", "the stroke's", "Shape"}),
    row<&Overrides::color>("color", "data-color", {"a CSS colour such as #3a7 or teal"},
        {"The stroke's colour", "the stroke's", "Usual"}),
    row<&Overrides::fill_solid>("fillSolid", "data-fill-solid", {"true or false"},
        {"Whether a wall's fill is solid, or only scenery", "as --fills says", "Game"}),
    row<&Overrides::marker_type>("markerType", "data-marker-type", {"a word such as coin"},
        {"A marker's kind, such as coin", "marker", "Game"}),
    row<&Overrides::allow>("allow", "data-allow", {"a list of diagnostic codes such as pinch"},
        {"Diagnostic codes to silence, such as pinch. These add up from all sources", "", "Game"}),
    row<&Overrides::point_heights>("pointHeights", "data-point-heights",
        {"a list of metres, one for each node of the path", {-max_coordinate, max_coordinate}},
        {"The z of each node of the path", "0", "Height"}),
    row<&Overrides::point_tilts>("pointTilts", "data-point-tilts",
        {"a list of degrees from -36000 to 36000, one for each node of the path", {-max_tilt, max_tilt}},
        {"The bank of each node in degrees; positive raises the left edge", "0", "Height"}),
    row<&Overrides::cross_section>("crossSection", "data-cross-section", any_section,
        {"What is swept along the line: round, or a polygon of [left, up] points", "", "Height"}),
    row<&Overrides::collider_section>("colliderSection", "data-collider-section", any_section,
        {"A simpler section for the collider alone", "the cross-section", "Height"}),
    row<&Overrides::collider_shape>("colliderShape", "data-collider-shape", {"prism or sweep"},
        {"Whether the collider has a flat top, or follows z and tilt", "as the line needs", "Height", "SHAPE"}),
    row<&Overrides::along_line>("alongLine", "data-along-line", {"the name of a line"},
        {"The line that one with no points rides on", "", "Riding"}),
    row<&Overrides::side_offset>("sideOffset", "data-side-offset",
        {"a number of metres from -1000 to 1000", {-max_section_reach, max_section_reach}},
        {"How far to the left of that line it rides", "0", "Riding"}),
    row<&Overrides::side_from>("sideFrom", "data-side-from", {"centre, left or right"},
        {"Where that offset counts from. A rider follows an edge as the line widens", "centre", "Riding"}),
    row<&Overrides::along_range>("alongRange", "data-along-range",
        {"two different distances in metres, such as [10, 25]", {0, 1e9}},
        {"From and to which distance along that line it rides", "all of it", "Riding"}),
    row<&Overrides::scatter_item>("scatterItem", "data-scatter-item", {"the name of a prefab, the path of a .glb, or a marker's type"},
        {"The prefab, the model, or else the type of marker, to put along the line", "", "Game"}),
    row<&Overrides::scatter_spacing>("scatterSpacing", "data-scatter-spacing",
        {"a number of metres above 0, up to 100000", {std::numeric_limits<double>::min(), max_coordinate}},
        {"Metres from one of those to the next", "1", "Game"}),
    row<&Overrides::scatter_upright>("scatterUpright", "data-scatter-upright", {"true or false"},
        {"Whether those stay upright, and do not lean with the line's slope and bank", "false", "Game"}),
    row<&Overrides::path_cost>("pathCost", "data-path-cost", {"a number from 1 to 1000000", {1, 1e6}},
        {"What each metre in a trigger costs a path", "1", "Game"}),
    row<&Overrides::body_type>("bodyType", "data-body-type", {"static, moving, one-way, dynamic or door"},
        {"What kind of body it is in a game's physics", "static", "Motion"}),
    row<&Overrides::pivot_point>("pivotPoint", "data-pivot-point",
        {"a place in the level's metres, such as [3, 1.5]", {-max_coordinate, max_coordinate}},
        {"The origin of a body that is not static", "its middle", "Motion"}),
    row<&Overrides::follow_route>("followRoute", "data-follow-route", {"the name of a route"},
        {"The route that an animation moves the pivot along", "", "Motion"}),
    row<&Overrides::follow_seconds>("followSeconds", "data-follow-seconds", {"a number from 0.001 to 100000", {0.001, 1e5}},
        {"The time for one lap, or for the way there and back", "1 for each metre", "Motion"}),
    row<&Overrides::follow_pause>("followPause", "data-follow-pause", {"a number of seconds from 0 to 100000", {0, 1e5}},
        {"Further seconds that it waits at each end, or once a lap", "0", "Motion"}),
    row<&Overrides::hinge_to>("hingeTo", "data-hinge-to", {"level, or the name of a body"},
        {"What a dynamic body turns on, at its pivot: level, or another body", "", "Motion"}),
    row<&Overrides::layer_z>("layerZ", "data-layer-z",
        {"a number of metres from -100000 to 100000", {-max_coordinate, max_coordinate}},
        {"How far a line or a group is moved along z", "0", "Height"}),
    row<&Overrides::layer_parallax>("layerParallax", "data-layer-parallax", {"a number from 0 to 100", {0, 100}},
        {"For decor in 2D: 1 moves with the level, and 0 stays with the camera", "1", "Look"}),
    row<&Overrides::terrain_skin>("terrainSkin", "data-terrain-skin", {"the name of a skin, such as skins.json#meadow, or none"},
        {"The skin that gives it a fill and edges, such as skins.json#meadow", "none", "Look", "SKIN"}),
    row<&Overrides::fill_texture>("fillTexture", "data-fill-texture", {"the path of a PNG or JPEG, or none"},
        {"A texture for the fill alone", "the texture", "Look", "IMAGE"}),
    row<&Overrides::render_bevel>("renderBevel", "data-render-bevel", any_length,
        {"How far the front and back edges are rounded, with a render depth", "0", "Look", "METRES"}),
    row<&Overrides::plan_scale>("planScale", "data-plan-scale", {"a number from 0.000001 to 1000000", {1e-6, 1e6}},
        {"Stretches its skin, its bevel and the slope of its section, as an instance's scale does", "1", "Shape"}),
};
// clang-format on

constexpr auto key_names = [] {
    std::array<std::string_view, table.size()> names;
    std::transform(table.begin(), table.end(), names.begin(), [](const SettingKey& setting) { return setting.key; });
    return names;
}();

}  // namespace

std::size_t SettingKey::row() const {
    static_assert(table.size() <= 64, "Line::idle has a bit for each");
    return static_cast<std::size_t>(this - table.data());
}

std::span<const SettingKey> setting_keys() { return table; }
std::span<const std::string_view> setting_key_names() { return key_names; }

const SettingKey* find_setting(std::string_view key) {
    const auto index = find_keyword<std::size_t>(key, key_names);
    return index ? &table[*index] : nullptr;
}

}  // namespace splinebake::formats
