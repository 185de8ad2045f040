#include "platform/files.hpp"

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <memory>
#include <system_error>
#include <utility>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

namespace splinebake {
namespace {

namespace fs = std::filesystem;

std::FILE* open_stream(const fs::path& path, const char* mode) {
#ifdef _WIN32
    return _wfopen(path.c_str(), fs::path(mode).c_str());
#else
    return std::fopen(path.c_str(), mode);
#endif
}

std::FILE* as_binary(std::FILE* stream) {
#ifdef _WIN32
    _setmode(_fileno(stream), _O_BINARY);
#endif
    return stream;
}

std::string describe(int error) { return std::generic_category().message(error); }

struct CloseUnlessStandard {
    void operator()(std::FILE* stream) const {
        if (stream != stdin) std::fclose(stream);
    }
};

}  // namespace

fs::path path_from_utf8(std::string_view text) { return {std::u8string(text.begin(), text.end())}; }

std::string to_utf8(const fs::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

bool is_standard_stream(const fs::path& path) { return path == "-"; }

bool is_same_file(const fs::path& a, const fs::path& b) {
    std::error_code missing;
    return !is_standard_stream(a) && !is_standard_stream(b) && fs::equivalent(a, b, missing);
}

std::string read_file(const fs::path& path, std::size_t max_bytes) {
    const std::unique_ptr<std::FILE, CloseUnlessStandard> stream(is_standard_stream(path) ? as_binary(stdin)
                                                                                          : open_stream(path, "rb"));
    if (!stream) throw FileError(path, "cannot read the file: " + describe(errno));
    const auto refuse_past_limit = [&](std::uintmax_t size) {
        if (size <= max_bytes) return;
        throw FileError(path, "the file is larger than the limit of " + std::to_string(max_bytes >> 20) + " MiB");
    };
    std::error_code unknown_size;
    std::uintmax_t expected = fs::file_size(path, unknown_size);
    if (unknown_size || is_standard_stream(path))
        expected = 1 << 16;
    else
        refuse_past_limit(expected);

    std::string bytes(static_cast<std::size_t>(expected) + 1, '\0');
    std::size_t size = 0;
    while ((size += std::fread(bytes.data() + size, 1, bytes.size() - size, stream.get())) == bytes.size()) {
        refuse_past_limit(size);
        bytes.resize(std::min(2 * size, max_bytes + 1));
    }
    if (std::ferror(stream.get()) != 0) throw FileError(path, "cannot read the file: " + describe(errno));
    refuse_past_limit(size);
    bytes.resize(size);
    return bytes;
}

OutputFile::OutputFile(fs::path path) : path_(std::move(path)), target_(path_) {
    if (is_standard_stream(path_)) {
        stream_ = as_binary(stdout);
        return;
    }
    std::error_code error;
    const fs::file_status status = fs::status(path_, error);
    if (fs::exists(status) && !fs::is_regular_file(status)) {
        stream_ = open_stream(path_, "wb");
        if (stream_ == nullptr) fail(errno);
        return;
    }
    // Replace the file that a link leads to, and keep the link.
    if (fs::exists(status) && fs::is_symlink(path_, error)) target_ = fs::canonical(path_, error);
    if (target_.has_parent_path()) fs::create_directories(target_.parent_path(), error);

    auto serial = std::chrono::steady_clock::now().time_since_epoch().count();
    do {
        temporary_ = target_.parent_path() / (".splinebake-" + std::to_string(serial++) + ".tmp");
        stream_ = open_stream(temporary_, "wbx");
    } while (stream_ == nullptr && errno == EEXIST);
    if (stream_ == nullptr) fail(errno);
    if (fs::exists(status)) fs::permissions(temporary_, status.permissions(), error);
}

OutputFile::~OutputFile() {
    if (stream_ != nullptr && stream_ != stdout) std::fclose(stream_);
    std::error_code ignored;
    if (!temporary_.empty()) fs::remove(temporary_, ignored);
}

void OutputFile::write(std::string_view bytes) {
    if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) fail(errno);
}

void OutputFile::finish() {
    std::FILE* stream = std::exchange(stream_, nullptr);
    if (stream == nullptr) return;
    if ((stream == stdout ? std::fflush(stream) : std::fclose(stream)) != 0) fail(errno);
}

void OutputFile::commit() {
    finish();
    if (temporary_.empty()) return;
    std::error_code error;
    fs::rename(temporary_, target_, error);
    if (error) throw FileError(path_, "cannot write the file: " + error.message());
    temporary_.clear();
}

void OutputFile::fail(int error) const { throw FileError(path_, "cannot write the file: " + describe(error)); }

void write_file(const fs::path& path, std::string_view bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

}  // namespace splinebake
