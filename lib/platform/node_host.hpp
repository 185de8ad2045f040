#pragma once

#ifdef __EMSCRIPTEN__
#include <emscripten/val.h>

namespace splinebake {

/// What stands in for the operating system when the program runs in Node. See node/host.js.
inline emscripten::val node_host() { return emscripten::val::module_property("host"); }

}  // namespace splinebake
#endif
