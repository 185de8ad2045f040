#include "drafts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/limits.hpp"
#include "level/diagnostic.hpp"
#include "platform/environment.hpp"
#include "platform/files.hpp"

namespace splinebake::editor {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_tab = 32;

fs::path drafts_folder() {
    const fs::path cache = cache_folder();
    return cache.empty() ? cache : cache / "drafts";
}

}  // namespace

std::vector<Drafts::Draft> Drafts::all() const {
    std::vector<std::pair<fs::file_time_type, fs::path>> files;
    std::error_code error;
    for (fs::directory_iterator entry(drafts_folder(), error), end; !error && entry != end; entry.increment(error)) {
        std::error_code unknown;
        if (entry->path().extension() == ".draft" && to_utf8(entry->path().filename()).starts_with(key_))
            files.emplace_back(entry->last_write_time(unknown), entry->path());
    }
    std::sort(files.rbegin(), files.rend());
    std::vector<Draft> drafts;
    for (const auto& [time, path] : files) {
        try {
            drafts.push_back({to_utf8(path.stem()).substr(key_.size()), read_file(path, formats::max_file_bytes)});
        } catch (const FileError&) {
            continue;
        }
    }
    return drafts;
}

void Drafts::keep(std::string_view tab, std::string_view content) const {
    if (tab.size() > longest_tab || tab.find_first_not_of("0123456789abcdef") != std::string_view::npos)
        throw InputError({}, "usage", fmt::format("a tab is named by up to {} hexadecimal digits", longest_tab));
    const fs::path folder = drafts_folder();
    if (folder.empty()) throw InputError({}, "io", {"there is no cache folder for drafts", "set SPLINEBAKE_CACHE"});
    const fs::path path = folder / fmt::format("{}{}.draft", key_, tab);
    if (!content.empty()) return write_file(path, content);
    std::error_code error;
    fs::remove(path, error);
    if (error) throw FileError(path, "cannot remove the file: " + error.message());
}

}  // namespace splinebake::editor
