#pragma once

#include <array>

#include "arguments.hpp"

namespace splinebake::cli {

struct CommandInfo {
    Command command;
    const char* name;
    const char* purpose;
    const char* inputs;
    const char* examples;
};

inline constexpr const char* many_levels = "Levels (.svg, .svgz, .json), folders of them, or - for standard input";

inline constexpr std::array command_list{
    CommandInfo{Command::bake, "bake", "Check levels, then write glTF (the default command)", many_levels,
                "  splinebake level.svg\n"
                "  splinebake bake level.svg -o level.glb --collider-width 0.4 --depth 2\n"
                "  splinebake bake level.svg --fills decor --rule '[stroke=#f00]: role=trigger'\n"
                "  splinebake bake levels -o build/levels --watch"},
    CommandInfo{Command::check, "check", "Check levels for leaks and other faults, and write no mesh", many_levels,
                "  splinebake check arena.svg --agent-radius 0.25\n"
                "  splinebake check levels --format github --preview previews"},
    CommandInfo{Command::query, "query", "Answer a game's questions, as JSON Lines on standard input",
                "A level, a baked .glb or an outline file",
                R"(  echo '{"op":"inside","point":[7,-4],"radius":0.25}' | splinebake query arena.glb)"},
    CommandInfo{Command::convert, "convert", "Convert a level from SVG to JSON, or back", "The level to convert",
                "  splinebake convert level.svg -o level.json"},
    CommandInfo{Command::preview, "preview", "Draw walls, colliders, play area and faults as an SVG",
                "The level to draw", "  splinebake preview arena.svg -o arena.preview.svg"},
    CommandInfo{Command::edit, "edit", "Edit a level in the browser, with colliders and leaks live",
                "A JSON level, new or old, or an SVG to import",
                "  splinebake edit level.json --agent-radius 0.25\n"
                "  splinebake edit track.json --plane xz\n"
                "  splinebake edit cave.svg --follow"},
    CommandInfo{Command::install_inkscape, "install-inkscape", "Add splinebake to Inkscape's menus",
                "Inkscape's folder for user extensions [the usual one]", "  splinebake install-inkscape"},
    CommandInfo{Command::install_godot, "install-godot", "Add the script that plays a baked level to a Godot 4 project",
                "The project's folder", "  splinebake install-godot my-game"},
};

}  // namespace splinebake::cli
