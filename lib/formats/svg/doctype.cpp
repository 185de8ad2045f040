#include "formats/svg/doctype.hpp"

#include <charconv>
#include <cstdint>

namespace splinebake::formats::svg {
namespace {

/// XML resolves character references when an entity is declared, so "&#60;" there opens a tag.
std::string with_characters_resolved(std::string_view value) {
    std::string text;
    Scanner scanner(value);
    while (const auto plain = scanner.take_until("&")) {
        text += *plain;
        append_utf8(text, take_character(scanner).value_or('&'));
    }
    return text += scanner.rest();
}

void take_entity(Scanner& scanner, Entities& entities, Budget& budget) {
    scanner.skip_space();
    const std::string_view name = take_name(scanner);
    if (name.empty()) return;
    scanner.skip_space();
    const auto value = take_quoted(scanner);
    budget.spend_memory(256 + value.value_or("").size());
    budget.spend_steps(300);
    Entity entity;
    if (value) entity.text = with_characters_resolved(*value);
    entities.try_emplace(std::string(name), std::move(entity));
}

}  // namespace

bool take_doctype(Scanner& scanner, Entities& entities, Budget& budget) {
    bool in_subset = false;
    while (true) {
        scanner.take_while(
            [](char c) { return c != '<' && c != '>' && c != '[' && c != ']' && c != '"' && c != '\''; });
        const char mark = scanner.peek();
        if (scanner.done()) return false;
        if (mark == '"' || mark == '\'') {
            if (!take_quoted(scanner)) return false;
        } else if (scanner.take("<!--")) {
            if (!scanner.take_until("-->")) return false;
        } else if (scanner.take("<?")) {
            if (!scanner.take_until("?>")) return false;
        } else if (scanner.take("<!ENTITY")) {
            take_entity(scanner, entities, budget);
        } else {
            scanner.skip();
            if (mark == '>' && !in_subset) return true;
            if (mark == '[' || mark == ']') in_subset = mark == '[';
        }
    }
}

std::string_view take_name(Scanner& scanner) {
    const char first = scanner.peek();
    if (is_digit(first) || first == '-' || first == '.') return {};
    return scanner.take_while([](char c) { return is_word_character(c) || c == ':' || c == '.'; });
}

std::optional<std::string_view> take_quoted(Scanner& scanner) {
    if (scanner.take('"')) return scanner.take_until("\"");
    if (scanner.take('\'')) return scanner.take_until("'");
    return std::nullopt;
}

std::optional<char32_t> take_character(Scanner& scanner) {
    Scanner ahead = scanner;
    if (!ahead.take('#')) return std::nullopt;
    const int base = ahead.take('x') ? 16 : 10;
    const std::string_view digits = ahead.take_while([](char c) { return is_digit(c) || is_letter(c); });
    std::uint32_t code = 0;
    const char* end = digits.data() + digits.size();
    if (std::from_chars(digits.data(), end, code, base).ptr != end || code == 0 || !ahead.take(';'))
        return std::nullopt;
    scanner = ahead;
    return code;
}

}  // namespace splinebake::formats::svg
