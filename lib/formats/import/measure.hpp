#pragma once

#include "formats/text/budget.hpp"
#include "level/level.hpp"

// Rough measures of paths, for decisions that need no exact outline.
namespace splinebake::formats {

/// True if the filled path holds all of `box`.
bool covers(const Path& path, const Transform& transform, FillRule rule, const Box& box);
/// True if the clip, which may be null, cuts nothing off `box`.
bool leaves_whole(const Clip* clip, const Box& box, Budget& budget);
/// True if the line's fill covers the page, or falls just short of it.
bool is_background(const Line& line, const Box& page, Budget& budget);
/// Refuses a size past max_coordinate. `what` is such as "a width".
void check_size(double metres, std::string_view what, Place place);
/// Likewise for a path.
void check_reach(const Path& path, const Transform& to_level, Place place);

/// The radius of a path that is a circle to within a few per cent, or 0.
double radius_if_circle(const Path& path);

}  // namespace splinebake::formats
