#include "console.hpp"

#include <spdlog/logger.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_sinks.h>

#include "output/report.hpp"
#include "platform/files.hpp"
#include "platform/terminal.hpp"
#include "text/escape.hpp"

namespace splinebake::cli {
namespace {

spdlog::level::level_enum level_of(const Diagnostic& diagnostic) {
    if (diagnostic.severity == Severity::note) return spdlog::level::info;
    return diagnostic.severity == Severity::error ? spdlog::level::err : spdlog::level::warn;
}

}  // namespace

Console::Console()
    : log_(std::make_shared<spdlog::logger>("", std::make_shared<spdlog::sinks::stderr_sink_mt>())),
      colour_(shows_colour(stderr)) {
    log_->set_formatter(std::make_unique<spdlog::pattern_formatter>("%v", spdlog::pattern_time_type::utc, "\n"));
}

void Console::set_verbosity(Verbosity verbosity, bool strict) {
    // A warning that fails the run is shown even when asked to be quiet.
    const auto quiet = strict ? spdlog::level::warn : spdlog::level::err;
    log_->set_level(verbosity == Verbosity::quiet     ? quiet
                    : verbosity == Verbosity::verbose ? spdlog::level::debug
                                                      : spdlog::level::info);
}

bool Console::shows(const Diagnostic& diagnostic) const { return log_->should_log(level_of(diagnostic)); }

void Console::report(const Diagnostic& diagnostic) {
    clear_progress();
    log_->log(level_of(diagnostic), diagnostic_line(diagnostic, colour_));
}

void Console::say(const std::string& line) {
    clear_progress();
    log_->info(printable(line));
}

void Console::detail(const std::string& line) {
    clear_progress();
    log_->debug(printable(line));
}

void Console::print(const std::string& text) {
    clear_progress();
    write_file("-", text);
}

void Console::show_progress(std::size_t done, std::size_t total) {
    constexpr std::size_t bar_width = 30;
    clear_progress();
    if (done == total || !log_->should_log(spdlog::level::info) || !is_terminal(stderr)) return;
    const std::string bar =
        fmt::format("[{:<{}}] {}/{}", std::string(bar_width * done / total, '#'), bar_width, done, total);
    std::fputs(bar.c_str(), stderr);
    progress_width_ = bar.size();
}

void Console::clear_progress() {
    if (progress_width_ > 0) std::fputs(("\r" + std::string(progress_width_, ' ') + "\r").c_str(), stderr);
    progress_width_ = 0;
}

}  // namespace splinebake::cli
