#include "formats/text/uri.hpp"

#include <array>
#include <charconv>
#include <cstdint>

#include "text/strings.hpp"

namespace splinebake::formats {

std::string percent_decoded(std::string_view text) {
    std::string result;
    for (std::size_t at = 0; at < text.size(); ++at) {
        std::uint8_t byte = 0;
        const char* digits = text.data() + at + 1;
        const bool escaped =
            text[at] == '%' && at + 2 < text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        result += escaped ? static_cast<char>(byte) : text[at];
        if (escaped) at += 2;
    }
    return result;
}

std::optional<std::string> data_uri_bytes(std::string_view uri) {
    constexpr auto values = [] {
        constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        std::array<int, 256> table{};
        table.fill(-1);
        for (std::size_t value = 0; value < digits.size(); ++value)
            table[static_cast<unsigned char>(digits[value])] = static_cast<int>(value);
        return table;
    }();
    const std::size_t comma = uri.find(',');
    if (comma == std::string_view::npos) return std::nullopt;
    std::string text = percent_decoded(uri.substr(comma + 1));
    if (!lowered(trimmed(uri.substr(0, comma))).ends_with("base64")) return text;
    std::size_t size = 0;
    std::uint32_t bits = 0;
    int bit_count = 0;
    for (const char digit : text) {
        const int value = values[static_cast<unsigned char>(digit)];
        if (value < 0 && digit != '=' && !is_space(digit)) return std::nullopt;
        if (value < 0) continue;
        bits = bits << 6 | static_cast<std::uint32_t>(value);
        if ((bit_count += 6) >= 8) text[size++] = static_cast<char>(bits >> (bit_count -= 8));
    }
    text.resize(size);
    return text;
}

}  // namespace splinebake::formats
