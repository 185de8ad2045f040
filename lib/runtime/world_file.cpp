// The world file. docs/world-file.md describes its layout.
#include <array>
#include <cmath>

#include "bytes.hpp"
#include "point.hpp"
#include "splinebake/world.hpp"

namespace splinebake::runtime {
namespace {

constexpr std::string_view magic = "SBWD";
/// A reader of the first version would take no notice of a door or a path cost, so a file with one has the second.
constexpr std::uint32_t plain_version = 1, latest_version = 2;
constexpr std::string_view loops_tag = "LOOP", route_tag = "ROUT", lines_tag = "LINE", door_tag = "DOOR",
                           zone_tag = "ZONE";
/// Metres. A level reaches 100 km.
constexpr double furthest_point = 1e7;

/// Bits that describe a loop.
enum : std::uint8_t { is_wall = 1, bounds_play = 2, has_doubles = 4 };

/// CRC-32, as in zip and PNG.
std::uint32_t checksum(std::string_view bytes) {
    static constexpr auto table = [] {
        std::array<std::uint32_t, 256> entries{};
        for (std::uint32_t byte = 0; byte < entries.size(); ++byte) {
            entries[byte] = byte;
            for (int bit = 0; bit < 8; ++bit) entries[byte] = entries[byte] >> 1 ^ (entries[byte] & 1) * 0xedb88320;
        }
        return entries;
    }();
    std::uint32_t crc = 0xffffffff;
    for (const char byte : bytes) crc = table[(crc ^ static_cast<std::uint8_t>(byte)) & 0xff] ^ crc >> 8;
    return ~crc;
}

void put_loop(std::string& bytes, const Loop& loop, std::uint8_t uses) {
    const auto fits_float = [](Point point) {
        return static_cast<float>(point.x) == point.x && static_cast<float>(point.y) == point.y;
    };
    const bool is_narrow = std::all_of(loop.begin(), loop.end(), fits_float);
    put_value(bytes, static_cast<std::uint8_t>(is_narrow ? uses : uses | has_doubles));
    put_count(bytes, loop.size());
    for (const Point point : loop) {
        for (const double axis : {point.x, point.y})
            is_narrow ? put_value(bytes, static_cast<float>(axis)) : put_value(bytes, axis);
    }
}

/// The play area's loops are nearly always some of the walls', in the same order, and are then stored once.
std::string encode_loops(const WorldData& data) {
    std::string bytes;
    auto play = data.play_area.begin();
    for (const Loop& loop : data.walls) {
        const bool is_both =
            play != data.play_area.end() &&
            std::equal(loop.begin(), loop.end(), play->begin(), play->end(), [](Point a, Point b) { return a == b; });
        put_loop(bytes, loop, is_both ? is_wall | bounds_play : is_wall);
        if (is_both) ++play;
    }
    for (; play != data.play_area.end(); ++play) put_loop(bytes, *play, bounds_play);
    return bytes;
}

/// A world drops a point that repeats the one before it, and needs three to be left.
bool has_three_points(const Loop& loop) {
    if (loop.empty()) return false;
    std::size_t count = 1;
    Point last = loop[0];
    for (const Point point : loop) {
        if (length(point - last) == 0) continue;
        last = point;
        ++count;
    }
    return count >= (length(last - loop[0]) == 0 ? 4U : 3U);
}

double read_coordinate(ByteReader& reader, bool is_double) {
    const double value = is_double ? reader.value<double>() : reader.value<float>();
    if (!(std::abs(value) <= furthest_point)) reader.fail();
    return value;
}

Loop read_points(ByteReader& reader, std::uint8_t flags) {
    Loop points(reader.count(2 * sizeof(float)));
    for (Point& point : points) {
        for (double* axis : {&point.x, &point.y}) *axis = read_coordinate(reader, (flags & has_doubles) != 0);
    }
    return points;
}

void decode_loops(ByteReader& reader, WorldData& data) {
    while (!reader.is_done()) {
        const auto flags = reader.value<std::uint8_t>();
        Loop loop = read_points(reader, flags);
        if (!has_three_points(loop)) reader.fail();
        if ((flags & is_wall) != 0) data.walls.push_back(loop);
        if ((flags & bounds_play) != 0) data.play_area.push_back(std::move(loop));
    }
}

void put_text(std::string& bytes, const std::string& text) {
    put_count(bytes, text.size());
    bytes += text;
}

std::string encode_route(const Route& route) {
    std::string bytes;
    put_text(bytes, route.name);
    put_value(bytes, static_cast<std::uint8_t>(route.closed));
    put_count(bytes, route.points.size());
    for (const auto& [position, tangent, up, distance] : route.points) {
        for (const double value : {distance, position.x, position.y, position.z}) put_value(bytes, value);
        for (const double value : {tangent.x, tangent.y, tangent.z, up.x, up.y, up.z})
            put_value(bytes, static_cast<float>(value));
    }
    return bytes;
}

Route decode_route(ByteReader& reader) {
    Route route{std::string(reader.bytes(reader.count(1))), reader.value<std::uint8_t>() != 0, {}};
    route.points.resize(reader.count(4 * sizeof(double) + 6 * sizeof(float)));
    double last = 0;
    for (RoutePoint& point : route.points) {
        point.distance = reader.value<double>();
        if (!(point.distance >= last && point.distance <= 1e15)) reader.fail();
        last = point.distance;
        for (Point3* vector : {&point.position, &point.tangent, &point.up}) {
            for (double* axis : {&vector->x, &vector->y, &vector->z})
                *axis = read_coordinate(reader, vector == &point.position);
        }
    }
    if (route.points.size() < 2 || route.points[0].distance != 0) reader.fail();
    return route;
}

std::string encode_lines(const std::vector<WallLine>& lines) {
    std::string bytes;
    for (const WallLine& line : lines) {
        put_text(bytes, line.name);
        put_text(bytes, line.properties);
        put_count(bytes, line.outline.size());
        for (const std::vector<Point>& chain : line.outline) put_loop(bytes, chain, 0);
    }
    return bytes;
}

void decode_lines(ByteReader& reader, std::vector<WallLine>& lines) {
    while (!reader.is_done()) {
        WallLine& line = lines.emplace_back();
        line.name = reader.bytes(reader.count(1));
        line.properties = reader.bytes(reader.count(1));
        line.outline.resize(reader.count(4 * sizeof(float)));
        for (std::vector<Point>& chain : line.outline) {
            chain = read_points(reader, reader.value<std::uint8_t>());
            if (chain.size() < 2) reader.fail();
        }
    }
}

/// A door or a zone.
template <class Area>
std::string encode_area(const Area& area) {
    std::string bytes;
    put_text(bytes, area.name);
    put_text(bytes, area.properties);
    put_count(bytes, area.loops.size());
    for (const Loop& loop : area.loops) put_loop(bytes, loop, 0);
    return bytes;
}

template <class Area>
void decode_area(ByteReader& reader, Area& area) {
    area.name = reader.bytes(reader.count(1));
    area.properties = reader.bytes(reader.count(1));
    area.loops.resize(reader.count(6 * sizeof(float)));
    for (Loop& loop : area.loops) loop = read_points(reader, reader.value<std::uint8_t>());
    if (area.loops.empty() || !std::all_of(area.loops.begin(), area.loops.end(), has_three_points)) reader.fail();
}

void decode_zone(ByteReader& reader, Zone& zone) {
    decode_area(reader, zone);
    zone.path_cost = reader.value<double>();
    if (!(zone.path_cost >= 1 && zone.path_cost <= 1e15)) reader.fail();
}

void put_chunk(std::string& bytes, std::string_view tag, const std::string& content) {
    put_text(bytes.append(tag), content);
}

}  // namespace

std::string encode_world(const WorldData& data) {
    std::string chunks;
    put_chunk(chunks, loops_tag, encode_loops(data));
    for (const Route& route : data.routes) put_chunk(chunks, route_tag, encode_route(route));
    if (!data.lines.empty()) put_chunk(chunks, lines_tag, encode_lines(data.lines));
    for (const Door& door : data.doors) put_chunk(chunks, door_tag, encode_area(door));
    bool has_cost = false;
    for (const Zone& zone : data.zones) {
        std::string content = encode_area(zone);
        put_value(content, zone.path_cost);
        put_chunk(chunks, zone_tag, content);
        has_cost = has_cost || zone.path_cost > 1;
    }
    std::string bytes(magic);
    put_value(bytes, has_cost || !data.doors.empty() ? latest_version : plain_version);
    put_count(bytes, chunks.size());
    put_value(bytes, checksum(chunks));
    return bytes += chunks;
}

Answer<WorldData> decode_world(std::string_view bytes) {
    ByteReader file(bytes);
    if (file.bytes(magic.size()) != magic) return {SB_DAMAGED};
    const auto stated_version = file.value<std::uint32_t>();
    if (stated_version > latest_version) return {SB_NEWER_VERSION};
    if (stated_version < plain_version) return {SB_DAMAGED};
    const auto size = file.value<std::uint32_t>();
    const auto sum = file.value<std::uint32_t>();
    const std::string_view chunks = file.bytes(size);
    if (file.has_failed() || !file.is_done() || checksum(chunks) != sum) return {SB_DAMAGED};

    WorldData data;
    for (ByteReader reader(chunks); !reader.is_done();) {
        const std::string_view tag = reader.bytes(4);
        ByteReader content(reader.bytes(reader.count(1)));
        if (tag == loops_tag) decode_loops(content, data);
        if (tag == route_tag) data.routes.push_back(decode_route(content));
        if (tag == lines_tag) decode_lines(content, data.lines);
        if (tag == door_tag) decode_area(content, data.doors.emplace_back());
        if (tag == zone_tag) decode_zone(content, data.zones.emplace_back());
        if (reader.has_failed() || content.has_failed()) return {SB_DAMAGED};
    }
    return {SB_OK, std::move(data)};
}

}  // namespace splinebake::runtime
