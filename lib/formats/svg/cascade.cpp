#include "formats/svg/cascade.hpp"

#include <fmt/format.h>

#include <tuple>

namespace splinebake::formats::svg {
namespace {

constexpr int attribute_specificity = -1;
constexpr int inline_specificity = std::numeric_limits<int>::max();
constexpr std::size_t steps_a_declaration = 50;
constexpr int max_variable_depth = 16;

bool is_variable(std::string_view name) { return name.starts_with("--"); }

/// Whether CSS can set this attribute of such an element.
bool is_geometry(std::string_view name, Tag tag) {
    const auto is_among = [&](std::initializer_list<std::string_view> names) {
        return std::ranges::any_of(names, [&](std::string_view each) { return equals_any_case(each, name); });
    };
    return (tag == Tag::path && is_among({"d"})) || (tag == Tag::circle && is_among({"cx", "cy", "r"})) ||
           (tag == Tag::ellipse && is_among({"cx", "cy", "rx", "ry"})) || (tag == Tag::use && is_among({"x", "y"})) ||
           (tag == Tag::rect && is_among({"rx", "ry"})) ||
           ((tag == Tag::rect || tag == Tag::image) && is_among({"x", "y", "width", "height"}));
}

bool is_geometry(std::string_view name) {
    return std::ranges::any_of(std::array{Tag::path, Tag::circle, Tag::rect},
                               [&](Tag tag) { return is_geometry(name, tag); });
}

/// True for an at-rule whose styles a browser would apply to the picture.
bool changes_picture(const css::Block& rule) {
    const std::string prelude = lowered(rule.prelude);
    if (prelude.starts_with("@import")) return !contains(prelude, "font");
    if (prelude.starts_with("@media")) return !contains(prelude, "print") && !contains(prelude, "(");
    return !rule.body.empty() && (prelude.starts_with("@layer") || prelude.starts_with("@supports"));
}

/// Settles lengths that children must inherit as they are here, not relative to their own font.
void settle_relative_values(Style& style, const Style& parent) {
    const double outer = parent.font_size.value;
    style.font_size = {Metrics{{outer, outer}, {}, outer}.resolve(style.font_size, Axis::x)};
    for (Length* length : {&style.stroke_width, &style.dash_offset}) {
        if (length->unit == Length::Unit::em) *length = {length->value * style.font_size.value};
    }
    if (style.color.kind != Paint::Kind::color) style.color = parent.color;
}

}  // namespace

Cascade::Cascade(const Document& document, Budget& budget, Warnings& warnings)
    : document_(document), budget_(budget), warnings_(warnings) {
    if (document.style_texts().empty()) return;
    css::Matcher matcher(budget);
    for (const StyleText& sheet : document.style_texts()) add_sheet(sheet, matcher);
    css::Progress start = css::Matcher::start();
    matched_ends_.push_back(0);
    match(document.root(), start, matcher);
}

void Cascade::add_sheet(const StyleText& sheet, css::Matcher& matcher) {
    budget_.spend_steps(4 * sheet.text.size());
    const std::string_view whole = keep(css::without_comments(sheet.text));
    Place place{sheet.place.file, sheet.place.line};
    const char* counted = whole.data();
    for (std::string_view rest = whole; const auto rule = css::take_block(rest);) {
        place.line += static_cast<int>(std::count(counted, rule->prelude.data(), '\n'));
        counted = rule->prelude.data();
        budget_.move_to(place);
        budget_.spend_steps(steps_a_declaration);
        if (!rule->prelude.starts_with('@')) {
            add_rule(*rule, place, matcher);
        } else if (changes_picture(*rule)) {
            warnings_.add("unsupported", "at-rule", place, [&] {
                return Message{fmt::format("the at-rule {} is skipped", excerpt(rule->prelude)),
                               "copy its styles into plain rules"};
            });
        }
    }
}

void Cascade::add_rule(const css::Block& rule, Place place, css::Matcher& matcher) {
    entries_.clear();
    gather_inline(rule.body, place);
    // An invalid value must not displace an earlier one that stands as its fallback.
    std::erase_if(entries_, [&](const Entry& entry) {
        Style scratch;
        const bool valid = entry.property == nullptr || contains(entry.declaration.value, "var(") ||
                           entry.property->apply(entry.declaration.value, Style{}, scratch);
        if (!valid) warn_invalid(entry);
        return !valid;
    });
    if (entries_.empty()) return;
    const auto selectors = css::parse_selectors(rule.prelude, css::Dialect::sheet, budget_);
    if (!selectors) {
        warnings_.add("unsupported", "selector", place, [&] {
            return Message{
                fmt::format("the selector {} is not understood, so its rule is skipped", excerpt(rule.prelude)),
                "use a class instead"};
        });
        return;
    }
    for (const css::Selector& selector : *selectors) {
        budget_.spend_memory(entries_.size() * 2 * sizeof(Entry));
        budget_.spend_steps(entries_.size() * steps_a_declaration);
        auto& known = declarations_[matcher.add(selector)];
        for (Entry entry : entries_) {
            entry.specificity = selector.specificity;
            entry.order = declaration_count_++;
            known[{entry.declaration.name, entry.declaration.important}] = entry;
        }
    }
}

void Cascade::match(const Element& element, css::Progress& siblings, css::Matcher& matcher) {
    budget_.move_to(element.place());
    css::Progress children = matcher.match(element.subject(), siblings, matched_);
    budget_.spend_memory((1 + matched_.size() - matched_ends_.back()) * 3 * sizeof(int));
    matched_ends_.push_back(matched_.size());
    for (const Element* child = element.first_child; child != nullptr; child = child->next_sibling) {
        match(*child, children, matcher);
    }
}

Style Cascade::compute(const Element& element, const Style& parent) {
    gather(element);
    Style style{static_cast<const InheritedStyle&>(parent)};
    for (const Entry& entry : entries_) {
        if (!is_variable(entry.declaration.name)) continue;
        budget_.spend_memory(sizeof(Variable));
        style.variables =
            &variables_.emplace_back(Variable{entry.declaration.name, entry.declaration.value, style.variables});
    }
    for (const Entry& entry : entries_) {
        if (entry.property != nullptr || is_geometry(entry.declaration.name, element.tag)) apply(entry, parent, style);
    }
    settle_relative_values(style, parent);
    return style;
}

void Cascade::gather(const Element& element) {
    entries_.clear();
    for (const Attribute& attribute : element.attributes) {
        budget_.spend_steps(20 + attribute.name.size() + attribute.value.size());
        if (attribute.name == "style") {
            const bool has_comment = contains(attribute.value, "/*");
            gather_inline(has_comment ? keep(css::without_comments(attribute.value)) : attribute.value,
                          element.place(attribute));
        } else if (const Property* property = find_property(attribute.name)) {
            entries_.push_back({{attribute.name, trimmed(attribute.value)},
                                property,
                                attribute_specificity,
                                entries_.size(),
                                element.place(attribute)});
        }
    }
    if (!matched_ends_.empty()) {
        const std::size_t index = &element - document_.elements().data();
        for (std::size_t at = matched_ends_[index]; at < matched_ends_[index + 1]; ++at) {
            for (const auto& [name, entry] : declarations_[matched_[at]]) {
                budget_.spend_steps(steps_a_declaration + entry.declaration.value.size());
                entries_.push_back(entry);
            }
        }
    }
    const auto strength = [](const Entry& entry) {
        return std::tie(entry.declaration.important, entry.specificity, entry.order);
    };
    const auto is_weaker = [&](const Entry& a, const Entry& b) { return strength(a) < strength(b); };
    if (!std::is_sorted(entries_.begin(), entries_.end(), is_weaker))
        std::sort(entries_.begin(), entries_.end(), is_weaker);
}

void Cascade::gather_inline(std::string_view text, Place place) {
    while (const auto declaration = css::take_declaration(text)) {
        budget_.spend_steps(steps_a_declaration);
        const Property* property = find_property(declaration->name);
        if (property == nullptr && !is_variable(declaration->name) && !is_geometry(declaration->name)) continue;
        if (entries_.size() == entries_.capacity()) budget_.spend_memory(2 * entries_.size() * sizeof(Entry));
        entries_.push_back({*declaration, property, inline_specificity, entries_.size(), place});
    }
}

void Cascade::apply(const Entry& entry, const Style& parent, Style& style) {
    std::string_view value = entry.declaration.value;
    if (value.ends_with(')')) budget_.spend_steps(2 * steps_a_declaration);
    if (contains(value, "var(")) {
        std::string substituted;
        if (!substitute(value, style.variables, 0, substituted)) return warn_invalid(entry);
        value = trimmed(keep(std::move(substituted)));
    }
    if (!(entry.property != nullptr ? entry.property->apply(value, parent, style)
                                    : set_geometry(entry.declaration.name, value, style)))
        warn_invalid(entry);
}

bool Cascade::set_geometry(std::string_view name, std::string_view value, Style& style) {
    constexpr std::array<std::string_view, 5> resets{"auto", "none", "initial", "unset", "inherit"};
    if (find_keyword<int>(value, resets)) {
        value = {};
    } else if (equals_any_case(name, "d")) {
        const auto call = starts_any_case(value, "path") ? css::parse_function(value) : std::nullopt;
        if (!call || trimmed(call->arguments).size() < 2) return false;
        value = trimmed(call->arguments).substr(1, trimmed(call->arguments).size() - 2);
    } else if (!parse_length(value)) {
        return false;
    }
    budget_.spend_memory(sizeof(Variable));
    style.geometry = &variables_.emplace_back(Variable{name, value, style.geometry});
    return true;
}

bool Cascade::substitute(std::string_view text, const Variable* variables, int depth, std::string& result) {
    budget_.spend_steps(steps_a_declaration + 4 * text.size());
    for (std::size_t start = text.find("var("); start != std::string_view::npos; start = text.find("var(")) {
        const auto call = css::parse_function(text.substr(start));
        if (!call || depth == max_variable_depth) return false;
        result += text.substr(0, start);
        std::string_view fallback = call->arguments;
        const std::string_view name = css::take_part(fallback, ",");
        const Variable* variable = variables;
        for (; variable != nullptr && variable->name != name; variable = variable->outer) budget_.spend_steps(4);
        if (variable == nullptr && fallback.empty()) return false;
        if (!substitute(variable != nullptr ? variable->value : fallback, variables, depth + 1, result)) return false;
        result += ' ';
        text = call->rest;
    }
    result += text;
    return true;
}

std::string_view Cascade::keep(std::string text) {
    budget_.spend_memory(2 * sizeof(std::string) + text.size());
    return texts_.emplace_back(std::move(text));
}

void Cascade::warn_invalid(const Entry& entry) {
    budget_.spend_steps(steps_a_declaration);
    const std::string_view name = entry.property != nullptr ? entry.property->name : entry.declaration.name;
    warnings_.add("bad-value", name, entry.place, [&] {
        return Message{
            fmt::format("{} is not understood as a {} and is ignored", excerpt(entry.declaration.value), name),
            "correct it"};
    });
}

}  // namespace splinebake::formats::svg
