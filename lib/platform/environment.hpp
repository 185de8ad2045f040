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

}  // namespace splinebake
