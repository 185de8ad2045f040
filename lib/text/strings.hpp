#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>

// Text helpers that know ASCII and UTF-8 and never ask the locale.
namespace splinebake {

constexpr bool is_space(char c) { return c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\f'; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + ('a' - 'A')) : c; }
constexpr bool is_letter(char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }
constexpr bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
/// True for the second and later bytes of a UTF-8 character.
constexpr bool is_continuation(char c) { return (static_cast<unsigned char>(c) & 0xC0) == 0x80; }
constexpr bool is_word_character(char c) { return is_letter(c) || is_digit(c) || c == '-' || c == '_' || !is_ascii(c); }

inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

inline bool equals_any_case(std::string_view a, std::string_view b) {
    return a.size() == b.size() &&
           std::equal(a.begin(), a.end(), b.begin(), [](char x, char y) { return to_lower(x) == to_lower(y); });
}

inline bool starts_any_case(std::string_view text, std::string_view start) {
    return equals_any_case(text.substr(0, start.size()), start);
}

/// The enumerator whose name, in any case, is `word`.
template <class Enum, std::size_t Count>
std::optional<Enum> find_keyword(std::string_view word, const std::array<std::string_view, Count>& names) {
    for (std::size_t index = 0; index < Count; ++index) {
        if (equals_any_case(word, names[index])) return static_cast<Enum>(index);
    }
    return std::nullopt;
}

std::string_view trimmed(std::string_view text);
std::string lowered(std::string_view text);
/// Takes the next word off `text`; empty at the end. Spaces and any of `separators` part words.
std::string_view take_word(std::string_view& text, std::string_view separators = {});

/// The size of the UTF-8 character that starts `text`, or 0 if it is malformed.
std::size_t character_size(std::string_view text);
/// How many bytes at the start of `text` are UTF-8.
std::size_t utf8_size(std::string_view text);
inline bool is_utf8(std::string_view text) { return utf8_size(text) == text.size(); }
/// `text` with U+FFFD for each malformed byte.
std::string repaired_utf8(std::string_view text);
/// Appends U+FFFD for a number that is no character.
void append_utf8(std::string& text, char32_t character);

/// A designer's text, quoted and shortened for a one-line message.
std::string excerpt(std::string_view text);

/// To `decimals` places, without trailing zeros.
std::string short_number(double value, int decimals = 4);
/// A finite number to 12 digits, which hides rounding noise and keeps a micrometre at 100 km.
std::string number_text(double value);

}  // namespace splinebake
