#include <fmt/format.h>

#include <charconv>
#include <utility>

#include "formats/json_parser/document.hpp"

#include "formats/text/scanner.hpp"
#include "text/json_writer.hpp"

namespace splinebake::formats::json {
namespace {

constexpr std::array<std::string_view, 6> type_names{"null",     "true or false", "a number",
                                                     "a string", "a list",        "an object"};

char32_t take_code_unit(Scanner& scanner) {
    std::uint32_t unit = 0;
    std::from_chars(scanner.rest().data(), scanner.rest().data() + 4, unit, 16);
    scanner.skip(4);
    return unit;
}

/// Takes what follows a backslash, which the parser has checked.
char32_t take_escape(Scanner& scanner) {
    const char letter = scanner.peek();
    scanner.skip();
    if (letter != 'u') {
        const std::size_t index = std::string_view("bfnrt").find(letter);
        return static_cast<unsigned char>(index == std::string_view::npos ? letter : "\b\f\n\r\t"[index]);
    }
    const char32_t high = take_code_unit(scanner);
    Scanner ahead = scanner;
    const char32_t low = high >> 10 == 0xD800 >> 10 && ahead.take("\\u") ? take_code_unit(ahead) : 0;
    if (low >> 10 != 0xDC00 >> 10) return high;
    scanner = ahead;
    return 0x10000 + ((high & 0x3FF) << 10) + (low & 0x3FF);
}

}  // namespace

std::uint32_t Value::end() const { return document_->nodes_[index_].end; }

Type Value::type() const {
    switch (document_->text_[document_->nodes_[index_].offset]) {
        case '{': return Type::object;
        case '[': return Type::array;
        case '"': return Type::string;
        case 'n': return Type::null;
        case 't':
        case 'f': return Type::boolean;
        default: return Type::number;
    }
}

std::string_view Value::token() const {
    const std::string_view rest = document_->text_.substr(document_->nodes_[index_].offset);
    if (type() == Type::number) return rest.substr(0, number_size(rest));
    if (type() != Type::string) return Scanner(rest).take_while(is_letter);
    std::size_t size = 1;
    while (rest[size] != '"') size += rest[size] == '\\' ? 2 : 1;
    return rest.substr(0, size + 1);
}

bool Value::boolean() const {
    expect(Type::boolean);
    return token() == "true";
}

double Value::number() const {
    expect(Type::number);
    double value = 0;
    Scanner(document_->text_.substr(document_->nodes_[index_].offset)).take_number(value);
    if (!std::isfinite(value))
        fail("limit", {fmt::format("is {}, past the limit of any number", excerpt(token())), "correct it"});
    return value;
}

std::string_view Value::text(std::string& storage) const {
    const std::string_view quoted = token();
    const std::string_view content = quoted.substr(1, quoted.size() - 2);
    if (!contains(content, "\\")) return content;
    storage.clear();
    Scanner scanner(content);
    while (const auto plain = scanner.take_until("\\")) {
        storage += *plain;
        append_utf8(storage, take_escape(scanner));
    }
    return storage += scanner.rest();
}

std::string Value::string() const {
    expect(Type::string);
    std::string storage;
    return std::string(text(storage));
}

std::string Value::compact() const {
    std::string result;
    append_compact(result);
    return result;
}

void Value::append_compact(std::string& result) const {
    const bool is_object = type() == Type::object;
    if (!is_object && type() != Type::array) {
        if (type() == Type::number) number();
        result += type() == Type::string ? json_string(string()) : std::string(token());
        return;
    }
    result += is_object ? '{' : '[';
    std::size_t count = 0;
    for (Value item = inside(); item.index_ != end(); item = item.next(), ++count) {
        if (count > 0) result += is_object && count % 2 == 1 ? ':' : ',';
        item.append_compact(result);
    }
    result += is_object ? '}' : ']';
}

void Value::read_properties(Properties& into, Budget& budget) const {
    for_each_member([&](std::string_view name, Value value) {
        constexpr std::size_t steps_a_property = 200;
        budget.spend_steps(steps_a_property + 8 * (value.end() - value.index_));
        into[std::string(name)] = value.compact();
    });
    budget.spend_memory(heap_bytes(into));
}

std::size_t Value::size() const {
    std::size_t count = 0;
    for_each_item([&](Value /*item*/) { ++count; });
    return count;
}

Place Value::place() const {
    Place place = document_->places_.at(document_->nodes_[index_].offset);
    const auto [known, is_new] = document_->paths_.try_emplace(index_);
    if (is_new) known->second = path();
    place.path = &known->second;
    return place;
}

std::string Value::path() const {
    std::string result;
    for (Value holder = document_->root(); holder.index_ != index_;) {
        std::vector<std::uint32_t>& children = document_->children_[holder.index_];
        if (children.empty()) {
            for (Value child = holder.inside(); child.index_ != holder.end(); child = child.next())
                children.push_back(child.index_);
        }
        const auto child = std::upper_bound(children.begin(), children.end(), index_) - 1;
        result += holder.type() == Type::object ? (result.empty() ? "" : ".") + Value(*document_, child[-1]).string()
                                                : fmt::format("[{}]", child - children.begin());
        holder = {*document_, *child};
    }
    return result;
}

void Value::fail(std::string_view code, const Message& fault) const {
    place().fail(code, (index_ == 0 ? "the top level " : path() + " ") + fault);
}

void Value::fail_type(std::string_view wanted) const {
    const std::string actual = type() == Type::string  ? "the string " + excerpt(string())
                               : type() < Type::string ? std::string(token().substr(0, 40))
                                                       : std::string(type_names[static_cast<std::size_t>(type())]);
    fail("type", fmt::format("is {}; it must be {}", actual, wanted));
}

void Value::expect(Type wanted) const {
    if (type() != wanted) fail_type(type_names[static_cast<std::size_t>(wanted)]);
}

}  // namespace splinebake::formats::json
