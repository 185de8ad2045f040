#include "commands.hpp"
#include "platform/files.hpp"

namespace splinebake::cli {

Status run_preview(const Arguments& arguments, Console& console) {
    if (arguments.inputs.size() != 1) refuse_usage({"preview takes one level", "check --preview DIR draws many"});
    const std::filesystem::path& input = arguments.inputs[0];
    const OutputFormat& format = *find_output("preview");
    std::filesystem::path output = arguments.output();
    if (output.empty())
        output =
            is_standard_stream(input) ? input : std::filesystem::path(input).replace_extension(format.added_suffix);

    if (is_replaceable(output) && lower_case_suffix(output) != ".svg")
        refuse_usage({"a preview is an SVG", "end its name in .svg"});
    JobOptions options = arguments.options;
    options.always_preview = options.bake.wants_play_area = true;
    const batch::Outcome outcome = batch::run({input, {{&format, output}}}, options);
    for (const Diagnostic& diagnostic : outcome.diagnostics) console.report(diagnostic);
    if (outcome.status == Status::failed) return Status::failed;
    console.say(to_utf8(input) + " -> " + to_utf8(output));
    return Status::done;
}

}  // namespace splinebake::cli
