#include "drafts.hpp"

#include <fmt/format.h>

#include <algorithm>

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

fs::path draft_path(const std::string& key, std::string_view tab) {
    if (tab.size() > longest_tab || tab.find_first_not_of("0123456789abcdef") != std::string_view::npos)
        throw InputError({}, "usage", fmt::format("a tab is named by up to {} hexadecimal digits", longest_tab));
    const fs::path folder = drafts_folder();
    if (folder.empty()) throw InputError({}, "io", {"there is no cache folder for drafts", "set SPLINEBAKE_CACHE"});
    return folder / fmt::format("{}{}.draft", key, tab);
}

}  // namespace

std::vector<Drafts::Draft> Drafts::all() const {
    std::vector<Draft> drafts;
    std::error_code error;
    for (fs::directory_iterator entry(drafts_folder(), error), end; !error && entry != end; entry.increment(error)) {
        const std::string stem = to_utf8(entry->path().stem());
        const auto key = std::find_if(keys_.begin(), keys_.end(), [&](auto& each) { return stem.starts_with(each); });
        if (entry->path().extension() != ".draft" || key == keys_.end()) continue;
        std::error_code gone;
        const fs::file_time_type heard = entry->last_write_time(gone);
        if (gone) continue;
        const auto silence = fs::file_time_type::clock::now() - heard;
        drafts.push_back(
            {stem.substr(key->size()), entry->path(), std::chrono::duration_cast<std::chrono::milliseconds>(silence)});
    }
    std::sort(drafts.begin(), drafts.end(), [](const Draft& a, const Draft& b) { return a.silence < b.silence; });
    return drafts;
}

void Drafts::keep(std::string_view tab, std::string_view content) const {
    if (!content.empty()) return write_file(draft_path(keys_[0], tab), content);
    for (const std::string& key : keys_) {
        const fs::path path = draft_path(key, tab);
        std::error_code error;
        fs::remove(path, error);
        if (error) throw FileError(path, "cannot remove the file: " + error.message());
    }
}

bool Drafts::hear_from(std::string_view tab, bool is_open) const {
    const fs::path path = draft_path(keys_[0], tab);
    std::error_code unknown;
    fs::last_write_time(path, fs::file_time_type::clock::now() - std::chrono::minutes(is_open ? 0 : 1), unknown);
    return fs::exists(path, unknown);
}

}  // namespace splinebake::editor
