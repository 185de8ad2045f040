#pragma once

#include "bake/meshes.hpp"
#include "bake/shape_frame.hpp"
#include "terrain/block.hpp"

namespace splinebake {

/// What covers the fill or the stroke of a line.
struct Coat {
    scene::Material material;
    std::optional<Transform> to_uv;  ///< From the shape's space, in place of the surface's own UVs.
    double wall_scale = 1;           ///< As in a Surface.
    bool is_blank = false;           ///< A gradient or a pattern that shows nothing.

    /// Whether it looks the same on any mesh, whatever UVs that has.
    bool is_planar() const { return to_uv || material.texture == no_texture; }
};

/// Gives a line's flat surfaces their materials, bevel and skin.
class Finisher {
public:
    using Mapper = std::function<Surface(Sheet)>;

    Finisher(const Line& line, const ShapeFrame& frame) : line_(line), frame_(frame) {}

    /// The line's own paint. Its fill texture is stronger than a skin's fill, which is stronger than the rest.
    Coat own_fill_coat() const;
    Coat fill_coat() const;
    Coat stroke_coat() const;
    double depth() const { return line_.settings.render_depth.value_or(0); }
    bool has_bevel() const { return depth() > 0 && line_.settings.render_bevel > 0.0; }
    /// Roughly how many times larger it makes a mesh.
    double cost() const;

    /// `map` is how the surface was made of its sheet. There is no mesh if nothing would be seen.
    std::vector<RenderMesh> plain(Surface surface, const Coat& coat, double depth, const Mapper& map) const;
    /// One bevelled block, whose part within `inner` has a coat of its own.
    std::vector<RenderMesh> two_tone(Surface surface, const Coat& coat, const Rings& inner, const Coat& inner_coat,
                                     const Mapper& map) const;
    std::vector<RenderMesh> skinned(Surface surface, const Coat& coat, const Mapper& map) const;
    static RenderMesh swept(TriangleMesh mesh, const Box& box, const Coat& coat, double depth);

private:
    Coat coat_of(Color color, int texture, const PicturePaint* picture) const;
    std::optional<Coat> skin_coat() const;
    /// Of the lengths that an instance's placement has put into the vertices.
    double scale() const;
    BlockPlan plan_for(double depth, const Coat& coat, const Mapper& map) const;

    const Line& line_;
    const ShapeFrame& frame_;
};

}  // namespace splinebake
