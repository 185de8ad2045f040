#pragma once

#include "formats/svg/pictures.hpp"

namespace splinebake::formats::svg {

/// Gives the line of a shape its gradients and patterns. Returns a message for each that stays a flat colour.
std::vector<Message> add_pictures(const Frame& shape, const Overrides& settings, Pictures& pictures, Line& line);

/// Makes a line the rectangle of an <image>, if that has a size. It belongs within Pictures::attempt().
void shape_as_image(const Frame& frame, const Overrides& settings, const Transform& placement, Pictures& pictures,
                    Line& line);

/// An image is decor, whatever its role. Of the settings above it, it takes only those that place it.
Overrides image_settings(const Overrides& above);

}  // namespace splinebake::formats::svg
