#include "console.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include "output/report.hpp"
#include "output/text.hpp"
#include "platform/terminal.hpp"

namespace splinebake::cli {

Console::Console()
    : log_(std::make_shared<spdlog::logger>("", std::make_shared<spdlog::sinks::stderr_sink_mt>())),
      colour_(shows_colour(stderr)) {
    log_->set_pattern("%v");
}

void Console::set_verbosity(Verbosity verbosity, bool strict) {
    // A warning that fails the run is shown even when asked to be quiet.
    const auto quiet = strict ? spdlog::level::warn : spdlog::level::err;
    log_->set_level(verbosity == Verbosity::quiet     ? quiet
                    : verbosity == Verbosity::verbose ? spdlog::level::debug
                                                      : spdlog::level::info);
}

void Console::report(const Diagnostic& diagnostic) {
    log_->log(diagnostic.severity == Severity::error ? spdlog::level::err : spdlog::level::warn,
              diagnostic_line(diagnostic, colour_));
}

void Console::say(const std::string& line) { log_->info(printable(line)); }

void Console::detail(const std::string& line) { log_->debug(printable(line)); }

}  // namespace splinebake::cli
