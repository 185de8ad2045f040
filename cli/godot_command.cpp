#include "commands.hpp"
#include "embedded.hpp"
#include "platform/files.hpp"

namespace splinebake::cli {

Status run_install_godot(const Arguments& arguments, Console& console) {
    if (arguments.inputs.size() != 1) refuse_usage("name one folder: the one that holds project.godot");
    const std::filesystem::path& given = arguments.inputs[0];
    const std::filesystem::path folder =
        (given.filename() == "project.godot" ? given.parent_path() : given) / "addons" / "splinebake";
    for (const EmbeddedFile& file : godot_files()) write_file(folder / file.name, file.text);
    console.say("installed in " + to_utf8(folder) + "; make level.gd the script of a baked scene's root");
    return Status::done;
}

}  // namespace splinebake::cli
