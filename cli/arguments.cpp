#include "arguments.hpp"

#include "platform/files.hpp"

namespace splinebake::cli {

void refuse_usage(const std::string& message) { throw InputError({}, "usage", message); }

std::string suffix_of(const std::filesystem::path& path) {
    std::string suffix = to_utf8(path.extension());
    for (char& c : suffix) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return suffix;
}

}  // namespace splinebake::cli
