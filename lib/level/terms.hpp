#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "geometry/path.hpp"
#include "geometry/rigid.hpp"
#include "level/diagnostic.hpp"
#include "level/looks.hpp"

// What a level and the plan that is made of it have in common. All text is valid UTF-8.
namespace splinebake {

/// Metres from the origin that a coordinate may reach; also the largest width or depth.
inline constexpr double max_coordinate = 100'000;
inline constexpr double default_tolerance = 0.001;
inline constexpr double default_width = 0.1;
inline constexpr double default_depth = 1;
inline constexpr double default_snap = 0.001;
inline constexpr double default_pixels_per_unit = 100;

enum class Role { wall, arena, island, decor, trigger, spawn, marker, ignore, floor, route, cutout, pickup };
inline constexpr std::array<std::string_view, 12> role_names{
    "wall", "arena", "island", "decor", "trigger", "spawn", "marker", "ignore", "floor", "route", "cutout", "pickup"};

inline std::string_view name_of(Role role) { return role_names[static_cast<std::size_t>(role)]; }

/// Whether a line with this role stops things.
inline bool is_solid(Role role) {
    return role == Role::wall || role == Role::arena || role == Role::island || role == Role::floor;
}

inline bool is_seen(Role role) { return is_solid(role) || role == Role::decor || role == Role::pickup; }

/// Whether a line with this role notices things, and lets them pass.
inline bool is_sensor(Role role) { return role == Role::trigger || role == Role::pickup; }

/// Where a level lies: upright and facing +Z, or flat on the ground.
enum class Plane { xy, xz };

inline constexpr std::array<std::string_view, 2> plane_names{"xy", "xz"};

inline std::string_view name_of(Plane plane) { return plane_names[static_cast<std::size_t>(plane)]; }

/// Where a setting that is in force was written: on which element or object.
struct Mention {
    std::size_t setting = 0;            ///< Its row in the table of settings.
    const std::string* file = nullptr;  ///< None for a flag or a rule.
    int line = 0, column = 0;           ///< For a rule, `line` is its number.

    friend auto operator<=>(const Mention&, const Mention&) = default;
};

/// A group that is drawn whole and then faded, so that its shapes do not show through each other.
struct Veil {
    std::uint32_t first_line = 0;
    std::uint8_t alpha = 255;  ///< That of paint which is opaque within it.
};
/// A designer's own values, passed on to glTF `extras`: each name with its value as JSON text.
using Properties = std::map<std::string, std::string>;

/// The properties `friction` and `restitution`, where they are numbers of 0 or more.
struct PhysicsMaterial {
    std::optional<double> friction, restitution;

    friend auto operator<=>(const PhysicsMaterial&, const PhysicsMaterial&) = default;
};

PhysicsMaterial physics_of(const Properties& properties);

/// The property `density`: kilograms in a cubic metre.
double density_of(const Properties& properties);

enum class BodyType { fixed, moving, one_way, dynamic, door };
inline constexpr std::array<std::string_view, 5> body_type_names{"static", "moving", "one-way", "dynamic", "door"};

inline std::string_view name_of(BodyType type) { return body_type_names[static_cast<std::size_t>(type)]; }

/// Physics moves a dynamic body, and a door stays where the play area has it.
inline bool can_follow(BodyType type) { return type != BodyType::dynamic && type != BodyType::door; }

/// What `hingeTo` calls all that does not move.
inline constexpr std::string_view hinge_to_level = "level";

/// What a line, a group or a marker says of how it moves.
struct Motion {
    BodyType type = BodyType::fixed;  ///< Its own, or that of a group above.
    bool is_own = false;              ///< It has a pivot of its own. The members below count only then.
    Vec3 pivot;                       ///< In the space of its prefab.
    bool is_pivot_given = false;
    Vec2 centre_offset;  ///< Of the rotation centre that Inkscape stored, from the middle of the box.
    std::string route;   ///< The name of the route that it follows, or empty.
    std::optional<double> seconds, pause;
    std::string hinge;  ///< What it is hinged to, or empty.
    Mention hinge_mention;

    bool is_dynamic() const { return type == BodyType::dynamic || !hinge.empty(); }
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

inline constexpr int no_body = -1;
inline constexpr int no_group = -1;

/// How a line put something along itself.
struct Scattered {
    std::uint32_t line = 0;
    std::optional<Rigid> lean;  ///< With the line's slope and bank, in the frame that it would have upright.
};

/// A layer, a group or a prefab instance. Parents come before their children.
struct Group {
    std::string name;  ///< Never empty.
    int parent = no_group;
    Transform placement;  ///< Prefab space to the level, through all instances above; the identity outside any.
    double z = 0;         ///< Likewise summed through all instances and layers above.
    Properties properties;
    std::optional<Location> instance;  ///< Where it is placed, if it is a prefab instance.
    Motion motion;
    int body = no_body;                          ///< Among a plan's: its own, or the one that it is a part of.
    std::string id;                              ///< What else an SVG calls it.
    bool is_clone = false;                       ///< An SVG's `use`.
    double layer_z = 0;                          ///< Its own, which is a part of `z`.
    std::optional<double> parallax;              ///< Likewise its own.
    std::shared_ptr<const Scattered> scattered;  ///< If it is one of the copies along a line.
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
    Motion motion;
    int body = no_body;                          ///< As for a group.
    std::shared_ptr<const Scattered> scattered;  ///< If it is all that a line scatters.
    std::vector<Mention> mentions;

    bool is_spawn() const { return type == "spawn"; }
    /// Takes it from the space of a prefab to that of an instance.
    void place(const Transform& placement, double rise);
};

/// The drawing that a level came from.
struct Page {
    Box box;                  ///< In the level's metres.
    Transform from_drawing;   ///< The root element's user units to the level's metres.
    std::vector<Box> others;  ///< The further pages of a drawing that is read whole.
};

/// The groups of a level or a prefab.
struct Groups : std::vector<Group> {
    /// The placement of a group, or the identity for no_group.
    Transform placement(int group) const { return group == no_group ? Transform{} : (*this)[group].placement; }
    double z(int group) const { return group == no_group ? 0 : (*this)[group].z; }
    int body(int group) const { return group == no_group ? no_body : (*this)[group].body; }
    /// The part of a group's z that comes from layers, up to but without `ancestor`.
    double layer_z(int group, int ancestor = no_group) const;
    /// The innermost group that is or holds both.
    int common(int one, int other) const;
    /// The outermost prefab instance that is or holds a group, or null.
    const Group* enclosing_instance(int group) const;
    /// What the leans of the scattered copies round a group do to it, in the level's space.
    std::optional<Rigid> lean(int group) const;
};

}  // namespace splinebake
