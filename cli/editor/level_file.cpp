#include "level_file.hpp"

#include <fmt/format.h>

#include <fstream>

#include "batch/job.hpp"
#include "batch/provenance.hpp"
#include "formats/limits.hpp"
#include "formats/text/decode.hpp"
#include "formats/write.hpp"
#include "platform/files.hpp"
#include "resolve/resolve.hpp"
#include "text/escape.hpp"

namespace splinebake::editor {
namespace {

namespace fs = std::filesystem;

constexpr const char* empty_level = "{\n  \"version\": 1,\n  \"lines\": []\n}\n";
constexpr const char* no_file = "none";
constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

std::optional<std::string> read_if_there(const fs::path& path) {
    std::error_code unknown;
    if (!fs::exists(path, unknown) && !unknown) return std::nullopt;
    return read_file(path, formats::max_file_bytes);
}

std::string revision_of(const fs::path& path) {
    const std::optional<std::string> bytes = read_if_there(path);
    return bytes ? hash_of(*bytes) : no_file;
}

}  // namespace

std::string hash_of(std::string_view bytes) { return fmt::format("{:016x}", std::hash<std::string_view>{}(bytes)); }

LevelFile::LevelFile(const fs::path& input, ReadOptions options)
    : input_(input), path_(input), import_options_(options), options_(std::move(options)) {
    const std::string suffix = lower_case_suffix(input);
    std::error_code unknown;
    if (suffix == ".json") {
        if (fs::is_regular_file(input, unknown)) drawing_ = provenance_of(input).drawing;
        if (!fs::is_regular_file(drawing_, unknown) || !std::ifstream(drawing_).is_open()) drawing_.clear();
        return;
    }
    if (suffix != ".svg" && suffix != ".svgz")
        throw InputError({to_utf8(input)}, "usage", "edit takes a level whose name ends in .json or .svg");
    path_.replace_extension(".json");
    if (!fs::exists(input, unknown)) return;
    drawing_ = input;
    options_.rules.clear();
}

LevelFile::Contents LevelFile::load() const {
    const std::optional<std::string> bytes = read_if_there(path_);
    if (!bytes) return {empty_level, no_file};
    if (bytes->empty()) return {empty_level, hash_of(*bytes)};
    const std::string name = to_utf8(path_);
    settled(parse(*bytes));
    Contents contents{formats::decode(*bytes, {&name}), hash_of(*bytes)};
    if (bytes->starts_with(utf8_mark)) contents.text.insert(0, utf8_mark);
    return contents;
}

LevelFile::Contents LevelFile::import_drawing() const {
    // Taken first, so that a change meanwhile is noticed later.
    const Provenance provenance{drawing_, source_hash()};
    const Level level = settled(read_level(drawing_, import_options_));
    Contents imported{.revision = no_file, .warnings = level.warnings};
    imported.text = write_json(level, imported.warnings);
    record_provenance(provenance, imported.text);
    return imported;
}

Level LevelFile::parse(std::string text, formats::json::Observer* observer) const {
    ReadOptions options = options_;
    options.observer = observer;
    return parse_level(std::move(text), path_, options);
}

std::string LevelFile::save(const std::string& text) const {
    settled(parse(text));
    // The JSON's name could be a link to the drawing.
    if (input_ != path_) refuse_to_overwrite({&input_, 1}, path_);
    write_file(path_, text);
    return hash_of(text);
}

std::string LevelFile::revision() const { return revision_of(path_); }

std::string LevelFile::drawing_revision() const { return revision_of(drawing_); }

std::string LevelFile::source_hash() const { return drawing_hash(read_if_there(drawing_).value_or("")); }

bool LevelFile::is_behind_drawing() const {
    const Provenance recorded = provenance_of(path_);
    if (!is_same_file(recorded.drawing, drawing_)) return false;
    if (!recorded.hash.empty()) return recorded.hash != source_hash();
    std::error_code no_level;
    std::error_code no_drawing;
    const bool is_older = fs::last_write_time(path_, no_level) < fs::last_write_time(drawing_, no_drawing);
    return is_older && !no_level && !no_drawing;
}

bool LevelFile::is_read_only() const {
    std::error_code unknown;
    const fs::file_status status = fs::status(path_, unknown);
    if (!fs::is_regular_file(status)) return false;
    // The first also binds root, who can open anything. The second finds the files of other users.
    return (status.permissions() & fs::perms::owner_write) == fs::perms::none || !std::fstream(path_).is_open();
}

std::vector<std::string> LevelFile::keys() const {
    std::error_code unknown;
    const fs::path given = fs::absolute(path_, unknown);
    const fs::path real = fs::weakly_canonical(given, unknown);
    return {hash_of(to_utf8(real.empty() ? given.lexically_normal() : real)),
            hash_of(to_utf8(given.lexically_normal()))};
}

}  // namespace splinebake::editor
