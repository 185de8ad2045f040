#include "splinebake/world.hpp"
#include "fuzz/harness.hpp"

namespace {

using namespace splinebake;

void load(const std::string& bytes) {
    sb_world* world = nullptr;
    const sb_status status = sb_world_load(bytes.data(), bytes.size(), &world);
    fuzz::require((status == SB_OK) == (world != nullptr), "there is a world exactly if it was loaded");
    if (world == nullptr) return;
    // Its loops may cross, so the answers mean nothing, but they must come.
    bool inside = false;
    sb_move moved;
    sb_rescue rescued;
    sb_grow grown;
    sb_world_inside(world, {1, 1}, 0.25, &inside);
    sb_world_move(world, {1, 1}, {30, 20}, 0.25, 1, &moved);
    sb_world_rescue(world, {2, 3}, 0.5, &rescued);
    sb_world_grow(world, {2, 3}, 0.1, 5, &grown);
    sb_world_destroy(world);
}

/// Chance never gets a checksum right, so the input is also tried as the chunks of a sound file.
std::string as_world(const std::string& chunks) {
    std::uint32_t crc = 0xffffffff;
    for (const char byte : chunks) {
        crc ^= static_cast<std::uint8_t>(byte);
        for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc & 1) * 0xedb88320;
    }
    const std::array<std::uint32_t, 3> header{1, static_cast<std::uint32_t>(chunks.size()), ~crc};
    return "SBWD" + std::string(reinterpret_cast<const char*>(header.data()), sizeof header) + chunks;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string bytes(reinterpret_cast<const char*>(data), size);
    load(bytes);
    load(as_world(bytes.substr(bytes.starts_with("SBWD") ? std::min<std::size_t>(size, 16) : 0)));
    return 0;
}
