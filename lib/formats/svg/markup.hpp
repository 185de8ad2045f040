#pragma once

#include "formats/import/import.hpp"
#include "formats/svg/document.hpp"

// What a designer adds to a drawing to make it a level: names and data-* attributes.
namespace splinebake::formats::svg {

/// An element's inkscape:label, its data-name or other typed name, and its id; any may be empty.
using Labels = std::array<std::string_view, 3>;

Labels labels_of(const Element& element);
/// The first label that is not empty.
std::string name_from(const Labels& labels);
/// The role of the first label that names one.
std::optional<Role> role_from(const Labels& labels, std::optional<Plane> plane, bool is_group);

/// Reads what the root says of the level as a whole. Throws InputError.
void read_root(const Element& root, Import& reading);

/// The element's own settings and properties; nothing if it has no data-* attribute. Throws InputError.
std::optional<Overrides> read_settings(const Element& element, Import& reading);

/// True if a property of this name can be written as data-NAME and read back as the same property.
bool is_plain_property(std::string_view name);

}  // namespace splinebake::formats::svg
