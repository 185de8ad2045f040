#pragma once

#include <cstddef>

// Limits on input. Together they bring any refusal within 5 s and 2 GiB; docs/limits.md lists them.
namespace splinebake::formats {

/// Bytes in a file, also after gzip, a change of encoding or entities.
inline constexpr std::size_t max_file_bytes = std::size_t{256} << 20;
/// Files that make up one level.
inline constexpr std::size_t max_files = 1000;
/// Elements within elements; tinyxml2 goes no deeper.
inline constexpr std::size_t max_xml_depth = 98;
/// Depth of all else that nests: JSON values, entities, imports, prefabs, clip paths, and elements through `use`.
inline constexpr int max_nesting = 200;
/// Attributes of one element; tinyxml2 compares each with all before it.
inline constexpr std::size_t max_attributes = 4096;
/// Control points, after `use` and prefabs are expanded.
inline constexpr std::size_t max_points = 10'000'000;
/// Lines, markers and groups together, after `use` and prefabs are expanded.
inline constexpr std::size_t max_objects = 2'000'000;
/// Estimated bytes held while reading.
inline constexpr std::size_t max_memory = std::size_t{1400} << 20;
/// Estimated work; a step is about the cost of parsing one byte.
inline constexpr std::size_t max_steps = 600'000'000;

inline constexpr double max_resolution = 4096;
inline constexpr double min_tolerance = 0.000001;

/// Of a cross-section, and the metres that they may lie from the line.
inline constexpr std::size_t max_section_points = 256;
inline constexpr double max_section_reach = 1000;
/// Degrees, either way: a hundred turns.
inline constexpr double max_tilt = 36'000;
/// Markers and prefab instances that the lines of a level scatter.
inline constexpr std::size_t max_scattered = 500'000;
/// Steps for one gradient, pattern or image of an SVG, and for all of them. Past these, they are not baked.
inline constexpr std::size_t max_steps_a_picture = 150'000'000;
inline constexpr std::size_t max_picture_steps = 450'000'000;
/// Of the image files that an SVG shows.
inline constexpr std::size_t max_picture_bytes = std::size_t{400} << 20;

}  // namespace splinebake::formats
