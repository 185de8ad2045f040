#include <charconv>

#include "formats/css/color.hpp"
#include "formats/css/selector.hpp"
#include "formats/text/scanner.hpp"

namespace splinebake::formats::css {
namespace {

using Kind = Test::Kind;

constexpr int tag_weight = 1;
constexpr int class_weight = 1 << 10;
constexpr int id_weight = 1 << 20;
constexpr int max_weight = 1 << 30;
constexpr int max_choice_depth = 8;

/// States that a still picture is never in.
constexpr std::array<std::string_view, 7> idle_states{"hover",         "focus",  "active", "focus-within",
                                                      "focus-visible", "target", "visited"};
constexpr std::array<std::string_view, 4> computed_names{"label", "role", "stroke", "fill"};
constexpr std::array computed_kinds{Kind::label, Kind::role, Kind::stroke, Kind::fill};

/// Reads "an+b", "odd" or "even".
bool parse_nth(std::string_view argument, Test& test) {
    std::string text = lowered(argument);
    std::erase_if(text, is_space);
    if (text == "odd" || text == "even") text = text == "odd" ? "2n+1" : "2n";
    const std::size_t n = text.find('n');
    std::string period = n == std::string::npos ? "0" : text.substr(0, n);
    if (period.empty() || period == "-" || period == "+") period += '1';
    const std::string offset = text.ends_with('n') ? "0" : text.substr(n + 1);
    const auto store = [](std::string_view digits, int& into) {
        const double number = parse_number(digits).value_or(0.5);
        into = static_cast<int>(std::clamp(number, -1e9, 1e9));
        return into == number;
    };
    return store(period, test.period) && store(offset, test.offset);
}

class SelectorParser {
public:
    SelectorParser(std::string_view text, Dialect dialect, Budget& budget, int depth)
        : scanner_(trimmed(text)), dialect_(dialect), budget_(budget), depth_(depth) {}

    std::optional<std::vector<Selector>> list() {
        std::vector<Selector> selectors;
        do {
            scanner_.skip_space();
            if (!read_selector(selectors.emplace_back())) return std::nullopt;
        } while (scanner_.take(','));
        return selectors;
    }

private:
    bool read_selector(Selector& selector) {
        specificity_ = 0;
        for (Combinator combinator = Combinator::descendant;;) {
            if (!read_compound(selector.compounds.emplace_back(Compound{combinator}))) return false;
            const bool spaced = scanner_.skip_space();
            selector.specificity = specificity_;
            if (scanner_.done() || scanner_.peek() == ',') return true;
            combinator = scanner_.take('>')   ? Combinator::child
                         : scanner_.take('+') ? Combinator::next_sibling
                         : scanner_.take('~') ? Combinator::later_sibling
                                              : Combinator::descendant;
            if (combinator == Combinator::descendant && !spaced) return false;
            scanner_.skip_space();
        }
    }

    bool read_compound(Compound& compound) {
        const std::string_view start = scanner_.rest();
        budget_.spend_memory(4 * sizeof(Test));
        std::string tag = name_or_star();
        if (scanner_.take('|')) tag = name_or_star();
        if (!tag.empty() && tag != "*") {
            compound.tests.push_back({Kind::tag, tag});
            weigh(tag_weight);
        }
        while (!scanner_.done() && contains("#.[:", scanner_.rest().substr(0, 1))) {
            budget_.spend_memory(4 * sizeof(Test));
            if (!read_test(compound.tests.emplace_back())) return false;
        }
        compound.source = start.substr(0, start.size() - scanner_.rest().size());
        return !compound.source.empty();
    }

    bool read_test(Test& test) {
        if (scanner_.take('[')) return read_attribute(test);
        if (scanner_.take(':')) return read_pseudo_class(test);
        const bool is_id = scanner_.peek() == '#';
        scanner_.skip();
        test = {Kind::attribute, is_id ? "id" : "class", is_id ? '=' : '~', name()};
        weigh(is_id ? id_weight : class_weight);
        return !test.value.empty();
    }

    bool read_attribute(Test& test) {
        weigh(class_weight);
        scanner_.skip_space();
        test = {Kind::attribute, name_or_star()};
        while (!scanner_.rest().starts_with("|=") && (scanner_.take('|') || scanner_.take(':') || scanner_.take('.'))) {
            const char mark = *(scanner_.rest().data() - 1);
            if (!test.name.empty()) test.name += mark == '.' ? '.' : ':';
            test.name += name();
        }
        const auto computed = find_keyword<std::size_t>(test.name, computed_names);
        if (computed && dialect_ == Dialect::rule) test.kind = computed_kinds[*computed];
        scanner_.skip_space();
        if (test.name.empty() || scanner_.take(']')) return !test.name.empty();
        test.comparison = scanner_.peek();
        if (contains("~|^$*", {&test.comparison, 1})) scanner_.skip();
        if (!scanner_.take('=')) return false;
        read_value(test);
        if (test.kind == Kind::stroke || test.kind == Kind::fill) {
            test.color = parse_color(test.value);
            if (test.comparison != '=' || (!test.color && test.value != "none")) return false;
        }
        return scanner_.take(']');
    }

    /// Unlike CSS, this takes any text without quotes, so that [stroke=#f00] and [label=Layer 1] work.
    void read_value(Test& test) {
        scanner_.skip_space();
        const char quote = scanner_.peek();
        if (scanner_.take('"') || scanner_.take('\'')) {
            test.value = unescaped([&](char c) { return c != quote; });
            scanner_.skip();
            scanner_.skip_space();
            test.any_case = scanner_.take('i');
            scanner_.skip_space();
            return;
        }
        const std::string bare = unescaped([](char c) { return c != ']'; });
        std::string_view value = trimmed(bare);
        test.any_case = value.ends_with(" i");
        test.value = trimmed(value.substr(0, value.size() - (test.any_case ? 2 : 0)));
    }

    bool read_pseudo_class(Test& test) {
        const bool is_pseudo_element = scanner_.take(':');
        const std::string word = lowered(name());
        std::string_view argument;
        if (scanner_.take('(')) {
            argument = scanner_.rest().substr(0, find_outside_brackets(scanner_.rest(), ")"));
            scanner_.skip(argument.size());
            if (!scanner_.take(')')) return false;
        }
        if (word == "not" || word == "is" || word == "where") {
            test.kind = word == "not" ? Kind::none_of : Kind::any_of;
            return read_choices(argument, test, word != "where");
        }
        weigh(class_weight);
        if (word == "root") {
            test.kind = Kind::root;
            return true;
        }
        if (word == "first-child" || word == "last-child") {
            argument = "1";
        } else if (word != "nth-child" && word != "nth-last-child") {
            return dialect_ == Dialect::sheet && (is_pseudo_element || find_keyword<int>(word, idle_states));
        }
        test.kind = contains(word, "last") ? Kind::nth_from_end : Kind::nth;
        return parse_nth(argument, test);
    }

    bool read_choices(std::string_view argument, Test& test, bool weighs) {
        if (depth_ == max_choice_depth) return false;
        auto selectors = SelectorParser(argument, dialect_, budget_, depth_ + 1).list();
        if (!selectors) return false;
        int heaviest = 0;
        for (Selector& selector : *selectors) {
            if (selector.compounds.size() != 1) return false;
            heaviest = std::max(heaviest, selector.specificity);
            test.choices.push_back(std::move(selector.compounds[0].tests));
        }
        if (weighs) weigh(heaviest);
        return true;
    }

    std::string name() { return unescaped(is_word_character); }
    std::string name_or_star() { return scanner_.take('*') ? "*" : name(); }

    template <class Belongs>
    std::string unescaped(Belongs belongs) {
        std::string text;
        while (true) {
            text += scanner_.take_while([&](char c) { return c != '\\' && belongs(c); });
            if (!scanner_.take('\\')) return text;
            const std::string_view digits = scanner_.rest().substr(0, 6);
            std::uint32_t code = 0;
            const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), code, 16).ptr;
            if (end == digits.data()) {
                text += digits.substr(0, 1);
                scanner_.skip();
            } else {
                append_utf8(text, code);
                scanner_.skip(end - digits.data());
                scanner_.take(' ');
            }
        }
    }

    void weigh(int weight) { specificity_ += std::min(weight, max_weight - specificity_); }

    Scanner scanner_;
    Dialect dialect_;
    Budget& budget_;
    int depth_;
    int specificity_ = 0;
};

}  // namespace

std::optional<std::vector<Selector>> parse_selectors(std::string_view text, Dialect dialect, Budget& budget) {
    return SelectorParser(text, dialect, budget, 0).list();
}

}  // namespace splinebake::formats::css
