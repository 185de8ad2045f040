#pragma once

#include <string>
#include <vector>

#include "formats/text/budget.hpp"
#include "formats/text/warnings.hpp"

namespace splinebake::formats::svg {

/// An element or an attribute in the source.
struct SourceItem {
    int line = 0;
    int column = 0;
    /// A long value with nothing to resolve, such as path data, is left where it is rather than parsed twice.
    std::string_view withheld_value;
};

struct PreparedXml {
    /// One well-formed element with no DOCTYPE, entities, comments or processing instructions.
    std::string text;
    std::vector<SourceItem> items;  ///< Each element, followed by its attributes.
    std::size_t element_count = 0;
    /// The part of the memory spent that is free again once this and tinyxml2's tree are gone.
    std::size_t passing_bytes = 0;
};

/// Rewrites UTF-8 XML as the subset that tinyxml2 reads correctly, and refuses what it would misread in silence
/// or spend too much on. Throws InputError.
PreparedXml prepare_xml(std::string_view text, const std::string* file, Budget& budget, Warnings& warnings);

}  // namespace splinebake::formats::svg
