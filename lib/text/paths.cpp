#include "text/paths.hpp"

#include "text/strings.hpp"

namespace splinebake {

std::filesystem::path path_from_utf8(std::string_view text) { return {std::u8string(text.begin(), text.end())}; }

std::string to_utf8(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

std::string lower_case_suffix(const std::filesystem::path& path) { return lowered(to_utf8(path.extension())); }

bool is_standard_stream(const std::filesystem::path& path) { return path == "-"; }

}  // namespace splinebake
