#include "formats/settings/overrides.hpp"

#include <fmt/format.h>

#include <type_traits>

#include "formats/css/color.hpp"
#include "formats/json/document.hpp"
#include "formats/limits.hpp"
#include "formats/text/scanner.hpp"
#include "formats/text/spelling.hpp"

namespace splinebake::formats {
namespace {

using Codes = std::vector<std::string>;

constexpr std::array<std::string_view, 2> boolean_names{"false", "true"};
constexpr const auto& names_for(Role /*type*/) { return role_names; }
constexpr const auto& names_for(Join /*type*/) { return join_names; }
constexpr const auto& names_for(Cap /*type*/) { return cap_names; }
constexpr const auto& names_for(bool /*type*/) { return boolean_names; }

template <class Value>
constexpr bool is_number = std::is_same_v<Value, double> || std::is_same_v<Value, int>;

template <class Value>
bool parse_value(std::string_view text, [[maybe_unused]] Range range, std::optional<Value>& into) {
    if constexpr (is_number<Value>) {
        const std::optional<double> number = parse_typed_number(text);
        if (!number || *number < range.low || *number > range.high) return false;
        into = static_cast<Value>(*number);
        return *into == *number;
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
void overlay_value(Codes& weaker, const Codes& stronger) {
    if (stronger.empty()) return;
    weaker.insert(weaker.end(), stronger.begin(), stronger.end());
    std::sort(weaker.begin(), weaker.end());
    weaker.erase(std::unique(weaker.begin(), weaker.end()), weaker.end());
}

bool parse_value(std::string_view text, Range /*range*/, Codes& into) {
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

std::string value_text(const Codes& codes) {
    std::string text;
    for (const std::string& code : codes) text.append(text.empty() ? "" : " ").append(code);
    return text;
}

constexpr SettingKey::Type type_of(const Codes* /*member*/) { return SettingKey::Type::list; }
template <class Value>
constexpr SettingKey::Type type_of(const std::optional<Value>* /*member*/) {
    if (std::is_same_v<Value, bool>) return SettingKey::Type::boolean;
    return is_number<Value> ? SettingKey::Type::number : SettingKey::Type::word;
}

template <auto Member>
constexpr SettingKey row(std::string_view key, std::string_view attribute, std::string_view expects, Range range = {}) {
    using Value = std::remove_reference_t<decltype(std::declval<Overrides>().*Member)>;
    return {
        key,
        attribute,
        expects,
        range,
        type_of(static_cast<const Value*>(nullptr)),
        [](std::string_view text, Range limits, Overrides& into) { return parse_value(text, limits, into.*Member); },
        [](Overrides& weaker, const Overrides& stronger) { overlay_value(weaker.*Member, stronger.*Member); },
        [](const Overrides& from) { return value_text(from.*Member); }};
}

constexpr std::string_view any_length = "a number of metres from 0 to 100000";
constexpr Range lengths{0, max_coordinate};

constexpr std::array table{
    row<&Overrides::role>("role", "data-role", "wall, arena, island, decor, trigger, spawn, marker or ignore"),
    row<&Overrides::render_width>("renderWidth", "data-render-width", any_length, lengths),
    row<&Overrides::collider_width>("colliderWidth", "data-collider-width", any_length, lengths),
    row<&Overrides::depth>("depth", "data-depth", "a number of metres above 0, up to 100000",
                           {std::numeric_limits<double>::min(), max_coordinate}),
    row<&Overrides::render_depth>("renderDepth", "data-render-depth", any_length, lengths),
    row<&Overrides::resolution>("resolution", "data-resolution", "a whole number from 1 to 4096", {1, max_resolution}),
    row<&Overrides::tolerance>("tolerance", "data-tolerance", "a number of metres from 0.000001 to 100000",
                               {min_tolerance, max_coordinate}),
    row<&Overrides::collider_tolerance>("colliderTolerance", "data-collider-tolerance",
                                        "a number of metres from 0.000001 to 100000", {min_tolerance, max_coordinate}),
    row<&Overrides::uv_length>("uvLength", "data-uv-length", "a number of metres from 0.000001 to 100000",
                               {min_tolerance, max_coordinate}),
    row<&Overrides::texture>("texture", "data-texture", "the path of a PNG or JPEG, or none"),
    row<&Overrides::join>("join", "data-join", "miter, round or bevel"),
    row<&Overrides::cap>("cap", "data-cap", "butt, round or square"),
    row<&Overrides::miter_limit>("miterLimit", "data-miter-limit", "a number from 1 to 1000000", {1, 1e6}),
    row<&Overrides::color>("color", "data-color", "a CSS colour such as #3a7 or teal"),
    row<&Overrides::fill_solid>("fillSolid", "data-fill-solid", "true or false"),
    row<&Overrides::marker_type>("markerType", "data-marker-type", "a word such as coin"),
    row<&Overrides::allow>("allow", "data-allow", "a list of diagnostic codes such as pinch"),
};

constexpr auto key_names = [] {
    std::array<std::string_view, table.size()> names;
    std::transform(table.begin(), table.end(), names.begin(), [](const SettingKey& setting) { return setting.key; });
    return names;
}();

/// True if a number is refused for being too large or too fine, rather than for making no sense.
bool is_past_limit(std::string_view text, const SettingKey& setting) {
    const std::optional<double> number = parse_typed_number(text);
    return setting.type == SettingKey::Type::number && number &&
           (*number > setting.range.high || (*number > 0 && *number < setting.range.low && setting.range.low < 1));
}

/// Spaces, dashes, arrows and emoji part words in any script; other characters count as letters.
bool starts_with_letter(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) return is_letter(text[0]);
    return lead != 0xC2 && lead != 0xE2 && lead != 0xEF && !text.starts_with("\xE3\x80") &&
           !text.starts_with("\xF0\x9F");
}

}  // namespace

void Overrides::overlay(const Overrides& stronger) {
    for (const SettingKey& setting : table) setting.overlay(*this, stronger);
    if (stronger.resolution) {
        tolerance.reset();
    } else if (stronger.tolerance) {
        resolution.reset();
    }
    for (const auto& [name, value] : stronger.properties) properties[name] = value;
}

bool Overrides::allows(std::string_view code) const { return std::binary_search(allow.begin(), allow.end(), code); }

std::size_t Overrides::heap_bytes() const {
    std::size_t bytes =
        formats::heap_bytes(properties) + (marker_type ? marker_type->size() : 0) + (texture ? texture->size() : 0);
    for (const std::string& code : allow) bytes += 2 * sizeof(std::string) + code.size();
    return bytes;
}

std::size_t heap_bytes(const Properties& properties) {
    constexpr std::size_t node_bytes = 144;
    std::size_t bytes = 0;
    for (const auto& [name, value] : properties) bytes += node_bytes + name.size() + value.size();
    return bytes;
}

std::string SettingKey::try_set(std::string_view value, Overrides& into) const {
    if (parse(trimmed(value), range, into)) return {};
    const bool has_comma = type == Type::number && contains(value, ",") && !parse_typed_number(value);
    return fmt::format("is {}{}; it must be {}{}", excerpt(value),
                       is_past_limit(value, *this) ? ", past its limit" : "", expects,
                       has_comma ? ", written with a decimal point and no comma" : "");
}

void SettingKey::set(std::string_view value, Overrides& into, std::string_view name, Place place) const {
    const std::string fault = try_set(value, into);
    if (!fault.empty()) place.fail(fault_code(value), fmt::format("{} {}", name, fault));
}

std::string_view SettingKey::fault_code(std::string_view value) const {
    return is_past_limit(value, *this) ? "limit" : "setting";
}

std::span<const SettingKey> setting_keys() { return table; }

std::span<const std::string_view> setting_key_names() { return key_names; }

const SettingKey* find_setting(std::string_view key) {
    const auto index = find_keyword<std::size_t>(key, key_names);
    return index ? &table[*index] : nullptr;
}

Overrides parse_flags(const std::vector<FlagSetting>& flags) {
    Overrides result;
    for (const FlagSetting& flag : flags) {
        const SettingKey* setting = find_setting(flag.key);
        if (setting == nullptr) {
            Place{}.fail("setting",
                         excerpt(flag.key) + " is no setting" + suggestion(flag.key, key_names, "remove it"));
        }
        setting->set(flag.value, result, flag.flag, {});
    }
    return result;
}

std::optional<double> parse_typed_number(std::string_view text) {
    text = trimmed(text);
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos) return parse_number(text);
    // "1,250" is a thousand times more in some countries than in others.
    const bool may_be_thousands = text.size() - comma == 4 && parse_number(text.substr(0, comma)).value_or(0) != 0;
    if (may_be_thousands || comma + 1 == text.size()) return std::nullopt;
    std::string with_point(text);
    with_point[comma] = '.';
    return parse_number(with_point);
}

std::string property_json(std::string_view text) {
    // A longer run of digits is more likely an identifier, which a double would round.
    constexpr std::size_t max_digits = 15;
    const bool is_plain_number = !text.empty() && json::number_size(text) == text.size() &&
                                 text.find_first_of("eE") == std::string_view::npos &&
                                 text.substr(0, text.find('.')).size() <= max_digits;
    return is_plain_number || text == "true" || text == "false" ? std::string(text) : json_string(text);
}

std::optional<Role> role_in_name(std::string_view name) {
    std::optional<Role> role;
    for (std::size_t start = 0, at = 0; start < name.size(); start = at) {
        const auto step = [&] { at += std::max<std::size_t>(1, character_size(name.substr(at))); };
        while (at < name.size() && starts_with_letter(name.substr(at))) step();
        std::string_view word = name.substr(start, at - start);
        if (!word.empty() && to_lower(word.back()) == 's') word.remove_suffix(1);
        if (const auto named = find_keyword<Role>(word, role_names)) role = named;
        if (at < name.size()) step();
    }
    return role;
}

}  // namespace splinebake::formats
