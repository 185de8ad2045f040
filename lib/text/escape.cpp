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

}  // namespace splinebake
