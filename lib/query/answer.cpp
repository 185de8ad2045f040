#include "query/answer.hpp"

#include <fmt/ranges.h>

#include "formats/json_parser/document.hpp"
#include "formats/text/spelling.hpp"
#include "text/json_writer.hpp"
#include "text/strings.hpp"

namespace splinebake {
namespace {

namespace json = formats::json;
using runtime::Point;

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
                value.fail("query", {"is not part of this request", formats::suggestion(name, asked_, "remove it")});
        }
    }

private:
    std::vector<std::pair<std::string, json::Value>> members_;
    std::vector<std::string_view> asked_;
};

template <class Value>
Value checked(const runtime::Answer<Value>& answer) {
    if (answer.status == SB_NO_ROOM) throw InputError({}, "query", "a circle of this radius fits nowhere");
    if (answer.status == SB_BAD_INPUT)
        throw InputError({}, "query", {"the outline's loops cross", "bake the level again"});
    if (answer.status == SB_OUT_OF_MEMORY) throw std::bad_alloc();
    if (!answer.ok()) throw InputError({}, "query", "a number is past the limit of 1e15");
    return answer.value;
}

void answer_stuck(QuerySession& session, Request& request, double radius, JsonWriter& out) {
    const Point point = request.point("point");
    const double slop = request.size("slop", runtime::default_slop);
    std::vector<Point> given;
    if (const auto list = request.find("contacts"))
        list->for_each_item([&](json::Value item) { given.push_back(Request::point_of(item)); });
    std::vector<Point> contacts(checked(session.world.stuck(point, radius, given, {}, slop)).contact_count);
    const bool is_stuck = checked(session.world.stuck(point, radius, given, contacts, slop)).stuck;
    contacts.insert(contacts.end(), given.begin(), given.end());
    std::sort(contacts.begin(), contacts.end(), [](Point a, Point b) {
        return std::pair{a.x, a.y} < std::pair{b.x, b.y};
    });
    out.member("stuck", is_stuck);
    out.member("contacts", contacts);
}

void answer_inside(QuerySession& session, Request& request, double radius, JsonWriter& out) {
    out.member("inside", checked(session.world.inside(request.point("point"), radius)));
}

void answer_crossings(QuerySession& session, Request& request, double /*radius*/, JsonWriter& out) {
    const Point point = request.point("point");
    const Point direction = request.point("direction");
    if (direction.x == 0 && direction.y == 0) request.get("direction").fail("query", "must not be zero");
    out.member("count", checked(session.world.crossings(point, direction)));
}

void answer_sweep(QuerySession& session, Request& request, double radius, JsonWriter& out) {
    const Point from = request.point("from");
    const sb_sweep swept = checked(session.world.sweep(from, request.point("to"), radius));
    out.member("hit", swept.hit);
    out.member("t", swept.t);
    out.member("position", swept.position);
    if (swept.hit) out.member("normal", swept.normal);
}

void answer_move(QuerySession& session, Request& request, double radius, JsonWriter& out) {
    const Point from = request.point("from");
    const Point to = request.point("to");
    const double restitution = request.size("restitution", 1);
    if (restitution > 1) request.get("restitution").fail("query", "must be from 0, which slides, to 1, which reflects");
    const sb_move moved = checked(session.world.move(from, to, radius, restitution));
    out.member("position", moved.position);
    out.member("bounces", moved.bounces);
    out.member("velocity", moved.velocity);
    if (moved.cut_short) out.member("cutShort", true);
}

void answer_rescue(QuerySession& session, Request& request, double radius, JsonWriter& out) {
    const sb_rescue rescued = checked(session.world.rescue(request.point("point"), radius));
    out.member("position", rescued.position);
    out.member("distance", rescued.distance);
}

void answer_grow(QuerySession& session, Request& request, double radius, JsonWriter& out) {
    const Point point = request.point("point");
    const sb_grow grown = checked(session.world.grow(point, radius, request.size("max", max_coordinate)));
    out.member("radius", grown.radius);
    out.member("position", grown.position);
}

template <class Way>
void write_moved_ends(const Way& way, JsonWriter& out) {
    if (way.moved_from) out.member("movedFrom", true);
    if (way.moved_to) out.member("movedTo", true);
}

void answer_path(QuerySession& session, Request& request, double radius, JsonWriter& out) {
    const Point from = request.point("from");
    const sb_path path = checked(session.navigator.path(from, request.point("to"), radius));
    out.member("found", path.found);
    if (path.found) {
        out.member("length", path.length);
        out.member("points", std::span(path.points, path.point_count));
    }
    write_moved_ends(path, out);
}

void answer_steer(QuerySession& session, Request& request, double radius, JsonWriter& out) {
    const Point point = request.point("point");
    const sb_steer steer = checked(session.navigator.steer(point, request.point("to"), radius));
    out.member("found", steer.found);
    if (steer.found) {
        out.member("direction", steer.direction);
        out.member("distance", steer.distance);
    }
    write_moved_ends(steer, out);
}

void answer_random(QuerySession& session, Request& request, double radius, JsonWriter& out) {
    const json::Value seed = request.get("seed");
    // A larger one would be rounded, and give the same place as its neighbours.
    if (std::floor(seed.number()) != seed.number() || std::abs(seed.number()) >= 0x1p53)
        seed.fail("query", "must be a whole number of up to 15 digits");
    const auto bits = static_cast<std::uint64_t>(static_cast<std::int64_t>(seed.number()));
    out.member("position", checked(session.navigator.random(bits, radius)));
}

void answer_surface(QuerySession& session, Request& request, double radius, JsonWriter& out) {
    const Point point = request.point("point");
    const auto answer = session.world.surface(point, radius, request.size("slop", runtime::default_slop));
    if (answer.status == SB_NOT_FOUND)
        throw InputError(
            {}, "query",
            {"this file does not say which lines its walls came from", "query the level, or a new --world file"});
    const sb_surface surface = checked(answer);
    if (surface.line == nullptr) return out.member("line", nullptr);
    out.member("line", std::string_view(surface.line));
    // A world file could hold anything here.
    const std::string no_file;
    formats::Budget budget;
    out.member("properties", RawJson{json::Document(surface.properties, &no_file, budget).root().compact()});
}

std::string route_of(const QuerySession& session, Request& request) {
    std::string name = request.get("route").string();
    if (!session.world.route(name).ok()) request.get("route").fail("query", "names no route of this level");
    return name;
}

void answer_along(QuerySession& session, Request& request, double /*radius*/, JsonWriter& out) {
    const std::string route = route_of(session, request);
    const sb_along along = checked(session.world.along(route, request.get("distance").number()));
    out.member("position", along.position);
    out.member("tangent", along.tangent);
    out.member("up", along.up);
}

void answer_nearest(QuerySession& session, Request& request, double /*radius*/, JsonWriter& out) {
    const std::string route = route_of(session, request);
    std::vector<double> point;
    request.get("point").for_each_item([&](json::Value number) { point.push_back(number.number()); });
    if (point.size() != 2 && point.size() != 3) request.get("point").fail("query", "must be [x, y] or [x, y, z]");
    const std::optional<double> z = point.size() == 3 ? std::optional(point[2]) : std::nullopt;
    const sb_nearest nearest = checked(session.world.nearest(route, {point[0], point[1]}, z));
    out.member("distance", nearest.distance);
    out.member("position", nearest.position);
    out.member("away", nearest.away);
}

void answer_route(QuerySession& session, Request& request, double /*radius*/, JsonWriter& out) {
    const sb_route route = checked(session.world.route(route_of(session, request)));
    out.member("closed", route.closed);
    out.member("length", route.length);
}

struct Operation {
    std::string_view name;
    /// Writes the members of the answer.
    void (*answer)(QuerySession& session, Request& request, double radius, JsonWriter& out);
};

constexpr std::array operations{
    Operation{"inside", answer_inside},   Operation{"crossings", answer_crossings}, Operation{"sweep", answer_sweep},
    Operation{"move", answer_move},       Operation{"rescue", answer_rescue},       Operation{"stuck", answer_stuck},
    Operation{"grow", answer_grow},       Operation{"path", answer_path},           Operation{"steer", answer_steer},
    Operation{"random", answer_random},   Operation{"surface", answer_surface},     Operation{"along", answer_along},
    Operation{"nearest", answer_nearest}, Operation{"route", answer_route}};

const Operation& operation_of(Request& request) {
    const std::string op = request.get("op").string();
    std::vector<std::string_view> names;
    for (const Operation& operation : operations) {
        if (operation.name == op) return operation;
        names.push_back(operation.name);
    }
    request.get("op").fail(
        "query", {"is unknown", formats::suggestion(op, names, fmt::format("use one of {}", fmt::join(names, ", ")))});
}

}  // namespace

QueryAnswer refuse_query(const std::string& fault) {
    return {json_object_of([&](JsonWriter& out) { out.member("error", fault); }), fault};
}

QueryAnswer answer_query(const runtime::World& world, std::string_view request) {
    QuerySession session(world);
    return answer_query(session, request);
}

QueryAnswer answer_query(QuerySession& session, std::string_view request) {
    if (!is_utf8(request)) return refuse_query("the request is not UTF-8");
    try {
        const std::string no_file;
        formats::Budget budget;
        const json::Document document(request, &no_file, budget);
        Request members(document.root());
        return {json_object_of([&](JsonWriter& out) {
            if (const std::optional<json::Value> id = members.find("id")) out.member("id", RawJson{id->compact()});
            const Operation& operation = operation_of(members);
            operation.answer(session, members, members.size("radius", 0), out);
            members.refuse_unread();
        })};

    } catch (const InputError& error) {
        return refuse_query(error.what());
    }
}

}  // namespace splinebake
