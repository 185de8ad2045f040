// The world file. docs/world-file.md describes its layout.
#include <array>
#include <cmath>

#include "bytes.hpp"
#include "point.hpp"
#include "splinebake/world.hpp"

namespace splinebake::runtime {
namespace {

constexpr std::string_view magic = "SBWD";
constexpr std::uint32_t version = 1;
constexpr std::string_view loops_tag = "LOOP";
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

void decode_loops(ByteReader& reader, WorldData& data) {
    while (!reader.is_done()) {
        const auto flags = reader.value<std::uint8_t>();
        Loop loop(reader.count(2 * sizeof(float)));
        for (Point& point : loop) {
            for (double* axis : {&point.x, &point.y}) {
                *axis = (flags & has_doubles) != 0 ? reader.value<double>() : reader.value<float>();
                if (!(std::abs(*axis) <= furthest_point)) reader.fail();
            }
        }
        if (!has_three_points(loop)) reader.fail();
        if ((flags & is_wall) != 0) data.walls.push_back(loop);
        if ((flags & bounds_play) != 0) data.play_area.push_back(std::move(loop));
    }
}

void put_chunk(std::string& bytes, std::string_view tag, const std::string& content) {
    put_count(bytes.append(tag), content.size());
    bytes += content;
}

}  // namespace

std::string encode_world(const WorldData& data) {
    std::string chunks;
    put_chunk(chunks, loops_tag, encode_loops(data));
    std::string bytes(magic);
    put_value(bytes, version);
    put_count(bytes, chunks.size());
    put_value(bytes, checksum(chunks));
    return bytes += chunks;
}

Answer<WorldData> decode_world(std::string_view bytes) {
    ByteReader file(bytes);
    if (file.bytes(magic.size()) != magic) return {SB_DAMAGED};
    const auto stated_version = file.value<std::uint32_t>();
    if (stated_version != version) return {stated_version > version ? SB_NEWER_VERSION : SB_DAMAGED};
    const auto size = file.value<std::uint32_t>();
    const auto sum = file.value<std::uint32_t>();
    const std::string_view chunks = file.bytes(size);
    if (file.has_failed() || !file.is_done() || checksum(chunks) != sum) return {SB_DAMAGED};

    WorldData data;
    for (ByteReader reader(chunks); !reader.is_done();) {
        const std::string_view tag = reader.bytes(4);
        ByteReader content(reader.bytes(reader.count(1)));
        if (tag == loops_tag) decode_loops(content, data);
        if (reader.has_failed() || content.has_failed()) return {SB_DAMAGED};
    }
    return {SB_OK, std::move(data)};
}

}  // namespace splinebake::runtime
