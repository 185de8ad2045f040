#include "platform/files.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <memory>
#include <system_error>
#include <utility>

#include "platform/process.hpp"
#include "text/strings.hpp"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace splinebake {
namespace {

namespace fs = std::filesystem;

#ifdef _WIN32
std::FILE* open_stream(const fs::path& path, const char* mode) {
    // _wfopen would keep an editor from saving the file while we read it. It still gives the cause of a failure.
    const HANDLE file =
        *mode != 'r' ? INVALID_HANDLE_VALUE
                     : CreateFileW(path.c_str(), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                   nullptr, OPEN_EXISTING, 0, nullptr);
    if (file == INVALID_HANDLE_VALUE) return _wfopen(path.c_str(), fs::path(mode).c_str());
    return _fdopen(_open_osfhandle(reinterpret_cast<std::intptr_t>(file), _O_RDONLY | _O_BINARY), mode);
}

/// NUL, CON and named pipes, which std::filesystem takes for missing or ordinary files.
bool is_windows_device(const fs::path& path) {
    // Only Windows knows their names; libc++'s fs::absolute does not ask it.
    std::array<wchar_t, MAX_PATH> full{};
    const DWORD length = GetFullPathNameW(path.c_str(), MAX_PATH, full.data(), nullptr);
    return length < MAX_PATH && std::wstring_view(full.data(), length).starts_with(LR"(\\.\)");
}
#else
std::FILE* open_stream(const fs::path& path, const char* mode) { return std::fopen(path.c_str(), mode); }

bool is_windows_device(const fs::path& path) {
    return running_system() == System::windows && lowered(to_utf8(path)) == "nul";
}
#endif

/// Windows refuses to replace a read-only file, or one that is open, as each new file is in a virus scanner.
std::error_code replace_file(const fs::path& from, const fs::path& to) {
    std::error_code error;
    fs::rename(from, to, error);
    if (!error || running_system() != System::windows) return error;
    std::error_code unknown;
    const fs::file_status older = fs::status(to, unknown);
    fs::permissions(to, fs::perms::owner_write, fs::perm_options::add, unknown);
    for (int tries = 0; error && tries < 40; ++tries) {
        pause_for(std::chrono::milliseconds(2 * tries));
        fs::rename(from, to, error);
    }
    if (error) fs::permissions(to, older.permissions(), unknown);
    return error;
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

using InputStream = std::unique_ptr<std::FILE, CloseUnlessStandard>;

InputStream open_input(const fs::path& path) {
    InputStream stream(is_standard_stream(path) ? as_binary(stdin) : open_stream(path, "rb"));
    if (!stream) throw FileError(path, "cannot read the file: " + describe(errno));
    return stream;
}

std::size_t read_some(const InputStream& stream, const fs::path& path, char* place, std::size_t count) {
    const std::size_t size = std::fread(place, 1, count, stream.get());
    if (std::ferror(stream.get()) != 0) throw FileError(path, "cannot read the file: " + describe(errno));
    return size;
}

#if defined(O_TMPFILE) && !defined(__EMSCRIPTEN__)
/// A file with no name yet, of which nothing is left if the program is killed. Null where that cannot be had.
std::FILE* open_unnamed(const fs::path& folder) {
    static const bool can_be_named = access("/proc/self/fd", X_OK) == 0;
    const int descriptor =
        can_be_named ? open(folder.empty() ? "." : folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666) : -1;
    return descriptor < 0 ? nullptr : fdopen(descriptor, "wb");
}

bool give_name(std::FILE* stream, const fs::path& name) {
    const std::string self = "/proc/self/fd/" + std::to_string(fileno(stream));
    return linkat(AT_FDCWD, self.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
}
#else
std::FILE* open_unnamed(const fs::path& /*folder*/) { return nullptr; }
bool give_name(std::FILE* /*stream*/, const fs::path& /*name*/) { return false; }
#endif

}  // namespace

bool is_replaceable(const fs::path& path) {
    std::error_code missing;
    return !is_standard_stream(path) && !is_windows_device(path) && !fs::is_other(path, missing);
}

bool is_same_file(const fs::path& a, const fs::path& b) {
    std::error_code missing;
    return !is_standard_stream(a) && !is_standard_stream(b) && fs::equivalent(a, b, missing);
}

std::string read_file(const fs::path& path, std::size_t max_bytes) {
    const InputStream stream = open_input(path);
    max_bytes = std::min(max_bytes, std::string().max_size() - 1);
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
    while ((size += read_some(stream, path, bytes.data() + size, bytes.size() - size)) == bytes.size()) {
        refuse_past_limit(size);
        bytes.resize(size + std::min(size, max_bytes - size + 1));
    }
    refuse_past_limit(size);
    bytes.resize(size);
    return bytes;
}

std::string read_start(const fs::path& path, std::size_t count) {
    std::string bytes(count, '\0');
    bytes.resize(read_some(open_input(path), path, bytes.data(), count));
    return bytes;
}

void read_in_pieces(const fs::path& path, const std::function<void(std::string_view)>& take) {
    const InputStream stream = open_input(path);
    std::array<char, 1 << 16> piece;
    while (const std::size_t size = read_some(stream, path, piece.data(), piece.size())) take({piece.data(), size});
}

void touch(const fs::path& path) {
    std::error_code error;
#ifdef _WIN32
    fs::last_write_time(path, fs::file_time_type::clock::now(), error);
#else
    // The file system's own clock can lag the program's, and Make would then see a time in the future.
    if (utimensat(AT_FDCWD, path.c_str(), nullptr, 0) != 0) error.assign(errno, std::generic_category());
#endif
    if (error) throw FileError(path, "cannot touch the file: " + error.message());
}

OutputFile::OutputFile(fs::path path) : path_(std::move(path)), target_(path_) {
    if (is_standard_stream(path_)) {
        stream_ = as_binary(stdout);
        return;
    }
    std::error_code error;
    const fs::file_status status = fs::status(path_, error);
    if (is_windows_device(path_) || (fs::exists(status) && !fs::is_regular_file(status))) {
        stream_ = open_stream(path_, "wb");
        if (stream_ == nullptr) fail(errno);
        return;
    }
    // Replace the file that a link leads to, and keep the link.
    if (fs::exists(status) && fs::is_symlink(path_, error)) target_ = fs::canonical(path_, error);
    if (target_.has_parent_path()) fs::create_directories(target_.parent_path(), error);

    stream_ = open_unnamed(target_.parent_path());
    is_unnamed_ = stream_ != nullptr;
    if (!is_unnamed_) claim_temporary([&] { return (stream_ = open_stream(temporary_, "wbx")) != nullptr; });
    // Writes are large, and a buffer would only split each in two.
    std::setvbuf(stream_, nullptr, _IONBF, 0);
}

void OutputFile::claim_temporary(const std::function<bool()>& create) {
    for (auto serial = std::chrono::steady_clock::now().time_since_epoch().count();; ++serial) {
        temporary_ = target_.parent_path() / (".splinebake-" + std::to_string(serial) + ".tmp");
        if (create()) return;
        const int error = errno;
        temporary_.clear();
        if (error != EEXIST) fail(error);
    }
}

OutputFile::~OutputFile() {
    if (stream_ != nullptr && stream_ != stdout) std::fclose(stream_);
    std::error_code ignored;
    if (temporary_.empty()) return;
    // Windows does not remove a read-only file.
    fs::permissions(temporary_, fs::perms::owner_write, fs::perm_options::add, ignored);
    fs::remove(temporary_, ignored);
}

void OutputFile::write(std::string_view bytes) {
    if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) fail(errno);
}

void OutputFile::finish() {
    // Unbuffered, it has no error left to find, and it needs no name until it is committed.
    if (is_unnamed_) return;
    std::FILE* stream = std::exchange(stream_, nullptr);
    if (stream == nullptr) return;
    if ((stream == stdout ? std::fflush(stream) : std::fclose(stream)) != 0) fail(errno);
}

void OutputFile::commit() {
    if (std::exchange(is_unnamed_, false)) claim_temporary([&] { return give_name(stream_, temporary_); });
    finish();
    if (temporary_.empty()) return;
    std::error_code error;
    if (const fs::file_status older = fs::status(target_, error); fs::exists(older))
        fs::permissions(temporary_, older.permissions(), error);
    error = replace_file(temporary_, target_);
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
