#pragma once

#include <filesystem>

#include <deque>

#include "level/terms.hpp"

// A level as it is read: styles, rules, units and prefabs are settled, and defaults are not.
namespace splinebake {

/// What is swept along a line: a simple polygon of [left, up] points in metres, in either winding.
struct Section {
    std::vector<Vec2> points;  ///< None for a round tube of the line's width.

    friend bool operator==(const Section&, const Section&) = default;
};

enum class ColliderShape { prism, sweep };

/// A stretch of a line, in metres from its start. On a closed line, it may run through the start.
struct Stretch {
    double from = 0, to = 0;
};
enum class SideFrom { centre, left, right };

/// What a line was told, by its strongest source. Whatever is unset takes the built-in default when baked.
/// Lengths are metres: they keep their size under Line::transform, but scale with a prefab instance.
struct Settings {
    std::optional<double> render_width;        ///< 0 or more; 0 is invisible.
    std::optional<double> collider_width;      ///< 0 or more; 0 counts as no width of its own.
    std::optional<double> depth;               ///< More than 0. Never scaled.
    std::optional<double> render_depth;        ///< 0 or more; 0 is flat. Never scaled.
    std::optional<int> resolution;             ///< Segments a curved span. Never set together with `tolerance`.
    std::optional<double> tolerance;           ///< How far an edge may stray from the true one.
    std::optional<double> collider_tolerance;  ///< Takes the place of both for the collider.
    std::optional<double> uv_length;           ///< The length that one repeat of a texture covers.
    std::optional<std::string> texture;        ///< An image's path, as written.
    std::vector<std::string> allow;            ///< Diagnostic codes silenced for this line.
    Properties properties;
    std::optional<Section> cross_section;
    std::optional<Section> collider_section;
    std::optional<ColliderShape> collider_shape;
    std::optional<std::string> along_line;  ///< The line that this one rides on. Its path is made of that one's.
    std::optional<double> side_offset;
    std::optional<SideFrom> side_from;
    std::optional<bool> scatter_upright;
    std::optional<Stretch> along_range;
    std::optional<std::string> scatter_item;  ///< What it stands for is among the level's markers or instances already.
    std::optional<double> scatter_spacing;
    std::optional<double> path_cost;    ///< 1 or more.
    std::optional<BodyType> body_type;  ///< These six are settled in a Body.
    std::optional<Vec3> pivot_point;
    std::optional<std::string> follow_route;
    std::optional<double> follow_seconds, follow_pause;
    std::optional<std::string> hinge_to;
    std::optional<double> layer_z;  ///< On a line, only its own. Settling adds it to the path.
    std::optional<double> layer_parallax;
    std::optional<std::string> terrain_skin;  ///< A skin's name, or FILE#NAME.
    std::optional<std::string> fill_texture;  ///< In place of `texture`, for the fill.
    std::optional<double> render_bevel;
    std::optional<double> plan_scale;  ///< That of the instance which it was written out from.

    std::vector<Mention> mentions;
};

/// Lengths are in the line's own space.
struct Stroke {
    double width = 0;  ///< 0 when the line has no stroke. The join, cap and colour still serve explicit widths.
    Color color;
    Join join = Join::miter;
    Cap cap = Cap::butt;
    double miter_limit = 4;
    std::vector<double> dashes;  ///< Empty, or an even count of lengths, drawn then skipped, with a positive sum.
    double dash_offset = 0;
};

struct Fill {
    Color color;
    FillRule rule = FillRule::nonzero;
    bool solid = true;  ///< False when the fill of a wall is only to be seen.
};

struct HostTrack;
struct Model;

struct Line {
    std::string name;  ///< Never empty, not always unique.
    Location location;
    Role role = Role::wall;   ///< Never spawn, marker or ignore: those become markers or are left out.
    bool role_given = false;  ///< By an attribute, a rule or a name.
    bool visible = true;      ///< False for a line that is solid but unseen.
    Path path;                ///< In the line's own space, where its stroke is shaped.
    Transform transform;      ///< Own space to metres, before the placement of its group.
    Stroke stroke;
    std::optional<Fill> fill;
    bool fill_on_top = false;  ///< The fill is painted after the stroke.
    std::shared_ptr<const Clip> clip;
    Settings settings;
    int texture = no_texture;  ///< Among the level's.
    bool is_block = false;     ///< An arena's fill that is a solid part of its wall, and not its floor.
    Motion motion;
    bool scatters_prefab = false;   ///< Its `scatterItem` is a prefab, and not a type of marker.
    std::string id;                 ///< What else an SVG calls it.
    int fill_texture = no_texture;  ///< Counts only if its settings name one.
    int skin = no_skin;             ///< Among the level's.
    /// In place of the colours, which still decide what is solid. A texture is stronger.
    std::shared_ptr<const PicturePaint> fill_picture, stroke_picture;
    bool is_image = false;                   ///< An SVG's picture that is mere decor.
    std::shared_ptr<const HostTrack> track;  ///< Of a rider, if its path does not say all.
    std::optional<std::uint32_t> host;       ///< The line with points that it rides on, also by way of other riders.
    std::shared_ptr<const Model> model;      ///< What is seen and solid, in place of its path.
    std::optional<Veil> veil;                ///< The innermost that it is in.
    std::uint64_t idle =
        0;  ///< A bit for each row of the table of settings that cannot act on it, once that is settled.
};

/// One appearance of a line. A prefab's lines appear once for each instance, and share their meshes.
struct PlacedLine {
    std::uint32_t line = 0;
    int group = no_group;
};

struct Contents;

/// A line's request to have something put along it.
struct Scattering {
    std::size_t host = 0;                               ///< Among the placed lines.
    std::size_t placed_before = 0, markers_before = 0;  ///< Where the copies go in those lists.
    std::shared_ptr<const Contents> prefab;             ///< One instance, at the origin. None scatters markers.
};

struct Contents {
    std::vector<PlacedLine> placed;  ///< In painting order.
    Groups groups;
    std::vector<Marker> markers;
    std::vector<Scattering> scatterings;
};

struct Level : Contents {
    std::string file;  ///< As messages name it.
    std::vector<Line> lines;
    std::vector<Texture> textures;
    std::vector<TerrainSkin> skins;  ///< Only those that a line wears have their textures.
    std::optional<Page> page;
    double pixels_per_unit = default_pixels_per_unit;
    std::optional<Plane> plane;                  ///< If it is stated.
    std::vector<std::string> applied_rules;      ///< Those that have acted on it, also before it was converted.
    std::vector<std::string> hidden_layers;      ///< Names of the groups left out because they are hidden.
    std::vector<std::filesystem::path> sources;  ///< Every file that was read, the level's own first.
    std::vector<std::filesystem::path> sought;   ///< Every place where a file was looked for, found or not.
    std::vector<std::filesystem::path> missing;  ///< Where the files should be that it does without.
    std::shared_ptr<const std::deque<std::string>> file_names;  ///< Mentions point to these.
    std::vector<Diagnostic> warnings;
    bool is_settled = false;  ///< Its riders have paths, its scatterings are carried out, and its bodies are found.
};

}  // namespace splinebake
