#include "commands.hpp"
#include "formats/write.hpp"
#include "platform/files.hpp"
#include "resolve/resolve.hpp"

namespace splinebake::cli {

Status run_convert(const Arguments& arguments, Console& console) {
    if (arguments.inputs.size() != 1) refuse_usage("convert takes one level");
    const std::filesystem::path output = arguments.output();
    const std::string suffix = lower_case_suffix(output);
    if (suffix != ".json" && suffix != ".svg" && !is_standard_stream(output)) {
        refuse_usage("convert needs an output: -o with a .json, an .svg, or - for the format that the input is not");
    }
    Level level = settled(read_level(arguments.inputs[0], arguments.options.read));
    refuse_to_overwrite(level.sources, output);
    std::vector<Diagnostic> warnings = std::move(level.warnings);
    const bool as_json = is_standard_stream(output) ? level.page.has_value() : suffix == ".json";
    const std::string text = as_json ? write_json(level, warnings) : write_svg(level, warnings);
    for (const Diagnostic& warning : warnings) console.report(warning);
    if (arguments.options.strict && !warnings.empty()) return Status::check_failed;
    write_file(output, text);
    console.say(to_utf8(arguments.inputs[0]) + " -> " + to_utf8(output));
    return Status::done;
}

}  // namespace splinebake::cli
