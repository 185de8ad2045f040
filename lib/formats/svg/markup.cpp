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
constexpr std::array root_attributes{scale_attribute, origin_attribute, plane_attribute, rules_attribute};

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

void read_json(const Attribute& attribute, Place place, Budget& budget, const std::function<void(json::Value)>& read) {
    try {
        const json::Document document(attribute.value, place.file, budget);
        read(document.root());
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
    const bool is_plane = attribute.name == plane_attribute && find_keyword<Plane>(attribute.value, plane_names);
    const std::string_view meant = is_plane ? plane_attribute : meant_attribute(name);
    if (meant.empty() && meant_drawing_key(name).empty()) return;
    reading.warnings.add("unknown-key", attribute.name, place, [&] { return describe_slip(attribute.name, meant); });
}

void read_setting(const SettingKey& setting, const Attribute& attribute, Place place, Import& reading,
                  Overrides& into) {
    if (setting.type == SettingKey::Type::section) reading.budget.spend_steps(100 * attribute.value.size());
    setting.set(attribute.value, into, attribute.name, place, [&] {
        return fmt::format(R"(write {}='{{"{}": {}}}')", properties_attribute,
                           attribute.name.substr(data_prefix.size()), excerpt(attribute.value));
    });
    if (setting.key == "allow") warn_of_unknown_codes(into, attribute.name, place, reading.warnings);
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

std::optional<Role> role_from(const Labels& labels, std::optional<Plane> plane, bool is_group) {
    for (const std::string_view label : labels) {
        if (const auto role = role_in_name(label, plane, is_group)) return role;
    }
    return std::nullopt;
}

void read_root(const Element& root, Import& reading) {
    const Attribute* stated = root.find(plane_attribute);
    const std::optional<Plane> plane = find_keyword<Plane>(root.value(plane_attribute), plane_names);
    if (stated != nullptr && !plane)
        root.place(*stated).fail("setting",
                                 fmt::format("{} is {}; it must be xy or xz", plane_attribute, excerpt(stated->value)));
    std::vector<std::string> applied;
    if (const Attribute* rules = root.find(rules_attribute))
        read_json(*rules, root.place(*rules), reading.budget, [&](json::Value list) {
            list.for_each_item([&](json::Value rule) { applied.push_back(rule.string()); });
        });
    reading.begin(plane, std::move(applied));
}

std::optional<Overrides> read_settings(const Element& element, Import& reading) {
    std::optional<Overrides> settings;
    for (const Attribute& attribute : element.attributes) {
        if (!starts_any_case(attribute.name, data_prefix) || attribute.name == "data-name") continue;
        if (element.parent == nullptr && std::ranges::count(root_attributes, attribute.name) > 0) continue;
        if (!settings) settings.emplace();
        const Place place = element.place(attribute);
        reading.budget.spend_steps(4 * attribute.value.size());
        if (const SettingKey* setting = find_attribute(attribute.name)) {
            read_setting(*setting, attribute, place, reading, *settings);
        } else if (attribute.name == properties_attribute) {
            read_json(attribute, place, reading.budget,
                      [&](json::Value object) { object.read_properties(settings->properties, reading.budget); });
        } else {
            read_property(attribute, place, reading, settings->properties);
        }
    }
    if (settings) settings->locate(element.place());
    return settings;
}

bool is_plain_property(std::string_view name) {
    const bool is_xml_name =
        std::all_of(name.begin(), name.end(), [](char c) { return is_ascii(c) && is_word_character(c); });
    return is_xml_name && !name.empty() && name != "name" && name != "properties" && name != "plane" &&
           meant_attribute(name).empty() && meant_drawing_key(name).empty();
}

}  // namespace splinebake::formats::svg
