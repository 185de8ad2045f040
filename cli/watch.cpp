#include <map>
#include <utility>

#include "build.hpp"
#include "parser.hpp"
#include "platform/files.hpp"
#include "platform/process.hpp"

// Files are polled by name. That works on every system and on network drives, and an editor that saves by renaming a
// new file into place is no special case.
namespace splinebake::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::milliseconds poll_interval{150};

using FileState = std::pair<fs::file_time_type, std::uintmax_t>;
using Snapshot = std::map<fs::path, FileState>;

FileState state_of(const fs::path& path) {
    std::error_code missing;
    return {fs::last_write_time(path, missing), fs::file_size(path, missing)};
}

bool has_changed(const Snapshot& snapshot) {
    return std::any_of(snapshot.begin(), snapshot.end(),
                       [](const auto& file) { return state_of(file.first) != file.second; });
}

bool is_missing(const fs::path& output) {
    std::error_code unknown;
    return !output.empty() && !is_standard_stream(output) && !fs::exists(output, unknown);
}

class Watcher {
public:
    Watcher(Arguments arguments, Console& console)
        : arguments_(std::move(arguments)),
          console_(console),
          config_(arguments_.config.empty() ? default_config : arguments_.config),
          config_state_(state_of(config_)) {}

    /// A fault that stops the whole round is told once, and again only when it changes.
    void poll() {
        batch::Outcome round;
        record_failure(round, [&] { rebuild(); });
        const std::string fault = round.diagnostics.empty() ? "" : round.diagnostics[0].message.text();
        if (std::exchange(latest_fault_, fault) != fault && !fault.empty()) console_.report(round.diagnostics[0]);
    }

private:
    struct Watched {
        Snapshot files;
        batch::Outcome outcome;
    };

    void rebuild() {
        if (const FileState state = state_of(config_); state != config_state_) {
            arguments_ = parse_arguments(arguments_.words).value_or(arguments_);
            config_state_ = state;
            levels_.clear();
        }
        const std::vector<batch::Job> jobs = plan(arguments_);
        std::vector<batch::Job> stale;
        for (const batch::Job& job : jobs) {
            const auto [level, is_new] = levels_.try_emplace(job.input);
            if (!is_new && !has_changed(level->second.files) && !has_lost_output(level->second.outcome)) continue;
            // Taken before the bake, so that a save during it is seen next time.
            level->second.files.try_emplace(job.input);
            for (auto& [path, state] : level->second.files) state = state_of(path);
            stale.push_back(job);
        }
        if (stale.empty()) return;
        for (batch::Outcome& outcome : build(stale, arguments_, console_)) remember(std::move(outcome));
        std::vector<batch::Outcome> all;
        all.reserve(jobs.size());
        for (const batch::Job& job : jobs) all.push_back(levels_[job.input].outcome);
        has_reports_ = false;
        write_reports(all, arguments_);
        has_reports_ = true;
        console_.say("watching for changes; Ctrl-C stops");
    }

    bool has_lost_output(const batch::Outcome& outcome) const {
        if (has_reports_ && is_missing(arguments_.report)) return true;
        const auto is_lost = [](const batch::Output& output) {
            return !output.format->shows_faults && is_missing(output.path);
        };
        const std::vector<batch::Output>& outputs = outcome.job.outputs;
        return outcome.status == Status::done && (std::any_of(outputs.begin(), outputs.end(), is_lost) ||
                                                  (has_reports_ && is_missing(arguments_.depfile)));
    }

    /// Files stay watched when a broken save hides that they are used.
    void remember(batch::Outcome outcome) {
        Watched& level = levels_[outcome.job.input];
        for (const std::vector<fs::path>* files : {&outcome.sources, &outcome.sought}) {
            for (const fs::path& file : *files) level.files.try_emplace(file, state_of(file));
        }
        level.outcome = std::move(outcome);
    }

    Arguments arguments_;
    Console& console_;
    fs::path config_;
    FileState config_state_;
    std::map<fs::path, Watched> levels_;
    bool has_reports_ = false;  ///< Those that could not be written are not tried again and again.
    std::string latest_fault_;
};

}  // namespace

void watch(Arguments arguments, Console& console) {
    if (std::any_of(arguments.inputs.begin(), arguments.inputs.end(), is_standard_stream))
        refuse_usage("--watch needs files, not standard input");
    plan(arguments);
    for (Watcher watcher(std::move(arguments), console);; pause_for(poll_interval)) watcher.poll();
}

}  // namespace splinebake::cli
