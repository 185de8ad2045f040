#pragma once

#include <array>
#include <optional>

#include "server.hpp"

namespace splinebake::editor {

inline constexpr const char* loopback = "127.0.0.1";

/// Every reply has these.
inline constexpr std::array<std::pair<const char*, const char*>, 4> reply_headers{
    {{"Content-Security-Policy",
      "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; connect-src 'self' blob:; "
      "img-src data: blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
     {"X-Content-Type-Options", "nosniff"},
     {"Referrer-Policy", "same-origin"},
     {"Cache-Control", "no-store"}}};

/// A request before its body is read.
struct Head {
    std::string method, path;
    /// Takes a name in lower case.
    std::function<std::optional<std::string>(const char*)> header;
};

/// Who may ask the editor for what. cpp-httplib and Node only carry the requests.
class Site {
public:
    Site(int port, PageFile page_file, const Actions& actions);

    std::string url() const;
    /// A refusal or a file of the page. Nothing means that the body may be read, and given to act().
    std::optional<Reply> reply_to_head(const Head& request) const;
    Reply act(const Head& request, const std::string& body) const;

private:
    int port_;
    std::string root_;
    PageFile page_file_;
    const Actions& actions_;
};

[[noreturn]] void refuse_port(int port);

}  // namespace splinebake::editor
