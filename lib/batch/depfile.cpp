#include "batch/depfile.hpp"

#include <set>

#include "platform/files.hpp"

namespace splinebake::batch {
namespace {

std::string escaped(const std::filesystem::path& path) {
    const std::string text = to_utf8(path);
    std::string result;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        const bool escapes_next = c == '\\' && (at + 1 == text.size() ||
                                                std::string_view(" #:\\").find(text[at + 1]) != std::string_view::npos);
        // Neither tool has a way to write these that the other reads too. To Make, % and [ ] are patterns.
        if (static_cast<unsigned char>(c) < ' ' ||
            std::string_view(";|=&'\"*?<>^`%").find(c) != std::string_view::npos || escapes_next ||
            (c == '[' && text.find(']', at) != std::string::npos)) {
            throw FileError(path, {std::string("Make or Ninja would misread the '") + c + "' in this path in a depfile",
                                   "rename the file"});
        }
        // Make on Windows knows a drive only by its bare colon.
        const bool ends_drive = at == 1 && path.is_absolute() && text[0] != '/';
        if (c == ' ' || c == '#' || (c == ':' && !ends_drive)) result += '\\';
        result.append(c == '$' ? 2 : 1, c);
    }
    return result;
}

}  // namespace

std::string depfile_text(std::span<const Outcome> outcomes, std::span<const std::filesystem::path> shared) {
    std::string text;
    std::set<std::string> dependencies;
    for (const Outcome& outcome : outcomes) {
        if (outcome.status != Status::done || is_standard_stream(outcome.job.model())) continue;
        text += escaped(outcome.job.model()) + ":";
        for (const auto group : {std::span<const std::filesystem::path>(outcome.sources), shared}) {
            for (const std::filesystem::path& source : group) {
                if (!is_standard_stream(source)) text += " " + *dependencies.insert(escaped(source)).first;
            }
        }
        for (const std::filesystem::path& place : outcome.missing) {
            try {
                text += " " + *dependencies.insert(escaped(place)).first;
            } catch (const FileError&) {
                // The level does without that file, so its name must not fail the build.
                continue;
            }
        }
        text += '\n';
    }
    // A rule of its own for each keeps Make going once that file is deleted.
    for (const std::string& dependency : dependencies) text += dependency + ":\n";
    return text;
}

}  // namespace splinebake::batch
