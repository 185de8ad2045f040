#include "enclosure/outline.hpp"
#include "fuzz/baking.hpp"
#include "output/gltf/write.hpp"
#include "output/preview.hpp"
#include "scene/builder.hpp"

using namespace splinebake;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    std::optional<Level> level = fuzz::read_coarsely(data, size);
    if (!level) return 0;
    try {
        const BakedLevel baked =
            bake(std::move(*level),
                 {.require_enclosed = size % 2 == 0, .agent_radius = size % 4 == 0 ? 0.25 : 0, .max_step = 1});
        fuzz::for_each_volume(baked, fuzz::check_volume);
        write_gltf(make_scene(baked), {}, [](std::string_view) {});
        if (baked.play_area) make_outline(*baked.play_area);
        fuzz::require(is_utf8(preview_svg(baked, make_scene(baked))), "a preview is UTF-8");
    } catch (const InputError& error) {
        fuzz::require(error.diagnostic().code == "limit", error.what());
    }
    return 0;
}
