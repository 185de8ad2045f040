#include "formats/css/syntax.hpp"

#include "geometry/trig.hpp"

namespace splinebake::formats::css {

std::string without_comments(std::string_view text) {
    std::string result(text);
    char quote = 0;
    for (std::size_t at = 0; at < result.size(); ++at) {
        const char c = result[at];
        if (c == '\\') {
            ++at;
        } else if (quote != 0) {
            if (c == quote || c == '\n') quote = 0;
        } else if (c == '"' || c == '\'') {
            quote = c;
        } else if (c == '/' && result[at + 1] == '*') {
            const std::size_t last = std::min(text.find("*/", at + 2), text.size() - 2) + 1;
            std::replace_if(
                &result[at], &result[last] + 1, [](char blanked) { return blanked != '\n'; }, ' ');
            at = last;
        }
    }
    return result;
}

std::string_view take_part(std::string_view& text, std::string_view marks) {
    const std::string_view part = text.substr(0, find_outside_brackets(text, marks));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
    return trimmed(part);
}

std::optional<Block> take_block(std::string_view& sheet) {
    Scanner start(sheet);
    while (start.skip_space() || start.take("<!--") || start.take("-->")) continue;
    sheet = start.rest();
    if (sheet.empty()) return std::nullopt;
    const std::string_view prelude = take_part(sheet, sheet.front() == '@' ? "{;" : "{");
    const bool has_body = *(sheet.data() - 1) == '{';
    return Block{prelude, has_body ? take_part(sheet, "}") : std::string_view()};
}

std::optional<Declaration> take_declaration(std::string_view& body) {
    while (!body.empty()) {
        const std::string_view text = take_part(body, ";");
        const std::size_t colon = text.find(':');
        if (colon == std::string_view::npos) continue;
        Declaration declaration{trimmed(text.substr(0, colon)), trimmed(text.substr(colon + 1))};
        const std::size_t bang = declaration.value.rfind('!');
        if (bang != std::string_view::npos &&
            equals_any_case(trimmed(declaration.value.substr(bang + 1)), "important")) {
            declaration = {declaration.name, trimmed(declaration.value.substr(0, bang)), true};
        }
        return declaration;
    }
    return std::nullopt;
}

std::optional<Function> parse_function(std::string_view text) {
    Scanner scanner(text);
    const std::string_view name = scanner.take_while(is_word_character);
    scanner.skip_space();
    if (name.empty() || !scanner.take('(')) return std::nullopt;
    const std::string_view inside = scanner.rest();
    const std::size_t end = find_outside_brackets(inside, ")");
    if (end == inside.size()) return std::nullopt;
    return Function{name, trimmed(inside.substr(0, end)), trimmed(inside.substr(end + 1))};
}

std::optional<double> take_degrees(Scanner& scanner) {
    constexpr std::array<std::string_view, 5> units{"", "deg", "grad", "rad", "turn"};
    constexpr std::array<double, 5> degrees{1, 1, 0.9, 180 / pi, 360};
    double value = 0;
    if (!scanner.take_number(value)) return std::nullopt;
    const auto unit = find_keyword<std::size_t>(scanner.take_while(is_letter), units);
    if (!unit || !std::isfinite(value * degrees[*unit])) return std::nullopt;
    return std::fmod(value * degrees[*unit], 360);
}

}  // namespace splinebake::formats::css
