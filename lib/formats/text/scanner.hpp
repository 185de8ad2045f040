#pragma once

#include <optional>
#include <string_view>

#include "text/strings.hpp"

namespace splinebake::formats {

/// A cursor over text made of numbers, words and punctuation.
class Scanner {
public:
    explicit Scanner(std::string_view text) : next_(text.data()), end_(text.data() + text.size()) {}

    bool done() const { return next_ == end_; }
    /// The next byte, or 0 at the end.
    char peek() const { return done() ? '\0' : *next_; }
    std::string_view rest() const { return {next_, static_cast<std::size_t>(end_ - next_)}; }
    void skip(std::size_t count = 1) { next_ += std::min(count, rest().size()); }

    bool take(char wanted) {
        if (done() || *next_ != wanted) return false;
        ++next_;
        return true;
    }
    bool take(std::string_view wanted) {
        if (!rest().starts_with(wanted)) return false;
        next_ += wanted.size();
        return true;
    }
    template <class Test>
    std::string_view take_while(Test test) {
        const char* start = next_;
        while (next_ != end_ && test(*next_)) ++next_;
        return {start, static_cast<std::size_t>(next_ - start)};
    }
    /// The text before `mark`, which is passed too. Takes nothing if there is no mark.
    std::optional<std::string_view> take_until(std::string_view mark);

    /// True if there was any space.
    bool skip_space() {
        return !take_while([](char c) { return is_space(c); }).empty();
    }
    /// Skips space with at most one comma in it.
    void skip_separator() {
        skip_space();
        if (take(',')) skip_space();
    }

    /// Takes a decimal number, correctly rounded and infinite if too large. Takes nothing and fails if there is none.
    bool take_number(double& value);

private:
    const char* next_;
    const char* end_;
};

/// The number that is the whole of `text`, but for space around it.
std::optional<double> parse_number(std::string_view text);

/// Where the first of `marks` stands outside any quotes and brackets, or the size of the text.
std::size_t find_outside_brackets(std::string_view text, std::string_view marks);

}  // namespace splinebake::formats
