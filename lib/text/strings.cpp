#include "text/strings.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstdint>
#include <cstring>

namespace splinebake {
namespace {

constexpr char32_t replacement_character = 0xFFFD;

bool is_control(char c) { return static_cast<unsigned char>(c) < 0x20 || c == 0x7F; }

}  // namespace

std::string_view trimmed(std::string_view text) {
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    return text;
}

std::string lowered(std::string_view text) {
    std::string result(text);
    for (char& c : result) c = to_lower(c);
    return result;
}

std::string_view take_word(std::string_view& text, std::string_view separators) {
    const auto parts_words = [&](char c) { return is_space(c) || separators.find(c) != std::string_view::npos; };
    while (!text.empty() && parts_words(text.front())) text.remove_prefix(1);
    const std::string_view word = text.substr(0, std::find_if(text.begin(), text.end(), parts_words) - text.begin());
    text.remove_prefix(word.size());
    return word;
}

std::size_t character_size(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) return 1;
    const std::size_t size = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if (lead < 0xC2 || lead > 0xF4 || text.size() < size) return 0;
    if (!std::all_of(text.begin() + 1, text.begin() + size, is_continuation)) return 0;
    // The second byte tells overlong forms, surrogates and numbers past U+10FFFF.
    const auto second = static_cast<unsigned char>(text[1]);
    const bool barred = (lead == 0xE0 && second < 0xA0) || (lead == 0xED && second > 0x9F) ||
                        (lead == 0xF0 && second < 0x90) || (lead == 0xF4 && second > 0x8F);
    return barred ? 0 : size;
}

std::size_t utf8_size(std::string_view text) {
    const std::size_t whole = text.size();
    while (!text.empty()) {
        std::uint64_t block = ~std::uint64_t{0};
        if (text.size() >= sizeof block) std::memcpy(&block, text.data(), sizeof block);
        const std::size_t size = (block & 0x8080808080808080) == 0 ? sizeof block : character_size(text);
        if (size == 0) break;
        text.remove_prefix(size);
    }
    return whole - text.size();
}

std::string repaired_utf8(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const std::size_t size = character_size(text);
        if (size == 0) append_utf8(result, replacement_character);
        result += text.substr(0, size);
        text.remove_prefix(std::max<std::size_t>(size, 1));
    }
    return result;
}

void append_utf8(std::string& text, char32_t character) {
    if (character > 0x10FFFF || (character >= 0xD800 && character < 0xE000)) character = replacement_character;
    constexpr std::array<char32_t, 4> lead_bits{0, 0xC0, 0xE0, 0xF0};
    int following = character < 0x80 ? 0 : character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
    text += static_cast<char>(lead_bits[following] | character >> (6 * following));
    while (following-- > 0) text += static_cast<char>(0x80 | (character >> (6 * following) & 0x3F));
}

std::string excerpt(std::string_view text) {
    std::size_t size = std::min<std::size_t>(text.size(), 72);
    while (size > 0 && size < text.size() && is_continuation(text[size])) --size;
    std::string shown = repaired_utf8(text.substr(0, size));
    std::replace_if(shown.begin(), shown.end(), is_control, ' ');
    return '"' + shown + (size < text.size() ? "...\"" : "\"");
}

std::string short_number(double value, int decimals) {
    std::string text = fmt::format("{:.{}f}", value, decimals);
    text.erase(text.find_last_not_of('0') + 1);
    if (text.back() == '.') text.pop_back();
    return text == "-0" ? "0" : text;
}
std::string number_text(double value) { return value == 0 ? "0" : fmt::format("{:.12g}", value); }

}  // namespace splinebake
