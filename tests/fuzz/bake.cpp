#include "bake/bake.hpp"
#include "enclosure/outline.hpp"
#include "fuzz/harness.hpp"
#include "output/gltf/write.hpp"
#include "output/preview.hpp"
#include "polygon/region.hpp"

namespace {

using namespace splinebake;

void check_sheet(const Sheet& sheet) {
    std::int64_t twice_area = 0;
    for (const Triangle& corners : sheet.triangles) {
        const std::vector<GridPoint>& points = sheet.outline.points;
        const std::int64_t twice = orientation(points.at(corners[0]), points.at(corners[1]), points.at(corners[2]));
        fuzz::require(twice > 0, "no triangle is flat or flipped");
        twice_area += twice;
    }
    fuzz::require(is_region(sheet.outline), "a collider's outline is a region");
    fuzz::require(static_cast<double>(twice_area) == 2 * signed_area(sheet.outline), "the triangles tile it");
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    // A coarse tolerance keeps the runs short, so that more shapes are tried.
    std::optional<Level> level =
        fuzz::read_checked(fuzz::text_of(data, size), "level", {.flags = {{"--tolerance", "tolerance", "0.02"}}});
    if (!level) return 0;
    try {
        const BakedLevel baked =
            bake(std::move(*level),
                 {.require_enclosed = size % 2 == 0, .agent_radius = size % 4 == 0 ? 0.25 : 0, .max_step = 1});
        for (const Shape& shape : baked.shapes) check_sheet(shape.solid);
        write_gltf(baked, {}, [](std::string_view) {});
        if (baked.play_area) make_outline(*baked.play_area);
        fuzz::require(formats::is_utf8(preview_svg(baked)), "a preview is UTF-8");
    } catch (const InputError& error) {
        fuzz::require(error.diagnostic().code == "limit", error.what());
    }
    return 0;
}
