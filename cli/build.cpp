#include "build.hpp"

#include <fmt/format.h>
#include <chrono>

#include "batch/batch.hpp"
#include "batch/depfile.hpp"
#include "batch/sniff.hpp"
#include "commands.hpp"
#include "output/figures.hpp"
#include "output/report.hpp"
#include "platform/files.hpp"
#include "platform/terminal.hpp"
#include "text/escape.hpp"
#include "text/json_writer.hpp"

namespace splinebake::cli {
namespace {

std::string summary_line(const batch::Outcome& outcome, const Summary& summary) {
    const std::string input = to_utf8(outcome.job.input);
    if (outcome.job.model().empty()) {
        return fmt::format("{}: {}: {}", input, outcome.status == Status::done ? "ok" : "failed",
                           describe_level(summary));
    }
    const std::string output = to_utf8(outcome.job.model());
    if (outcome.status != Status::done) return fmt::format("{}: not baked, as a check failed", input);
    return fmt::format("{} -> {}: {}, {}, {}", input, output, describe_level(summary), describe_output(summary.written),
                       outcome.was_up_to_date ? "up to date" : fmt::format("{:.1f} ms", outcome.timings.total()));
}

void tell(const batch::Outcome& outcome, const Arguments& arguments, Console& console) {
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

std::string figures_of(const batch::Outcome& outcome, bool with_timings) {
    JsonWriter json;
    json.member("status", outcome.status != Status::done ? "failed"
                          : outcome.was_up_to_date       ? "up-to-date"
                          : outcome.job.model().empty()  ? "ok"
                                                         : "baked");
    if (!outcome.summary) return json.take();
    const Summary& summary = *outcome.summary;
    json.member("size", to_micrometres(summary.size));
    json.key("roles").object([&] {
        for (std::size_t role = 0; role < role_names.size(); ++role) {
            if (summary.lines_by_role[role] > 0) json.member(role_names[role], summary.lines_by_role[role]);
        }
    });
    if (const std::optional<Transform>& to = summary.to_drawing) {
        json.member("toDrawing",
                    std::array{to->x_axis.x, to->x_axis.y, to->y_axis.x, to->y_axis.y, to->origin.x, to->origin.y});
    }
    if (summary.play) {
        json.key("playArea").object([&json, play = *summary.play] {
            json.member("area", to_micrometres(play.area));
            json.member("regions", play.regions);
            json.member("holes", play.holes);
        });
    }
    if (summary.written.bytes > 0) {
        json.member("output", to_utf8(outcome.job.model()));
        json.member("bytes", summary.written.bytes);
        json.key("triangles").object([&] {
            json.member("render", summary.written.render_triangles);
            json.member("collider", summary.written.collider_triangles);
        });
    }
    if (!with_timings) return json.take();
    json.key("milliseconds").object([&] {
        const auto add = [&](const char* stage, double time) { json.member(stage, std::round(time * 1000) / 1000); };
        add("read", outcome.timings.read);
        add("bake", outcome.timings.bake);
        add("write", outcome.timings.write);
        add("total", outcome.timings.total());
    });
    return json.take();
}

std::vector<FileReport> file_reports(std::span<const batch::Outcome> outcomes, bool with_timings) {
    std::vector<FileReport> reports;
    for (const batch::Outcome& outcome : outcomes)
        reports.push_back({to_utf8(outcome.job.input), outcome.diagnostics, figures_of(outcome, with_timings)});
    return reports;
}

}  // namespace

std::vector<batch::Job> plan(const Arguments& arguments) {
    batch::Destinations destinations = arguments.destinations;
    if (arguments.command == Command::bake) destinations.try_emplace(&model_format());
    std::vector<batch::Job> jobs = batch::plan_jobs(arguments.inputs, destinations, arguments.model_suffix);
    const bool prints_report = arguments.format != Format::text || arguments.command == Command::check;
    for (const batch::Job& job : jobs) {
        for (const std::filesystem::path& extra : {arguments.depfile, arguments.report})
            refuse_to_overwrite({&job.input, 1}, extra);
        for (const batch::Output& output : job.outputs) {
            if (prints_report && is_standard_stream(output.path))
                refuse_usage("an output and the report cannot both go to standard output");
            if (output.path == arguments.depfile || output.path == arguments.report)
                refuse_usage(to_utf8(output.path) + " is named for two outputs");
            if (!output.format->shows_faults) refuse_to_replace_level(output.path);
        }
    }

    if (!arguments.report.empty() && arguments.report == arguments.depfile)
        refuse_usage(to_utf8(arguments.report) + " is named for two outputs");
    refuse_to_replace_level(arguments.report);
    refuse_to_replace_level(arguments.depfile);
    return jobs;
}

std::vector<batch::Outcome> build(std::span<const batch::Job> jobs, const Arguments& arguments, Console& console) {
    const auto start = std::chrono::steady_clock::now();
    JobOptions options = arguments.options;
    options.is_last_job = jobs.size() == 1 && !arguments.watch;
    if (arguments.command == Command::check) {
        options.bake.wants_play_area = true;
        options.bake.wants_paint = options.max_triangles > 0 || arguments.destinations.contains(find_output("preview"));
    }
    std::size_t finished = 0;
    std::size_t failed = 0;
    std::size_t skipped = 0;
    std::vector<batch::Outcome> outcomes = run_all(jobs, options, arguments.jobs, [&](const batch::Outcome& outcome) {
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

void write_reports(std::span<const batch::Outcome> outcomes, const Arguments& arguments) {
    if (arguments.format == Format::json) write_file("-", json_report(file_reports(outcomes, false)));
    if (arguments.format == Format::sarif) write_file("-", sarif_report(file_reports(outcomes, false)));
    for (const batch::Outcome& outcome : outcomes) {
        for (const std::filesystem::path& extra : {arguments.depfile, arguments.report})
            refuse_to_overwrite(outcome.sources, extra);
    }
    if (!arguments.report.empty()) write_file(arguments.report, json_report(file_reports(outcomes, true)));
    // An older depfile stays with an older output.
    const auto is_done = [](const batch::Outcome& outcome) { return outcome.status == Status::done; };
    if (!arguments.depfile.empty() && std::any_of(outcomes.begin(), outcomes.end(), is_done)) {
        write_file(arguments.depfile, depfile_text(outcomes, {&arguments.config, arguments.config.empty() ? 0U : 1U}));
    }
}

Status run_build(const Arguments& arguments, Console& console) {
    if (arguments.watch) watch(arguments, console);
    const std::vector<batch::Outcome> outcomes = build(plan(arguments), arguments, console);
    write_reports(outcomes, arguments);
    Status worst = Status::done;
    for (const batch::Outcome& outcome : outcomes) worst = std::max(worst, outcome.status);
    if (!outcomes.empty()) return worst;
    console.report({Severity::warning, "empty", "there is no level in the folder", {to_utf8(arguments.inputs[0])}});
    return arguments.options.strict ? Status::check_failed : Status::done;
}

}  // namespace splinebake::cli
