#include "parser.hpp"

#include <CLI/CLI.hpp>

#include "build_identity.hpp"
#include "command_list.hpp"
#include "config.hpp"
#include "platform/files.hpp"
#include "threads/parallel.hpp"

namespace splinebake::cli {
namespace {

constexpr const char* version_help = "Print the version and exit";

/// The examples are no footer, since CLI11 2.5 and later would wrap them like prose.
std::string help_of(const CLI::App& app, const char* examples) {
    std::string help = app.help();
    help.erase(help.find_last_not_of('\n') + 1);
    return help + "\n\nExamples:\n" + examples + '\n';
}

std::string overview_help() {
    CLI::App app("Bakes levels drawn as splines into glTF ribbons and colliders.", "splinebake");
    app.add_flag("--version")->description(version_help);
    for (const CommandInfo& info : command_list) app.add_subcommand(info.name, info.purpose);
    return help_of(app,
                   "  splinebake level.svg                  bake level.glb beside the drawing\n"
                   "  splinebake bake levels -o out         bake what has changed in a folder\n"
                   "  splinebake check arena.svg            find leaks\n"
                   "  splinebake bake --help                list a command's options\n\n"
                   "Exit status: 0 done, 1 a check failed, 2 bad usage, unreadable input or failed I/O.");
}

/// Removes the command's name from the words. Only --quiet and --verbose may come before it.
const CommandInfo& take_command(std::vector<std::string>& words) {
    const auto first = std::find_if(words.begin(), words.end(), [](const std::string& word) {
        return word != "-q" && word != "--quiet" && word != "-v" && word != "--verbose";
    });
    for (const CommandInfo& info : command_list) {
        if (first == words.end() || *first != info.name) continue;
        words.erase(first);
        return info;
    }
    return command_list[0];
}

/// Returns false once it has printed the help or the version.
bool read_command_line(const CommandInfo& info, std::vector<std::string> words, Arguments& arguments,
                       std::vector<Given>& given) {
    CLI::App app(info.purpose, std::string("splinebake ") + info.name);
    app.allow_windows_style_options(false)->get_formatter()->column_width(30);
    app.set_version_flag("--version", "splinebake " SPLINEBAKE_VERSION, version_help);
    const CLI::Option* inputs = app.add_option("INPUT", info.inputs)
                                    ->expected(1, -1)
                                    ->allow_extra_args()
                                    ->take_all()
                                    ->required(info.command != Command::install_inkscape)
                                    ->type_name("");
    std::map<const CLI::Option*, const Option*> declared;
    for (const Option& option : all_options()) {
        if (!option.serves(info.command)) continue;
        const std::string names = option.alias + std::string(*option.alias != 0 ? ",--" : "--") + option.name;
        CLI::Option* added =
            option.kind == Option::Kind::flag ? app.add_flag(names) : app.add_option(names)->type_name(option.type);
        declared[added->description(option.help)->group(option.group)->take_all()] = &option;
    }
    try {
        std::reverse(words.begin(), words.end());
        app.parse(words);
    } catch (const CLI::CallForHelp&) {
        write_file("-", help_of(app, info.examples));
        return false;
    } catch (const CLI::CallForVersion& version) {
        write_file("-", std::string(version.what()) + "\n");
        return false;
    } catch (const CLI::ParseError& error) {
        refuse_usage(std::string(error.what()) + "; see \"splinebake " + info.name + " --help\"");
    }
    for (const std::string& input : inputs->results()) arguments.inputs.push_back(path_from_utf8(input));
    std::map<const CLI::Option*, std::size_t> uses;
    for (const CLI::Option* met : app.parse_order()) {
        if (declared.contains(met)) given.push_back({declared[met], met->results().at(uses[met]++)});
    }
    return true;
}

/// The configuration file goes first, so that the command line has the last word.
void prepend_config(Arguments& arguments, std::vector<Given>& given) {
    std::error_code missing;
    if (std::filesystem::exists(default_config, missing)) arguments.config = default_config;
    for (const Given& each : given) {
        if (each.option->name == "config") each.option->store(arguments, each.value);
    }
    if (arguments.config.empty()) return;
    const std::vector<Given> configured = read_config(arguments.config);
    given.insert(given.begin(), configured.begin(), configured.end());
}

/// "--strict=false" takes back any earlier "strict", such as the configuration file's.
void drop_cancelled_flags(std::vector<Given>& given) {
    std::vector<Given> kept;
    for (const Given& each : given) {
        if (each.option->kind != Option::Kind::flag || each.value.empty() || each.value == "true") {
            kept.push_back(each);
            continue;
        }
        if (each.value != "false") refuse_usage("--" + each.option->name + " takes no value but true or false");
        std::erase_if(kept, [&](const Given& earlier) { return earlier.option == each.option; });
    }
    given = std::move(kept);
}

void apply(const Given& given, Arguments& arguments) {
    // A project's output is where bake writes, not where a conversion or a preview goes.
    const bool is_foreign_output =
        given.option->name == "output" && !given.location.file.empty() && arguments.command != Command::bake;
    if (!given.option->serves(arguments.command) || is_foreign_output) return;
    try {
        given.option->store(arguments, given.value);
    } catch (const InputError& error) {
        throw InputError(given.location, error.diagnostic().code, error.message());
    }
    if (given.option->shapes_output) arguments.options.fingerprint += '\0' + given.option->name + '\0' + given.value;
}

}  // namespace

std::optional<Arguments> parse_arguments(std::vector<std::string> words) {
    if (words.empty()) refuse_usage({"no level is given", R"(try "splinebake level.svg" or "splinebake --help")"});
    if (words[0] == "--help" || words[0] == "-h") {
        write_file("-", overview_help());
        return std::nullopt;
    }
    Arguments arguments{.words = words, .jobs = 0};
    const CommandInfo& info = take_command(words);
    arguments.command = info.command;
    std::vector<Given> given;
    if (!read_command_line(info, std::move(words), arguments, given)) return std::nullopt;
    prepend_config(arguments, given);
    drop_cancelled_flags(given);
    arguments.options.fingerprint = SPLINEBAKE_VERSION " " + std::string(build_identity());
    for (const Given& each : given) apply(each, arguments);
    validate(arguments.options.read);
    if (arguments.jobs == 0) arguments.jobs = available_threads();
    arguments.options.bake.threads = arguments.jobs;

    return arguments;
}

}  // namespace splinebake::cli
