#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace splinebake::editor {

struct Request {
    const std::string& body;
    std::string revision;  ///< Of the file that the page's text started from, or of the layers that it probes.
};

/// The first line of a body, which says what the rest is about, and the rest.
inline std::pair<std::string_view, std::string_view> split_head(std::string_view body) {
    const std::size_t end = std::min(body.find('\n'), body.size());
    return {body.substr(0, end), body.substr(std::min(end + 1, body.size()))};
}

struct Reply {
    std::string body = "{}";
    int status = 200;
    const char* type = "application/json; charset=utf-8";
};

using Action = std::function<Reply(const Request&)>;
using Actions = std::map<std::string, Action>;
using PageFile = std::string_view (*)(std::string_view name);
using OnReady = std::function<void(const std::string& url)>;

/// Serves the page, and each action as a POST, on loopback until the program is stopped. Actions may run at once.
/// Port 0 picks a free one. Throws InputError if the port cannot be had.
using Serve = void(int port, PageFile page_file, const Actions& actions, const OnReady& on_ready);

/// By a C name, so that it can be found in a library. The function itself throws, which a C function may not.
extern "C" Serve* splinebake_server();

}  // namespace splinebake::editor
