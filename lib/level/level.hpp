#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "geometry/path.hpp"
#include "geometry/vec3.hpp"
#include "level/diagnostic.hpp"
#include "level/looks.hpp"

// A level as plain data, with styles, rules, units and prefabs already settled. All text is valid UTF-8.
namespace splinebake {

/// Metres from the origin that a coordinate may reach; also the largest width or depth.
inline constexpr double max_coordinate = 100'000;
inline constexpr double default_tolerance = 0.001;
inline constexpr double default_width = 0.1;
inline constexpr double default_depth = 1;

enum class Role { wall, arena, island, decor, trigger, spawn, marker, ignore, floor, route, cutout };
inline constexpr std::array<std::string_view, 11> role_names{"wall",   "arena",  "island", "decor", "trigger", "spawn",
                                                             "marker", "ignore", "floor",  "route", "cutout"};
/// Only the roles up to this one can be given by a name. Layers called Floor or Route were drawn before the others
/// came.
inline constexpr Role last_role_by_name = Role::ignore;

inline std::string_view name_of(Role role) { return role_names[static_cast<std::size_t>(role)]; }

/// Where a level lies: upright and facing +Z, or flat on the ground.
enum class Plane { xy, xz };
/// A designer's own values, passed on to glTF `extras`: each name with its value as JSON text.
using Properties = std::map<std::string, std::string>;

/// The properties `friction` and `restitution`, where they are numbers of 0 or more.
struct PhysicsMaterial {
    std::optional<double> friction, restitution;

    friend auto operator<=>(const PhysicsMaterial&, const PhysicsMaterial&) = default;
};

PhysicsMaterial physics_of(const Properties& properties);

/// What is swept along a line: a simple polygon of [left, up] points in metres, in either winding.
struct Section {
    std::vector<Vec2> points;  ///< None for a round tube of the line's width.

    friend bool operator==(const Section&, const Section&) = default;
};

enum class ColliderShape { prism, sweep };

enum class BodyType { fixed, moving, one_way };
inline constexpr std::array<std::string_view, 3> body_type_names{"static", "moving", "one-way"};

/// A stretch of a line, in metres from its start. On a closed line, it may run through the start.
struct Stretch {
    double from = 0, to = 0;
};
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
    std::optional<Stretch> along_range;
    std::optional<std::string> scatter_item;  ///< What it stands for is among the level's markers or instances already.
    std::optional<double> scatter_spacing;
    std::optional<BodyType> body_type;  ///< These four are settled in a Body.
    std::optional<Vec3> pivot_point;
    std::optional<std::string> follow_route;
    std::optional<double> follow_seconds;
    std::optional<std::string> terrain_skin;  ///< A skin's name, or FILE#NAME.
    std::optional<std::string> fill_texture;  ///< In place of `texture`, for the fill.
    std::optional<double> render_bevel;
};

/// How a line, a group or a marker takes part in a game's physics.
struct Body {
    BodyType type = BodyType::fixed;  ///< Its own, or that of a group above.
    bool is_own = false;              ///< It has a pivot of its own. The members below count only then.
    Vec3 pivot;                       ///< In the space of its prefab.
    bool is_pivot_given = false;
    Vec2 centre_offset;  ///< Of the rotation centre that Inkscape stored, from the middle of the box.
    std::string route;   ///< The name of the route that it follows, or empty.
    std::optional<double> seconds;
    bool may_be_property = false;  ///< The route is named in SVG or a rule, where the name may be a game's own.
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

/// A cut in the metres of a level or a prefab. A point remains if the last of `shapes` that holds it does not subtract,
/// and it also lies within `outer`.
struct Clip {
    struct Shape {
        Path path;
        FillRule rule = FillRule::nonzero;
        std::shared_ptr<const Clip> clip;  ///< Cuts this shape alone.
        bool subtracts = false;
    };
    std::vector<Shape> shapes;
    std::shared_ptr<const Clip> outer;
};

/// What the outline of a carved fill leaves out, in the line's own space.
struct Carving {
    Path strokes;       ///< Stroked and not filled: caps, and what ran through the inside of the fill.
    Path filled_holes;  ///< The holes that an island was drawn with, which are solid as those of cut-outs are not.
};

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
    Body body;
    bool scatters_prefab = false;   ///< Its `scatterItem` is a prefab, and not a type of marker.
    std::string id;                 ///< What else an SVG calls it.
    int fill_texture = no_texture;  ///< Counts only if its settings name one.
    int skin = no_skin;             ///< Among the level's.
    /// In place of the colours, which still decide what is solid. A texture is stronger.
    std::shared_ptr<const PicturePaint> fill_picture, stroke_picture;
    bool is_image = false;                   ///< An SVG's picture: decor that has no bearing on any collider.
    std::shared_ptr<const Carving> carving;  ///< If cut-outs have shaped its path.
};

inline constexpr int no_group = -1;

/// A layer, a group or a prefab instance. Parents come before their children.
struct Group {
    std::string name;  ///< Never empty.
    int parent = no_group;
    Transform placement;  ///< Prefab space to the level, through all instances above; the identity outside any.
    double z = 0;         ///< Likewise summed through all instances above.
    Properties properties;
    std::optional<Location> instance;  ///< Where it is placed, if it is a prefab instance.
    Body body;
};

/// One appearance of a line. A prefab's lines appear once for each instance, and share their meshes.
struct PlacedLine {
    std::uint32_t line = 0;
    int group = no_group;
};

struct Marker {
    std::string name;             ///< Never empty.
    std::string type = "marker";  ///< "spawn", "marker" or a designer's own word.
    Location location;
    int group = no_group;
    Vec2 position;  ///< In the level's metres, with any placement applied; so are `z` and `radius`.
    double z = 0;
    double radius = 0;
    std::vector<std::string> allow;
    Properties properties;

    double rotation = 0;  ///< Degrees, anticlockwise, in the level's space.
    Body body;
    bool is_scattered = false;  ///< A line put it there.

    bool is_spawn() const { return type == "spawn"; }
};

/// The drawing that a level came from.
struct Page {
    Box box;                  ///< In the level's metres.
    Transform from_drawing;   ///< The root element's user units to the level's metres.
    std::vector<Box> others;  ///< The further pages of a drawing that is read whole.
};

struct Level {
    std::string file;  ///< As messages name it.
    std::vector<Line> lines;
    std::vector<PlacedLine> placed;  ///< In painting order.
    std::vector<Group> groups;
    std::vector<Marker> markers;
    std::vector<Texture> textures;
    std::optional<Page> page;
    std::vector<std::string> hidden_layers;      ///< Names of the groups left out because they are hidden.
    std::vector<std::filesystem::path> sources;  ///< Every file that was read, the level's own first.
    std::vector<std::filesystem::path> sought;   ///< Every place where a file was looked for, found or not.
    std::vector<Diagnostic> warnings;
    std::vector<TerrainSkin> skins;  ///< Only those that a line wears have their textures.

    /// The placement of a group, or the identity for no_group.
    Transform placement(int group) const;
    double placement_z(int group) const;
    /// The outermost prefab instance that is or holds a group, or null.
    const Group* enclosing_instance(int group) const;
    /// Of a line or a marker in a group. A prefab's lines move or not as each instance does.
    BodyType body_type(const Body& own, int group) const {
        return own.is_own ? own.type : group == no_group ? BodyType::fixed : groups[group].body.type;
    }
};

}  // namespace splinebake
