#pragma once

#include <deque>

#include "formats/css/matcher.hpp"
#include "formats/css/syntax.hpp"
#include "formats/svg/document.hpp"
#include "formats/svg/style.hpp"

namespace splinebake::formats::svg {

/// Settles the styles of one document from its attributes and style sheets.
class Cascade {
public:
    Cascade(const Document& document, Budget& budget, Warnings& warnings);

    /// The style of an element under a parent, which through `use` is not its parent in the document.
    Style compute(const Element& element, const Style& parent);

private:
    struct Entry {
        css::Declaration declaration;
        const Property* property = nullptr;  ///< Null for a custom property.
        int specificity = 0;
        std::size_t order = 0;
        Place place;
    };

    void add_sheet(const StyleText& sheet, css::Matcher& matcher);
    void add_rule(const css::Block& rule, Place place, css::Matcher& matcher);
    void match(const Element& element, css::Progress& siblings, css::Matcher& matcher);
    void gather(const Element& element);
    void gather_inline(std::string_view text, Place place);
    void apply(const Entry& entry, const Style& parent, Style& style);
    bool set_geometry(std::string_view name, std::string_view value, Style& style);
    bool substitute(std::string_view text, const Variable* variables, int depth, std::string& result);
    std::string_view keep(std::string text);
    void warn_invalid(const Entry& entry);

    const Document& document_;
    Budget& budget_;
    Warnings& warnings_;
    std::deque<std::string> texts_;
    std::deque<Variable> variables_;
    /// By selector; of several declarations of one name and importance, only the last can win.
    std::map<int, std::map<std::pair<std::string_view, bool>, Entry>> declarations_;
    std::size_t declaration_count_ = 0;
    std::vector<int> matched_;               ///< The selectors that match each element in turn.
    std::vector<std::size_t> matched_ends_;  ///< Where in `matched_` each element's selectors end.
    std::vector<Entry> entries_;             ///< What the element at hand is told, weakest first.
};

}  // namespace splinebake::formats::svg
