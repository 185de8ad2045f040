#pragma once

#include <cstdint>
#include <map>
#include <unordered_map>

#include "formats/css/selector.hpp"

namespace splinebake::formats::css {

/// The partly matched selectors that an element may carry on, as the matcher's own numbers.
using Progress = std::vector<int>;

/// Matches many selectors at once while a tree is walked from the top.
/// Selectors share their common starts and are looked up by id, class, attribute or tag, so an element costs
/// only as much as the selectors that might match it, and nothing is ever tried twice.
class Matcher {
public:
    explicit Matcher(Budget& budget) : budget_(budget) {}

    /// The selector's number. Equal selectors get the same one.
    int add(const Selector& selector);

    /// The progress that the root starts with.
    static Progress start() { return {0}; }
    /// Appends the numbers of the selectors that match, updates `siblings` for the next sibling, and returns
    /// the progress for the subject's first child.
    Progress match(const Subject& subject, Progress& siblings, std::vector<int>& matched);

private:
    /// The start of some selectors, up to and including one compound.
    struct Step {
        std::vector<Test> tests;
        unsigned combinators = 0;  ///< A bit for each Combinator that follows in some selector.
        bool ends_selector = false;
    };

    Budget& budget_;
    std::vector<Step> steps_{1};
    std::map<std::pair<int, std::string>, int> by_source_;
    std::unordered_map<std::uint64_t, std::vector<int>> by_key_;
    std::vector<std::uint64_t> subject_keys_;
};

}  // namespace splinebake::formats::css
