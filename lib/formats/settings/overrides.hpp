#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <functional>

#include "formats/options.hpp"
#include "formats/settings/lists.hpp"
#include "formats/text/budget.hpp"
#include "formats/text/place.hpp"
#include "text/json_writer.hpp"

namespace splinebake::formats {

inline constexpr std::array<std::string_view, 3> join_names{"miter", "round", "bevel"};
inline constexpr std::array<std::string_view, 3> cap_names{"butt", "round", "square"};
inline constexpr std::array<std::string_view, 2> fill_rule_names{"nonzero", "evenodd"};
inline constexpr std::array<std::string_view, 2> collider_shape_names{"prism", "sweep"};
inline constexpr std::array<std::string_view, 3> side_from_names{"centre", "left", "right"};

/// What one source, such as a rule, a line or a group, has to say about lines.
struct Overrides : Settings {
    std::optional<Role> role;
    std::optional<Join> join;
    std::optional<Cap> cap;
    std::optional<double> miter_limit;
    std::optional<Color> color;
    std::optional<bool> fill_solid;
    std::optional<std::string> marker_type;
    std::optional<NodeValues> point_heights, point_tilts;

    /// Takes over whatever `stronger` sets. If that sets both resolution and tolerance, resolution wins.
    void overlay(const Overrides& stronger);
    /// Says which element or object all its settings are written on.
    void locate(Place holder);

    bool allows(std::string_view code) const;
    bool is_marker() const { return role == Role::spawn || role == Role::marker; }
    /// Roughly what a copy allocates.
    std::size_t heap_bytes() const;
};

/// The numbers that a setting takes.
struct Range {
    double low = 0;
    double high = 0;
};

/// A row of the table of settings.
struct SettingKey {
    enum class Type { number, boolean, word, list, numbers, section };

    std::string_view key;        ///< In JSON and in rules.
    std::string_view attribute;  ///< In SVG.
    std::string_view expects;    ///< Completes "it must be ...".
    Range range;
    Type type;
    bool (*parse)(std::string_view text, Range range, Overrides& into);
    void (*overlay)(Overrides& weaker, const Overrides& stronger);
    /// The value as `parse` takes it; empty if it is unset.
    std::string (*text)(const Overrides& from);
    void (*clear)(Overrides& settings);

    std::span<const std::string_view> choices;  ///< The words that it takes, if they are few.
    std::string_view meaning;
    std::string_view fallback;  ///< What holds where it is unset, in words.
    std::string_view section;   ///< Where the editor shows it.
    std::string_view flag;      ///< What the value of its flag is called in the help; empty if it has no flag.

    std::size_t row() const;

    /// The flag's name, without dashes.
    std::string_view flag_name() const { return attribute.substr(attribute.find('-') + 1); }
    /// Writes a value that `text` gave, as a JSON level has it.
    void write_json(std::string_view value, JsonWriter& json) const;

    /// What is wrong with `value`, to follow the setting's name in a message; empty once it is stored.
    /// `as_property` says how to keep it for the game instead.
    Message try_set(std::string_view value, Overrides& into,
                    const std::function<std::string()>& as_property = {}) const;
    /// The diagnostic code for a refused value.
    std::string_view fault_code(std::string_view value) const;
    /// Throws InputError at `place`, calling the setting `name`.
    void set(std::string_view value, Overrides& into, std::string_view name, Place place,
             const std::function<std::string()>& as_property = {}) const;
};

/// Null if it is not in force.
const Mention* find_mention(const Settings& settings, std::string_view key);

/// What the settings in force say, inherited or not.
Motion motion_of(const Settings& settings);

std::span<const SettingKey> setting_keys();
std::span<const std::string_view> setting_key_names();
/// The table as a JSON array, for the editor, and for the script that writes the schema and the manual.
std::string settings_json();
/// The setting with this key, in any case, or null.
const SettingKey* find_setting(std::string_view key);

Overrides parse_flags(const std::vector<FlagSetting>& flags);

/// A number as a designer types it, with a decimal point or an unambiguous decimal comma.
std::optional<double> parse_typed_number(std::string_view text);
/// Text as a property's JSON: a number or boolean if it plainly is one, otherwise a string.
std::string property_json(std::string_view text);
/// The role that the last role word in a name gives, as in "350_Walls". Only a flat level has floors by name, and a
/// group's name must then be that word alone, since "Floor 1" is a storey.
std::optional<Role> role_in_name(std::string_view name, std::optional<Plane> plane, bool is_group);

}  // namespace splinebake::formats
