#pragma once

#include <span>
#include <string_view>

// Files that the build puts into the program.
namespace splinebake::cli {

struct EmbeddedFile {
    std::string_view name, text;
};

/// Of editor/page.
std::span<const EmbeddedFile> page_files();
/// Those of three.js and Rapier that the page uses. None if the build could not fetch them.
std::span<const EmbeddedFile> package_files();
/// Of lib/bindings/javascript, which the page plays a level with.
std::span<const EmbeddedFile> binding_files();
/// Of inkscape.
std::span<const EmbeddedFile> inkscape_files();
/// Of lib/bindings/godot.
std::span<const EmbeddedFile> godot_files();

}  // namespace splinebake::cli
