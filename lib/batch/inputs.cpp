#include "batch/inputs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>
#include <unordered_map>

#include "batch/sniff.hpp"
#include "platform/files.hpp"
#include "platform/process.hpp"
#include "text/strings.hpp"

namespace splinebake::batch {
namespace {

namespace fs = std::filesystem;

struct Found {
    fs::path path;
    fs::path relative;  ///< From the folder that was named.
};

std::vector<fs::path> candidates_under(const fs::path& folder) {
    std::vector<fs::path> files;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        const std::string name = to_utf8(entry->path().filename());
        const std::string suffix = lower_case_suffix(entry->path());
        std::error_code unknown;
        if (name.starts_with('.') || name == "node_modules") {
            entry.disable_recursion_pending();
        } else if ((suffix == ".svg" || suffix == ".svgz" || suffix == ".json") && entry->is_regular_file(unknown)) {
            files.push_back(entry->path());
        }
    }
    if (error) throw FileError(folder, "cannot list the folder: " + error.message());
    std::sort(files.begin(), files.end());
    return files;
}

void add_levels_under(const fs::path& folder, std::vector<Found>& found) {
    std::vector<fs::path> levels;
    std::set<fs::path> replaced;
    for (const fs::path& file : candidates_under(folder)) {
        const Sniffed sniffed = sniff(file);
        if (!sniffed.may_be_level) continue;
        levels.push_back(file);
        if (!sniffed.source.empty())
            replaced.insert((file.parent_path() / path_from_utf8(sniffed.source)).lexically_normal());
    }
    for (const fs::path& level : levels) {
        if (!replaced.contains(level.lexically_normal())) found.push_back({level, level.lexically_relative(folder)});
    }
}

bool is_folder(const fs::path& path) {
    std::error_code missing;
    return !is_standard_stream(path) && fs::is_directory(path, missing);
}

/// `place` names a file if it has one of the suffixes, or is a stream; otherwise a folder.
fs::path destination(const fs::path& place, std::span<const std::string_view> suffixes, const std::string& added_suffix,
                     const Found& level) {
    const std::string suffix = lower_case_suffix(place);
    const bool has_suffix = std::find(suffixes.begin(), suffixes.end(), suffix) != suffixes.end();
    if (!is_folder(place) && (has_suffix || !is_replaceable(place))) return place;
    std::error_code missing;
    if (!is_folder(place) && !suffixes.empty() && place.has_filename() &&
        (fs::exists(place, missing) || suffix.size() > 1)) {
        const char* fault =
            is_same_file(place, level.path) ? "the output would overwrite an input" : "this is no name for an output";
        throw InputError(
            {to_utf8(place)}, "usage",
            {fmt::format("{}", fault), fmt::format("end it in {}, or in / for a folder", fmt::join(suffixes, " or "))});
    }
    return place / fs::path(is_standard_stream(level.path) ? "level" : level.relative).replace_extension(added_suffix);
}

class Claims {
public:
    /// Paths are compared as text, since outputs need not exist yet.
    std::string key_of(const fs::path& path) const {
        return is_standard_stream(path) ? "-" : to_utf8((working_folder_ / path).lexically_normal());
    }

    void claim(const fs::path& output, const fs::path& input) {
        if (output.empty()) return;
        const auto [earlier, is_new] = writers_.try_emplace(place_of(output), &input);
        if (is_new) return;
        throw InputError(
            {to_utf8(input)}, "usage",
            {fmt::format("this and {} would both be written to {}", to_utf8(*earlier->second), to_utf8(output)),
             "rename one, or bake them to different places"});
    }

    void protect(const fs::path& input) const {
        if (is_standard_stream(input) || !writers_.contains(place_of(input))) return;
        throw FileError(input, Message{"the output would overwrite an input", "choose another name"});
    }

    bool is_claimed(const fs::path& output) const { return writers_.contains(place_of(output)); }

private:
    /// On Windows and macOS, Cave.glb and cave.glb are one file.
    std::string place_of(const fs::path& path) const {
        return running_system() == System::other ? key_of(path) : lowered(key_of(path));
    }

    fs::path working_folder_ = fs::current_path();
    std::unordered_map<std::string, const fs::path*> writers_;
};

}  // namespace

std::vector<Job> plan_jobs(std::span<const fs::path> inputs, const Destinations& destinations,
                           const std::string& model_suffix) {
    std::vector<Found> levels;
    for (const fs::path& input : inputs) {
        if (is_folder(input))
            add_levels_under(input, levels);
        else
            levels.push_back({input, input.filename()});
    }
    Claims claims;
    std::set<std::string> seen;
    std::erase_if(levels, [&](const Found& level) { return !seen.insert(claims.key_of(level.path)).second; });

    std::vector<Job> jobs;
    for (const Found& level : levels) {
        Job& job = jobs.emplace_back(Job{level.path});
        for (const auto& [format, place] : destinations) {
            const std::string added = format == &model_format() ? model_suffix : format->added_suffix;
            fs::path path = is_standard_stream(level.path) ? level.path : fs::path(level.path).replace_extension(added);
            if (!place.empty()) path = destination(place, format->suffixes, added, level);
            // Levels that are only checked may well share a name.
            for (int copy = 2; format->shows_faults && claims.is_claimed(path); ++copy)
                path = destination(place, {}, fmt::format(".{}{}", copy, format->added_suffix), level);
            claims.claim(path, level.path);
            const std::string suffix = lower_case_suffix(path);
            job.outputs.push_back({format, path, std::ranges::count(format->suffixes, suffix) > 0 ? suffix : added});
        }
    }

    for (const Job& job : jobs) claims.protect(job.input);
    return jobs;
}

}  // namespace splinebake::batch
