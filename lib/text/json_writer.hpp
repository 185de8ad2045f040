#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace splinebake {

/// Text that is JSON already.
struct RawJson {
    std::string_view text;
};

/// Writes all of our JSON, straight to text: outlines and glTF hold millions of values, which a document tree would
/// take several times as long to print.
///
///     json.object([&] {
///         json.member("name", name);
///         json.member("points", points);  // Any range, and anything with an x and a y, becomes an array.
///     });
class JsonWriter {
public:
    /// Whether the items of an object or an array stand in a row, or each on a line of its own.
    enum Layout { row, column };
    enum class Spacing { tight, spaced };

    explicit JsonWriter(Spacing spacing = Spacing::tight) : is_spaced_(spacing == Spacing::spaced) {}

    template <class Members>
    void object(Members write_members, Layout layout = row) {
        nest('{', '}', layout, write_members);
    }
    template <class Items>
    void array(Items write_items, Layout layout = row) {
        nest('[', ']', layout, write_items);
    }
    /// An array with what write(item) writes for each item.
    template <class Range, class Write>
    void array_of(const Range& items, Write write, Layout layout = row) {
        array(
            [&] {
                for (const auto& item : items) write(item);
            },
            layout);
    }

    /// Starts a member. Its value comes next.
    JsonWriter& key(std::string_view name);
    template <class Value>
    void member(std::string_view name, const Value& content) {
        key(name).value(content);
    }
    /// Writes nothing if there is no value.
    template <class Value>
    void member(std::string_view name, const std::optional<Value>& content) {
        if (content) member(name, *content);
    }

    /// Numbers get as many digits as it takes to read them back exactly. Bytes that are not UTF-8, as a file's name can
    /// have, become U+FFFD.
    template <class Value>
    void value(const Value& content) {
        if constexpr (std::is_same_v<Value, bool>) {
            raw(content ? "true" : "false");
        } else if constexpr (std::is_same_v<Value, std::nullptr_t>) {
            raw("null");
        } else if constexpr (std::is_same_v<Value, RawJson>) {
            raw(content.text);
        } else if constexpr (std::is_integral_v<Value>) {
            integer(static_cast<std::int64_t>(content));
        } else if constexpr (std::is_floating_point_v<Value>) {
            number(content);
        } else if constexpr (std::is_convertible_v<const Value&, std::string_view>) {
            string(content);
        } else if constexpr (requires { content.z; }) {
            array([&] {
                for (const double axis : {content.x, content.y, content.z}) number(axis);
            });
        } else if constexpr (requires { content.y; }) {
            array([&] {
                for (const double axis : {content.x, content.y}) number(axis);
            });
        } else {
            array_of(content, [&](const auto& item) { value(item); });
        }
    }

    /// Members whose values are JSON already, as those of a line's properties are.
    template <class Map>
    void raw_members(const Map& members) {
        for (const auto& [name, text] : members) member(name, RawJson{text});
    }
    /// An array of the items that another writer holds, unless it holds none.
    void list(std::string_view name, JsonWriter& items) {
        if (!items.text_.empty()) key(name).array([&] { raw(items.take()); });
    }

    /// A value, or several items or members with commas between them.
    void raw(std::string_view text);

    void reserve(std::size_t bytes) { text_.reserve(bytes); }
    std::string take() { return std::move(text_); }

private:
    template <class Write>
    void nest(char open, char close, Layout layout, Write& write) {
        begin_item();
        text_ += open;
        const Layout outer = std::exchange(layout_, layout);
        indent_ += layout == column ? 1 : 0;
        is_first_ = true;
        write();
        indent_ -= layout == column ? 1 : 0;
        if (layout == column && !is_first_) new_line();
        text_ += close;
        layout_ = outer;
        is_first_ = false;
    }

    void begin_item();
    void new_line();
    void integer(std::int64_t content);
    void number(double content);
    void string(std::string_view content);

    std::string text_;
    bool is_spaced_;
    Layout layout_ = row;
    std::size_t indent_ = 0;
    bool is_first_ = true;
    bool follows_key_ = false;
};

/// The object whose members write(json) writes.
template <class Write>
std::string json_object_of(Write write, JsonWriter::Layout layout = JsonWriter::row) {
    JsonWriter json;
    json.object([&] { write(json); }, layout);
    return json.take();
}

/// A JSON string, quotes included.
std::string json_string(std::string_view text);

}  // namespace splinebake
