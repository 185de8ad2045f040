#include "level_file.hpp"

#include <fmt/format.h>

#include "batch/job.hpp"
#include "formats/limits.hpp"
#include "formats/text/decode.hpp"
#include "formats/write.hpp"
#include "output/text.hpp"
#include "platform/environment.hpp"
#include "platform/files.hpp"

namespace splinebake::editor {
namespace {

namespace fs = std::filesystem;

constexpr const char* empty_level = "{\n  \"version\": 1,\n  \"lines\": []\n}\n";
constexpr const char* no_file = "none";

std::string hash_of(std::string_view bytes) { return fmt::format("{:016x}", std::hash<std::string_view>{}(bytes)); }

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

LevelFile::LevelFile(const fs::path& input, ReadOptions options)
    : input_(input), path_(input), options_(std::move(options)) {
    const std::string suffix = lower_case_suffix(input);
    if (suffix == ".json") return;
    if (suffix != ".svg" && suffix != ".svgz")
        throw InputError({to_utf8(input)}, "usage", "edit takes a level whose name ends in .json or .svg");
    path_.replace_extension(".json");
    std::error_code unknown;
    if (fs::exists(input, unknown)) drawing_ = input;
}

LevelFile::Contents LevelFile::load() const {
    if (!drawing_.empty()) {
        const Level level = read_level(drawing_, options_);
        Contents imported{.revision = no_file, .warnings = level.warnings};
        imported.text = write_json(level, imported.warnings);
        imported.text.insert(imported.text.find('{') + 1,
                             fmt::format("\n  \"source\": {},", json_string(to_utf8(drawing_.filename()))));
        return imported;
    }
    const std::optional<std::string> bytes = read_if_there(path_);
    if (!bytes) return {empty_level, no_file};
    if (bytes->empty()) return {empty_level, hash_of(*bytes)};
    parse(*bytes);
    const std::string name = to_utf8(path_);
    const bool is_utf8 = bytes->find('\0') == std::string::npos;
    return {is_utf8 ? *bytes : formats::decode(*bytes, {&name}).text, hash_of(*bytes)};
}

Level LevelFile::parse(std::string text) const { return parse_level(std::move(text), path_, options_); }

std::string LevelFile::revision() const { return revision_of(path_); }

std::string LevelFile::drawing_revision() const { return revision_of(drawing_); }

std::string LevelFile::save(const std::string& text) {
    parse(text);
    // The JSON's name could be a link to the drawing.
    if (input_ != path_) refuse_to_overwrite({&input_, 1}, path_);
    write_file(path_, text);
    drawing_.clear();
    return hash_of(text);
}

std::string LevelFile::key() const {
    std::error_code unknown;
    return hash_of(to_utf8(fs::absolute(path_, unknown).lexically_normal()));
}

fs::path LevelFile::draft_path() const {
    const fs::path cache = cache_folder();
    return cache.empty() ? cache : cache / "drafts" / (key() + ".draft");
}

std::string LevelFile::draft() const {
    try {
        return read_if_there(draft_path()).value_or("");
    } catch (const FileError&) {
        return "";  // An unreadable cache must not keep the level from opening.
    }
}

void LevelFile::keep_draft(std::string_view draft) const {
    const fs::path path = draft_path();
    if (path.empty()) throw FileError(path_, "there is no cache folder for drafts; set SPLINEBAKE_CACHE");
    write_file(path, draft);
}

}  // namespace splinebake::editor
