#pragma once

#include <filesystem>
#include <string>

namespace splinebake {

/// Where the files that a level refers to come from: a disk, or a game's own callback.
class FileSource {
public:
    virtual ~FileSource() = default;

    /// The one absolute name of a file, with links followed. Empty if it has none.
    virtual std::filesystem::path real_path(const std::filesystem::path& path) = 0;
    virtual bool has_file(const std::filesystem::path& path) = 0;
    /// Throws InputError.
    virtual std::string read(const std::filesystem::path& path) = 0;
};

}  // namespace splinebake
