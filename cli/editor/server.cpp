#include "server.hpp"

#include <fmt/format.h>
#include <httplib.h>

#include <cstdlib>
#include <optional>
#include <random>

#include "level/diagnostic.hpp"

namespace splinebake::editor {
namespace {

constexpr const char* loopback = "127.0.0.1";
constexpr std::size_t largest_request = std::size_t{32} << 20;

/// The message must need no escaping.
Reply refusal(int status, const char* message) { return {fmt::format(R"({{"error":"{}"}})", message), status}; }

std::string random_token() {
    std::random_device source;
    return fmt::format("{:08x}{:08x}{:08x}{:08x}", source(), source(), source(), source());
}

/// Takes as long wherever the texts differ.
bool starts_with_secret(std::string_view text, std::string_view secret) {
    if (text.size() < secret.size()) return false;
    int difference = 0;
    for (std::size_t i = 0; i < secret.size(); ++i) difference |= text[i] ^ secret[i];
    return difference == 0;
}

bool names_us(const std::string& host, int port) {
    // Browsers leave out the default port.
    const std::string suffix = port == 80 && host.find(':') == std::string::npos ? "" : fmt::format(":{}", port);
    return host == loopback + suffix || host == "localhost" + suffix;
}

/// Runs before the body is read.
std::optional<Reply> refusal_of(const httplib::Request& request, int port, const std::string& root) {
    const std::string host = request.get_header_value("Host");
    if (!names_us(host, port)) return refusal(403, "the Host is not this editor; open the URL that splinebake printed");
    if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host)
        return refusal(403, "the Origin is another site; open the URL that splinebake printed");
    if (!starts_with_secret(request.path, root))
        return refusal(403, "the token is missing or out of date; open the URL that splinebake printed");
    if (request.method != "GET" && request.method != "POST") return refusal(405, "use GET or POST");
    // The size of a chunked or compressed body is not known until it has been taken in.
    if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding") ||
        (request.method == "POST" && !request.has_header("Content-Length")))
        return refusal(411, "send the body as it is, with a Content-Length");
    if (std::strtoull(request.get_header_value("Content-Length").c_str(), nullptr, 10) > largest_request)
        return refusal(413, "the request is past the editor's limit of 32 MiB; split the level");
    return std::nullopt;
}

Reply page_reply(const std::string& name, std::string_view text) {
    if (text.empty()) return refusal(404, "the editor has no such file; open the URL that splinebake printed");
    if (name.ends_with(".js")) return {std::string(text), 200, "application/javascript; charset=utf-8"};
    return {std::string(text), 200, name.ends_with(".css") ? "text/css; charset=utf-8" : "text/html; charset=utf-8"};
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
    server.set_default_headers({{"Content-Security-Policy",
                                 "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
                                 "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
                                {"X-Content-Type-Options", "nosniff"},
                                {"Referrer-Policy", "same-origin"},
                                {"Cache-Control", "no-store"}});
}

}  // namespace

void splinebake_serve(int port, std::string_view (*page_file)(std::string_view), const Actions& actions,
                      const std::function<void(const std::string& url)>& on_ready) {
    httplib::Server server;
    configure(server);
    const int bound = port == 0 ? server.bind_to_any_port(loopback) : server.bind_to_port(loopback, port) ? port : -1;
    if (bound < 0) {
        throw InputError({}, "io",
                         fmt::format("port {} is taken or not allowed; choose another, or use --port 0", port));
    }

    // With the token in the path, every relative URL of the page carries it.
    const std::string root = "/" + random_token() + "/";
    server.set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& response) {
        std::optional<Reply> reply = refusal_of(request, bound, root);
        if (!reply) {
            const std::string name = request.path.substr(root.size());
            if (request.method == "POST" && actions.contains(name)) return httplib::Server::HandlerResponse::Unhandled;
            reply = page_reply(name, page_file(name.empty() ? "index.html" : name));
        }
        send(*reply, response);
        return httplib::Server::HandlerResponse::Handled;
    });
    for (const auto& action : actions) {
        server.Post(root + action.first, [&](const httplib::Request& request, httplib::Response& response) {
            send(action.second({request.body, request.get_header_value("X-Revision")}), response);
        });
    }
    on_ready(fmt::format("http://{}:{}{}", loopback, bound, root));
    if (!server.listen_after_bind()) throw InputError({}, "io", "the editor's socket failed; start the editor again");
}

}  // namespace splinebake::editor
