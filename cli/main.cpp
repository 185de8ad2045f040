#include "commands.hpp"
#include "parser.hpp"
#include "platform/environment.hpp"
#include "platform/process.hpp"
#include "platform/terminal.hpp"

namespace splinebake::cli {
namespace {

Status run(const Arguments& arguments, Console& console) {
    console.set_verbosity(arguments.verbosity, arguments.options.strict);
    switch (arguments.command) {
        case Command::bake:
        case Command::check: return run_build(arguments, console);
        case Command::preview: return run_preview(arguments, console);
        case Command::query: return run_query(arguments, console);
        case Command::edit: return run_edit(arguments, console);
        case Command::convert: return run_convert(arguments, console);
        case Command::install_inkscape: return run_install_inkscape(arguments, console);
        case Command::install_godot: return run_install_godot(arguments, console);
    }
    return Status::failed;
}

Status run(const std::vector<std::string>& words) {
    report_write_signals_as_errors();
    keep_freed_memory();
    Console console;
    batch::Outcome outcome;
    record_failure(outcome, [&] {
        if (const std::optional<Arguments> arguments = parse_arguments(words))
            outcome.status = run(*arguments, console);
    });
    for (const Diagnostic& diagnostic : outcome.diagnostics) console.report(diagnostic);
    return outcome.status;
}

}  // namespace
}  // namespace splinebake::cli

int main(int argc, char** argv) {
    try {
        return static_cast<int>(splinebake::cli::run(splinebake::start_process(argc, argv)));
    } catch (const std::exception& error) {
        std::fprintf(stderr, "splinebake: error: %s; this is a fault in splinebake [internal]\n", error.what());
        return static_cast<int>(splinebake::Status::failed);
    }
}
