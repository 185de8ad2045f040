#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "text/message.hpp"
#include "text/paths.hpp"

namespace splinebake {

/// A failed read or write. what() gives the cause alone, without the path.
class FileError : public Refusal {
public:
    FileError(std::filesystem::path path, const Message& message) : Refusal(message), path_(std::move(path)) {}
    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

/// False for standard streams, pipes and devices.
bool is_replaceable(const std::filesystem::path& path);
/// True if both paths exist and lead to one file, links included.
bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b);

/// The whole of a file, or of standard input. Throws FileError, also for more than `max_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes);
/// Up to `count` bytes from the start of a file. Throws FileError.
std::string read_start(const std::filesystem::path& path, std::size_t count);
/// Passes all of a file to `take`, without holding it in memory. Throws FileError.
void read_in_pieces(const std::filesystem::path& path, const std::function<void(std::string_view)>& take);
/// Sets a file's time to now. Throws FileError.
void touch(const std::filesystem::path& path);

/// A file that appears whole on commit() or not at all. Missing folders are made.
/// Standard output, pipes and devices cannot be replaced, so they are written directly.
class OutputFile {
public:
    explicit OutputFile(std::filesystem::path path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    void write(std::string_view bytes);
    /// Flushes and closes, so that several files can all be known good before any is committed.
    void finish();
    void commit();

private:
    [[noreturn]] void fail(int error) const;
    /// Calls `create` with fresh names beside the target until one is free, and keeps that name.
    void claim_temporary(const std::function<bool()>& create);

    std::filesystem::path path_;
    std::filesystem::path target_;
    std::filesystem::path temporary_;
    std::FILE* stream_ = nullptr;
    bool is_unnamed_ = false;
};

void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace splinebake
