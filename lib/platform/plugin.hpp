#pragma once

#include <string>

namespace splinebake {

/// Loads a library that is installed with the program, and returns a function in it. Throws FileError.
void* load_function(const std::string& library, const char* name);

}  // namespace splinebake
