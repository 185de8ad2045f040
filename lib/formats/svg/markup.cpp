#include "formats/svg/markup.hpp"

#include <fmt/format.h>

#include "formats/json_parser/document.hpp"
#include "formats/settings/slips.hpp"
#include "formats/svg/reader.hpp"
#include "formats/text/spelling.hpp"
#include "text/strings.hpp"

namespace splinebake::formats::svg {
namespace {

constexpr std::string_view data_prefix = "data-";

const SettingKey* find_attribute(std::string_view name) {
    for (const SettingKey& setting : setting_keys()) {
        if (equals_any_case(setting.attribute, name)) return &setting;
    }
    return nullptr;
}

/// The attribute that the name of a property is probably a slip for, or nothing.
std::string_view meant_attribute(std::string_view property) {
    const std::string_view key = find_slip(property, setting_key_names());
    if (!key.empty()) return find_setting(key)->attribute;
    constexpr std::array scale{scale_attribute.substr(data_prefix.size())};
    return find_slip(property, scale).empty() ? std::string_view() : scale_attribute;
}

void read_json_properties(const Attribute& attribute, Place place, Budget& budget, Properties& into) {
    try {
        const json::Document document(attribute.value, place.file, budget);
        document.root().read_properties(into, budget);
    } catch (const InputError& error) {
        place.fail(error.diagnostic().code, fmt::format("in {}, ", attribute.name) + error.message());
    }
}

Message describe_slip(std::string_view typed, std::string_view meant) {
    if (meant == typed) return Message{fmt::format("{} counts only on the root element", meant), "move it there"};
    return Message{
        fmt::format("{} is no setting and becomes a property", excerpt(typed)),
        meant.empty() ? "use SVG's own attribute, or put a game's value in data-properties" : did_you_mean(meant)};
}

void read_property(const Attribute& attribute, Place place, Import& reading, Properties& into) {
    const std::string_view name = attribute.name.substr(data_prefix.size());
    reading.budget.spend_steps(300);
    into[std::string(name)] = property_json(attribute.value);
    const std::string_view meant = meant_attribute(name);
    if (meant.empty() && meant_drawing_key(name).empty()) return;
    const auto describe = [&] { return describe_slip(attribute.name, meant); };
    if (const SettingKey* setting = find_attribute(meant); setting != nullptr && setting->is_also_property())
        return reading.warnings.note_unused(attribute.name, place, describe);
    reading.warnings.add("unknown-key", attribute.name, place, describe);
}

void read_setting_or_property(const SettingKey& setting, const Attribute& attribute, Place place, Import& reading,
                              Overrides& into) {
    into.properties[std::string(attribute.name.substr(data_prefix.size()))] = property_json(attribute.value);
    if (setting.type == SettingKey::Type::section) reading.budget.spend_steps(100 * attribute.value.size());
    const std::string fault = setting.try_set(attribute.value, into);
    if (fault.empty()) return;
    reading.warnings.note_unused(attribute.name, place, [&] {
        return fmt::format("{} stays a mere property, since it {}", attribute.name, fault);
    });
}

}  // namespace

Labels labels_of(const Element& element) {
    std::string_view name = element.value("data-name");
    if (name.empty() && element.typed_name != nullptr) name = *element.typed_name;
    return {element.value("inkscape:label"), name, element.value("id")};
}

std::string name_from(const Labels& labels) {
    for (const std::string_view label : labels) {
        if (!label.empty()) return std::string(label);
    }
    return {};
}

std::optional<Role> role_from(const Labels& labels) {
    for (const std::string_view label : labels) {
        if (const auto role = role_in_name(label)) return role;
    }
    return std::nullopt;
}

std::optional<Overrides> read_settings(const Element& element, Import& reading) {
    std::optional<Overrides> settings;
    for (const Attribute& attribute : element.attributes) {
        if (!starts_any_case(attribute.name, data_prefix) || attribute.name == "data-name") continue;
        if (element.parent == nullptr && (attribute.name == scale_attribute || attribute.name == origin_attribute))
            continue;
        if (!settings) settings.emplace();
        const Place place = element.place(attribute);
        reading.budget.spend_steps(4 * attribute.value.size());
        const SettingKey* setting = find_attribute(attribute.name);
        if (setting != nullptr && setting->is_also_property()) {
            read_setting_or_property(*setting, attribute, place, reading, *settings);
        } else if (setting != nullptr) {
            setting->set(attribute.value, *settings, attribute.name, place);
            if (setting->key == "allow") warn_of_unknown_codes(*settings, attribute.name, place, reading.warnings);
        } else if (attribute.name == properties_attribute) {
            read_json_properties(attribute, place, reading.budget, settings->properties);
        } else {
            read_property(attribute, place, reading, settings->properties);
        }
    }
    return settings;
}

bool is_plain_property(std::string_view name) {
    const bool is_xml_name =
        std::all_of(name.begin(), name.end(), [](char c) { return is_ascii(c) && is_word_character(c); });
    return is_xml_name && !name.empty() && name != "name" && name != "properties" && meant_attribute(name).empty() &&
           meant_drawing_key(name).empty();
}

}  // namespace splinebake::formats::svg
