#include "platform/browser.hpp"

#include "platform/node_host.hpp"

#ifdef _WIN32
#include <windows.h>
// shellapi.h needs windows.h first.
#include <shellapi.h>
#else
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <thread>

extern char** environ;  // NOLINT(readability-redundant-declaration): only glibc declares it.
#endif

namespace splinebake {

bool open_in_browser(const std::string& url) {
#ifdef _WIN32
    return reinterpret_cast<INT_PTR>(ShellExecuteA(nullptr, "open", url.c_str(), nullptr, nullptr, SW_SHOWNORMAL)) > 32;
#elif defined(__EMSCRIPTEN__)
    return node_host().call<bool>("openInBrowser", url);
#else
#ifdef __APPLE__
    std::string opener = "open";
#else
    std::string opener = "xdg-open";
#endif
    std::string argument = url;
    const std::array<char*, 3> words{opener.data(), argument.data(), nullptr};
    // A browser must neither talk over our output nor hold our pipes open.
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    pid_t child = 0;
    const bool started = posix_spawnp(&child, opener.c_str(), &actions, nullptr, words.data(), environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    if (started) std::thread([child] { waitpid(child, nullptr, 0); }).detach();
    return started;
#endif
}

}  // namespace splinebake
