#include "site.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <random>

#include "level/diagnostic.hpp"

namespace splinebake::editor {
namespace {

constexpr std::size_t largest_request = std::size_t{32} << 20;
constexpr const char* html_type = "text/html; charset=utf-8";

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

/// For a browser that goes to the URL of an earlier run, as an old tab does when it is reloaded.
Reply page_for_old_tab() {
    return {R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><title>splinebake</title><link rel="icon" href="data:,">
<h1>This address is out of date</h1>
<p>splinebake makes a new one each time that it starts. Open the URL that it printed last.</p>
<p>Any unsaved work from this tab is offered there.</p>
</html>)",
            403, html_type};
}

std::optional<Reply> refusal_of(const Head& request, int port, const std::string& root) {
    const std::string host = request.header("host").value_or("");
    if (!names_us(host, port)) return refusal(403, "the Host is not this editor; open the URL that splinebake printed");
    if (request.header("origin").value_or("http://" + host) != "http://" + host)
        return refusal(403, "the Origin is another site; open the URL that splinebake printed");
    if (!starts_with_secret(request.path, root)) {
        if (request.header("accept").value_or("").find("text/html") != std::string::npos) return page_for_old_tab();
        return refusal(403, "the token is missing or out of date; open the URL that splinebake printed");
    }
    if (request.method != "GET" && request.method != "POST") return refusal(405, "use GET or POST");
    // The size of a chunked or compressed body is not known until it has been taken in.
    if (request.header("transfer-encoding") || request.header("content-encoding") ||
        (request.method == "POST" && !request.header("content-length")))
        return refusal(411, "send the body as it is, with a Content-Length");
    if (std::strtoull(request.header("content-length").value_or("").c_str(), nullptr, 10) > largest_request)
        return refusal(413, "the request is past the editor's limit of 32 MiB; split the level");
    return std::nullopt;
}

Reply page_reply(const std::string& name, std::string_view text) {
    if (text.empty()) return refusal(404, "the editor has no such file; open the URL that splinebake printed");
    if (name.ends_with(".js")) return {std::string(text), 200, "application/javascript; charset=utf-8"};
    return {std::string(text), 200, name.ends_with(".css") ? "text/css; charset=utf-8" : html_type};
}

}  // namespace

// With the token in the path, every relative URL of the page carries it.
Site::Site(int port, PageFile page_file, const Actions& actions)
    : port_(port), root_("/" + random_token() + "/"), page_file_(page_file), actions_(actions) {}

std::string Site::url() const { return fmt::format("http://{}:{}{}", loopback, port_, root_); }

std::optional<Reply> Site::reply_to_head(const Head& request) const {
    if (std::optional<Reply> refused = refusal_of(request, port_, root_)) return refused;
    const std::string name = request.path.substr(root_.size());
    if (request.method == "POST" && actions_.contains(name)) return std::nullopt;
    return page_reply(name, page_file_(name.empty() ? "index.html" : name));
}

Reply Site::act(const Head& request, const std::string& body) const {
    return actions_.at(request.path.substr(root_.size()))({body, request.header("x-revision").value_or("")});
}

void refuse_port(int port) {
    throw InputError({}, "io",
                     {fmt::format("port {} is taken or not allowed", port), "choose another, or use --port 0"});
}

}  // namespace splinebake::editor
