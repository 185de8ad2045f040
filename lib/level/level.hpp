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
#include "level/diagnostic.hpp"

// A level as plain data, with styles, rules, units and prefabs already settled. All text is valid UTF-8.
namespace splinebake {

/// Metres from the origin that a coordinate may reach; also the largest width or depth.
inline constexpr double max_coordinate = 100'000;
inline constexpr double default_tolerance = 0.001;
inline constexpr double default_width = 0.1;
inline constexpr double default_depth = 1;

enum class Role { wall, arena, island, decor, trigger, spawn, marker, ignore };
inline constexpr std::array<std::string_view, 8> role_names{"wall",    "arena", "island", "decor",
                                                            "trigger", "spawn", "marker", "ignore"};
inline std::string_view name_of(Role role) { return role_names[static_cast<std::size_t>(role)]; }

/// Where a level lies: upright and facing +Z, or flat on the ground.
enum class Plane { xy, xz };
/// sRGB with straight alpha.
struct Color {
    std::uint8_t red = 128, green = 128, blue = 128, alpha = 255;

    friend auto operator<=>(const Color&, const Color&) = default;
};

/// A designer's own values, passed on to glTF `extras`: each name with its value as JSON text.
using Properties = std::map<std::string, std::string>;

/// The properties `friction` and `restitution`, where they are numbers of 0 or more.
struct PhysicsMaterial {
    std::optional<double> friction, restitution;

    friend auto operator<=>(const PhysicsMaterial&, const PhysicsMaterial&) = default;
};

PhysicsMaterial physics_of(const Properties& properties);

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

/// A cut in the level's metres. A point remains if the last of `shapes` that holds it does not subtract, and it also
/// lies within `outer`.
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

inline constexpr int no_texture = -1;

struct Texture {
    std::string bytes;
    std::string media_type;
    bool has_alpha = false;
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

    /// The placement of a group, or the identity for no_group.
    Transform placement(int group) const;
    double placement_z(int group) const;
    /// The outermost prefab instance that is or holds a group, or null.
    const Group* enclosing_instance(int group) const;
};

}  // namespace splinebake
