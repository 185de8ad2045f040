#pragma once

#include <memory>

#include "arguments.hpp"

namespace spdlog {
class logger;
}

namespace splinebake::cli {

/// All that is said to the user on standard error.
class Console {
public:
    Console();

    void set_verbosity(Verbosity verbosity, bool strict);
    void report(const Diagnostic& diagnostic);
    void say(const std::string& line);
    /// Only with --verbose.
    void detail(const std::string& line);

private:
    std::shared_ptr<spdlog::logger> log_;
    bool colour_;
};

}  // namespace splinebake::cli
