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

// clang-format off
constexpr std::array table{
    row<&Overrides::role>("role", "data-role", {"wall, arena, island, decor, trigger, spawn, marker or ignore"},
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
};
// clang-format on

constexpr auto key_names = [] {
    std::array<std::string_view, table.size()> names;
    std::transform(table.begin(), table.end(), names.begin(), [](const SettingKey& setting) { return setting.key; });
    return names;
}();

}  // namespace

std::span<const SettingKey> setting_keys() { return table; }
std::span<const std::string_view> setting_key_names() { return key_names; }

const SettingKey* find_setting(std::string_view key) {
    const auto index = find_keyword<std::size_t>(key, key_names);
    return index ? &table[*index] : nullptr;
}

}  // namespace splinebake::formats
