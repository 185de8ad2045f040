// Writes the manual page and the shell completions from the table of options, so that they cannot fall behind it.
// Usage: splinebake_describe FOLDER
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "../command_list.hpp"
#include "../options.hpp"
#include "formats/settings/overrides.hpp"
#include "pipeline/flags.hpp"
#include "platform/files.hpp"
#include "text/json_writer.hpp"

namespace splinebake::cli {
namespace {

std::string escaped(std::string_view text, std::string_view special) {
    std::string result;
    for (const char c : text) result.append(special.find(c) == std::string_view::npos ? "" : "\\").push_back(c);
    return result;
}

/// A choice's values with spaces between, or nothing.
std::string choices_of(const Option& option) {
    std::string words = option.type;
    std::replace(words.begin(), words.end(), '|', ' ');
    return words == option.type ? "" : words;
}

std::string manual() {
    const auto roff = [](std::string_view text) { return "\\&" + escaped(text, "-"); };
    std::string page =
        ".TH SPLINEBAKE 1 \"\" \"splinebake " SPLINEBAKE_VERSION
        "\"\n.SH NAME\nsplinebake \\- bake spline levels into glTF ribbons and colliders\n"
        ".SH SYNOPSIS\n.B splinebake\n[\\fICOMMAND\\fR] [\\fIOPTIONS\\fR] \\fIINPUT\\fR...\n.SH COMMANDS\n";
    for (const CommandInfo& info : command_list)
        page += fmt::format(".TP\n.B {}\n{}.\nINPUT: {}.\n.nf\n{}\n.fi\n", info.name, info.purpose, info.inputs,
                            roff(info.examples));
    page += ".SH OPTIONS\n";
    for (const Option& option : all_options()) {
        std::vector<const char*> users;
        for (const CommandInfo& info : command_list) {
            if (option.serves(info.command)) users.push_back(info.name);
        }
        const std::string names = fmt::format("{}{}--{}", option.alias, *option.alias != 0 ? ", " : "", option.name);
        page += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}.\nFor {}.\n", roff(names), roff(option.type),
                            roff(option.help), fmt::join(users, ", "));
    }
    return page +
           ".SH EXIT STATUS\n0 done, 1 a check failed, 2 bad usage, unreadable input or failed I/O.\n"
           ".SH ENVIRONMENT\n.TP\n.B SPLINEBAKE_CACHE\nThe folder for records of what is up to date.\n.TP\n.B "
           "NO_COLOR\nTurns colour off.\n";
}

std::string bash_completion() {
    std::string script =
        "_splinebake() {\n    local word=${COMP_WORDS[COMP_CWORD]} words=\n    case ${COMP_WORDS[COMP_CWORD-1]} in\n";
    for (const Option& option : all_options()) {
        if (!choices_of(option).empty())
            script += fmt::format("    --{}) words='{}' ;;\n", option.name, choices_of(option));
    }
    script += "    esac\n    [[ $word != -* ]] || case ${COMP_WORDS[1]} in\n";
    std::string names;
    // The default command goes last, as the pattern that matches anything.
    for (auto info = command_list.rbegin(); info != command_list.rend(); ++info) {
        script += fmt::format("    {}) words='--help", info->command == Command::bake ? "*" : info->name);
        for (const Option& option : all_options()) script += option.serves(info->command) ? " --" + option.name : "";
        script += "' ;;\n";
        names += fmt::format("{} ", info->name);
    }
    return script + fmt::format("    esac\n    [[ $COMP_CWORD != 1 ]] || words+=' {}--version'\n", names) +
           "    COMPREPLY=($(compgen -W \"$words\" -- \"$word\"))\n}\ncomplete -o default -F _splinebake splinebake\n";
}

std::string zsh_completion() {
    std::string script = "#compdef splinebake\n\nlocal -a options\ncase $words[2] in\n";
    std::string names;
    for (auto info = command_list.rbegin(); info != command_list.rend(); ++info) {
        script += fmt::format("{}) options=(\n", info->command == Command::bake ? "*" : info->name);
        for (const Option& option : all_options()) {
            if (!option.serves(info->command)) continue;
            const std::string action = choices_of(option).empty() ? "_files" : "(" + choices_of(option) + ")";
            script += fmt::format("    \"*--{}[{}]{}\"\n", option.name, escaped(option.help, "[]:"),
                                  option.kind == Option::Kind::flag ? "" : ":value:" + action);
        }
        script += ") ;;\n";
        names += fmt::format("{} ", info->name);
    }
    return script + fmt::format(
                        "esac\n_arguments $options --help '1: :{{_alternative \"commands:command:({})\" "
                        "files:level:_files}}' '*:level:_files'\n",
                        names);
}

/// Those that the library takes.
std::string flags_json() {
    JsonWriter json;
    json.array_of(level_flags(), [&](const Flag<JobOptions>& flag) {
        json.object([&] {
            json.member("name", flag.name);
            json.member("type", flag.type);
            json.member("repeats", flag.kind == FlagKind::repeated);
            json.member("help", flag.help);
        });
    });
    return json.take();
}

}  // namespace
}  // namespace splinebake::cli

int main(int argc, char** argv) try {
    using namespace splinebake;
    if (argc != 2) return 2;
    const std::filesystem::path folder = argv[1];
    write_file(folder / "splinebake.1", cli::manual());
    write_file(folder / "splinebake.bash", cli::bash_completion());
    write_file(folder / "_splinebake", cli::zsh_completion());
    write_file(folder / "settings.json", formats::settings_json());
    write_file(folder / "flags.json", cli::flags_json());
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
