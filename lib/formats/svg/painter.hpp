#pragma once

#include "formats/svg/scene.hpp"

namespace splinebake::formats::svg {

/// A shape's paint, with every opacity multiplied in. Unset is "none".
struct Colors {
    std::optional<Color> stroke;
    std::optional<Color> fill;
};

/// Reduces paint to flat colours, and strokes to user units.
class Painter {
public:
    explicit Painter(Scene& scene) : scene_(scene) {}

    Colors colors(const Frame& frame);
    bool is_pattern(const Paint& paint, const Frame& frame);

    /// The name of its server, if that is of a kind that can only be a flat colour here, such as a mesh gradient.
    std::string_view foreign_server(const Paint& paint, const Frame& frame);
    /// A stop's colour, with its opacity.
    Color stop_color(const Frame& stop);
    /// The stroke of a shape with this outline, but for its colour.
    Stroke stroke(const Frame& shape, const Path& outline);

private:
    std::optional<Color> resolve(const Paint& paint, const Frame& frame);
    std::optional<Color> server_color(const Element& server, const Frame& user);
    std::optional<Color> gradient_color(const Frame& gradient);
    void for_each_stop(const Frame& holder, const std::function<void(const Frame&)>& visit);
    std::optional<Color> first_color(const Frame& frame);

    Scene& scene_;
    std::map<const Element*, std::optional<Color>> server_colors_;
};

}  // namespace splinebake::formats::svg
