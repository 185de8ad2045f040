#pragma once

#include <string>
#include <vector>

#include "formats/import/budget.hpp"
#include "formats/import/warnings.hpp"

namespace splinebake::formats::svg {

struct PreparedXml {
    /// One well-formed element with no DOCTYPE, entities, comments or processing instructions.
    std::string text;
    /// Where each element, followed by each of its attributes, stands in the source.
    std::vector<std::pair<int, int>> lines_and_columns;
    std::size_t element_count = 0;
};

/// Rewrites UTF-8 XML as the subset that tinyxml2 reads correctly, and refuses what it would misread in silence
/// or spend too much on. Throws InputError.
PreparedXml prepare_xml(std::string_view text, const std::string* file, Budget& budget, Warnings& warnings);

}  // namespace splinebake::formats::svg
