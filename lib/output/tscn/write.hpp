#pragma once

#include "flat/art.hpp"

namespace splinebake {

/// Takes a file that an output refers to, with its path from the output's folder.
using SideFileSink = std::function<void(const std::string& path, std::string bytes)>;

/// Writes a Godot 4 2D scene that plays with no script. `name` is that of its file, without the suffix.
void write_tscn(const BakedLevel& baked, const flat::Things& things, const flat::Art& art, const std::string& name,
                const ByteSink& sink, const SideFileSink& add_file);

}  // namespace splinebake
