#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "formats/text/budget.hpp"
#include "level/terms.hpp"

namespace splinebake::formats::json {

class Document;

enum class Type { null, boolean, number, string, array, object };

/// A value in a Document. Asking for the wrong type throws InputError with the value's line, column and path.
class Value {
public:
    Value(const Document& document, std::uint32_t index) : document_(&document), index_(index) {}

    Type type() const;
    bool boolean() const;
    /// Always finite.
    double number() const;
    std::string string() const;
    /// A number, boolean or null as written, or a string in its quotes.
    std::string_view token() const;
    /// The value as strict JSON with no space.
    std::string compact() const;
    /// Adds the members of an object.
    void read_properties(Properties& into, Budget& budget) const;

    /// The number of items of an array.
    std::size_t size() const;
    template <class Visit>
    void for_each_item(Visit visit) const {
        expect(Type::array);
        for (Value item = inside(); item.index_ != end(); item = item.next()) visit(item);
    }
    /// Calls visit(key, value).
    template <class Visit>
    void for_each_member(Visit visit) const {
        expect(Type::object);
        std::string unescaped;
        for (Value key = inside(); key.index_ != end(); key = key.next().next()) visit(key.text(unescaped), key.next());
    }

    Place place() const;
    /// Such as "lines[2].points[0]"; empty for the root.
    std::string path() const;
    /// Throws InputError whose message is the path followed by `fault`.
    [[noreturn]] void fail(std::string_view code, const Message& fault) const;
    /// Throws InputError that says what the value is, and that it must be `wanted`.
    [[noreturn]] void fail_type(std::string_view wanted) const;

private:
    void expect(Type wanted) const;
    std::uint32_t end() const;
    Value inside() const { return {*document_, index_ + 1}; }
    Value next() const { return {*document_, end()}; }
    /// A string's content, in `storage` only if it has escapes.
    std::string_view text(std::string& storage) const;
    void append_compact(std::string& result) const;

    const Document* document_;
    std::uint32_t index_;
};

/// JSON text, in which comments and trailing commas are allowed, indexed at eight bytes a value.
class Document {
public:
    /// `text` is UTF-8 and must outlive the document. Throws InputError.
    Document(std::string_view text, const std::string* file, Budget& budget);

    Value root() const { return {*this, 0}; }

private:
    friend class Value;
    class Parser;

    /// Keys and values stand in the order of the text.
    struct Node {
        std::uint32_t offset;
        std::uint32_t end;  ///< The index after all that the value holds.
    };

    std::string_view text_;
    std::vector<Node> nodes_;
    mutable PlaceFinder places_;
    mutable std::map<std::uint32_t, std::vector<std::uint32_t>>
        children_;  ///< Of the values that a path has led through.
    mutable std::map<std::uint32_t, std::string> paths_;
};

/// The size of the JSON number that starts `text`, or 0.
std::size_t number_size(std::string_view text);

}  // namespace splinebake::formats::json
