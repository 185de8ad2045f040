#include "formats/svg/length.hpp"
#include "formats/svg/path_builder.hpp"
#include "fuzz/harness.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace splinebake;
    using namespace formats::svg;
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    formats::Budget budget;
    PathBuilder builder(budget);
    for (const auto draw : {draw_path_data, draw_points}) {
        builder.begin(0.01);
        fuzz::require(text.ends_with(draw(text, builder)), "what is unread is the end of the text");
        for (const Subpath& subpath : builder.finish()) fuzz::require(subpath.span_count() > 0, "a subpath has a span");
    }
    parse_transform(text, {});
    parse_view_box(text);
    return 0;
}
