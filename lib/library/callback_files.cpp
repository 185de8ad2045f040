#include "library/callback_files.hpp"

#include "formats/limits.hpp"
#include "level/diagnostic.hpp"
#include "text/paths.hpp"

namespace splinebake {

std::filesystem::path CallbackFiles::real_path(const std::filesystem::path& path) {
    // A made-up working folder, deep enough that ".." still tells a file outside the level's folder from one inside.
    std::filesystem::path real = "/";
    for (std::size_t depth = 0; depth < 64; ++depth) real /= "?";
    return (real / path).lexically_normal();
}

const std::optional<std::string>& CallbackFiles::fetch(const std::filesystem::path& path) {
    const auto [file, is_new] = files_.try_emplace(to_utf8(path.lexically_normal()));
    sb_bytes bytes{};
    if (is_new && read_file_ != nullptr && read_file_(context_, file->first.c_str(), &bytes))
        file->second = copy_of_file(bytes, file->first);
    return file->second;
}

std::string copy_of_file(sb_bytes bytes, const std::string& name) {
    if (bytes.size > formats::max_file_bytes)
        throw InputError(
            {name}, "limit",
            "the file is larger than the limit of " + std::to_string(formats::max_file_bytes >> 20) + " MiB");
    return bytes.data == nullptr ? std::string() : std::string(static_cast<const char*>(bytes.data), bytes.size);
}

}  // namespace splinebake
