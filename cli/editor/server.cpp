#include <httplib.h>

#include "level/diagnostic.hpp"
#include "site.hpp"

namespace splinebake::editor {
namespace {

Head head_of(const httplib::Request& request) {
    return {request.method, request.path, [&request](const char* name) {
                return request.has_header(name) ? std::optional(request.get_header_value(name)) : std::nullopt;
            }};
}

void send(const Reply& reply, httplib::Response& response) {
    response.status = reply.status;
    response.set_content(reply.body, reply.type);
}

void configure(httplib::Server& server) {
    // The library's default is SO_REUSEPORT, with which two editors would share a port's requests.
    server.set_socket_options([]([[maybe_unused]] socket_t socket) {
#ifndef _WIN32
        const int yes = 1;
        setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
#endif
    });
    server.set_tcp_nodelay(true);
    // Otherwise the unread body of a refused request would be taken for the next request.
    server.set_keep_alive_max_count(1);
    server.set_default_headers({reply_headers.begin(), reply_headers.end()});
}

void serve(int port, PageFile page_file, const Actions& actions, const OnReady& on_ready) {
    httplib::Server server;
    configure(server);
    const int bound = port == 0 ? server.bind_to_any_port(loopback) : server.bind_to_port(loopback, port) ? port : -1;
    if (bound < 0) refuse_port(port);

    const Site site(bound, page_file, actions);
    server.set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& response) {
        // The library would compress each reply at its slowest setting, which gains nothing within one machine.
        const_cast<httplib::Request&>(request).headers.erase("Accept-Encoding");
        const std::optional<Reply> reply = site.reply_to_head(head_of(request));
        if (!reply) return httplib::Server::HandlerResponse::Unhandled;
        send(*reply, response);
        return httplib::Server::HandlerResponse::Handled;
    });
    server.Post(".*", [&](const httplib::Request& request, httplib::Response& response) {
        send(site.act(head_of(request), request.body), response);
    });
    on_ready(site.url());
    if (!server.listen_after_bind())
        throw InputError({}, "io", {"the editor's socket failed", "start the editor again"});
}

}  // namespace

Serve* splinebake_server() { return serve; }

}  // namespace splinebake::editor
