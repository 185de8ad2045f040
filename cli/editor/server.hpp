#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace splinebake::editor {

struct Request {
    const std::string& body;
    std::string revision;  ///< Of the file that the page's text started from, or of the layers that it probes.
};

struct Reply {
    std::string body = "{}";
    int status = 200;
    const char* type = "application/json; charset=utf-8";
};

using Actions = std::map<std::string, std::function<Reply(const Request&)>>;

/// Serves the page, and each action as a POST, on loopback until the program is stopped. Actions may run at once.
/// Port 0 picks a free one. Throws InputError if the port cannot be had.
extern "C" void splinebake_serve(int port, std::string_view (*page_file)(std::string_view), const Actions& actions,
                                 const std::function<void(const std::string& url)>& on_ready);

}  // namespace splinebake::editor
