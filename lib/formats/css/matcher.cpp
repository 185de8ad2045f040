#include "formats/css/matcher.hpp"

#include "text/strings.hpp"

namespace splinebake::formats::css {
namespace {

/// Longer values, such as path data, are not worth hashing.
constexpr std::size_t longest_indexed_value = 64;
constexpr std::uint64_t universal_key = 0;

// An entry of a Progress is a "gate": a step together with the combinator that follows it.
constexpr int combinator_count = 4;
int gate_after(int step, Combinator combinator) { return step * combinator_count + static_cast<int>(combinator); }
Combinator combinator_of(int gate) { return static_cast<Combinator>(gate % combinator_count); }

/// Keys only narrow the search, so a collision does no harm.
std::uint64_t key_of(std::string_view name, std::string_view value = {}) {
    const std::hash<std::string_view> hash;
    return hash(name) * 31 + hash(value);
}

std::uint64_t key_at(int gate, std::uint64_t key) { return key + gate * std::uint64_t{0x9E3779B97F4A7C15}; }

/// The rarest thing that a subject must have to pass the tests.
std::uint64_t key_of(const std::vector<Test>& tests) {
    std::uint64_t key = universal_key;
    for (const Test& test : tests) {
        if (test.kind == Test::Kind::tag) key = key_of(test.name);
        if (test.kind != Test::Kind::attribute || test.name.starts_with('*')) continue;
        const bool is_exact = test.comparison == (test.name == "class" ? '~' : '=') && !test.any_case;
        if (is_exact && test.value.size() <= longest_indexed_value) return key_of(test.name, test.value);
        key = key_of(test.name);
    }
    return key;
}

template <class Value>
void sort_unique(std::vector<Value>& values) {
    std::sort(values.begin(), values.end());
    values.erase(std::unique(values.begin(), values.end()), values.end());
}

void list_keys(const Subject& subject, std::vector<std::uint64_t>& keys, Budget& budget) {
    keys.assign({universal_key, key_of(subject.tag)});
    for (const Attribute& attribute : subject.attributes) {
        keys.push_back(key_of(attribute.name));
        if (attribute.name == "class") {
            budget.spend_steps(16 * attribute.value.size());
            for (std::string_view rest = attribute.value; !rest.empty();)
                keys.push_back(key_of("class", take_word(rest)));
        } else if (attribute.value.size() <= longest_indexed_value) {
            keys.push_back(key_of(attribute.name, attribute.value));
        }
    }
    sort_unique(keys);
}

}  // namespace

int Matcher::add(const Selector& selector) {
    int step = 0;
    for (const Compound& compound : selector.compounds) {
        steps_[step].combinators |= 1U << static_cast<unsigned>(compound.combinator);
        const int gate = gate_after(step, compound.combinator);
        const auto [entry, is_new] = by_source_.try_emplace({gate, std::string(compound.source)}, steps_.size());
        step = entry->second;
        if (!is_new) continue;
        budget_.spend_steps(500);
        steps_.push_back({compound.tests});
        by_key_[key_at(gate, key_of(compound.tests))].push_back(step);
    }
    steps_[step].ends_selector = true;
    return step;
}

Progress Matcher::match(const Subject& subject, Progress& siblings, std::vector<int>& matched) {
    list_keys(subject, subject_keys_, budget_);
    budget_.spend_steps(4 * siblings.size() * (subject_keys_.size() + 4));
    Progress below;
    Progress after;
    const auto try_step = [&](int step) {
        if (!passes(steps_[step].tests, subject, budget_)) return;
        if (steps_[step].ends_selector) matched.push_back(step);
        for (int index = 0; index < combinator_count; ++index) {
            if ((steps_[step].combinators >> index & 1U) == 0) continue;
            const auto combinator = static_cast<Combinator>(index);
            const bool goes_down = combinator == Combinator::descendant || combinator == Combinator::child;
            (goes_down ? below : after).push_back(gate_after(step, combinator));
        }
    };
    for (const int gate : siblings) {
        if (combinator_of(gate) == Combinator::descendant) below.push_back(gate);
        for (const std::uint64_t key : subject_keys_) {
            const auto candidates = by_key_.find(key_at(gate, key));
            if (candidates != by_key_.end())
                std::for_each(candidates->second.begin(), candidates->second.end(), try_step);
        }
    }
    std::erase_if(siblings, [](int gate) { return combinator_of(gate) == Combinator::next_sibling; });
    siblings.insert(siblings.end(), after.begin(), after.end());
    if (!after.empty()) sort_unique(siblings);
    sort_unique(below);
    return below;
}

}  // namespace splinebake::formats::css
