#include "text/paths.hpp"

#include <algorithm>

#include "text/strings.hpp"

namespace splinebake {

#ifdef __EMSCRIPTEN__
namespace {

constexpr std::string_view network_root = "/UNC:";
bool has_windows_paths = false;

}  // namespace

void use_windows_paths() { has_windows_paths = true; }

std::filesystem::path path_from_utf8(std::string_view text) {
    std::string path(text);
    if (!has_windows_paths) return path;
    std::replace(path.begin(), path.end(), '\\', '/');
    if (path.starts_with("//")) return path.replace(0, 1, network_root);
    return path.find(':') == 1 ? '/' + path : path;
}

std::string to_utf8(const std::filesystem::path& path) {
    std::string text = path.native();
    if (!has_windows_paths) return text;
    if (text.starts_with(network_root)) return text.replace(0, network_root.size(), "/");
    return text.starts_with('/') && text.find(':') == 2 ? text.substr(1) : text;
}
#else
std::filesystem::path path_from_utf8(std::string_view text) {
#ifdef _WIN32
    // The conversion to UTF-16 would throw. No file has such a name.
    if (!is_utf8(text)) return path_from_utf8(repaired_utf8(text));
#endif
    return {std::u8string(text.begin(), text.end())};
}

std::string to_utf8(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}
#endif

std::string lower_case_suffix(const std::filesystem::path& path) { return lowered(to_utf8(path.extension())); }

bool is_standard_stream(const std::filesystem::path& path) { return path == "-"; }

}  // namespace splinebake
