#include "formats/text/scanner.hpp"

#include <cstdint>

#include "text/numbers.hpp"

namespace splinebake::formats {
namespace {

constexpr std::array<double, 16> powers_of_ten{1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                               1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};

/// Where an exponent at `start` ends. The "e" of a unit such as "em" is none.
const char* end_of_exponent(const char* start, const char* end) {
    if (start == end || to_lower(*start) != 'e') return start;
    const char* digits = start + 1;
    if (digits != end && (*digits == '-' || *digits == '+')) ++digits;
    const char* after = std::find_if_not(digits, end, is_digit);
    return after == digits ? start : after;
}

}  // namespace

std::optional<std::string_view> Scanner::take_until(std::string_view mark) {
    const std::size_t size = rest().find(mark);
    if (size == std::string_view::npos) return std::nullopt;
    const std::string_view before(next_, size);
    next_ += size + mark.size();
    return before;
}

bool Scanner::take_number(double& value) {
    const char* at = next_;
    const bool negative = at != end_ && *at == '-';
    if (at != end_ && (negative || *at == '+')) ++at;
    const char* start = at;
    std::uint64_t mantissa = 0;
    const auto take_digits = [&] {
        const char* first = at;
        for (; at != end_ && is_digit(*at); ++at) mantissa = mantissa * 10 + (*at - '0');
        return static_cast<std::size_t>(at - first);
    };
    const std::size_t whole = take_digits();
    std::size_t decimals = 0;
    if (at != end_ && *at == '.') {
        ++at;
        decimals = take_digits();
    }
    if (whole + decimals == 0) return false;
    next_ = end_of_exponent(at, end_);
    // Up to 15 digits and their power of ten are both exact, so one division rounds correctly.
    const double size = next_ == at && whole + decimals < powers_of_ten.size()
                            ? static_cast<double>(static_cast<std::int64_t>(mantissa)) / powers_of_ten[decimals]
                            : leading_number({start, static_cast<std::size_t>(next_ - start)}).value_or(0);
    value = negative ? -size : size;
    return true;
}

std::optional<double> parse_number(std::string_view text) {
    Scanner scanner(trimmed(text));
    double value = 0;
    if (scanner.take_number(value) && scanner.done()) return value;
    return std::nullopt;
}

std::size_t find_outside_brackets(std::string_view text, std::string_view marks) {
    int depth = 0;
    char quote = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '\\') {
            ++at;
        } else if (quote != 0) {
            if (c == quote) quote = 0;
        } else if (depth == 0 && std::find(marks.begin(), marks.end(), c) != marks.end()) {
            return at;
        } else if (c == '"' || c == '\'') {
            // An apostrophe within a word, as in "Bob's", opens no string.
            if (at == 0 || !is_word_character(text[at - 1])) quote = c;
        } else if (c == '(' || c == '[' || c == '{') {
            ++depth;
        } else if ((c == ')' || c == ']' || c == '}') && depth > 0) {
            --depth;
        }
    }
    return text.size();
}

}  // namespace splinebake::formats
