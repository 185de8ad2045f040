#include "formats/settings/rules.hpp"

#include <fmt/format.h>

#include <set>

#include "formats/settings/slips.hpp"
#include "formats/text/scanner.hpp"
#include "formats/text/spelling.hpp"
#include "text/json_writer.hpp"

namespace splinebake::formats {
namespace {

/// Words of JSON and SVG that are no settings, besides those of meant_drawing_key().
constexpr std::array<std::string_view, 14> drawing_keys{"visible",
                                                        "closed",
                                                        "fill",
                                                        "dashes",
                                                        "transform",
                                                        "stroke",
                                                        "stroke-linejoin",
                                                        "stroke-linecap",
                                                        "stroke-miterlimit",
                                                        "stroke-dasharray",
                                                        "stroke-dashoffset",
                                                        "paint-order",
                                                        "clip-path",
                                                        "display"};

Message missing_comma() { return {"takes the next setting into its value", "put a comma between them"}; }

/// Without a comma, the next setting would become part of a value.
bool swallows_a_setting(std::string_view value) {
    for (take_word(value); !value.empty();) {
        const std::string_view word = take_word(value);
        const bool assigns = contains(word, "=") || trimmed(value).starts_with('=');
        if (assigns && find_setting(word.substr(0, word.find('='))) != nullptr) return true;
    }
    return false;
}

/// What is wrong with a property that a rule sets, if it was hardly meant as one.
Message describe_slip(std::string_view key, std::string_view value) {
    if (swallows_a_setting(value)) return missing_comma();
    if (find_setting(key) != nullptr) return {};
    if (find_keyword<int>(key, drawing_keys) || !meant_drawing_key(key).empty()) {
        return Message{"is part of the drawing, which no rule changes, and becomes a property",
                       "renderWidth=0 hides a wall, and fillSolid=false makes a fill scenery"};
    }
    constexpr std::array<std::string_view, 5> flags{"plane", "pixels-per-unit", "agent-radius", "max-step",
                                                    "require-enclosed"};
    if (const std::string_view flag = find_slip(key, flags, 1); !flag.empty() && (flag != "plane" || key == flag))
        return Message{"holds for a whole level, and becomes a property", use_flag(fmt::format("--{}", flag))};
    const bool has_prefix = starts_any_case(key, "data-") || key.starts_with("--");
    if (const auto meant = find_slip(key.substr(has_prefix && key[0] != '-' ? 5 : 0), setting_key_names());
        !meant.empty())
        return Message{"is no setting and becomes a property", did_you_mean(meant)};
    if (has_prefix) return Message{"becomes a property of that very name", "leave out its prefix"};
    return {};
}

[[noreturn]] void refuse(std::string_view rule, std::string_view fault) {
    Place{}.fail("rule", {fmt::format("--rule {} {}", excerpt(rule), fault),
                          "write it like '[label=Walls]: role=wall, depth=2'"});
}

/// Takes `key =` off the scanner; empty if that is not what comes.
std::string_view take_key(Scanner& scanner) {
    scanner.skip_space();
    const std::string_view key = scanner.take_while([](char c) { return is_word_character(c) || c == '.'; });
    scanner.skip_space();
    return scanner.take('=') ? key : std::string_view();
}

/// A value runs to the separator before the next `key=`, so that "0,5" and "leak,pinch" stay whole.
std::string_view take_value(Scanner& scanner) {
    const std::string_view text = scanner.rest();
    std::size_t end = 0;
    for (;; ++end) {
        end += find_outside_brackets(text.substr(end), ",;");
        Scanner ahead(text.substr(std::min(end + 1, text.size())));
        ahead.skip_space();
        if (ahead.done() || !take_key(ahead).empty()) break;
    }
    scanner.skip(end + 1);
    scanner.skip_space();
    return trimmed(text.substr(0, end));
}

Overrides parse_assignments(std::string_view text, std::string_view rule) {
    constexpr std::string_view property_prefix = "properties.";
    Overrides settings;
    for (Scanner scanner(text); !scanner.done();) {
        const std::string_view key = take_key(scanner);
        if (key.empty()) refuse(rule, "has no key before its \"=\"");
        std::string_view value = take_value(scanner);
        const bool quoted = value.size() >= 2 && value.front() == value.back() && contains("\"'", value.substr(0, 1));
        if (quoted) value = value.substr(1, value.size() - 2);
        if (const SettingKey* setting = find_setting(key)) {
            setting->set(value, settings, fmt::format("in --rule {}, {}", excerpt(rule), key), {},
                         [&] { return fmt::format("call it {}{}", property_prefix, key); });
            continue;
        }
        settings.properties[std::string(key.substr(key.starts_with(property_prefix) ? property_prefix.size() : 0))] =
            quoted ? json_string(value) : property_json(value);
    }
    return settings;
}

}  // namespace

Rules::Rules(const std::vector<std::string>& texts, Budget& budget) : budget_(budget), matcher_(budget) {
    for (const std::string& text : texts) add(text);
}

void Rules::add(const std::string& text) {
    const std::string_view whole = text;
    if (!is_utf8(whole)) refuse(whole, "is not UTF-8");
    // Selectors hold colons too; the one that counts is the last before the first assignment.
    const std::size_t equals = find_outside_brackets(whole, "=");
    const std::size_t colon = whole.rfind(':', equals);
    if (equals == whole.size()) refuse(whole, "sets nothing");
    if (colon == std::string_view::npos) refuse(whole, "has no colon after its selector");
    const auto selectors = css::parse_selectors(whole.substr(0, colon), css::Dialect::rule, budget_);
    if (!selectors) refuse(whole, "has a selector that cannot be read");
    for (const css::Selector& selector : *selectors) {
        // A group's paint or role says nothing about a child that has its own.
        const auto& tests = selector.compounds.back().tests;
        const bool lines_only = std::any_of(tests.begin(), tests.end(), css::is_about_lines);
        targets_[matcher_.add(selector)].push_back({rules_.size(), lines_only});
    }
    Rule& rule = rules_.emplace_back(Rule{text});
    rule.settings = parse_assignments(whole.substr(colon + 1), whole);
    rule.settings.locate({nullptr, static_cast<int>(rules_.size())});
}

void Rules::apply_once(std::vector<std::string>& applied) {
    const std::set<std::string> earlier(applied.begin(), applied.end());
    for (Rule& rule : rules_) {
        if (earlier.contains(rule.text)) {
            rule = {rule.text, {}, true};
        } else {
            applied.push_back(rule.text);
        }
    }
}

RuleScope Rules::enter(const css::Subject& child, RuleScope& parent) {
    std::vector<int> selectors;
    RuleScope scope{matcher_.match(child, parent.progress, selectors), parent.matched};
    for (const int selector : selectors) {
        for (const Target& target : targets_[selector]) {
            if (target.lines_only && !child.is_line) continue;
            rules_[target.rule].used = true;
            scope.matched.push_back(target.rule);
        }
    }
    budget_.spend_steps(20 * scope.matched.size());
    std::sort(scope.matched.begin(), scope.matched.end());
    scope.matched.erase(std::unique(scope.matched.begin(), scope.matched.end()), scope.matched.end());
    return scope;
}

Overrides Rules::settings(const RuleScope& scope) const {
    Overrides result;
    for (const std::size_t rule : scope.matched) result.overlay(rules_[rule].settings);
    return result;
}

void Rules::report(Warnings& warnings, Place file) const {
    for (const Rule& rule : rules_) {
        const std::string source = "--rule " + excerpt(rule.text);
        warn_of_unknown_codes(rule.settings, source, file, warnings);
        for (const auto& [key, value] : rule.settings.properties) {
            const Message slip = describe_slip(key, value);
            if (!slip.empty() && !contains(rule.text, "properties." + key))
                warnings.add("unknown-key", file, fmt::format("in {}, {} ", source, excerpt(key)) + slip);
        }

        if (swallows_a_setting(rule.settings.marker_type.value_or("")))
            warnings.add("unknown-key", file, fmt::format("in {}, markerType ", source) + missing_comma());
        if (rule.used) continue;
        warnings.add(
            "unused-rule", file,
            {fmt::format("--rule {} matches nothing", excerpt(rule.text)), "check its selector, in which case counts"});
    }
}

}  // namespace splinebake::formats
