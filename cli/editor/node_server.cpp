// The editor's server in WebAssembly, where Node listens in another thread and hands over one request at a time.
#include "platform/node_host.hpp"
#include "site.hpp"

namespace splinebake::editor {
namespace {

using emscripten::val;

std::optional<Reply> reply_to(const val& request, const Site& site) {
    const Head head{request["method"].as<std::string>(), request["path"].as<std::string>(), [&](const char* name) {
                        const val value = request["headers"][name];
                        return value.isString() ? std::optional(value.as<std::string>()) : std::nullopt;
                    }};
    std::optional<Reply> reply = site.reply_to_head(head);
    if (reply || request["body"].isUndefined()) return reply;
    try {
        return site.act(head, request["body"].as<std::string>());
    } catch (const std::exception&) {
        return Reply{.status = 500};
    }
}

void serve(int port, PageFile page_file, const Actions& actions, const OnReady& on_ready) {
    val headers = val::object();
    for (const auto& [name, value] : reply_headers) headers.set(name, value);
    const val server = node_host().call<val>("listen", std::string(loopback), port, headers);
    if (server.isNull()) refuse_port(port);
    const Site site(server["port"].as<int>(), page_file, actions);
    on_ready(site.url());
    for (;;) {
        const val request = server.call<val>("next");
        if (const std::optional<Reply> reply = reply_to(request, site)) {
            const val body(emscripten::typed_memory_view(reply->body.size(),
                                                         reinterpret_cast<const std::uint8_t*>(reply->body.data())));
            server.call<void>("reply", request, reply->status, std::string(reply->type), body);
        } else {
            server.call<void>("askForBody", request);
        }
    }
}

}  // namespace

Serve* splinebake_server() { return serve; }

}  // namespace splinebake::editor
