#include "formats/json/fields.hpp"

#include <fmt/format.h>

#include "formats/css/color.hpp"
#include "formats/settings/slips.hpp"
#include "formats/text/spelling.hpp"

namespace splinebake::formats::json {
namespace {

constexpr std::string_view vector_forms = R"([x, y], [x, y, z] or {"x": , "y": })";

/// A setting's value as it would be typed.
std::string setting_text(const SettingKey& setting, Value value, Import& reading) {
    if (value.type() == Type::string) return value.string();
    if (value.type() == Type::object && setting.key == "color") return css::color_text(read_color(value, reading));
    if (value.type() == Type::array && setting.type == SettingKey::Type::list) {
        std::string words;
        value.for_each_item([&](Value item) { words += item.string() + ' '; });
        return words;
    }
    if (value.type() == Type::object && setting.key == "pivotPoint") {
        const Vec3 point = read_vector(value, reading);
        return numbers_text({point.plane.x, point.plane.y, point.z});
    }
    const bool is_list = setting.type == SettingKey::Type::numbers || setting.type == SettingKey::Type::section;
    if (value.type() == Type::array && is_list) return value.compact();
    const bool fits = (value.type() == Type::number && setting.type == SettingKey::Type::number) ||
                      (value.type() == Type::boolean && setting.type == SettingKey::Type::boolean);
    if (!fits) value.fail_type(setting.expects);
    return std::string(value.token());
}

Message describe_unknown(std::string_view key, Value value, std::span<const std::string_view> known,
                         bool takes_settings) {
    std::vector<std::string_view> keys(known.begin(), known.end());
    // Other tools name handles by their side, which the spelling of ours does not tell.
    if (const std::string word = lowered(key); std::ranges::count(known, "tangent1") > 0) {
        const auto has = [&](std::initializer_list<std::string_view> parts) {
            return std::ranges::any_of(
                parts, [&](std::string_view part) { return word.starts_with(part) || word.ends_with(part); });
        };
        const bool leaves = has({"out", "right", "next", "after", "leaving", "end"});
        if (has({"tangent", "handle", "control"}) && (leaves || has({"in", "left", "prev", "before", "arriving"})))
            return {fmt::format("{} is unknown and is ignored", excerpt(value.path())),
                    did_you_mean(leaves ? "tangent2" : "tangent1")};
    }
    if (takes_settings) {
        keys.insert(keys.end(), setting_key_names().begin(), setting_key_names().end());
        keys.emplace_back("properties");
    }
    return Message{fmt::format("{} is unknown and is ignored", excerpt(value.path())),
                   suggestion(key, keys, takes_settings ? "move it into \"properties\"" : "remove it")};
}

}  // namespace

Vec3 read_vector(Value value, Import& reading) {
    if (value.type() == Type::object) {
        constexpr std::array<std::string_view, 3> keys{"x", "y", "z"};
        const auto [x, y, z] = read_fields(value, keys, reading);
        return {{required(x, value, "x").number(), required(y, value, "y").number()}, z ? z->number() : 0};
    }
    if (value.type() != Type::array) value.fail_type(vector_forms);
    std::array<double, 3> numbers{};
    std::size_t count = 0;
    value.for_each_item([&](Value item) { numbers[std::min<std::size_t>(count++, 2)] = item.number(); });
    if (count < 2 || count > 3) value.fail("type", fmt::format("is a list of {}; it must be {}", count, vector_forms));
    return {{numbers[0], numbers[1]}, numbers[2]};
}

Color read_color(Value value, Import& reading) {
    if (value.type() == Type::object) {
        constexpr std::array<std::string_view, 4> keys{"r", "g", "b", "a"};
        const Fields<4> fields = read_fields(value, keys, reading);
        const auto channel = [&](std::size_t index) {
            const Value share = required(fields[index], value, keys[index]);
            if (share.number() < 0 || share.number() > 1) share.fail_type("a number from 0 to 1");
            return css::to_channel(share.number());
        };
        return {channel(0), channel(1), channel(2), fields[3] ? channel(3) : Color{}.alpha};
    }
    const auto color = value.type() == Type::string ? css::parse_color(value.string()) : std::nullopt;
    if (!color) value.fail_type("a CSS colour such as \"#3a7\"");
    return *color;
}

double read_size(Value value) {
    const double size = value.number();
    if (size < 0) value.fail("setting", fmt::format("is {}; it must be 0 or more", number_text(size)));
    return size;
}

std::string read_name(Value value) {
    return value.type() == Type::number ? std::string(value.token()) : value.string();
}

bool read_setting(std::string_view key, Value value, Import& reading, Overrides& into) {
    if (equals_any_case(key, "properties")) {
        value.read_properties(into.properties, reading.budget);
        return true;
    }
    const SettingKey* setting = find_setting(key);
    if (setting == nullptr) return false;
    const std::string text = setting_text(*setting, value, reading);
    if (setting->type == SettingKey::Type::section) reading.budget.spend_steps(100 * text.size());
    const Message fault = setting->try_set(text, into);
    if (!fault.empty()) value.fail(setting->fault_code(text), fault);
    if (setting->key == "allow") warn_of_unknown_codes(into, "\"allow\"", value.place(), reading.warnings);
    return true;
}

void warn_unknown(std::string_view key, Value value, std::span<const std::string_view> known, bool takes_settings,
                  Import& reading) {
    // Such keys are how JSON is annotated, and Unity's serialisers add their own.
    constexpr std::array<std::string_view, 5> notes{"comment", "description", "normalized", "magnitude",
                                                    "sqrMagnitude"};
    if (key.starts_with('$') || key.starts_with('_') || key.starts_with("//") || find_keyword<int>(key, notes)) return;
    reading.budget.spend_steps(100);
    const auto describe = [&] { return describe_unknown(key, value, known, takes_settings); };
    reading.warnings.add("unknown-key", key, value.place(), describe);
}

void warn_repeated(std::string_view key, Value lost, Import& reading) {
    reading.budget.spend_steps(100);
    reading.warnings.add("duplicate-key", key, lost.place(), [&] {
        return Message{fmt::format("{} is given again later, and only that counts", excerpt(lost.path())),
                       "merge the two, or remove one"};
    });
}

Value required(const std::optional<Value>& member, Value object, std::string_view key) {
    if (member) return *member;
    const std::array wanted{key};
    std::string advice = "add it";
    object.for_each_member([&](std::string_view typed, Value /*value*/) {
        if (typed.size() > 2 && typed != key && !find_slip(typed, wanted).empty())
            advice = "correct the key " + excerpt(typed);
    });
    object.fail("type", {fmt::format("has no \"{}\"", key), advice});
}

}  // namespace splinebake::formats::json
