#include "commands.hpp"
#include "embedded.hpp"
#include "platform/files.hpp"
#include "platform/process.hpp"
#include "text/json_writer.hpp"

namespace splinebake::cli {
namespace {

/// Empty if the environment does not tell.
std::filesystem::path inkscape_profile() {
    const auto under = [](const char* variable, const char* rest) {
        const std::filesystem::path base = environment_path(variable);
        return base.empty() ? base : base / rest;
    };
    if (std::filesystem::path chosen = environment_path("INKSCAPE_PROFILE_DIR"); !chosen.empty()) return chosen;
    if (running_system() == System::windows) return under("APPDATA", "inkscape");
    if (running_system() == System::macos)
        return under("HOME", "Library/Application Support/org.inkscape.Inkscape/config/inkscape");
    const std::filesystem::path configured = under("XDG_CONFIG_HOME", "inkscape");
    const std::filesystem::path usual = configured.empty() ? under("HOME", ".config/inkscape") : configured;
    const std::filesystem::path flatpak = under("HOME", ".var/app/org.inkscape.Inkscape/config/inkscape");
    std::error_code missing;
    return !std::filesystem::exists(usual, missing) && std::filesystem::exists(flatpak, missing) ? flatpak : usual;
}

}  // namespace

Status run_install_inkscape(const Arguments& arguments, Console& console) {
    if (arguments.inputs.size() > 1 || (arguments.inputs.empty() && inkscape_profile().empty()))
        refuse_usage("name one folder: Inkscape shows it under Preferences > System > User extensions");
    const std::filesystem::path folder =
        (arguments.inputs.empty() ? inkscape_profile() / "extensions" : arguments.inputs[0]) / "splinebake";
    for (const EmbeddedFile& file : inkscape_files()) write_file(folder / file.name, file.text);
    // Inkscape is seldom started with a shell's PATH.
    JsonWriter command;
    command.value(own_command());
    write_file(folder / "command.json", command.take() + '\n');
    console.say("installed in " + to_utf8(folder) + "; restart Inkscape, and look under Extensions > splinebake");
    return Status::done;
}

}  // namespace splinebake::cli
