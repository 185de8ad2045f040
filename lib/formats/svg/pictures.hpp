#pragma once

#include <functional>
#include <map>
#include <set>

#include "formats/svg/clips.hpp"
#include "formats/svg/gradient.hpp"
#include "formats/svg/servers.hpp"

namespace splinebake::formats::svg {

/// An image as pixels, as a file, or as both. Each is made from the other when it is first needed.
struct Picture {
    std::optional<Bitmap> bitmap;
    Texture file;
    Transform upright_to_stored;
    int texture = no_texture;  ///< Among the level's, once a line has it.
};

/// What paints a shape in place of a plain colour. Its `paint` has no texture yet.
struct Brush {
    PicturePaint paint;
    Picture* picture = nullptr;
};

/// An <image> as the rectangle that it fills, in its own space.
struct PlacedImage {
    Box box;
    Brush brush;
};

/// The shape that is being painted, in its own space.
struct Target {
    const Frame& frame;
    Box box;            ///< Round its outline.
    double margin = 0;  ///< How far its stroke may reach past that.
};

/// Turns gradients, patterns and images into textures. Its methods throw InputError, and belong within attempt().
class Pictures {
public:
    explicit Pictures(Scene& scene) : scene_(scene), import_(scene.import()), painter_(scene), clipper_(scene) {}

    /// Runs `work` on a budget apart from the level's, so that no picture can make a drawing fail.
    /// Returns the error that stopped it, if any.
    std::optional<Diagnostic> attempt(const std::function<void()>& work);

    /// Nothing for a plain colour. `opacity` is that of the fill or the stroke.
    std::optional<Brush> brush(const Paint& paint, double opacity, const Target& target);
    /// Nothing if it has no size.
    std::optional<PlacedImage> image(const Frame& frame);
    /// Adds a brush's picture to the level.
    std::shared_ptr<const PicturePaint> embed(const Brush& brush);

    const Bitmap& pixels_of(Picture& picture);
    Scene& scene() { return scene_; }
    Painter& painter() { return painter_; }
    Clipper& clipper() { return clipper_; }

private:
    /// A pattern's tile, in the space of what it paints.
    struct Tile {
        Transform from_uv;
        Space content;  ///< Leads to the tile's UVs, and not to the level.
    };

    std::optional<Brush> gradient(const Element& element, const Target& target);
    const Ramp* ramp_of(const Element& element, const Server& server, const Frame& user);
    std::optional<Brush> pattern(const Element& element, const Target& target);
    std::optional<Tile> tile_of(const Server& server, const Target& target);
    std::optional<Brush> lone_image(const Frame& content, const Transform& to_tile, const Target& target);
    Picture& picture_in(const Element& image);
    Picture& drawn(const std::string& key, int width, int height, const std::function<Bitmap()>& draw);
    /// Runs work(), unless that has failed for this element before.
    void once_for(const Element& element, const std::function<void()>& work);
    double pixels_a_metre() const;

    Scene& scene_;
    Import& import_;
    Painter painter_;
    Clipper clipper_;
    std::uint64_t steps_left_ = max_picture_steps;
    std::uint64_t bytes_left_ = max_picture_bytes;
    std::map<Ramp, std::size_t> ramps_;  ///< Each with a number of its own.
    std::map<const Element*, const Ramp*> ramps_of_gradients_;
    std::map<std::string, Picture> pictures_;  ///< By what they show.
    std::map<const Element*, Picture*> pictures_of_images_;
    std::map<const Element*, InputError> failures_;  ///< Of patterns and images, which would only fail again.
    std::set<const Element*> open_patterns_;
};

}  // namespace splinebake::formats::svg
