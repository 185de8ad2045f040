#pragma once

#include "formats/css/matcher.hpp"
#include "formats/settings/overrides.hpp"
#include "formats/text/warnings.hpp"

namespace splinebake::formats {

/// How the rules stand at one place in a level's tree.
struct RuleScope {
    css::Progress progress = css::Matcher::start();
    std::vector<std::size_t> matched;  ///< The rules that match here or above, in command-line order.
};

/// The --rule options. A rule reaches all within what it matches, and a later rule beats an earlier one.
class Rules {
public:
    /// Throws InputError for a rule that makes no sense.
    Rules(const std::vector<std::string>& texts, Budget& budget);

    bool empty() const { return rules_.empty(); }

    /// Switches off those that had acted on a level before it was converted, and adds the others to the list.
    void apply_once(std::vector<std::string>& applied);
    /// The scope of the next child of `parent`, which is updated for that child's later siblings.
    RuleScope enter(const css::Subject& child, RuleScope& parent);
    /// All that the matched rules say.
    Overrides settings(const RuleScope& scope) const;

    /// Warns of misspelt keys, and of rules that have matched nothing.
    void report(Warnings& warnings, Place file) const;

private:
    struct Rule {
        std::string text;
        Overrides settings;
        bool used = false;
    };
    struct Target {
        std::size_t rule = 0;
        bool lines_only = false;
    };

    void add(const std::string& text);

    Budget& budget_;
    css::Matcher matcher_;
    std::vector<Rule> rules_;
    std::map<int, std::vector<Target>> targets_;  ///< By the matcher's number for a selector.
};

}  // namespace splinebake::formats
