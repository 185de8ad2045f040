#include "text/json_writer.hpp"

#include <fmt/compile.h>

#include <array>

#include "text/strings.hpp"

namespace splinebake {

JsonWriter& JsonWriter::key(std::string_view name) {
    string(name);
    text_ += ':';
    if (is_spaced_) text_ += ' ';
    follows_key_ = true;
    return *this;
}

void JsonWriter::raw(std::string_view text) {
    if (text.empty()) return;
    begin_item();
    text_ += text;
}

void JsonWriter::begin_item() {
    if (std::exchange(follows_key_, false)) return;
    const bool was_first = std::exchange(is_first_, false);
    if (!was_first) text_ += ',';
    if (layout_ == column) {
        new_line();
    } else if (!was_first && is_spaced_) {
        text_ += ' ';
    }
}

void JsonWriter::new_line() { text_.append(1, '\n').append(2 * indent_, ' '); }

void JsonWriter::integer(std::int64_t content) {
    const fmt::format_int digits(content);
    raw({digits.data(), digits.size()});
}

void JsonWriter::number(double content) {
    std::array<char, 32> digits;
    // Adding zero turns -0 into 0.
    const char* end = fmt::format_to(digits.data(), FMT_COMPILE("{}"), content + 0.0);
    raw({digits.data(), static_cast<std::size_t>(end - digits.data())});
}

void JsonWriter::string(std::string_view content) {
    begin_item();
    text_ += '"';
    const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
    if (std::all_of(content.begin(), content.end(), is_plain)) {
        text_ += content;
    } else {
        for (const char c : repaired_utf8(content)) {
            if (c == '"' || c == '\\') text_ += '\\';
            if (is_ascii(c) && (c < ' ' || c == '\x7f')) {
                text_ += c == '\n' ? "\\n" : fmt::format("\\u{:04x}", static_cast<int>(c));
            } else {
                text_ += c;
            }
        }
    }
    text_ += '"';
}

std::string json_string(std::string_view text) {
    JsonWriter json;
    json.value(text);
    return json.take();
}

}  // namespace splinebake
