#pragma once

#include "formats/css/color.hpp"
#include "formats/settings/overrides.hpp"
#include "text/strings.hpp"

namespace splinebake::formats::rows {

// How each type of value is read, overlaid and written, so that a row of the table need only name its member.

using Codes = std::vector<std::string>;

constexpr std::array<std::string_view, 2> boolean_names{"false", "true"};
constexpr const auto& names_for(Role /*type*/) { return role_names; }
constexpr const auto& names_for(Join /*type*/) { return join_names; }
constexpr const auto& names_for(Cap /*type*/) { return cap_names; }
constexpr const auto& names_for(ColliderShape /*type*/) { return collider_shape_names; }
constexpr const auto& names_for(SideFrom /*type*/) { return side_from_names; }
constexpr const auto& names_for(BodyType /*type*/) { return body_type_names; }
constexpr const auto& names_for(bool /*type*/) { return boolean_names; }

template <class Value>
constexpr bool is_number = std::is_same_v<Value, double> || std::is_same_v<Value, int>;

template <class Value>
constexpr bool is_numbers =
    std::is_same_v<Value, NodeValues> || std::is_same_v<Value, Stretch> || std::is_same_v<Value, Vec3>;

inline void store_numbers(std::vector<double> numbers, std::optional<NodeValues>& into) {
    if (!numbers.empty()) into = {std::move(numbers)};
}
inline void store_numbers(const std::vector<double>& numbers, std::optional<Stretch>& into) {
    if (numbers.size() == 2 && numbers[0] >= 0 && numbers[1] >= 0 && numbers[0] != numbers[1])
        into = {numbers[0], numbers[1]};
}
inline void store_numbers(const std::vector<double>& numbers, std::optional<Vec3>& into) {
    if (numbers.size() == 2 || numbers.size() == 3)
        into = {numbers[0], numbers[1], numbers.size() == 3 ? numbers[2] : 0};
}
inline std::vector<double> numbers_of(const NodeValues& nodes) { return nodes.values; }
inline std::vector<double> numbers_of(Stretch stretch) { return {stretch.from, stretch.to}; }
inline std::vector<double> numbers_of(Vec3 point) {
    return point.z == 0 ? std::vector{point.x, point.y} : std::vector{point.x, point.y, point.z};
}

template <class Value>
bool parse_value(std::string_view text, [[maybe_unused]] Range range, std::optional<Value>& into) {
    if constexpr (is_number<Value>) {
        const std::optional<double> number = parse_typed_number(text);
        if (!number || *number < range.low || *number > range.high) return false;
        into = static_cast<Value>(*number);
        return *into == *number;
    } else if constexpr (is_numbers<Value>) {
        into.reset();
        store_numbers(parse_numbers(text, range.high).value_or(std::vector<double>{}), into);
    } else if constexpr (std::is_same_v<Value, Section>) {
        return parse_section(text, into).empty();
    } else if constexpr (std::is_same_v<Value, Color>) {
        into = css::parse_color(text);
    } else if constexpr (std::is_same_v<Value, std::string>) {
        if (!text.empty()) into = text;
    } else {
        into = find_keyword<Value>(text, names_for(Value{}));
    }
    return into.has_value();
}

template <class Value>
std::string value_text(const std::optional<Value>& value) {
    if (!value) return {};
    if constexpr (is_number<Value>) {
        return number_text(*value);
    } else if constexpr (is_numbers<Value>) {
        return numbers_text(numbers_of(*value));
    } else if constexpr (std::is_same_v<Value, Section>) {
        return section_text(*value);
    } else if constexpr (std::is_same_v<Value, Color>) {
        return css::color_text(*value);
    } else if constexpr (std::is_same_v<Value, std::string>) {
        return *value;
    } else {
        return std::string(names_for(*value)[static_cast<std::size_t>(*value)]);
    }
}

template <class Value>
void overlay_value(std::optional<Value>& weaker, const std::optional<Value>& stronger) {
    if (stronger) weaker = stronger;
}

/// Codes add up from all sources.
inline void overlay_value(Codes& weaker, const Codes& stronger) {
    if (stronger.empty()) return;
    weaker.insert(weaker.end(), stronger.begin(), stronger.end());
    std::sort(weaker.begin(), weaker.end());
    weaker.erase(std::unique(weaker.begin(), weaker.end()), weaker.end());
}

inline bool parse_value(std::string_view text, Range /*range*/, Codes& into) {
    constexpr std::size_t max_codes = 64;
    Codes codes;
    for (auto code = take_word(text, ","); !code.empty(); code = take_word(text, ",")) {
        if (codes.size() == max_codes || !std::all_of(code.begin(), code.end(), is_word_character)) return false;
        codes.push_back(lowered(code));
    }
    into.clear();
    overlay_value(into, codes);
    return true;
}

inline std::string value_text(const Codes& codes) {
    std::string text;
    for (const std::string& code : codes) text.append(text.empty() ? "" : " ").append(code);
    return text;
}

constexpr SettingKey::Type type_of(const Codes* /*member*/) { return SettingKey::Type::list; }
template <class Value>
constexpr SettingKey::Type type_of(const std::optional<Value>* /*member*/) {
    if (std::is_same_v<Value, bool>) return SettingKey::Type::boolean;
    if (std::is_same_v<Value, Section>) return SettingKey::Type::section;
    if (is_numbers<Value>) return SettingKey::Type::numbers;
    return is_number<Value> ? SettingKey::Type::number : SettingKey::Type::word;
}

template <class Value>
constexpr std::span<const std::string_view> choices_of(const Value* /*member*/) {
    if constexpr (requires { requires std::is_enum_v<typename Value::value_type>; }) {
        return names_for(typename Value::value_type{});
    } else {
        return {};
    }
}

/// The values that a setting takes.
struct Takes {
    std::string_view expects;  ///< Completes "it must be ...".
    Range range;
};

/// What the help, the manual, the schema and the editor say of a setting.
struct About {
    std::string_view meaning, fallback, section, flag;
};

template <auto Member>
constexpr SettingKey row(std::string_view key, std::string_view attribute, Takes takes, About about) {
    constexpr const std::remove_reference_t<decltype(std::declval<Overrides>().*Member)>* type = nullptr;
    return {
        key,
        attribute,
        takes.expects,
        takes.range,
        type_of(type),
        [](std::string_view text, Range limits, Overrides& into) { return parse_value(text, limits, into.*Member); },
        [](Overrides& weaker, const Overrides& stronger) { overlay_value(weaker.*Member, stronger.*Member); },
        [](const Overrides& from) { return value_text(from.*Member); },
        [](Overrides& settings) { settings.*Member = {}; },
        choices_of(type),
        about.meaning,
        about.fallback,
        about.section,
        about.flag};
}

}  // namespace splinebake::formats::rows
