#pragma once

#include <memory>

#include "arguments.hpp"

namespace spdlog {
class logger;
}

namespace splinebake::cli {

/// All that is said to the user: on standard error, unless it is a report.
class Console {
public:
    Console();

    void set_verbosity(Verbosity verbosity, bool strict);
    bool shows(const Diagnostic& diagnostic) const;
    void report(const Diagnostic& diagnostic);
    void say(const std::string& line);
    /// Only with --verbose.
    void detail(const std::string& line);
    /// To standard output. Throws FileError.
    void print(const std::string& text);
    /// Only on a terminal. The bar stays under all that is said, and goes when the work is done.
    void show_progress(std::size_t done, std::size_t total);

private:
    void clear_progress();

    std::shared_ptr<spdlog::logger> log_;
    bool colour_;
    std::size_t progress_width_ = 0;
};

}  // namespace splinebake::cli
