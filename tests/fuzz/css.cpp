#include "fuzz/harness.hpp"

// The input serves as a style sheet, as a style attribute and as a rule.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace splinebake::fuzz;
    const std::string text = text_of(data, size);
    const std::string shapes = "<g id='a' class='b c'><rect width='5' height='5' k='v-w'/><circle r='2'/></g></svg>";
    read_checked("<svg><style><![CDATA[" + text + "]]></style>" + shapes, "sheet.svg");
    read_checked("<svg style='" + text + "'>" + shapes, "inline.svg");
    read_checked("<svg>" + shapes, "rule.svg", {.rules = {text}});
    return 0;
}
