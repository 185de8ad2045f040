#include "platform/terminal.hpp"

#include <array>
#include <cerrno>
#include <csignal>

#include "platform/environment.hpp"
#include "platform/files.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace splinebake {

bool is_terminal(std::FILE* stream) {
#ifdef _WIN32
    return _isatty(_fileno(stream)) != 0;
#else
    return isatty(fileno(stream)) != 0;
#endif
}

bool shows_colour(std::FILE* stream) {
    return is_terminal(stream) && environment_variable("NO_COLOR").empty() && environment_variable("TERM") != "dumb";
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
#ifndef _WIN32
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
#endif
}

}  // namespace splinebake
