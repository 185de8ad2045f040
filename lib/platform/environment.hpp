#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace splinebake {

/// Empty if the variable is not set.
std::string_view environment_variable(const char* name);

/// SPLINEBAKE_CACHE, or our folder in the user's cache; empty if the user has none.
std::filesystem::path cache_folder();

/// Tells the allocator to keep freed memory for the next line or level. Giving it back and faulting it in again takes
/// a lock that all threads share.
void keep_freed_memory();

/// Text that changes when the running program is rebuilt, where the system can tell; otherwise empty.
/// It is for programs that embed the baker; splinebake itself goes by a hash of its sources.
std::string program_identity();

}  // namespace splinebake
