#include "enclosure/outline.hpp"
#include "fuzz/baking.hpp"
#include "query/baked_file.hpp"

namespace {

using namespace splinebake;

void read(const std::string& bytes) {
    try {
        const PlayArea area = play_area_of_baked_file(bytes, "a.glb", {});
        fuzz::require(is_region(area.walls), "the walls of any file that is accepted are a region");
    } catch (const InputError& error) {
        fuzz::require(error.diagnostic().code == "format" || error.diagnostic().code == "limit", error.what());
        return;
    }
    try {
        runtime::World(world_of_baked_file(bytes, "a.glb", {})).surface({1, 1}, 5);
    } catch (const InputError& error) {
        fuzz::require(!error.diagnostic().message.text().empty(), "a refusal gives its cause");
    }
}

/// Chance seldom keeps the lengths in a .glb right, so text is also tried within a sound one.
std::string as_glb(std::string json) {
    json.append((4 - json.size() % 4) % 4, ' ');
    const auto word = [](std::size_t value) {
        return std::string{static_cast<char>(value), static_cast<char>(value >> 8), static_cast<char>(value >> 16), 0};
    };
    return "glTF" + word(2) + word(20 + json.size()) + word(json.size()) + "JSON" + json;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string bytes = fuzz::text_of(data, size);
    read(bytes);
    if (bytes.starts_with('{')) read(as_glb(bytes));
    return 0;
}
