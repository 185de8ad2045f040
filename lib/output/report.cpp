#include "output/report.hpp"

#include <fmt/format.h>

#include "output/text.hpp"

namespace splinebake {

std::string diagnostic_line(const Diagnostic& diagnostic, bool colour) {
    const Location& location = diagnostic.location;
    std::string place = location.file.empty() ? "splinebake" : printable(location.file);
    if (location.line > 0) place += fmt::format(":{}", location.line);
    if (location.line > 0 && location.column > 0) place += fmt::format(":{}", location.column);
    const bool is_error = diagnostic.severity == Severity::error;
    std::string head = fmt::format("{}: {}{}:", place,
                                   !colour    ? ""
                                   : is_error ? "\x1b[31m"
                                              : "\x1b[33m",
                                   is_error ? "error" : "warning");
    if (colour) head = "\x1b[1m" + head + "\x1b[0m";
    return fmt::format("{} {} [{}]", head, printable(diagnostic.message), diagnostic.code);
}

}  // namespace splinebake
