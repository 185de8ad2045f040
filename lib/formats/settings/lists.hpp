#pragma once

#include <optional>
#include <string>
#include <vector>
#include "level/level.hpp"

namespace splinebake::formats {

// Settings that are made of several numbers. As text, spaces, commas and square brackets part them.

/// One number for each node of a path.
struct NodeValues {
    std::vector<double> values;
};

/// Nothing if there is other text, or a number beyond `largest` either way.
std::optional<std::vector<double>> parse_numbers(std::string_view text, double largest);
std::string numbers_text(const std::vector<double>& numbers);

/// Returns what is wrong with the text, or nothing once `into` is set.
std::string_view parse_section(std::string_view text, std::optional<Section>& into);
std::string section_text(const Section& section);

}  // namespace splinebake::formats
