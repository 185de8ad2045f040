#pragma once

#include <cstdio>
#include <string>

namespace splinebake {

bool is_terminal(std::FILE* stream);

/// True if the stream is a terminal and the user has not turned colour off with NO_COLOR or TERM=dumb.
bool shows_colour(std::FILE* stream);

/// Waits for standard input, and returns as much as is there. Empty at its end.
std::string read_what_has_arrived();

/// Makes a closed pipe or a file-size limit a write error that can be reported, rather than a fatal signal.
void report_write_signals_as_errors();

}  // namespace splinebake
