#include "query/answer.hpp"

#include <fmt/ranges.h>

#include "query/request.hpp"
#include "splinebake/crowd.hpp"
#include "text/json_writer.hpp"
#include "text/strings.hpp"

namespace splinebake {
namespace {

namespace json = formats::json;
using runtime::Point;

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
    const std::optional<json::Value> list = request.find("contacts");
    const std::vector<Point> given = list ? Request::points_of(*list) : std::vector<Point>{};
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
    const Point to = request.point("to");
    const std::optional<json::Value> closest = request.find("closest");
    const sb_path path = checked(closest && closest->boolean() ? session.navigator.closest_path(from, to, radius)
                                                               : session.navigator.path(from, to, radius));
    out.member("found", path.found);
    if (const std::span points(path.points, path.point_count); !points.empty()) {
        out.member("length", path.length);
        out.member("cost", checked(session.world.cost(points)));
        out.member("points", points);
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

void write_properties(const char* properties, JsonWriter& out) {
    // A world file could hold anything here.
    const std::string no_file;
    formats::Budget budget;
    out.member("properties", RawJson{json::Document(properties, &no_file, budget).root().compact()});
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
    write_properties(surface.properties, out);
}

void answer_door(QuerySession& session, Request& request, double /*radius*/, JsonWriter& out) {
    const std::string name = request.get("name").string();
    const std::optional<json::Value> open = request.find("open");
    // A bad request must change nothing.
    request.refuse_unread();
    if (!session.world.is_open(name).ok()) request.get("name").fail("query", "names no door of this level");
    if (open) session.world.set_door(name, open->boolean());
    out.member("open", session.world.is_open(name).value);
}

void answer_zones(QuerySession& session, Request& request, double radius, JsonWriter& out) {
    const Point point = request.point("point");
    std::vector<sb_zone> zones(checked(session.world.zones(point, radius, {})));
    session.world.zones(point, radius, zones);
    out.key("zones").array_of(zones, [&](const sb_zone& zone) {
        out.object([&] {
            out.member("name", std::string_view(zone.name));
            write_properties(zone.properties, out);
        });
    });
}

void answer_crowd(QuerySession& session, Request& request, double radius, JsonWriter& out) {
    constexpr double steps_a_second = 60, most_moves = 1e9;
    std::vector<Point> points = Request::points_of(request.get("points"));
    const Point goal = request.point("to");
    const double speed = Request::size_of(request.get("speed"));
    const double steps = Request::size_of(request.get("seconds")) * steps_a_second;
    request.refuse_unread();
    if (steps * static_cast<double>(points.size() + 10) > most_moves)
        request.get("seconds").fail("query", {"is past the limit of 1e9 steps of an agent", "ask in several parts"});
    std::vector<runtime::Agent> agents;
    agents.reserve(points.size());
    for (const Point point : points) agents.push_back({point, goal, radius, speed});
    // As a rule it has a crowd of its own, so that the answer does not depend on earlier requests.
    std::optional<runtime::Crowd> own;
    runtime::Crowd& crowd = session.lasting_crowd ? *session.lasting_crowd : own.emplace(session.world);
    for (int step = 0; step < steps - 1e-6; ++step)
        checked(runtime::Answer<bool>{crowd.step(agents, std::min(steps - step, 1.0) / steps_a_second)});
    std::ranges::transform(agents, points.begin(), &runtime::Agent::position);
    out.member("positions", points);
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
    Operation{"nearest", answer_nearest}, Operation{"route", answer_route},         Operation{"door", answer_door},
    Operation{"zones", answer_zones},     Operation{"crowd", answer_crowd}};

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
