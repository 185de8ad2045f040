#include "fuzz/harness.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace splinebake::fuzz;
    // Under a name that ends in .json, the SVG would refer to this file for its skins.
    if (const auto level = read_checked(text_of(data, size), "level")) check_conversion(*level);
    return 0;
}
