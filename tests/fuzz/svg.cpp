#include "fuzz/harness.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace splinebake::fuzz;
    if (const auto level = read_checked(text_of(data, size), "level.svg")) check_conversion(*level);
    return 0;
}
