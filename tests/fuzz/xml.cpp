#include "formats/svg/xml_text.hpp"
#include "formats/text/decode.hpp"
#include "fuzz/harness.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace splinebake;
    using namespace formats;
    Budget budget;
    Warnings warnings;
    svg::PreparedXml once;
    try {
        once = svg::prepare_xml(decode(fuzz::text_of(data, size), {}), nullptr, budget, warnings);
    } catch (const InputError&) {
        return 0;
    }
    fuzz::require(is_utf8(once.text), "prepared XML is UTF-8");
    Budget second_budget;
    fuzz::require(svg::prepare_xml(once.text, nullptr, second_budget, warnings).items.size() == once.items.size(),
                  "prepared XML has the elements and attributes that were counted");
    return 0;
}
