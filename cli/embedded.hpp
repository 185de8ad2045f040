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
/// Those of three.js that the page uses. None if the build found no three.js.
std::span<const EmbeddedFile> three_files();
/// Of inkscape.
std::span<const EmbeddedFile> inkscape_files();
/// Of lib/bindings/godot.
std::span<const EmbeddedFile> godot_files();

}  // namespace splinebake::cli
