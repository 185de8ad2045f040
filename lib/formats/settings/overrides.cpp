#include "formats/settings/overrides.hpp"

#include <fmt/format.h>

#include <type_traits>

#include "formats/css/color.hpp"
#include "formats/json_parser/document.hpp"
#include "formats/limits.hpp"
#include "formats/text/scanner.hpp"
#include "formats/text/spelling.hpp"
#include "text/json_writer.hpp"

namespace splinebake::formats {
namespace {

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
    for (const SettingKey& setting : setting_keys()) setting.overlay(*this, stronger);
    if (stronger.resolution) {
        tolerance.reset();
    } else if (stronger.tolerance) {
        resolution.reset();
    }
    const auto is_overruled = [&](const Mention& own) {
        const std::string_view key = setting_key_names()[own.setting];
        return ((stronger.resolution || stronger.tolerance) && (key == "resolution" || key == "tolerance")) ||
               std::ranges::count(stronger.mentions, own.setting, &Mention::setting) > 0;
    };
    if (!stronger.mentions.empty()) std::erase_if(mentions, is_overruled);
    mentions.insert(mentions.end(), stronger.mentions.begin(), stronger.mentions.end());
    for (const auto& [name, value] : stronger.properties) properties[name] = value;
}

void Overrides::locate(Place holder) {
    for (Mention& mention : mentions) mention = {mention.setting, holder.file, holder.line, holder.column};
}

bool Overrides::allows(std::string_view code) const { return std::binary_search(allow.begin(), allow.end(), code); }

std::size_t Overrides::heap_bytes() const {
    std::size_t bytes =
        formats::heap_bytes(properties) + (marker_type ? marker_type->size() : 0) + (texture ? texture->size() : 0);
    for (const auto* name : {&along_line, &scatter_item, &follow_route, &hinge_to, &terrain_skin, &fill_texture})
        bytes += *name ? (*name)->size() : 0;
    for (const auto* section : {&cross_section, &collider_section})
        bytes += *section ? (*section)->points.size() * sizeof(Vec2) : 0;
    for (const auto* nodes : {&point_heights, &point_tilts})
        bytes += *nodes ? (*nodes)->values.size() * sizeof(double) : 0;
    for (const std::string& code : allow) bytes += 2 * sizeof(std::string) + code.size();
    return bytes;
}

Message SettingKey::try_set(std::string_view value, Overrides& into,
                            const std::function<std::string()>& as_property) const {
    if (parse(trimmed(value), range, into)) {
        std::erase_if(into.mentions, [&](const Mention& earlier) { return earlier.setting == row(); });
        into.mentions.push_back({row()});
        return {};
    }
    const bool has_comma = type == Type::number && contains(value, ",") && !parse_typed_number(value);
    std::optional<Section> unused;
    Message fault = type == Type::section
                        ? fmt::format("{}; it must be {}", parse_section(trimmed(value), unused), expects)
                        : fmt::format("is {}{}; it must be {}{}", excerpt(value),
                                      is_past_limit(value, *this) ? ", past its limit" : "", expects,
                                      has_comma ? ", written with a decimal point and no comma" : "");
    if (as_property && fault_code(value) != "limit")
        fault.remedies.emplace_back("to keep it as a property for the game, " + as_property());
    return fault;
}

void SettingKey::set(std::string_view value, Overrides& into, std::string_view name, Place place,
                     const std::function<std::string()>& as_property) const {
    const Message fault = try_set(value, into, as_property);
    if (!fault.empty()) place.fail(fault_code(value), fmt::format("{} ", name) + fault);
}

std::string_view SettingKey::fault_code(std::string_view value) const {
    if (std::optional<Section> unused;
        type == Type::section && contains(parse_section(trimmed(value), unused), "limit"))
        return "limit";
    return is_past_limit(value, *this) ? "limit" : "setting";
}

void SettingKey::write_json(std::string_view value, JsonWriter& json) const {
    if (type == Type::word || (type == Type::section && value == "round")) return json.value(value);
    if (type == Type::number || type == Type::boolean) return json.raw(value);
    json.array([&] {
        while (!value.empty()) {
            const std::string_view word = take_word(value);
            if (type == Type::list) json.value(word);
            if (type == Type::numbers) json.raw(word);
            if (type == Type::section) json.value(parse_numbers(word, HUGE_VAL).value_or(std::vector<double>{}));
        }
    });
}

const Mention* find_mention(const Settings& settings, std::string_view key) {
    const auto found = std::ranges::find(settings.mentions, find_setting(key)->row(), &Mention::setting);
    return found == settings.mentions.end() ? nullptr : &*found;
}

Motion motion_of(const Settings& settings) {
    const Mention* hinge = settings.hinge_to ? find_mention(settings, "hingeTo") : nullptr;
    return {.type = settings.body_type.value_or(BodyType::fixed),
            .pivot = settings.pivot_point.value_or(Vec3{}),
            .is_pivot_given = settings.pivot_point.has_value(),
            .route = settings.follow_route.value_or(""),
            .seconds = settings.follow_seconds,
            .pause = settings.follow_pause,
            .hinge = settings.hinge_to.value_or(""),
            .hinge_mention = hinge != nullptr ? *hinge : Mention{}};
}

std::string settings_json() {
    constexpr std::array<std::string_view, 6> type_names{"number", "boolean", "word", "list", "numbers", "section"};
    JsonWriter json;
    json.array_of(setting_keys(), [&](const SettingKey& setting) {
        json.object([&] {
            json.member("key", setting.key);
            json.member("attribute", setting.attribute);
            if (!setting.flag.empty()) json.member("flag", setting.flag_name());
            json.member("type", type_names[static_cast<std::size_t>(setting.type)]);
            if (setting.type == SettingKey::Type::number || setting.type == SettingKey::Type::numbers)
                json.member("range", std::array{setting.range.low, setting.range.high});
            if (!setting.choices.empty()) json.member("choices", setting.choices);
            json.member("expects", setting.expects);
            json.member("meaning", setting.meaning);
            json.member("fallback", setting.fallback);
            json.member("section", setting.section);
        });
    });
    return json.take();
}

Overrides parse_flags(const std::vector<FlagSetting>& flags) {
    Overrides result;
    for (const FlagSetting& flag : flags) {
        const SettingKey* setting = find_setting(flag.key);
        if (setting == nullptr) {
            Place{}.fail("setting", {excerpt(flag.key) + " is no setting",
                                     suggestion(flag.key, setting_key_names(), "remove it")});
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

std::optional<Role> role_in_name(std::string_view name, std::optional<Plane> plane, bool is_group) {
    std::optional<Role> role;
    std::string_view previous;
    for (std::size_t start = 0, at = 0; start < name.size(); start = at) {
        const auto step = [&] { at += std::max<std::size_t>(1, character_size(name.substr(at))); };
        while (at < name.size() && starts_with_letter(name.substr(at))) step();
        std::string_view word = name.substr(start, at - start);
        const bool may_be_floor = plane == Plane::xz && (!is_group || word == name);
        if (!word.empty() && to_lower(word.back()) == 's') word.remove_suffix(1);
        const std::string_view before = std::exchange(previous, word);
        if (equals_any_case(before, "cut") && equals_any_case(word, "out")) word = "cutout";
        if (equals_any_case(before, "pick") && equals_any_case(word, "up")) word = "pickup";
        if (const auto named = find_keyword<Role>(word, role_names); named && (named != Role::floor || may_be_floor))
            role = named;
        if (at < name.size()) step();
    }
    return role;
}

}  // namespace splinebake::formats
