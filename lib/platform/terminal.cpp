#include "platform/terminal.hpp"

#include <array>
#include <cerrno>
#include <csignal>

#include "platform/environment.hpp"
#include "platform/files.hpp"
#include "platform/node_host.hpp"

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

namespace splinebake {

bool is_terminal(std::FILE* stream) {
#ifdef _WIN32
    // _isatty would take NUL for one.
    DWORD mode = 0;
    return GetConsoleMode(reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream))), &mode) != 0;
#elif defined(__EMSCRIPTEN__)
    return node_host().call<bool>("isTerminal", fileno(stream));
#else
    return isatty(fileno(stream)) != 0;
#endif
}

bool shows_colour(std::FILE* stream) {
    if (!is_terminal(stream) || !environment_variable("NO_COLOR").empty() || environment_variable("TERM") == "dumb")
        return false;
#ifdef _WIN32
    // A console shows escape sequences as text until it is asked not to, and before Windows 10 it refuses.
    const auto console = reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
    DWORD mode = 0;
    return GetConsoleMode(console, &mode) != 0 &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
#else
    return true;
#endif
}

std::string read_what_has_arrived() {
    std::array<char, 1 << 16> buffer;
    for (;;) {
#ifdef _WIN32
        const int size = _read(0, buffer.data(), static_cast<unsigned>(buffer.size()));
#else
        const ssize_t size = read(STDIN_FILENO, buffer.data(), buffer.size());
#endif
        if (size >= 0) return {buffer.data(), static_cast<std::size_t>(size)};
        if (errno != EINTR)
            throw FileError("-", "cannot read standard input: " + std::generic_category().message(errno));
    }
}

void report_write_signals_as_errors() {
#if !defined(_WIN32) && !defined(__EMSCRIPTEN__)
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
#endif
}

}  // namespace splinebake
