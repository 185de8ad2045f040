#include "resolve/coatings.hpp"

#include <numeric>

namespace splinebake {
namespace {

/// In periods of a dash pattern. Caps that reach further cross so many others that they are slow to unite.
constexpr double crowded_half_width = 2;

/// A texture takes the colour's place: multiplied by a black stroke, it would not be seen.
Coat coat_of(Color color, int texture, const PicturePaint* picture) {
    if (texture != no_texture) return {{Color{255, 255, 255, color.alpha}, texture}};
    if (picture == nullptr) return {{color}};
    if (picture->texture == no_texture) return {.material = {picture->tint}, .is_blank = picture->tint.alpha == 0};
    color.alpha = 255;
    return {{.color = picture->tint, .texture = picture->texture, .sampler = picture->sampler, .swatch = color},
            Coat::Picture{picture->to_uv, picture->is_tile}};
}

class Coater {
public:
    Coater(const Line& line, const Figure& stroke, const std::shared_ptr<const TerrainSkin>& skin)
        : line_(line),
          stroke_(stroke),
          skin_(skin),
          bevel_(stroke.span.size() > 0 ? line.settings.render_bevel.value_or(0) : 0) {}

    std::vector<Coating> run() const {
        // With no stroke to remove, a render width of 0 can only be meant for the fill.
        const bool shows_fill = line_.fill && (line_.stroke.width > 0 || line_.settings.render_width != 0.0);
        std::vector<Coating> look;
        if (shows_fill && is_one_piece()) {
            look.push_back(fill_with_stroke());
            return look;
        }
        if (shows_fill) look.push_back(fill());
        if (stroke_.nib) look.insert(line_.fill_on_top ? look.begin() : look.end(), stroke());
        return look;
    }

private:
    bool is_arena_floor() const { return line_.role == Role::arena && !line_.is_block; }
    bool is_tiled() const { return line_.texture != no_texture || line_.settings.uv_length; }

    std::optional<Coat> skin_coat() const {
        if (!skin_ || !skin_->fill) return std::nullopt;
        const SkinMaterial& fill = *skin_->fill;
        return Coat{material_of(fill),
                    Coat::Picture{Transform::scaling(1 / fill.size, -fill.aspect / fill.size), false, true}};
    }

    Coat own_fill_coat() const {
        return coat_of(line_.fill.value_or(Fill{}).color,
                       line_.settings.fill_texture ? line_.fill_texture : line_.texture, line_.fill_picture.get());
    }

    /// The line's fill texture is stronger than a skin's fill, which is stronger than the rest.
    Coat fill_coat() const {
        return line_.fill_texture != no_texture ? own_fill_coat() : skin_coat().value_or(own_fill_coat());
    }

    Coat stroke_coat() const {
        // A width that is given to a bare fill draws a rim in the fill's paint.
        const bool is_rim = line_.stroke.width == 0 && line_.fill;
        return skin_coat().value_or(is_rim ? coat_of(line_.fill->color, line_.texture, line_.fill_picture.get())
                                           : coat_of(line_.stroke.color, line_.texture, line_.stroke_picture.get()));
    }

    /// A skin or a bevel goes round all that the fill and the stroke cover together.
    bool is_one_piece() const {
        if ((is_arena_floor() && (stroke_.nib || !skin_)) || (stroke_.swept && stroke_.nib)) return false;
        if (skin_ || bevel_ == 0) return skin_ != nullptr;
        const Coat rim = stroke_coat();
        return (rim.picture || rim.material.texture == no_texture) && rim.material.color.alpha == 255 &&
               !fill_coat().is_blank;
    }

    Coating finished(const Figure& figure, const Coat& coat, bool takes_skin) const {
        Coating coating{figure, coat, Plain{}, line_.settings.uv_length};
        if (coating.uv_length && coat.material.texture == no_texture) coating.coat.material.is_mapped = true;
        if (skin_ && takes_skin) {
            coating.finish = Skinned{skin_, bevel_};
        } else if (bevel_ > 0 && figure.span.size() > 0) {
            coating.finish = Bevelled{bevel_};
        }
        return coating;
    }

    Coating fill() const {
        return finished({Area::fill, {}, stroke_.fineness, is_arena_floor() ? Heights{} : stroke_.span},
                        is_arena_floor() ? own_fill_coat() : fill_coat(), false);
    }

    Coating fill_with_stroke() const {
        Coating coating = finished({Area::fill, stroke_.nib, stroke_.fineness, stroke_.span}, fill_coat(), true);
        if (const Coat rim = finished(stroke_, stroke_coat(), false).coat; !skin_ && stroke_.nib && coating.coat != rim)
            coating.finish =
                Bevelled{bevel_, std::make_shared<const Coat>(std::exchange(coating.coat, rim)), line_.fill_on_top};
        return coating;
    }

    /// Overlap is meant where a line passes over itself. In a crowd of flat, opaque dashes it is merely put up with.
    bool keeps_overlaps() const {
        const Stroke& style = line_.stroke;
        if (has_slope(line_.path)) return true;
        if (style.dashes.empty() || style.cap == Cap::butt || style.color.alpha < 255 || stroke_.span.size() > 0 ||
            is_tiled())
            return false;
        const double width = line_.settings.render_width
                                 ? *line_.settings.render_width / line_.transform.largest_stretch()
                                 : style.width;
        return width / 2 > crowded_half_width * std::accumulate(style.dashes.begin(), style.dashes.end(), 0.0);
    }

    Coating stroke() const {
        Coating coating = finished(stroke_, stroke_coat(), true);
        // A sweep has no outline for strips, so a skin gives it only its fill, which is to follow it.
        if (stroke_.swept && skin_ && skin_->fill) {
            coating.coat.picture.reset();
            coating.uv_length = skin_->fill->size;
        }
        coating.is_tiled = is_tiled() && !coating.coat.picture;
        // A point has only one place in a texture, so where the line crosses itself, one pass lies above the other.
        const bool stacks = coating.is_tiled && coating.coat.material.color.alpha == 255 &&
                            std::holds_alternative<Plain>(coating.finish);
        using enum Coating::Overlap;
        coating.overlap = keeps_overlaps() ? kept : stacks ? stacked : united;
        return coating;
    }

    const Line& line_;
    const Figure& stroke_;
    const std::shared_ptr<const TerrainSkin>& skin_;
    double bevel_;
};

}  // namespace

std::vector<Coating> coatings_of(const Line& line, const Figure& stroke,
                                 const std::shared_ptr<const TerrainSkin>& skin) {
    return Coater(line, stroke, skin).run();
}

}  // namespace splinebake
