#include "build.hpp"

#include <chrono>

#include "batch/batch.hpp"
#include "batch/depfile.hpp"
#include "batch/sniff.hpp"
#include "commands.hpp"
#include "output/json_text.hpp"
#include "output/report.hpp"
#include "platform/files.hpp"
#include "platform/terminal.hpp"

namespace splinebake::cli {
namespace {

std::string summary_line(const Outcome& outcome, const Summary& summary) {
    const std::string input = to_utf8(outcome.job.input);
    if (outcome.job.output.empty()) {
        return fmt::format("{}: {}: {}", input, outcome.status == Status::done ? "ok" : "failed",
                           describe_level(summary));
    }
    const std::string output = to_utf8(outcome.job.output);
    if (outcome.status != Status::done) return fmt::format("{}: not baked, as a check failed", input);
    return fmt::format("{} -> {}: {}, {}, {}", input, output, describe_level(summary), describe_output(summary.written),
                       outcome.was_up_to_date ? "up to date" : fmt::format("{:.1f} ms", outcome.timings.total()));
}

void tell(const Outcome& outcome, const Arguments& arguments, Console& console) {
    const bool is_check = arguments.command == Command::check;
    const bool is_text_report = is_check && arguments.format == Format::text && outcome.status != Status::failed;
    std::string report;
    for (const Diagnostic& diagnostic : outcome.diagnostics) {
        if (arguments.format == Format::github) report += github_annotation(diagnostic) + '\n';
        if (!console.shows(diagnostic)) continue;
        if (is_text_report) report += diagnostic_line(diagnostic, shows_colour(stdout)) + '\n';
        if (!is_check || outcome.status == Status::failed) console.report(diagnostic);
    }
    if (outcome.summary && outcome.status != Status::failed) {
        const std::string line = summary_line(outcome, *outcome.summary);
        if (!is_check) console.say(line);
        if (is_text_report && arguments.verbosity != Verbosity::quiet) report += printable(line) + '\n';
    }
    if (!report.empty()) console.print(report);
    const Timings& timings = outcome.timings;
    console.detail(
        fmt::format("  read {:.1f} ms, bake {:.1f} ms, write {:.1f} ms", timings.read, timings.bake, timings.write));
}

std::string figures_of(const Outcome& outcome, bool with_timings) {
    const char* status = outcome.status != Status::done ? "failed"
                         : outcome.was_up_to_date       ? "up-to-date"
                         : outcome.job.output.empty()   ? "ok"
                                                        : "baked";
    std::string json = fmt::format(R"("status":"{}",)", status);
    if (!outcome.summary) return json;
    const Summary& summary = *outcome.summary;
    Properties roles;
    for (std::size_t role = 0; role < role_names.size(); ++role) {
        if (summary.lines_by_role[role] > 0)
            roles[std::string(role_names[role])] = std::to_string(summary.lines_by_role[role]);
    }
    json += fmt::format(R"("size":{},"roles":{},)", json_point(to_micrometres(summary.size)), json_object(roles));
    if (const auto& play = summary.play)
        json += fmt::format(R"("playArea":{{"area":{},"regions":{},"holes":{}}},)", to_micrometres(play->area),
                            play->regions, play->holes);
    if (summary.written.bytes > 0) {
        json += fmt::format(R"("output":{},"bytes":{},"triangles":{{"render":{},"collider":{}}},)",
                            json_string(to_utf8(outcome.job.output)), summary.written.bytes,
                            summary.written.render_triangles, summary.written.collider_triangles);
    }
    const Timings& timings = outcome.timings;
    if (with_timings)
        json += fmt::format(R"("milliseconds":{{"read":{:.3f},"bake":{:.3f},"write":{:.3f},"total":{:.3f}}},)",
                            timings.read, timings.bake, timings.write, timings.total());
    return json;
}

std::vector<FileReport> file_reports(std::span<const Outcome> outcomes, bool with_timings) {
    std::vector<FileReport> reports;
    for (const Outcome& outcome : outcomes)
        reports.push_back({to_utf8(outcome.job.input), outcome.diagnostics, figures_of(outcome, with_timings)});
    return reports;
}

}  // namespace

std::vector<Job> plan(const Arguments& arguments) {
    Destinations destinations = arguments.destinations;
    destinations.bakes = arguments.command == Command::bake;
    std::vector<Job> jobs = plan_jobs(arguments.inputs, destinations);
    const bool prints_report = arguments.format != Format::text || arguments.command == Command::check;
    for (const Job& job : jobs) {
        if (prints_report && (is_standard_stream(job.output) || is_standard_stream(job.outline)))
            refuse_usage("an output and the report cannot both go to standard output");
        for (const std::filesystem::path& extra : {arguments.depfile, arguments.report}) {
            refuse_to_overwrite({&job.input, 1}, extra);
            if (!extra.empty() && (extra == job.output || extra == job.outline))
                refuse_usage(to_utf8(extra) + " is named for two outputs");
        }
        refuse_to_replace_level(job.outline);
    }
    if (!arguments.report.empty() && arguments.report == arguments.depfile)
        refuse_usage(to_utf8(arguments.report) + " is named for two outputs");
    refuse_to_replace_level(arguments.report);
    refuse_to_replace_level(arguments.depfile);
    return jobs;
}

std::vector<Outcome> build(std::span<const Job> jobs, const Arguments& arguments, Console& console) {
    const auto start = std::chrono::steady_clock::now();
    JobOptions options = arguments.options;
    if (arguments.command == Command::check) {
        options.bake.wants_play_area = true;
        options.bake.wants_paint = options.max_triangles > 0 || !arguments.destinations.preview_folder.empty();
    }
    std::size_t finished = 0;
    std::size_t failed = 0;
    std::size_t skipped = 0;
    std::vector<Outcome> outcomes = run_jobs(jobs, options, arguments.jobs, [&](const Outcome& outcome) {
        tell(outcome, arguments, console);
        failed += outcome.status != Status::done ? 1 : 0;
        skipped += outcome.was_up_to_date ? 1 : 0;
        console.show_progress(++finished, jobs.size());
    });
    if (jobs.size() == 1) return outcomes;
    const std::size_t done = jobs.size() - failed - skipped;
    console.say(fmt::format("{}: {}, {} failed, {:.2f} s", count_of(jobs.size(), "level"),
                            arguments.command == Command::check ? fmt::format("{} ok", done)
                                                                : fmt::format("{} baked, {} up to date", done, skipped),
                            failed, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count()));
    return outcomes;
}

void write_reports(std::span<const Outcome> outcomes, const Arguments& arguments) {
    if (arguments.format == Format::json) write_file("-", json_report(file_reports(outcomes, false)));
    if (arguments.format == Format::sarif) write_file("-", sarif_report(file_reports(outcomes, false)));
    for (const Outcome& outcome : outcomes) {
        for (const std::filesystem::path& extra : {arguments.depfile, arguments.report})
            refuse_to_overwrite(outcome.sources, extra);
    }
    if (!arguments.report.empty()) write_file(arguments.report, json_report(file_reports(outcomes, true)));
    // An older depfile stays with an older output.
    const auto is_done = [](const Outcome& outcome) { return outcome.status == Status::done; };
    if (!arguments.depfile.empty() && std::any_of(outcomes.begin(), outcomes.end(), is_done)) {
        write_file(arguments.depfile, depfile_text(outcomes, {&arguments.config, arguments.config.empty() ? 0U : 1U}));
    }
}

Status run_build(const Arguments& arguments, Console& console) {
    if (arguments.watch) watch(arguments, console);
    const std::vector<Outcome> outcomes = build(plan(arguments), arguments, console);
    write_reports(outcomes, arguments);
    Status worst = Status::done;
    for (const Outcome& outcome : outcomes) worst = std::max(worst, outcome.status);
    if (!outcomes.empty()) return worst;
    console.report({Severity::warning, "empty", "there is no level in the folder", {to_utf8(arguments.inputs[0])}});
    return arguments.options.strict ? Status::check_failed : Status::done;
}

}  // namespace splinebake::cli
