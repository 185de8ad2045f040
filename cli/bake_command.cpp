#include <fmt/format.h>

#include "commands.hpp"
#include "platform/files.hpp"
#include "platform/parallel.hpp"

namespace splinebake::cli {

Status run_bake(const Arguments& arguments, Console& console) {
    if (arguments.inputs.size() > 1 && !arguments.output.empty())
        refuse_usage("several levels cannot share one output file");
    JobOptions options = arguments.options;
    options.bake.threads = arguments.jobs > 0 ? arguments.jobs : available_threads();
    Status worst = Status::done;
    for (const std::string& input : arguments.inputs) {
        Job job{path_from_utf8(input), path_from_utf8(arguments.output)};
        if (job.output.empty())
            job.output =
                is_standard_stream(job.input) ? job.input : std::filesystem::path(job.input).replace_extension(".glb");
        options.gltf.binary = suffix_of(job.output) != ".gltf";
        const Outcome outcome = run_job(job, options);
        for (const Diagnostic& diagnostic : outcome.diagnostics) console.report(diagnostic);
        worst = std::max(worst, outcome.status);
        if (outcome.status != Status::done || !outcome.summary) continue;
        console.say(fmt::format("{} -> {}: {}, {}, {:.1f} ms", input, to_utf8(job.output),
                                describe_level(*outcome.summary), describe_output(outcome.summary->written),
                                outcome.timings.total()));
        console.detail(fmt::format("  read {:.1f} ms, bake {:.1f} ms, write {:.1f} ms", outcome.timings.read,
                                   outcome.timings.bake, outcome.timings.write));
    }
    return worst;
}

}  // namespace splinebake::cli
