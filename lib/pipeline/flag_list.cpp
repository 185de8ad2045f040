#include "pipeline/flag_list.hpp"

#include <fmt/format.h>

#include "formats/text/scanner.hpp"
#include "text/strings.hpp"

namespace splinebake {

double flag_number(std::string_view name, std::string_view type, double low, double high, std::string_view text) {
    const std::optional<double> number = formats::parse_number(trimmed(text));
    if (number && *number >= low && *number <= high && (type != "N" || *number == std::floor(*number))) return *number;
    refuse_usage(fmt::format("--{} must be a {} from {} to {}, not \"{}\"", name,
                             type == "N" ? "whole number" : "number with a decimal point", low, high, text));
}

std::size_t flag_choice(std::string_view name, std::string_view choices, std::string_view text) {
    std::string listed;
    for (std::size_t index = 0; !choices.empty(); ++index) {
        const std::string_view word = take_word(choices, "|");
        if (word == text) return index;
        listed.append(index > 0 ? ", " : "").append(word);
    }
    refuse_usage(fmt::format("--{} must be one of {}, not \"{}\"", name, listed, text));
}

std::string bare_name(std::string_view name) {
    std::string letters = lowered(name);
    std::erase_if(letters, [](char c) { return c == '-' || c == '_'; });
    return letters;
}

}  // namespace splinebake
