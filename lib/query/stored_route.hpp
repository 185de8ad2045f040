#pragma once

#include "formats/json_parser/document.hpp"
#include "splinebake/world.hpp"

namespace splinebake {

/// Reads a route as an outline file or a node's extras hold it. Throws InputError.
runtime::Route read_stored_route(formats::json::Value object);

}  // namespace splinebake
