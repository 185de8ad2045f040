#include "platform/environment.hpp"

#include <cstdlib>

#include "platform/process.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace splinebake {

namespace fs = std::filesystem;

std::string_view environment_variable(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

fs::path cache_folder() {
    if (fs::path chosen = environment_path("SPLINEBAKE_CACHE"); !chosen.empty()) return chosen;
    for (const auto& [name, within] :
         {std::pair{"XDG_CACHE_HOME", "splinebake"}, {"LOCALAPPDATA", "splinebake"}, {"HOME", ".cache/splinebake"}}) {
        std::error_code missing;
        const fs::path base = environment_path(name);
        // A service account's home is often a folder that does not exist.
        if (base.is_absolute() && (name[0] != 'H' || fs::exists(base, missing))) return base / within;
    }
    return {};
}

void keep_freed_memory() {
#ifdef __GLIBC__
    mallopt(M_TOP_PAD, 4 << 20);
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
    mallopt(M_MMAP_MAX, 0);
#endif
}

}  // namespace splinebake
