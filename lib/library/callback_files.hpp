#pragma once

#include <map>
#include <optional>
#include "formats/file_source.hpp"
#include "splinebake/splinebake.h"

namespace splinebake {

/// The files that a caller's function gives. Each is asked for once.
class CallbackFiles : public FileSource {
public:
    CallbackFiles(sb_file_reader read_file, void* context) : read_file_(read_file), context_(context) {}

    std::filesystem::path real_path(const std::filesystem::path& path) override;
    bool has_file(const std::filesystem::path& path) override { return fetch(path).has_value(); }
    std::string read(const std::filesystem::path& path) override { return fetch(path).value_or(""); }

private:
    const std::optional<std::string>& fetch(const std::filesystem::path& path);

    sb_file_reader read_file_;
    void* context_;
    std::map<std::string, std::optional<std::string>> files_;
};

/// A copy of a caller's bytes. Throws InputError past the limit on a file's size.
std::string copy_of_file(sb_bytes bytes, const std::string& name);

}  // namespace splinebake
