#pragma once

#include "level/diagnostic.hpp"

namespace splinebake {

/// "file:line:column: error: message [code]", as compilers print and editors understand.
std::string diagnostic_line(const Diagnostic& diagnostic, bool colour = false);

}  // namespace splinebake
