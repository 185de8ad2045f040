#include "splinebake/world.hpp"

#include <array>
#include <cstdint>

#include "fuzz/require.hpp"

namespace {

using namespace splinebake;

void load(const std::string& bytes) {
    sb_world* world = nullptr;
    const sb_status status = sb_world_load(bytes.data(), bytes.size(), &world);
    fuzz::require((status == SB_OK) == (world != nullptr), "there is a world exactly if it was loaded");
    const runtime::Answer<runtime::WorldData> data = runtime::decode_world(bytes);
    fuzz::require(status == data.status || !data.value.doors.empty(), "what can be decoded makes a world");
    if (world == nullptr) return;
    if (!data.value.doors.empty()) sb_world_set_door(world, data.value.doors[0].name.c_str(), true);
    // Its loops may cross, so the answers mean nothing, but they must come.
    bool inside = false;
    std::size_t crossings = 0;
    sb_sweep swept;
    sb_stuck stuck;
    sb_move moved;
    sb_rescue rescued;
    sb_grow grown;
    sb_world_inside(world, {1, 1}, 0.25, &inside);
    sb_world_crossings(world, {1, 1}, {1, 0}, &crossings);
    sb_world_sweep(world, {1, 1}, {30, 20}, 0.25, &swept);
    sb_world_stuck(world, {1, 1}, 1, 0.002, nullptr, 0, nullptr, 0, &stuck);
    sb_world_move(world, {1, 1}, {30, 20}, 0.25, 1, &moved);
    sb_world_rescue(world, {2, 3}, 0.5, &rescued);
    sb_world_grow(world, {2, 3}, 0.1, 5, &grown);
    sb_surface surface;
    sb_along along;
    sb_nearest nearest;
    sb_world_surface(world, {1, 1}, 5, 0.002, &surface);
    sb_world_along(world, "", -3, &along);
    sb_world_nearest(world, "", {1, 1}, &nearest);
    sb_zone zone;
    std::size_t zones = 0;
    double cost = 0;
    const std::array<sb_point, 2> leg{{{1, 1}, {30, 20}}};
    sb_world_zones(world, {1, 1}, 5, &zone, 1, &zones);
    sb_world_cost(world, leg.data(), leg.size(), &cost);
    sb_world_destroy(world);
}

std::string word(std::size_t number) {
    const auto narrow = static_cast<std::uint32_t>(number);
    return {reinterpret_cast<const char*>(&narrow), sizeof narrow};
}

/// Chance never gets a checksum right, so the input is also tried as the chunks of a sound file.
std::string as_world(const std::string& chunks) {
    std::uint32_t crc = 0xffffffff;
    for (const char byte : chunks) {
        crc ^= static_cast<std::uint8_t>(byte);
        for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc & 1) * 0xedb88320;
    }
    return "SBWD" + word(1) + word(chunks.size()) + word(~crc) + chunks;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string bytes(reinterpret_cast<const char*>(data), size);
    load(bytes);
    if (size < 24) return 0;
    load(as_world(bytes.substr(16)));
    // A chunk can grow or shrink only if its size is mended too.
    load(as_world(bytes.substr(16, 4) + word(size - 24) + bytes.substr(24)));
    return 0;
}
