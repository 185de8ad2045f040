#include <fmt/format.h>

#include "commands.hpp"
#include "formats/write.hpp"
#include "platform/files.hpp"

namespace splinebake::cli {

Status run_convert(const Arguments& arguments, Console& console) {
    if (arguments.inputs.size() != 1) refuse_usage("convert takes one level");
    Outcome outcome{{path_from_utf8(arguments.inputs[0]), path_from_utf8(arguments.output)}};
    const std::filesystem::path& output = outcome.job.output;
    const std::string suffix = suffix_of(output);
    if (suffix != ".json" && suffix != ".svg" && !is_standard_stream(output)) {
        refuse_usage("convert needs an output: -o with a .json, an .svg, or - for the format that the input is not");
    }
    record_failure(outcome, [&] {
        const Level level = read_level(outcome.job.input, arguments.options.read);
        outcome.diagnostics = level.warnings;
        refuse_to_overwrite(level, output);
        const bool as_json = is_standard_stream(output) ? level.page.has_value() : suffix == ".json";
        write_file(output, as_json ? write_json(level, outcome.diagnostics) : write_svg(level, outcome.diagnostics));
    });
    for (const Diagnostic& diagnostic : outcome.diagnostics) console.report(diagnostic);
    if (outcome.status == Status::done) console.say(fmt::format("{} -> {}", arguments.inputs[0], arguments.output));
    return outcome.status;
}

}  // namespace splinebake::cli
