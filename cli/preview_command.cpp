#include "commands.hpp"
#include "platform/files.hpp"

namespace splinebake::cli {

Status run_preview(const Arguments& arguments, Console& console) {
    if (arguments.inputs.size() != 1) refuse_usage("preview takes one level; check --preview DIR draws many");
    Job job{.input = arguments.inputs[0], .preview = arguments.destinations.output};
    if (job.preview.empty()) {
        job.preview = is_standard_stream(job.input)
                          ? job.input
                          : std::filesystem::path(job.input).replace_extension(".preview.svg");
    }
    if (is_replaceable(job.preview) && lower_case_suffix(job.preview) != ".svg")
        refuse_usage("a preview is an SVG; end its name in .svg");
    JobOptions options = arguments.options;
    options.always_preview = options.bake.wants_play_area = true;
    const Outcome outcome = run_job(job, options);
    for (const Diagnostic& diagnostic : outcome.diagnostics) console.report(diagnostic);
    if (outcome.status == Status::failed) return Status::failed;
    console.say(to_utf8(job.input) + " -> " + to_utf8(job.preview));
    return Status::done;
}

}  // namespace splinebake::cli
