#pragma once

#include "console.hpp"

namespace splinebake::cli {

/// Both bake and check.
Status run_build(const Arguments& arguments, Console& console);
Status run_convert(const Arguments& arguments, Console& console);
Status run_preview(const Arguments& arguments, Console& console);
Status run_query(const Arguments& arguments, Console& console);
Status run_edit(const Arguments& arguments, Console& console);
Status run_install_inkscape(const Arguments& arguments, Console& console);
Status run_install_godot(const Arguments& arguments, Console& console);

}  // namespace splinebake::cli
