#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "formats/text/scanner.hpp"

// The outer grammar of CSS: comments, rules, declarations and functions.
namespace splinebake::formats::css {

struct Declaration {
    std::string_view name;
    std::string_view value;
    bool important = false;
};

/// A style rule or an at-rule.
struct Block {
    std::string_view prelude;
    std::string_view body;
};

struct Function {
    std::string_view name;
    std::string_view arguments;
    std::string_view rest;  ///< What follows the closing bracket.
};

/// `text` with comments turned into spaces, so that all else keeps its line.
std::string without_comments(std::string_view text);

/// Takes the next rule off a style sheet without comments.
std::optional<Block> take_block(std::string_view& sheet);
/// Takes the next well-formed declaration off the body of a rule.
std::optional<Declaration> take_declaration(std::string_view& body);
/// Reads `name(arguments)` at the start of `text`.
std::optional<Function> parse_function(std::string_view text);
/// Takes the text up to the next of `marks` outside brackets, and that mark.
std::string_view take_part(std::string_view& text, std::string_view marks);

/// Takes a number with an optional unit of angle, as degrees.
std::optional<double> take_degrees(Scanner& scanner);

}  // namespace splinebake::formats::css
