#pragma once

#include "formats/svg/pictures.hpp"

namespace splinebake::formats::svg {

/// Gives the line of a shape its gradients and patterns. Returns a message for each that stays a flat colour.
std::vector<Message> add_pictures(const Frame& shape, const Overrides& settings, Pictures& pictures, Line& line);

/// Makes a line the rectangle of an <image>, if that has a size. It belongs within Pictures::attempt(). If that fails,
/// the line still has the rectangle that the element gives, in grey.
void shape_as_image(const Frame& frame, bool is_drawn, const Transform& placement, Pictures& pictures, Line& line);

/// The settings of an image with this role, which are none that would paint over it or draw a stroke.
Overrides image_settings(Overrides above, Role role);

}  // namespace splinebake::formats::svg
