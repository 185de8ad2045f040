#include "platform/plugin.hpp"

#include "platform/files.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

namespace splinebake {

void* load_function(const std::string& library, const char* name) {
#ifdef _WIN32
    const HMODULE handle = LoadLibraryW(path_from_utf8(library).c_str());
    void* function = handle == nullptr ? nullptr : reinterpret_cast<void*>(GetProcAddress(handle, name));
    const char* cause = "it is missing or damaged";
#else
    void* handle = dlopen(library.c_str(), RTLD_NOW);
    void* function = handle == nullptr ? nullptr : dlsym(handle, name);
    const char* cause = dlerror();
#endif
    if (function != nullptr) return function;
    throw FileError(path_from_utf8(library), {std::string("cannot load this part of splinebake: ") + cause,
                                              "keep it beside the program", "install again"});
}

}  // namespace splinebake
