#include "formats/import/files.hpp"

#include <fmt/format.h>

#include "formats/text/decode.hpp"
#include "text/paths.hpp"
#include "text/strings.hpp"

namespace splinebake::formats {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t steps_a_lookup = 20'000;

/// Editors link to an image by an address such as file:///home/art.png, or file:///C:/art.png.
std::string_view without_file_scheme(std::string_view reference) {
    for (const std::string_view scheme : {"file://localhost/", "file:///", "file:/"}) {
        if (!starts_any_case(reference, scheme) || reference.substr(scheme.size()).starts_with('/')) continue;
        const bool has_drive = reference.substr(scheme.size()).find(':') == 1;
        return reference.substr(scheme.size() - (has_drive ? 0 : 1));
    }
    return reference;
}

/// A single letter before the colon is a Windows drive, not a scheme.
bool is_address(std::string_view reference) {
    const std::size_t end = reference.find_first_of(":/");
    return reference.starts_with("//") || (end != std::string_view::npos && end > 1 && reference[end] == ':');
}

}  // namespace

std::string display_name(const fs::path& path) {
    return is_standard_stream(path) ? "<stdin>" : repaired_utf8(to_utf8(path));
}

const SourceFile& Files::add(std::string bytes, const fs::path& path) {
    SourceFile& file = files_.emplace_back(SourceFile{path, names_->emplace_back(display_name(path))});
    file.text = decode(std::move(bytes), file.place());
    budget_.move_to(file.place());
    budget_.spend_memory(file.text.size());
    budget_.spend_steps(file.text.size());
    return file;
}

const SourceFile& Files::follow(std::string_view reference, const SourceFile& from, Place place) {
    const SourceFile*& known = by_reference_[{&from, std::string(reference)}];
    if (known != nullptr) return *known;
    budget_.spend_steps(steps_a_lookup + 100 * reference.size());
    if (by_real_path_.empty()) by_real_path_[source_.real_path(files_.front().path)] = &files_.front();
    const fs::path path = locate(reference, from, place);
    const SourceFile*& file = by_real_path_[source_.real_path(path)];
    if (file == nullptr) {
        if (files_.size() == max_files) {
            place.fail("limit", {fmt::format("the level passes the limit of {} files", max_files), "merge some"});
        }
        file = &add(read(path), path);
    }
    known = file;
    return *file;
}

fs::path Files::locate(std::string_view reference, const SourceFile& from, Place place) {
    reference = without_file_scheme(reference);
    if (is_address(reference)) {
        place.fail("reference", {fmt::format("{} is an address, and nothing is ever fetched", excerpt(reference)),
                                 "copy the file beside the level and name it by a relative path"});
    }
    std::string portable(reference);
    std::replace(portable.begin(), portable.end(), '\\', '/');
    std::vector<fs::path> folders{from.path.parent_path()};
    folders.insert(folders.end(), include_folders_.begin(), include_folders_.end());
    bool may_exist = false;
    for (const fs::path& folder : folders) {
        fs::path path = folder / path_from_utf8(portable);
        if (is_standard_stream(path)) path = "." / path;
        // A link that leads out of bounds may yet be replaced by a copy.
        sought_.insert(path);
        if (!is_permitted(path)) continue;
        may_exist = true;
        if (!contains(portable, {"\0", 1}) && source_.has_file(path)) return path;
    }
    missing_.insert(folders[0] / path_from_utf8(portable));
    place.fail("reference", {excerpt(reference) + (may_exist ? " is not found" : " lies outside the level's folder"),
                             may_exist ? "correct the path" : "move it there",
                             {"add its folder with -I", "--include"}});
}

bool Files::is_permitted(const fs::path& path) const {
    const fs::path real = source_.real_path(path);
    const auto holds_file = [&](const fs::path& folder) {
        const fs::path relative = real.lexically_relative(source_.real_path(folder));
        return !relative.empty() && *relative.begin() != "..";
    };
    return !real.empty() && (holds_file(files_.front().path.parent_path()) ||
                             std::any_of(include_folders_.begin(), include_folders_.end(), holds_file));
}

const SourceFile& Files::named(std::string_view name) const {
    const auto found =
        std::find_if(files_.begin(), files_.end(), [&](const SourceFile& file) { return file.name == name; });
    return found == files_.end() ? files_.front() : *found;
}

std::vector<fs::path> Files::paths() const {
    std::vector<fs::path> result;
    for (const SourceFile& file : files_) result.push_back(file.path);
    std::set<fs::path> listed;
    for (const fs::path& image : images_) {
        if (listed.insert(image).second) result.push_back(image);
    }
    return result;
}

std::string Files::read_binary(const fs::path& path) { return read(images_.emplace_back(path)); }

std::string Files::read_binary(const fs::path& path, const std::string& name, Place place) {
    try {
        return read_binary(path);
    } catch (const InputError& error) {
        place.fail(error.diagnostic().code, fmt::format("in {}, ", name) + error.message());
    }
}

}  // namespace splinebake::formats
