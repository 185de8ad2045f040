#include "query/answer.hpp"

#include <fmt/ranges.h>

#include "formats/json/document.hpp"
#include "formats/text/spelling.hpp"
#include "formats/text/strings.hpp"
#include "output/json_text.hpp"

namespace splinebake {
namespace {

namespace json = formats::json;
using runtime::Point;

std::string text_of(Point point) { return json_point({point.x, point.y}); }

/// A request's members. Each is marked as it is read, so that a misspelt one is noticed.
class Request {
public:
    explicit Request(json::Value root) {
        root.for_each_member([&](std::string_view key, json::Value value) { members_.emplace_back(key, value); });
    }

    std::optional<json::Value> find(std::string_view key) {
        asked_.push_back(key);
        for (const auto& [name, value] : members_) {
            if (name == key) return value;
        }
        return std::nullopt;
    }

    json::Value get(std::string_view key) {
        const std::optional<json::Value> value = find(key);
        if (!value) throw InputError({}, "query", fmt::format("the request needs \"{}\"", key));
        return *value;
    }

    static Point point_of(json::Value value) {
        std::vector<double> numbers;
        value.for_each_item([&](json::Value number) { numbers.push_back(number.number()); });
        if (numbers.size() != 2) value.fail("query", "must be [x, y]");
        return {numbers[0], numbers[1]};
    }

    Point point(std::string_view key) { return point_of(get(key)); }

    static double size_of(json::Value value) {
        if (value.number() < 0) value.fail("query", "must not be negative");
        return value.number();
    }

    double size(std::string_view key, double usual) {
        const std::optional<json::Value> value = find(key);
        return value ? size_of(*value) : usual;
    }

    void refuse_unread() const {
        for (const auto& [name, value] : members_) {
            if (std::find(asked_.begin(), asked_.end(), name) == asked_.end())
                value.fail("query", "is not part of this request" + formats::suggestion(name, asked_, "remove it"));
        }
    }

private:
    std::vector<std::pair<std::string, json::Value>> members_;
    std::vector<std::string_view> asked_;
};

template <class Value>
Value checked(const runtime::Answer<Value>& answer) {
    if (answer.status == SB_NO_ROOM) throw InputError({}, "query", "a circle of this radius fits nowhere");
    if (!answer.ok()) throw InputError({}, "query", "a number is past the limit of 1e15");
    return answer.value;
}

std::string stuck(const runtime::World& world, Request& request, double radius) {
    const Point point = request.point("point");
    const double slop = request.size("slop", runtime::default_slop);
    std::vector<Point> given;
    if (const auto list = request.find("contacts"))
        list->for_each_item([&](json::Value item) { given.push_back(Request::point_of(item)); });
    std::vector<Point> contacts(checked(world.stuck(point, radius, given, {}, slop)).contact_count);
    const bool is_stuck = checked(world.stuck(point, radius, given, contacts, slop)).stuck;
    contacts.insert(contacts.end(), given.begin(), given.end());
    std::sort(contacts.begin(), contacts.end(), [](Point a, Point b) {
        return std::pair{a.x, a.y} < std::pair{b.x, b.y};
    });
    return fmt::format(R"("stuck":{},"contacts":{})", is_stuck, json_array(contacts, text_of));
}

/// The members of the answer.
std::string answer(const runtime::World& world, Request& request) {
    constexpr std::array<std::string_view, 7> ops{"inside", "crossings", "sweep", "move", "rescue", "stuck", "grow"};
    const std::string op = request.get("op").string();
    const double radius = request.size("radius", 0);
    if (op == "inside") return fmt::format(R"("inside":{})", checked(world.inside(request.point("point"), radius)));
    if (op == "stuck") return stuck(world, request, radius);
    if (op == "sweep" || op == "move") {
        const Point from = request.point("from");
        const Point to = request.point("to");
        if (op == "move") {
            const double restitution = request.size("restitution", 1);
            if (restitution > 1)
                request.get("restitution").fail("query", "must be from 0, which slides, to 1, which reflects");
            const sb_move moved = checked(world.move(from, to, radius, restitution));
            return fmt::format(R"("position":{},"bounces":{},"velocity":{}{})", text_of(moved.position), moved.bounces,
                               text_of(moved.velocity), moved.cut_short ? R"(,"cutShort":true)" : "");
        }
        const sb_sweep swept = checked(world.sweep(from, to, radius));
        return fmt::format(R"("hit":{},"t":{},"position":{}{})", swept.hit, swept.t + 0.0, text_of(swept.position),
                           swept.hit ? ",\"normal\":" + text_of(swept.normal) : "");
    }
    if (std::find(ops.begin(), ops.end(), op) == ops.end()) {
        request.get("op").fail(
            "query", "is unknown" + formats::suggestion(op, ops, fmt::format("use one of {}", fmt::join(ops, ", "))));
    }
    const Point point = request.point("point");
    if (op == "crossings") {
        const Point direction = request.point("direction");
        if (direction.x == 0 && direction.y == 0) request.get("direction").fail("query", "must not be zero");
        return fmt::format(R"("count":{})", checked(world.crossings(point, direction)));
    }
    if (op == "rescue") {
        const sb_rescue rescued = checked(world.rescue(point, radius));
        return fmt::format(R"("position":{},"distance":{})", text_of(rescued.position), rescued.distance);
    }
    const sb_grow grown = checked(world.grow(point, radius, request.size("max", max_coordinate)));
    return fmt::format(R"("radius":{},"position":{})", grown.radius, text_of(grown.position));
}

}  // namespace

QueryAnswer refuse_query(const std::string& fault) {
    return {fmt::format(R"({{"error":{}}})", json_string(fault)), fault};
}

QueryAnswer answer_query(const runtime::World& world, std::string_view request) {
    if (!formats::is_utf8(request)) return refuse_query("the request is not UTF-8");
    try {
        const std::string no_file;
        formats::Budget budget;
        const json::Document document(request, &no_file, budget);
        Request members(document.root());
        const std::optional<json::Value> id = members.find("id");
        const std::string result = answer(world, members);
        members.refuse_unread();
        return {fmt::format("{{{}{}}}", id ? "\"id\":" + id->compact() + "," : "", result)};
    } catch (const InputError& error) {
        return refuse_query(error.what());
    }
}

}  // namespace splinebake
