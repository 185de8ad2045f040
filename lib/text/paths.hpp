#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// Paths as text. None of this looks at a disk.
namespace splinebake {

std::filesystem::path path_from_utf8(std::string_view text);
std::string to_utf8(const std::filesystem::path& path);
/// Dot included.
std::string lower_case_suffix(const std::filesystem::path& path);
/// True for the path "-", which stands for standard input or output.
bool is_standard_stream(const std::filesystem::path& path);

#ifdef __EMSCRIPTEN__
/// For Node on Windows. WebAssembly knows only POSIX paths, so from here on C:\a is held as /C:/a, and \\server\a as
/// /UNC:/server/a.
void use_windows_paths();
#endif

}  // namespace splinebake
