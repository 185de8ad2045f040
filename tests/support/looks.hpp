#pragma once

#include "support/baking.hpp"
#include "support/random.hpp"

namespace splinebake::test {

/// The seen faces whose material has this colour, given as six hex digits.
std::vector<Face> faces_of_color(const Glb& glb, const std::string& color);

/// The area by which faces that look the same way overlap in one plane.
double coplanar_overlap(const std::vector<Face>& faces);

/// JSON for a closed line's `points`: a blob, a star or a jittery ring, of about 1 to 6 m across.
std::string random_outline(Random& random, Vec2 centre = {});

}  // namespace splinebake::test
