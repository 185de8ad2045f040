#include "platform/terminal.hpp"

#include <csignal>

#include "platform/environment.hpp"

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

void report_write_signals_as_errors() {
#ifndef _WIN32
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
#endif
}

}  // namespace splinebake
