#pragma once

#include "formats/settings/overrides.hpp"
#include "formats/text/warnings.hpp"

// What both writers need: lines that stand alone, and numbers that read well.
namespace splinebake::formats {

/// One appearance of a line, with the placement of its prefab applied and its own space in metres.
/// Its transform is the identity unless its stroke is stretched.
Line flat_line(const Level& level, const PlacedLine& placed, Warnings& warnings);

/// Names a line's skin by its file, as in skins.json#meadow, or leaves it out if the file cannot be named so.
void refer_to_skin(Line& line, const Level& level, Warnings& warnings);

/// The settings to write for a line, but for those of its stroke.
Overrides settings_of(const Line& line);
Overrides settings_of(const Marker& marker);
Overrides settings_of(const Group& group, const Groups& groups);

/// The lines to write: all but images, which it warns of.
std::vector<PlacedLine> written_lines(const Level& level, Warnings& warnings);

/// The markers to write: all but those that a written line will scatter again.
std::vector<Marker> flat_markers(const Level& level);

/// Warns, if it is so, that prefabs are written out.
void warn_of_shared_lines(const Level& level, Warnings& warnings);
void warn_of_loss(const Message& message, const Location& location, Warnings& warnings);

/// A length in metres or pixels, without rounding noise.
std::string length_text(double value);
/// The six numbers of a matrix.
std::string matrix_text(const Transform& transform, std::string_view separator);
std::string lengths_text(const std::vector<double>& lengths, std::string_view separator);
/// Puts a line's own space in other units, without moving the line.
void scale_own_space(Line& line, double factor);

}  // namespace splinebake::formats
