#include "load/levels.hpp"

#include "formats/import/files.hpp"
#include "platform/files.hpp"
#include "text/strings.hpp"

namespace splinebake {
namespace {

class DiskFiles : public FileSource {
public:
    std::filesystem::path real_path(const std::filesystem::path& path) override {
        std::error_code failure;
        return std::filesystem::weakly_canonical(std::filesystem::absolute(path.empty() ? "." : path, failure),
                                                 failure);
    }
    bool has_file(const std::filesystem::path& path) override {
        std::error_code missing;
        return std::filesystem::is_regular_file(path, missing);
    }
    std::string read(const std::filesystem::path& path) override { return read_bytes(path); }
};

}  // namespace

FileSource& disk_files() {
    static DiskFiles files;
    return files;
}

std::string read_bytes(const std::filesystem::path& path) {
    try {
        return read_file(path, formats::max_file_bytes);
    } catch (const FileError& error) {
        const bool too_large = contains(error.what(), "larger than the limit");
        throw InputError({formats::display_name(path)}, too_large ? "limit" : "io", error.message());
    }
}

Level read_level(const std::filesystem::path& path, const ReadOptions& options) {
    return parse_level(read_bytes(path), path, options);
}

Level parse_level(std::string bytes, const std::filesystem::path& path, const ReadOptions& options) {
    return parse_level(std::move(bytes), path, options, disk_files());
}

}  // namespace splinebake
