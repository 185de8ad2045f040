#include "text/escape.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace splinebake {

std::string xml_text(std::string_view text) {
    std::string result;
    for (const char c : printable(text)) {
        if (c == '&' || c == '<' || c == '>' || c == '"' || c == '\'')
            result += fmt::format("&#{};", int{c});
        else
            result += c;
        // U+FFFE and U+FFFF may not appear in XML at all.
        if (result.ends_with("\xef\xbf\xbe") || result.ends_with("\xef\xbf\xbf")) result.back() = '\xbd';
    }
    return result;
}

std::string printable(std::string_view text) {
    std::string result;
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        if (byte < ' ' || byte == 0x7f)
            result += fmt::format("\\x{:02x}", byte);
        else
            result += c;
    }
    return result;
}

std::string data_uri(std::string_view media_type, std::string_view bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string uri = fmt::format("data:{};base64,", media_type);
    uri.reserve(uri.size() + (bytes.size() + 2) / 3 * 4);
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const std::size_t count = std::min<std::size_t>(3, bytes.size() - at);
        unsigned bits = 0;
        for (std::size_t i = 0; i < count; ++i) bits |= static_cast<unsigned char>(bytes[at + i]) << (16 - 8 * i);
        for (std::size_t i = 0; i < 4; ++i) uri += i <= count ? digits[bits >> (18 - 6 * i) & 63] : '=';
    }
    return uri;
}

}  // namespace splinebake
