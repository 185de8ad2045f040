#include "formats/text/budget.hpp"

#include <fmt/format.h>

namespace splinebake::formats {

std::size_t heap_bytes(const Properties& properties) {
    constexpr std::size_t node_bytes = 144;
    std::size_t bytes = 0;
    for (const auto& [name, value] : properties) bytes += node_bytes + name.size() + value.size();
    return bytes;
}
void Budget::check_nesting(int depth, std::string_view what) const {
    if (depth <= max_nesting) return;
    place_.fail("limit",
                {fmt::format("{} nest deeper than the nesting limit of {}", what, max_nesting), "flatten them"});
}

void Budget::refuse(std::string_view name, std::size_t limit, std::string_view unit) const {
    place_.fail(
        "limit",
        {fmt::format("with its clones, entities, styles and prefabs expanded, the level passes the {} limit of {} {}",
                     name, limit, unit),
         "simplify it or split it"});
}

}  // namespace splinebake::formats
