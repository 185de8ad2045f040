#pragma once

#include <fmt/format.h>

#include "formats/json_parser/document.hpp"
#include "formats/text/spelling.hpp"
#include "splinebake/world.hpp"

namespace splinebake {

/// A request's members. Each is marked as it is read, so that a misspelt one is noticed.
class Request {
public:
    using Value = formats::json::Value;
    using Point = runtime::Point;

    explicit Request(Value root) {
        root.for_each_member([&](std::string_view key, Value value) { members_.emplace_back(key, value); });
    }

    std::optional<Value> find(std::string_view key) {
        asked_.push_back(key);
        for (const auto& [name, value] : members_) {
            if (name == key) return value;
        }
        return std::nullopt;
    }

    Value get(std::string_view key) {
        const std::optional<Value> value = find(key);
        if (!value) throw InputError({}, "query", fmt::format("the request needs \"{}\"", key));
        return *value;
    }

    static Point point_of(Value value) {
        std::vector<double> numbers;
        value.for_each_item([&](Value number) { numbers.push_back(number.number()); });
        if (numbers.size() != 2) value.fail("query", "must be [x, y]");
        return {numbers[0], numbers[1]};
    }

    static std::vector<Point> points_of(Value list) {
        std::vector<Point> points;
        list.for_each_item([&](Value item) { points.push_back(point_of(item)); });
        return points;
    }

    Point point(std::string_view key) { return point_of(get(key)); }

    static double size_of(Value value) {
        if (value.number() < 0) value.fail("query", "must not be negative");
        return value.number();
    }

    double size(std::string_view key, double usual) {
        const std::optional<Value> value = find(key);
        return value ? size_of(*value) : usual;
    }

    void refuse_unread() const {
        for (const auto& [name, value] : members_) {
            if (std::find(asked_.begin(), asked_.end(), name) == asked_.end())
                value.fail("query", {"is not part of this request", formats::suggestion(name, asked_, "remove it")});
        }
    }

private:
    std::vector<std::pair<std::string, Value>> members_;
    std::vector<std::string_view> asked_;
};

}  // namespace splinebake
