#pragma once

#include "level/diagnostic.hpp"
#include "server.hpp"

namespace splinebake::editor {

/// `excerpt` is JSON: the text before and after the fault's place, or null.
Reply refusal_for(const Diagnostic& fault, std::string_view excerpt = "null");

/// Turns what an action throws into a refusal.
Action guarded(Action action);

}  // namespace splinebake::editor
