#pragma once

#include <algorithm>
#include <variant>

#include "level/terms.hpp"
#include "ribbon/sampling.hpp"

namespace splinebake {

struct HostTrack;
struct Model;

/// A line as it is drawn. Lengths are in its own space.
struct Course {
    Path path;
    Transform transform;  ///< To the metres of its level or prefab.
    FillRule rule = FillRule::nonzero;
    Join join = Join::miter;
    Cap cap = Cap::butt;
    double miter_limit = 4;
    std::vector<double> dashes;
    double dash_offset = 0;
    double stroke_width = 0;  ///< 0 if it was drawn with no stroke.
    double plan_scale = 1;    ///< It is shaped at so much less in plan, and then stretched.
    double corner_reach = 0;  ///< Half the greatest of its widths, in metres.
    std::shared_ptr<const HostTrack> track;

    friend bool operator==(const Course&, const Course&) = default;
};

/// How finely curves are cut.
struct Fineness {
    int resolution = 0;    ///< Segments a curved span, or 0 to follow `tolerance`.
    double tolerance = 0;  ///< Metres.

    friend bool operator==(const Fineness&, const Fineness&) = default;
};

/// What draws a stroke along a course.
struct Nib {
    double width = 0;
    bool in_metres = false;  ///< Otherwise the width is in the course's own space.
    bool is_dashed = false;
    bool closes_all = false;  ///< It runs round a fill, so open subpaths are closed as the fill closes them.

    friend bool operator==(const Nib&, const Nib&) = default;
};

enum class Area {
    none,
    fill,
    all_within,     ///< Holes too.
    closed_within,  ///< The same, of the subpaths that are closed.
};

/// A stroke that is a section carried along the course, and no flat shape.
struct Swept {
    /// As wide as the nib, and as high as the figure's span.
    struct Slab {
        double bevel = 0;
        bool is_paint = false;  ///< It lies on another line, which must not show through.

        friend bool operator==(const Slab&, const Slab&) = default;
    };
    using Round = std::monostate;
    using Polygon = std::vector<Vec2>;

    std::variant<Slab, Round, Polygon> section;
    bool is_upright = false;  ///< As a wall that climbs is.

    friend bool operator==(const Swept&, const Swept&) = default;
};

/// What is made of a course: an area, a stroke, or both as one.
struct Figure {
    Area area = Area::none;
    std::optional<Nib> nib;
    Fineness fineness;
    Heights span;  ///< Below and above the course. It is flat if they are equal.
    std::optional<Swept> swept;

    friend bool operator==(const Figure&, const Figure&) = default;
};

/// Whether its stroke has a section of its own size.
inline bool has_polygon(const Figure& figure) {
    return figure.swept && std::holds_alternative<Swept::Polygon>(figure.swept->section);
}

/// What covers a figure.
struct Coat {
    /// An image that lies in the level's plane, and does not follow the stroke.
    struct Picture {
        Transform to_uv;       ///< From the metres of the level or the prefab.
        bool is_tile = false;  ///< It can cover a side wall too.
        bool is_skin = false;  ///< It stays upright in an instance that is turned.

        friend bool operator==(const Picture&, const Picture&) = default;
    };

    Material material;
    std::optional<Picture> picture;
    bool is_blank = false;  ///< A gradient or a pattern that shows nothing.

    friend bool operator==(const Coat&, const Coat&) = default;
};

using Plain = std::monostate;

struct Bevelled {
    double radius = 0;
    std::shared_ptr<const Coat> fill;  ///< If the fill of the block differs from its stroke.
    bool is_fill_on_top = false;

    friend bool operator==(const Bevelled&, const Bevelled&) = default;
};

struct Skinned {
    std::shared_ptr<const TerrainSkin> skin;
    double bevel = 0;

    friend bool operator==(const Skinned&, const Skinned&) = default;
};

/// One thing that is seen of a line.
struct Coating {
    /// How a stroke meets itself.
    enum class Overlap { united, kept, stacked };

    Figure figure;
    Coat coat;
    std::variant<Plain, Bevelled, Skinned> finish;
    std::optional<double> uv_length;
    bool is_tiled = false;  ///< A texture follows the stroke.
    Overlap overlap = Overlap::united;

    /// Whether it is one colour, with nothing mapped on it and nothing added to it.
    bool is_plain() const { return std::holds_alternative<Plain>(finish) && !coat.material.needs_uvs(); }

    friend bool operator==(const Coating&, const Coating&) = default;
};

/// The collider or the trigger of a line.
struct Solidity {
    Figure figure;
    bool follows_heights = false;  ///< Otherwise it is a prism.
    bool is_required = false;      ///< If its area turns out to be none, it takes a stroke instead.

    friend bool operator==(const Solidity&, const Solidity&) = default;
};

/// The stroke of a solid line that would otherwise have no collider.
inline constexpr Nib fallback_nib{.width = default_width, .in_metres = true};

/// A line with every default applied.
struct Item {
    std::string name;
    Location location;
    Role role = Role::wall;
    Properties properties;
    std::vector<std::string> allow;

    Course course;
    Fineness fineness;  ///< Of its centre line, which is that of its collider.
    std::shared_ptr<const Clip> clip;
    std::vector<Coating> look;  ///< In painting order.
    std::optional<Solidity> solid;
    double widest = 0;         ///< Of all its widths, in metres.
    double section_reach = 0;  ///< How far it reaches from its course in space; 0 for a mere prism.

    std::optional<std::uint32_t> twin;   ///< An earlier item of just its shape, whose meshes it shares.
    std::optional<std::uint32_t> host;   ///< The item with points that it rides on.
    std::shared_ptr<const Model> model;  ///< In the level's axes. Its figures are only the box round it.

    std::optional<Color> fill_color;
    std::optional<Veil> veil;
    std::optional<double> parallax;
    double path_cost = 1;      ///< Of a metre in a trigger.
    bool has_layer_z = false;  ///< Of its own.
    bool is_dynamic = false;   ///< It is a part of a dynamic body.
    bool is_visible = true;
    bool is_image = false;
    bool is_block = false;             ///< An arena's fill that is a solid part of its wall, and not its floor.
    bool is_solid_by_default = false;  ///< Its fill is solid though it has no role.
    bool has_own_width = false;

    bool allows(std::string_view code) const { return std::ranges::find(allow, code) != allow.end(); }
    bool is_skinned() const;
};

/// What a figure's stroke covers at its widest, as [left, up] in the metres of its level or prefab.
Box section_box(const Course& course, const Figure& figure);

/// Holds all that an item covers, in the metres of its level or prefab.
Box reach_box(const Item& item);

/// A path, sampled as a collider is, in the level's metres.
std::vector<Polyline> centre_lines(const Path& path, const Transform& to_level, Fineness fineness);

}  // namespace splinebake
