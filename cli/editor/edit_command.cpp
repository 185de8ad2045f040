#include <fmt/format.h>

#include "../commands.hpp"
#include "../embedded.hpp"
#include "platform/browser.hpp"
#include "platform/files.hpp"
#include "platform/plugin.hpp"
#include "session.hpp"

namespace splinebake::cli {
namespace {

/// Empty if the page has no file of that name.
std::string_view page_file(std::string_view name) {
    using Folder = std::pair<std::string_view, std::span<const EmbeddedFile>>;
    for (const auto& [folder, files] :
         {Folder{"", page_files()}, Folder{"packages/", package_files()}, Folder{"splinebake/", binding_files()}}) {
        for (const EmbeddedFile& file : files) {
            if (name.starts_with(folder) && file.name == name.substr(folder.size())) return file.text;
        }
    }
    return {};
}

editor::Serve* find_server() {
#ifdef SPLINEBAKE_SERVER_LIBRARY
    return reinterpret_cast<editor::Serve* (*)()>(load_function(SPLINEBAKE_SERVER_LIBRARY, "splinebake_server"))();
#else
    return editor::splinebake_server();
#endif
}

}  // namespace

Status run_edit(const Arguments& arguments, Console& console) {
    if (arguments.inputs.size() != 1 || is_standard_stream(arguments.inputs[0]))
        refuse_usage({"edit takes one level, such as level.json", "a file that does not exist starts an empty level"});
    const auto start = arguments.follows ? editor::start_following : editor::start_editing;
    const std::unique_ptr<editor::Session> session = start(arguments.inputs[0], arguments.options);
    try {
        session->try_reading();
    } catch (const InputError& error) {
        // The page shows it too, and waits for it to be mended.
        console.report(error.diagnostic());
    }
    find_server()(arguments.port, page_file, session->actions(), [&](const std::string& url) {
        console.print(url + "\n");
        const bool opened = arguments.opens_browser && open_in_browser(url);
        console.say(fmt::format("{}Press Ctrl+C to stop the editor.", opened ? "" : "Open that URL in a browser. "));
    });
    return Status::done;
}

}  // namespace splinebake::cli
