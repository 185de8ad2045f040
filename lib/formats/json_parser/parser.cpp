#include <fmt/format.h>

#include "formats/json_parser/document.hpp"
#include "formats/text/scanner.hpp"

namespace splinebake::formats::json {

std::size_t number_size(std::string_view text) {
    const auto digit = [](char c) { return is_digit(c); };
    Scanner scanner(text);
    scanner.take('-');
    if (!scanner.take('0') && scanner.take_while(digit).empty()) return 0;
    if (scanner.take('.') && scanner.take_while(digit).empty()) return 0;
    if (scanner.take('e') || scanner.take('E')) {
        if (!scanner.take('-')) scanner.take('+');
        if (scanner.take_while(digit).empty()) return 0;
    }
    return text.size() - scanner.rest().size();
}

class Document::Parser {
public:
    Parser(Document& document, Budget& budget) : document_(document), scanner_(document.text_), budget_(budget) {}

    void run() {
        skip_filler();
        read_value(1);
        if (!scanner_.done()) fail("the end of the file");
    }

private:
    std::uint32_t offset() const { return static_cast<std::uint32_t>(scanner_.rest().data() - document_.text_.data()); }
    Place place() const { return document_.places_.at(offset()); }

    [[noreturn]] void fail(std::string_view wanted) const {
        const std::string_view rest = scanner_.rest().substr(0, scanner_.rest().find_first_of("\r\n", 1));
        place().fail(
            "syntax",
            scanner_.done()
                ? Message{fmt::format("the JSON ends where {} must come", wanted), "it is cut short, so complete it"}
                : Message{fmt::format("the JSON has {} where {} must come", excerpt(rest), wanted), "correct it"});
    }

    void skip_filler() {
        for (scanner_.skip_space(); scanner_.peek() == '/'; scanner_.skip_space()) {
            if (scanner_.take("//")) {
                scanner_.take_while([](char c) { return c != '\n' && c != '\r'; });
            } else if (!scanner_.take("/*")) {
                return;
            } else if (!scanner_.take_until("*/")) {
                place().fail("syntax", {"this comment never ends", "close it with \"*/\""});
            }
        }
    }

    /// Takes a mark and the space after it.
    bool take(char mark) {
        if (!scanner_.take(mark)) return false;
        skip_filler();
        return true;
    }

    void read_value(int depth) {
        std::vector<Node>& nodes = document_.nodes_;
        const std::size_t index = nodes.size();
        if (index == nodes.capacity()) budget_.spend_memory(std::max<std::size_t>(index, 1) * sizeof(Node));
        budget_.spend_steps(4);
        nodes.push_back({offset(), 0});
        const char first = scanner_.peek();
        if (first == '[' || first == '{') {
            read_container(first == '{', depth);
        } else if (first == '"') {
            read_string();
        } else if (const std::size_t size = number_size(scanner_.rest()); size > 0) {
            scanner_.skip(size);
        } else if (!scanner_.take("true") && !scanner_.take("false") && !scanner_.take("null")) {
            fail("a value");
        }
        nodes[index].end = static_cast<std::uint32_t>(nodes.size());
        skip_filler();
    }

    void read_container(bool is_object, int depth) {
        if (depth > max_nesting) budget_.move_to(place());
        budget_.check_nesting(depth, "JSON values");
        const char closer = is_object ? '}' : ']';
        take(scanner_.peek());
        while (!scanner_.take(closer)) {
            if (is_object) {
                if (scanner_.peek() != '"') fail("a key in double quotes");
                read_value(depth);
                if (!take(':')) fail("a colon");
            }
            read_value(depth + 1);
            if (!take(',') && scanner_.peek() != closer) fail(is_object ? "a comma or \"}\"" : "a comma or \"]\"");
        }
    }

    void read_string() {
        scanner_.skip();
        while (true) {
            scanner_.take_while([](char c) { return c != '"' && c != '\\' && c != '\n'; });
            if (scanner_.take('"')) return;
            if (!scanner_.take('\\')) fail("a closing quote");
            const bool is_code = scanner_.take('u');
            const std::size_t size = is_code ? 4 : 1;
            const std::string_view escape = scanner_.rest().substr(0, size);
            const std::string_view allowed = is_code ? "0123456789abcdefABCDEF" : "\"\\/bfnrt";
            if (escape.size() < size || escape.find_first_not_of(allowed) != std::string_view::npos) {
                fail(R"(an escape such as \\ or \u00e9)");
            }
            scanner_.skip(size);
        }
    }

    Document& document_;
    Scanner scanner_;
    Budget& budget_;
};

Document::Document(std::string_view text, const std::string* file, Budget& budget) : text_(text), places_(text, file) {
    Parser(*this, budget).run();
}

}  // namespace splinebake::formats::json
