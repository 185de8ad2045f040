#pragma once

#include <deque>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "formats/file_source.hpp"
#include "formats/text/budget.hpp"
#include "formats/text/warnings.hpp"

namespace splinebake::formats {

struct SourceFile {
    std::filesystem::path path;
    const std::string& name;  ///< As messages give it.
    std::string text;         ///< UTF-8.

    Place place() const { return {&name}; }
};

/// A file's name as messages give it.
std::string display_name(const std::filesystem::path& path);

/// The files of one level: its own, and those it refers to.
class Files {
public:
    Files(const std::vector<std::filesystem::path>& include_folders, Budget& budget, FileSource& source)
        : include_folders_(include_folders), budget_(budget), source_(source) {}

    /// Decodes a file. The first one added is the level's own.
    const SourceFile& add(std::string bytes, const std::filesystem::path& path);
    /// The file that `reference` in `from` names, read once. It must lie under the level's folder or an include folder.
    const SourceFile& follow(std::string_view reference, const SourceFile& from, Place place);

    /// Where follow() would look, without reading the file.
    std::filesystem::path locate(std::string_view reference, const SourceFile& from, Place place);
    std::string read(const std::filesystem::path& path) { return source_.read(path); }
    /// Reads a file that is no text, and lists it among the level's.
    std::string read_binary(const std::filesystem::path& path);
    /// The same, with any fault blamed on the place that refers to it by `name`.
    std::string read_binary(const std::filesystem::path& path, const std::string& name, Place place);
    /// The file that messages call `name`, or else the level's own.
    const SourceFile& named(std::string_view name) const;
    std::vector<std::filesystem::path> paths() const;
    std::vector<std::filesystem::path> sought() const { return {sought_.begin(), sought_.end()}; }

    std::vector<std::filesystem::path> missing() const { return {missing_.begin(), missing_.end()}; }
    std::shared_ptr<const std::deque<std::string>> names() const { return names_; }

private:
    bool is_permitted(const std::filesystem::path& path) const;

    const std::vector<std::filesystem::path>& include_folders_;
    Budget& budget_;
    FileSource& source_;
    std::deque<SourceFile> files_;
    std::shared_ptr<std::deque<std::string>> names_ = std::make_shared<std::deque<std::string>>();
    std::set<std::filesystem::path> sought_, missing_;
    std::vector<std::filesystem::path> images_;
    std::map<std::filesystem::path, const SourceFile*> by_real_path_;
    std::map<std::pair<const SourceFile*, std::string>, const SourceFile*> by_reference_;
};

}  // namespace splinebake::formats
