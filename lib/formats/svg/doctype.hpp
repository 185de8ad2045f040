#pragma once

#include <map>
#include <optional>
#include <string>

#include "formats/text/budget.hpp"
#include "formats/text/scanner.hpp"

namespace splinebake::formats::svg {

struct Entity {
    std::optional<std::string> text;  ///< Unset for an external entity, which is never read.
    bool expanding = false;
};

using Entities = std::map<std::string, Entity, std::less<>>;

/// Takes the rest of a DOCTYPE and gathers its entities. False if it does not end.
bool take_doctype(Scanner& scanner, Entities& entities, Budget& budget);

/// Takes an XML name; empty if none comes.
std::string_view take_name(Scanner& scanner);
/// Takes text in either kind of quotes.
std::optional<std::string_view> take_quoted(Scanner& scanner);
/// Takes the rest of a character reference, such as "#x41;". Takes nothing if none comes.
std::optional<char32_t> take_character(Scanner& scanner);

}  // namespace splinebake::formats::svg
