#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/text/budget.hpp"
#include "level/level.hpp"

namespace splinebake::formats::css {

struct Attribute {
    std::string_view name;
    std::string_view value;
    int line = 0;
    int column = 0;
};

/// What a selector can ask about an element or a JSON object.
struct Subject {
    std::string_view tag;
    std::span<const Attribute> attributes;
    int siblings_before = 0;
    int siblings_after = 0;
    bool is_root = false;

    // For rules alone:
    bool is_line = false;
    std::array<std::string_view, 3> labels;
    Role role = Role::wall;
    std::optional<Color> stroke;
    std::optional<Color> fill;
};

/// In a rule, `label`, `role`, `stroke` and `fill` in brackets ask for computed values rather than attributes.
enum class Dialect { sheet, rule };

/// One simple selector.
struct Test {
    enum class Kind { tag, attribute, label, role, stroke, fill, root, nth, nth_from_end, never, any_of, none_of };

    Kind kind = Kind::never;
    std::string name;     ///< A tag or an attribute; "*:name" has any prefix.
    char comparison = 0;  ///< 0 for mere presence, '=', or the sign before it: one of ~ | ^ $ *.
    std::string value;
    bool any_case = false;
    std::optional<Color> color;  ///< `value` as a colour.
    int period = 0;              ///< The a and b of :nth-child(an+b).
    int offset = 0;
    std::vector<std::vector<Test>> choices;
};

enum class Combinator { descendant, child, next_sibling, later_sibling };

struct Compound {
    Combinator combinator = Combinator::descendant;  ///< How it stands to the compound before it.
    std::string_view source;
    std::vector<Test> tests;
};

struct Selector {
    std::vector<Compound> compounds;
    int specificity = 0;
};

/// Reads selectors parted by commas; nothing if any is malformed or unsupported.
std::optional<std::vector<Selector>> parse_selectors(std::string_view text, Dialect dialect, Budget& budget);

bool passes(const std::vector<Test>& tests, const Subject& subject, Budget& budget);
/// True for a test of computed paint or role.
bool is_about_lines(const Test& test);

}  // namespace splinebake::formats::css
