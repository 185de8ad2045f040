#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

namespace splinebake {

/// Makes the standard streams carry bytes as they are, and returns the arguments after the program's name, in UTF-8.
/// Windows's shells leave * and ? to the program, so there they are expanded.
std::vector<std::string> start_process(int argc, char** argv);

/// The words that start this program from any folder.
std::vector<std::string> own_command();

/// Empty if the variable is not set.
std::filesystem::path environment_path(const char* name);

enum class System { windows, macos, other };

/// In WebAssembly this is known only at run time.
System running_system();

void pause_for(std::chrono::milliseconds time);

}  // namespace splinebake
