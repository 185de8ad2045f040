#pragma once

#include <span>

#include "formats/import/import.hpp"
#include "formats/json_parser/document.hpp"
#include "text/strings.hpp"

// Reads the parts that the objects of a JSON level are made of. Keys count in any case, and null means unset.
namespace splinebake::formats::json {

struct Vec3 {
    Vec2 plane;
    double z = 0;
};

/// Reads [x, y], [x, y, z] or {"x": , "y": , "z": }.
Vec3 read_vector(Value value, Import& reading);
/// Reads a CSS colour, or Unity's {"r": , "g": , "b": , "a": }.
Color read_color(Value value, Import& reading);
/// Reads a number that is 0 or more.
double read_size(Value value);
/// Reads a string, or a number as its digits.
std::string read_name(Value value);

/// Stores a member that is a setting or "properties"; false if it is neither.
bool read_setting(std::string_view key, Value value, Import& reading, Overrides& into);
/// Warns of a key that is none of `known`, nor a setting if the object takes those.
void warn_unknown(std::string_view key, Value value, std::span<const std::string_view> known, bool takes_settings,
                  Import& reading);

/// Warns that a value is lost to a later one with its key.
void warn_repeated(std::string_view key, Value lost, Import& reading);

/// The members of an object that has the given keys.
template <std::size_t Count>
using Fields = std::array<std::optional<Value>, Count>;

/// Sorts the members of an object by key. Settings go to `settings`, unless that is null.
template <std::size_t Count>
Fields<Count> read_fields(Value object, const std::array<std::string_view, Count>& keys, Import& reading,
                          Overrides* settings = nullptr) {
    Fields<Count> fields;
    object.for_each_member([&](std::string_view key, Value value) {
        if (value.type() == Type::null) return;
        if (const auto index = find_keyword<std::size_t>(key, keys)) {
            if (fields[*index]) warn_repeated(key, *fields[*index], reading);
            fields[*index] = value;
        } else if (settings == nullptr || !read_setting(key, value, reading, *settings)) {
            warn_unknown(key, value, keys, settings != nullptr, reading);
        }
    });
    if (settings != nullptr && !settings->mentions.empty()) settings->locate(object.place());
    return fields;
}

/// A member that `object` must have.
Value required(const std::optional<Value>& member, Value object, std::string_view key);

}  // namespace splinebake::formats::json
