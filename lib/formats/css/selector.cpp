#include "formats/css/selector.hpp"

#include "text/strings.hpp"

namespace splinebake::formats::css {
namespace {

using Kind = Test::Kind;

bool compares(char comparison, std::string_view actual, std::string_view wanted) {
    if (comparison == 0) return true;
    if (comparison == '=') return actual == wanted;
    if (wanted.empty()) return false;
    switch (comparison) {
        case '^': return actual.starts_with(wanted);
        case '$': return actual.ends_with(wanted);
        case '*': return contains(actual, wanted);
        case '|': return actual.starts_with(wanted) && (actual == wanted || actual[wanted.size()] == '-');
        default: break;
    }
    while (!actual.empty()) {
        if (take_word(actual) == wanted) return true;
    }
    return false;
}

bool value_passes(const Test& test, std::string_view actual, Budget& budget) {
    const std::size_t passes_over_text = test.comparison == '*' ? 1 + test.value.size() / 16 : 1;
    budget.spend_steps(actual.size() * passes_over_text + test.value.size());
    if (test.any_case) return compares(test.comparison, lowered(actual), lowered(test.value));
    return compares(test.comparison, actual, test.value);
}

bool has_name(const Attribute& attribute, std::string_view name) {
    if (!name.starts_with("*:")) return attribute.name == name;
    return attribute.name == name.substr(2) || attribute.name.ends_with(name.substr(1));
}

bool paint_passes(const Test& test, std::optional<Color> paint) {
    if (test.comparison == 0) return paint.has_value();
    // Designers pick by hue, whatever the opacity.
    if (paint && test.color) paint->alpha = test.color->alpha;
    return paint == test.color;
}

bool is_nth(const Test& test, int position) {
    const int distance = position - test.offset;
    return test.period == 0 ? distance == 0 : distance % test.period == 0 && distance / test.period >= 0;
}

bool passes(const Test& test, const Subject& subject, Budget& budget) {
    budget.spend_steps(4 + subject.attributes.size() * (1 + test.name.size() / 16));
    const auto any_choice = [&] {
        return std::any_of(test.choices.begin(), test.choices.end(),
                           [&](const std::vector<Test>& choice) { return css::passes(choice, subject, budget); });
    };
    switch (test.kind) {
        case Kind::tag: return subject.tag == test.name;
        case Kind::attribute:
            return std::any_of(subject.attributes.begin(), subject.attributes.end(), [&](const Attribute& attribute) {
                return has_name(attribute, test.name) && value_passes(test, attribute.value, budget);
            });
        case Kind::label:
            return std::any_of(subject.labels.begin(), subject.labels.end(), [&](std::string_view label) {
                return !label.empty() && value_passes(test, label, budget);
            });
        case Kind::role: return value_passes(test, name_of(subject.role), budget);
        case Kind::stroke: return paint_passes(test, subject.stroke);
        case Kind::fill: return paint_passes(test, subject.fill);
        case Kind::root: return subject.is_root;
        case Kind::nth: return is_nth(test, subject.siblings_before + 1);
        case Kind::nth_from_end: return is_nth(test, subject.siblings_after + 1);
        case Kind::any_of: return any_choice();
        case Kind::none_of: return !any_choice();
        case Kind::never: break;
    }
    return false;
}

}  // namespace

bool passes(const std::vector<Test>& tests, const Subject& subject, Budget& budget) {
    return std::all_of(tests.begin(), tests.end(), [&](const Test& test) { return passes(test, subject, budget); });
}

bool is_about_lines(const Test& test) {
    for (const std::vector<Test>& choice : test.choices) {
        if (std::any_of(choice.begin(), choice.end(), is_about_lines)) return true;
    }
    return test.kind == Kind::role || test.kind == Kind::stroke || test.kind == Kind::fill;
}

}  // namespace splinebake::formats::css
